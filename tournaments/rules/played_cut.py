"""The bracket that a cut's games were played in, whoever paired it and however far it has got."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.rules.elimination import Bracket, draw_bracket
from tournaments.rules.games import Ending, Player, Stage, Status, TableResult
from tournaments.rules.ranking import Standing, rank
from tournaments.rules.scoring import Scoring, winner_of

#: A bracket doubles with each round, however few play in it.
DEEPEST = 11


class PlayedCut(Value, frozen=True):
    """`games` are all of the event's, the cut's byes included. See `bracket` for `lines`."""

    players: tuple[Player, ...]
    games: tuple[TableResult, ...]
    seeds: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()


class NotABracket(Refused):
    """`game` cannot have been played in single elimination."""

    def __init__(self, game: TableResult, message: str) -> None:
        super().__init__("OP-34", message)
        self.game = game


@dataclass(frozen=True)
class _Branch:
    """Part of a bracket, and who has come out of it so far."""

    lines: tuple[int, ...]
    holder: str | None = None

    @property
    def best_seed(self) -> int:
        return min(filter(None, self.lines))


def possible_sizes(
    players: Sequence[Player], games: Sequence[TableResult], scoring: Scoring
) -> range:
    """How many the cut may hold. There is more than one answer if some may have yet to play."""
    cut = [game for game in games if game.stage is Stage.CUT]
    seen = {player for game in cut for player in game.players}
    order = _contenders(players, games, scoring)
    fought = [game for game in cut if game.b]
    worst = min((_figures(row) for row in order if row.player.id in seen), default=())
    passed_over = any(row.player.id not in seen and _figures(row) > worst for row in order)
    rounds = len({game.round for game in fought})
    # A full bracket of several rounds, played to its final, has no room for anyone else.
    whole = rounds > 1 and len(fought) >= len(seen) - 1 and len(seen) >= 2 ** (rounds - 1) + 2
    if not cut or whole or (fought and not passed_over):
        return range(len(seen), len(seen) + 1)
    return range(max(len(seen), 2), max(len(order), 2) + 1)


def played_cut(
    players: Sequence[Player], games: Sequence[TableResult], scoring: Scoring, size: int = 0
) -> PlayedCut:
    """The cut of `size` players: those who have a row in it, and then the best of the rest."""
    swiss = [game for game in games if game.stage is Stage.SWISS]
    cut = sorted((game for game in games if game.stage is Stage.CUT), key=lambda game: game.round)
    order = [row.player.id for row in _contenders(players, games, scoring)]
    seen = {player for game in cut for player in game.players}
    chosen = seen.union([id_ for id_ in order if id_ not in seen][: max(size - len(seen), 0)])
    seeds = tuple(id_ for id_ in order if id_ in chosen)
    if not cut or len(seeds) < 2:
        return PlayedCut(tuple(players), tuple(games), seeds)

    rounds, for_third = _knockout_rounds(cut, {player.id: player.name for player in players})
    played = [game for round_ in rounds for game in round_]
    lines: tuple[int, ...] = ()
    if not _shows(draw_bracket(players, played, seeds), rounds):
        lines, left = _lay_out(seeds, rounds, {p.id for p in players if p.status != Status.ACTIVE})
        players = [replace(p, status=Status.DROPPED) if p.id in left else p for p in players]
    drawn = draw_bracket(players, played, seeds, lines)
    first = cut[0].round
    for game in for_third:
        if game is not for_third[0] or set(game.players) != set(drawn.beaten_semi_finalists):
            message = _(
                "Both players were already knocked out. In a cut, only the two who lose the "
                "semi-finals can play again, for third place."
            )
            raise NotABracket(game, message)
        rounds += [[] for _missing in range(len(drawn.rounds) - len(rounds))]
        rounds[-1].append(replace(game, round=first + len(rounds) - 1))
    for depth, (round_, matches) in enumerate(zip(rounds, drawn.rounds, strict=False)):
        seated = {player for game in round_ for player in game.players}
        round_ += [
            TableResult(first + depth, match.winner, ending=Ending.BYE, stage=Stage.CUT)
            for match in matches
            if match.walkover and match.winner and match.winner not in seated
        ]
    games = [*swiss, *(game for round_ in rounds for game in round_)]
    return PlayedCut(tuple(players), tuple(games), seeds, lines)


def _figures(row: Standing) -> tuple[object, ...]:
    return (-row.pool_rank,) if row.pool_rank else (row.tp, *row.values.values())


def _contenders(
    players: Sequence[Player], games: Sequence[TableResult], scoring: Scoring
) -> list[Standing]:
    """In Swiss order: those who are in the cut, and those who were still there when it was made."""
    swiss = [game for game in games if game.stage is Stage.SWISS]
    last = max((game.round for game in swiss), default=0)
    in_cut = {player for game in games if game.stage is Stage.CUT for player in game.players}
    stayed = {player for game in swiss if game.round == last for player in game.players}
    return [
        row
        for row in rank(players, swiss, scoring)
        if row.player.id in in_cut
        or (row.player.id in stayed and row.player.status is Status.ACTIVE)
    ]


def _knockout_rounds(
    cut: Sequence[TableResult], names: dict[str, str]
) -> tuple[list[list[TableResult]], list[TableResult]]:
    """The rounds, numbered without a gap, and the games between players who were already out."""
    by_number: dict[int, list[TableResult]] = defaultdict(list)
    out: set[str] = set()
    consolation = []
    for game in cut:
        beaten = [player for player in game.players if player in out]
        if len(beaten) == 2:
            consolation.append(game)
        elif beaten:
            message = _("%(name)s was already knocked out of the cut, which is single elimination.")
            raise NotABracket(game, message % {"name": names[beaten[0]]})
        else:
            by_number[game.round].append(game)
            out.update(set(game.players) - {winner_of(game)})
        if len(by_number) > DEEPEST:
            raise NotABracket(game, _("A cut has at most %(most)s rounds.") % {"most": DEEPEST})
    rounds = [
        [replace(game, round=number) for game in round_]
        for number, round_ in enumerate(by_number.values(), start=cut[0].round)
    ]
    return rounds, consolation


def _shows(drawn: Bracket, rounds: Sequence[Sequence[TableResult]]) -> bool:
    """Whether each game and bye has its place in this bracket, in the round that it was played."""
    if len(rounds) > len(drawn.rounds):
        return False
    for games, matches in zip(rounds, drawn.rounds, strict=False):
        shown = {match.game for match in matches}
        through = {match.winner for match in matches if match.walkover}
        for game in games:
            if not (game in shown if game.b else game.a in through or game.ending != Ending.BYE):
                return False
    return True


def _lay_out(
    seeds: Sequence[str], rounds: Sequence[Sequence[TableResult]], withdrawn: set[str]
) -> tuple[tuple[int, ...], set[str]]:
    """The bracket's lines, grown from its first round, and who left it without saying so."""
    branches = [_Branch((seed,), player) for seed, player in enumerate(seeds, start=1)]
    last_seen = {p: depth for depth, games in enumerate(rounds) for g in games for p in g.players}
    left: set[str] = set()
    depth = 0
    while len(branches) > 1 or depth < len(rounds):
        games = rounds[depth] if depth < len(rounds) else ()
        held = {branch.holder: branch for branch in branches}
        joined = [_join(held[g.a], held[g.b], winner_of(g)) for g in games if g.b]
        seated = {player for game in games if game.b for player in game.players}
        absent = {game.a for game in games if game.ending is Ending.ABSENT and not game.b}
        free = sorted((b for b in branches if b.holder not in seated), key=lambda b: b.best_seed)
        through = [
            branch
            for branch in free
            if last_seen.get(branch.holder or "", -1) >= depth and branch.holder not in absent
        ]
        idle = [branch for branch in free if branch not in through]
        # Where the cut went on without a player who had been in it, someone had a walkover.
        gone = [
            branch
            for branch in idle
            if branch.holder in withdrawn | absent
            or (branch.holder in last_seen and depth < len(rounds) - 1 and len(idle) == 1)
        ]
        for branch in through:
            leaver = gone.pop() if gone else None
            joined.append(_join(branch, leaver, branch.holder))
            if leaver and leaver.holder:
                idle.remove(leaver)
                left.add(leaver.holder)
        left |= absent
        branches = [*joined, *_pair_by_seed(idle, len(joined))]
        depth += 1
        if depth > DEEPEST:
            message = _("A cut has at most %(most)s rounds.") % {"most": DEEPEST}
            raise NotABracket(rounds[-1][-1], message)
    return branches[0].lines, left - withdrawn


def _pair_by_seed(idle: Sequence[_Branch], taken: int) -> list[_Branch]:
    """Games still to come: the best seeds have any byes, and the best meets the worst (OP-35)."""
    matches = 1 << (taken + (len(idle) + 1) // 2 - 1).bit_length()
    byes = min(len(idle), 2 * (matches - taken) - len(idle))
    rest = idle[byes:]
    return [
        *(_join(branch, None, branch.holder) for branch in idle[:byes]),
        *(_join(rest[place], rest[-1 - place], None) for place in range(len(rest) // 2)),
    ]


def _join(one: _Branch, other: _Branch | None, holder: str | None) -> _Branch:
    if other is None:
        return _Branch(one.lines + (0,) * len(one.lines), holder)
    upper, lower = sorted((one, other), key=lambda branch: branch.best_seed)
    return _Branch(upper.lines + lower.lines, holder)
