"""What a report's author wrote and picked. Sections go by round, so they outlast an amendment."""

from typing import NamedTuple

from runewars_core.engine.present.recording import PinnedNote
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.text import _

INTRODUCTION, CONCLUSION = "introduction", "conclusion"
# In reading order. Round 0 is the set-up.
SECTIONS = (INTRODUCTION, *map(str, range(ROUNDS + 1)), CONCLUSION)


class PickedPhoto(NamedTuple):
    id: int
    round: int
    width: int
    height: int
    url: str

    @property
    def caption(self) -> str:
        if not self.round:
            return _("The table after deployment")
        return _("The table after round %(round)d") % {"round": self.round}


class Section(NamedTuple):
    name: str
    text: str = ""
    diagram: bool = False
    photos: tuple[PickedPhoto, ...] = ()
    notes: tuple[PinnedNote, ...] = ()


class Writing(NamedTuple):
    sections: tuple[Section, ...]
    title: str = ""
    author: str = ""


def heading_of(section: str) -> str:
    if section == INTRODUCTION:
        return _("Introduction")
    if section == CONCLUSION:
        return _("Conclusion")
    if section == "0":
        return _("Set-up")
    return _("Round %(round)d of %(rounds)d") % {"round": int(section), "rounds": ROUNDS}
