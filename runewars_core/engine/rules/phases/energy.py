"""Casting the energy tokens (MOD-7)."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import BLANK, Board
from runewars_core.engine.decisions import Chance, Decision, Option, Source
from runewars_core.engine.rulebook.names import face_name
from runewars_core.engine.rules.frames import Many, Referee, Roll
from runewars_core.engine.text import _, ngettext


def token_faces(board: Board, token: int) -> tuple[str, ...]:
    return tuple(
        " ".join(rune for rune, count in face.items() for _rune in range(count)) or BLANK
        for face in board.catalogue.energy[token]
    )


class CastEnergy(Roll, frozen=True):
    """All the tokens, or only those at the places in `tokens`."""

    rule: ClassVar[str] = "MOD-7"
    tokens: tuple[int, ...] = ()

    def _cast(self, board: Board) -> tuple[int, ...]:
        return self.tokens or tuple(range(len(board.catalogue.energy)))

    def seat(self, ref: Referee) -> int:
        return ref.board.first_player

    def chance(self, ref: Referee) -> Chance:
        board = ref.board
        return Chance(tuple(Source("energy", token_faces(board, i)) for i in self._cast(board)))

    def ask(self, ref: Referee) -> Decision:
        return self.decision(ref, "cast-energy", _("Cast the energy tokens."))

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        faces = dict(enumerate(ref.board.energy))
        faces.update(zip(self._cast(ref.board), values, strict=True))
        ref.emit(ev.EnergyCast(tuple(faces[i] for i in sorted(faces))))


class RecastEnergy(Many, frozen=True):
    rule: ClassVar[str] = "MOD-7"
    unit: str
    most: int
    among: tuple[int, ...] = ()  # empty: any

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option(str(index), face_name(face), detail=face)
            for index, face in enumerate(ref.board.energy)
            if not self.among or index in self.among
        ]

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        most = min(self.most, available)
        return most if self._exact(ref) else 0, most

    def _exact(self, ref: Referee) -> bool:
        """An objective's skill recasts one for each token carried; a card's, up to its number."""
        skill = f"{self.unit} {ref.board.objective} recast"
        return any(getattr(frame, "firing", "") == skill for frame in ref.stack)

    def ask(self, ref: Referee) -> Decision:
        prompt = ngettext(
            "Recast %(most)d energy token?", "Recast up to %(most)d energy tokens?", self.most
        )
        if self._exact(ref):
            prompt = ngettext(
                "Pick %(most)d energy token to recast.",
                "Pick %(most)d energy tokens to recast.",
                self.most,
            )
        return self.decision(ref, "recast-energy", prompt % {"most": self.most})

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        if options:
            ref.push(CastEnergy(tuple(int(option.id) for option in options)))
