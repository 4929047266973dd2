"""Why a round is paired as it is. Notes hold ids, and are put into words when shown."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum

from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.value import Value
from tournaments.rules.byes import bye_order
from tournaments.rules.games import Ending, Stage, TableResult
from tournaments.rules.ranking import Standing

Table = tuple[str, str]


class NoteKind(StrEnum):
    BYE_EARNED = "bye-earned"
    BYE_RANDOM = "bye-random"
    BYE_LOWEST = "bye-lowest"
    BYE_FEWEST = "bye-fewest"
    BYE_MOVED = "bye-moved"
    BYE_CHOSEN = "bye-chosen"
    BYE_IN_TURN = "bye-in-turn"
    PAIR_DOWN = "pair-down"
    PAIR_DOWN_REMATCH = "pair-down-rematch"
    PAIR_DOWN_CHOSEN = "pair-down-chosen"
    FIXED = "fixed"
    REMATCH = "rematch"
    CLUBMATES = "clubmates"


WORDING = {
    NoteKind.BYE_EARNED: gettext_noop("%(a)s has a bye earned at an earlier event (OP-28)."),
    NoteKind.BYE_RANDOM: gettext_noop("%(a)s drew the first round's bye at random (OP-22)."),
    NoteKind.BYE_LOWEST: gettext_noop(
        "%(a)s has the bye, as the lowest-ranked player who has not had one (OP-26)."
    ),
    NoteKind.BYE_FEWEST: gettext_noop(
        "Everyone has had a bye. %(a)s is the lowest-ranked of those with the fewest (OP-26)."
    ),
    NoteKind.BYE_MOVED: gettext_noop(
        "%(a)s has the bye, because giving it to %(b)s would force a rematch (OP-27)."
    ),
    NoteKind.BYE_CHOSEN: gettext_noop("%(a)s was given the bye by hand."),
    NoteKind.BYE_IN_TURN: gettext_noop(
        "%(a)s has a bye, as nobody whom they have yet to meet is free."
    ),
    NoteKind.PAIR_DOWN: gettext_noop(
        "%(a)s (%(x)s TP) is left over on that total, and meets %(b)s (%(y)s TP) "
        "from the nearest one below (OP-23)."
    ),
    NoteKind.PAIR_DOWN_REMATCH: gettext_noop(
        "%(a)s (%(x)s TP) meets %(b)s (%(y)s TP), because pairing closer would cause a rematch "
        "at this table or another (OP-25)."
    ),
    NoteKind.PAIR_DOWN_CHOSEN: gettext_noop(
        "%(a)s (%(x)s TP) meets %(b)s (%(y)s TP) in a round edited by hand."
    ),
    NoteKind.FIXED: gettext_noop("%(a)s and %(b)s were paired by hand."),
    NoteKind.REMATCH: gettext_noop("Rematch: %(a)s and %(b)s were paired in round %(x)s."),
    NoteKind.CLUBMATES: gettext_noop("%(a)s and %(b)s are clubmates."),
}


class Note(Value, frozen=True):
    kind: NoteKind
    players: tuple[str, ...]
    numbers: tuple[int, ...] = ()

    def text(self, names: Mapping[str, str]) -> str:
        people = dict(zip("ab", (names.get(id_, "?") for id_ in self.players), strict=False))
        return _(WORDING[self.kind]) % (people | dict(zip("xy", self.numbers, strict=False)))


def meetings(games: Iterable[TableResult]) -> dict[frozenset[str], list[int]]:
    """The Swiss rounds in which each two players were paired, whether or not both came."""
    rounds: dict[frozenset[str], list[int]] = {}
    for game in games:
        if game.b is not None and game.stage is Stage.SWISS:
            rounds.setdefault(frozenset(game.players), []).append(game.round)
    return rounds


def is_first_round(games: Iterable[TableResult]) -> bool:
    return all(game.ending is Ending.ABSENT and game.b is None for game in games)


def annotate(
    standings: Sequence[Standing],
    games: Sequence[TableResult],
    tables: Sequence[Table],
    byes: Sequence[str],
    *,
    earned_byes: Collection[str] = (),
    fixed: Sequence[Table] = (),
    clubs_apart: bool = False,
    chosen_bye: str | None = None,
    by_hand: bool = True,
) -> tuple[Note, ...]:
    """Explain each bye, pair-down and rematch of a round, given the games before it."""
    by_id = {standing.player.id: standing for standing in standings}
    kept = {frozenset(table) for table in fixed}
    free = [table for table in tables if frozenset(table) not in kept]
    first = is_first_round(games)

    notes = []
    for player in byes:
        if player in earned_byes:
            notes.append(Note(NoteKind.BYE_EARNED, (player,)))
        elif player == chosen_bye or (first and by_hand):
            notes.append(Note(NoteKind.BYE_CHOSEN, (player,)))
        elif first:
            notes.append(Note(NoteKind.BYE_RANDOM, (player,)))
        else:
            rivals = [by_id[id_] for table in free for id_ in table]
            notes.append(_bye_note(by_id[player], rivals, by_hand))

    totals = sorted((by_id[id_].tp for table in free for id_ in table), reverse=True)
    nearest = Counter(zip(totals[::2], totals[1::2], strict=True))
    forced = NoteKind.PAIR_DOWN_CHOSEN if by_hand else NoteKind.PAIR_DOWN_REMATCH
    met = meetings(games)
    for table in tables:
        high, low = sorted((by_id[id_] for id_ in table), key=lambda standing: -standing.tp)
        pair, gap = (high.player.id, low.player.id), (high.tp, low.tp)
        if frozenset(table) in kept:
            notes.append(Note(NoteKind.FIXED, pair))
        elif high.tp != low.tp:
            notes.append(Note(NoteKind.PAIR_DOWN if nearest[gap] > 0 else forced, pair, gap))
            nearest[gap] -= 1
        if rounds := met.get(frozenset(table)):
            notes.append(Note(NoteKind.REMATCH, pair, (max(rounds),)))
        if clubs_apart and first and club_of(high) and club_of(high) == club_of(low):
            notes.append(Note(NoteKind.CLUBMATES, pair))
    return tuple(notes)


def club_of(standing: Standing) -> str:
    return " ".join(standing.player.club.casefold().split())


def _bye_note(holder: Standing, rivals: list[Standing], by_hand: bool) -> Note:
    due = bye_order([holder, *rivals])[0]
    if due is holder:
        kind = NoteKind.BYE_FEWEST if holder.byes else NoteKind.BYE_LOWEST
        return Note(kind, (holder.player.id,))
    if by_hand:
        return Note(NoteKind.BYE_CHOSEN, (holder.player.id,))
    return Note(NoteKind.BYE_MOVED, (holder.player.id, due.player.id))
