"""The cut and its fixed single-elimination bracket (OP-34 to OP-37)."""

from collections.abc import Collection, Iterable, Sequence

from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.rules.games import Ending, Player, Stage, Status, TableResult
from tournaments.rules.ranking import Standing
from tournaments.rules.scoring import winner_of


class Match(Value, frozen=True):
    """A side is None until it is known, or for good where there is nobody to fill it."""

    a: str | None = None
    b: str | None = None
    seed_a: int | None = None
    seed_b: int | None = None
    winner: str | None = None
    game: TableResult | None = None
    walkover: bool = False

    @property
    def decided(self) -> bool:
        return self.walkover or self.game is not None

    @property
    def loser(self) -> str | None:
        return (self.b if self.winner == self.a else self.a) if self.winner else None


class Bracket(Value, frozen=True):
    rounds: tuple[tuple[Match, ...], ...]
    third_place: Match | None = None  # only once it has been played

    @property
    def champion(self) -> str | None:
        return self.rounds[-1][0].winner

    @property
    def beaten_semi_finalists(self) -> tuple[str, ...]:
        semi_finals = self.rounds[-2] if len(self.rounds) > 1 else ()
        return tuple(match.loser for match in semi_finals if match.game and match.loser)

    @property
    def next_round(self) -> tuple[Match, ...]:
        """The earliest round that still has a game to play."""
        return next((round_ for round_ in self.rounds if not all(m.decided for m in round_)), ())


def seed_cut(standings: Sequence[Standing], size: int) -> tuple[str, ...]:
    """The best `size` players who are still in the event, seed 1 first (OP-35, OP-36)."""
    swiss = sorted(standings, key=lambda standing: standing.swiss_rank)
    seeds = [s for s in swiss if s.player.status is Status.ACTIVE][: max(size, 0)]
    if len(seeds) < 2:
        raise Refused("OP-35", _("A cut needs at least two players."))
    _keep_pools_apart(seeds)
    return tuple(standing.player.id for standing in seeds)


def _keep_pools_apart(seeds: list[Standing]) -> None:
    """Where two of one pool would open, the lower swaps with one who placed alike in another."""
    lines = len(seed_order(len(seeds)))

    def clashes(index: int, standing: Standing) -> bool:
        facing = lines - 1 - index
        return facing < len(seeds) and 0 < standing.player.pool == seeds[facing].player.pool

    for low in range(lines // 2, len(seeds)):
        if not clashes(low, seeds[low]):
            continue
        for other in sorted(range(len(seeds)), key=lambda index: abs(index - low)):
            alike = seeds[other].pool_rank == seeds[low].pool_rank
            if alike and not clashes(low, seeds[other]) and not clashes(other, seeds[low]):
                seeds[low], seeds[other] = seeds[other], seeds[low]
                break


def seed_order(size: int) -> list[int]:
    """Seeds from the top of the bracket to the bottom, padded to a power of two.

    >>> seed_order(8)
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    order = [1, 2]
    while len(order) < size:
        order = [s for seed in order for s in (seed, 2 * len(order) + 1 - seed)]
    return order


def bracket(
    seeds: Sequence[str],
    games: Iterable[TableResult],
    *,
    withdrawn: Collection[str] = (),
    lines: Sequence[int] = (),
) -> Bracket:
    """Fill the bracket from the cut's games. Whoever meets a `withdrawn` player goes through.

    A bye among the games is a win like any other: it stands though its holder leaves (OP-29).
    `lines` are the seeds from top to bottom, with 0 for nobody, if not as `seed_order` has them.
    """
    games = [game for game in games if game.stage is Stage.CUT]
    depth_of = {number: depth for depth, number in enumerate(sorted({g.round for g in games}))}
    byes = {(depth_of[game.round], game.a) for game in games if game.ending is Ending.BYE}
    seed_of = {id_: seed for seed, id_ in enumerate(seeds, start=1)}
    played = {frozenset(g.players): g for g in games if g.b is not None}

    def meet(upper: Match, lower: Match) -> Match:
        a, b = upper.winner, lower.winner
        sides = (a, b, seed_of.get(a or ""), seed_of.get(b or ""))
        if not (upper.decided and lower.decided):
            return Match(*sides)
        if a and b and (game := played.get(frozenset((a, b)))):
            return Match(*sides, winner=winner_of(game), game=game)
        present = [id_ for id_ in (a, b) if id_ is not None]
        if len(present) == 2:
            through = [id_ for id_ in present if (len(rounds), id_) in byes]
            present = through or [id_ for id_ in present if not has_left(id_)]
        if len(present) == 2:
            return Match(*sides)
        return Match(*sides, winner=present[0] if present else None, walkover=True)

    def has_left(id_: str) -> bool:
        # A player who has a game further on was still there for this one.
        return id_ in withdrawn and not any(id_ in pair for pair in played.keys() - seen)

    feeders = tuple(
        Match(winner=seeds[seed - 1] if 0 < seed <= len(seeds) else None, walkover=True)
        for seed in lines or seed_order(len(seeds))
    )
    rounds: list[tuple[Match, ...]] = []
    seen: set[frozenset[str]] = set()
    while len(feeders) > 1:
        feeders = tuple(map(meet, feeders[::2], feeders[1::2]))
        seen.update(frozenset(match.game.players) for match in feeders if match.game)
        rounds.append(feeders)
    drawn = Bracket(tuple(rounds))
    if game := played.get(frozenset(drawn.beaten_semi_finalists)):
        a, b = drawn.beaten_semi_finalists
        return Bracket(drawn.rounds, Match(a, b, seed_of[a], seed_of[b], winner_of(game), game))
    return drawn


def draw_bracket(
    players: Iterable[Player],
    games: Iterable[TableResult],
    seeds: Sequence[str],
    lines: Sequence[int] = (),
) -> Bracket:
    withdrawn = {player.id for player in players if player.status is not Status.ACTIVE}
    return bracket(seeds, games, withdrawn=withdrawn, lines=lines)


def round_name(players_left: int) -> str:
    if players_left <= 2:
        return _("Final")
    if players_left <= 4:
        return _("Semi-finals")
    if players_left <= 8:
        return _("Quarter-finals")
    return _("Top %(players)s") % {"players": players_left}
