"""An objective whose text only the players can read: they say what they scored (SCO-4).

Each is asked at the end of every round. Online, the opponent must agree to a claim.
"""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Referee
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.text import _, ngettext

CLAIM = "score-by-hand"
NO_TOKENS = "0"
MOST_IN_A_ROUND = 16
MOST_IN_VIEW = 3


def claims(board: Board) -> list[Frame]:
    if objective(board).scoring != "by-hand":
        return []
    return [ClaimTokens(board.first_player), ClaimTokens(1 - board.first_player)]


class ClaimTokens(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-4"
    player: int
    refused: bool = False

    def seat(self, ref: Referee) -> int:
        return self.player

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option(str(count), _tokens(count), count=count, minor=count > MOST_IN_VIEW)
            for count in range(MOST_IN_A_ROUND + 1)
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(card)s: how many tokens did you score in round %(round)d?")
        if self.refused:
            prompt = _("Your opponent did not agree. How many tokens did you score?")
        names = {"card": card_name(ref.board, ref.board.objective), "round": ref.board.round}
        return self.decision(ref, CLAIM, prompt % names)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.count and ref.in_person:
            ref.emit(ev.ObjectiveScored(self.player, option.count))
        elif option.count:
            ref.push(AgreeTokens(self.player, option.count))


def _tokens(count: int) -> str:
    if not count:
        return _("No tokens")
    return ngettext("%(count)d token", "%(count)d tokens", count) % {"count": count}


class AgreeTokens(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-4"
    claimant: int
    count: int

    def seat(self, ref: Referee) -> int:
        return 1 - self.claimant

    def options(self, ref: Referee) -> list[Option]:
        return [Option("yes", _("Agree")), Option(DECLINE, _("Refuse"))]

    def ask(self, ref: Referee) -> Decision:
        prompt = ngettext(
            "Your opponent claims %(count)d objective token for this round.",
            "Your opponent claims %(count)d objective tokens for this round.",
            self.count,
        )
        # No answer is proposed, so that nothing refuses on the player's behalf.
        return Decision(
            seat=self.seat(ref),
            kind="allow-tokens",
            rule=self.rule,
            prompt=prompt % {"count": self.count},
            options=tuple(self.options(ref)),
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            ref.push(ClaimTokens(self.claimant, refused=True))
        else:
            ref.emit(ev.ObjectiveScored(self.claimant, self.count))
