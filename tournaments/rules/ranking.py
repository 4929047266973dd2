"""Standings, derived from confirmed results (OP-15 to OP-20). Nothing here is ever stored."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

import msgspec

from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _
from tournaments.rules.games import FOUGHT, Ending, Player, Stage, Status, TableResult
from tournaments.rules.records import PlayerGame, Record, show_record
from tournaments.rules.scoring import DEFAULT_SCORING, Scoring, score_game, winner_of
from tournaments.rules.tiebreaks import POINTS, SOS, Number, Tiebreak


class Standing(msgspec.Struct):
    """`cut_round` is the last elimination round reached, from 1, or 0 outside the cut."""

    player: Player
    record: Record
    values: dict[str, Number]
    sos: Fraction
    rank: int = 0
    swiss_rank: int = 0
    pool_rank: int = 0
    ranked_after: bool = False  # in a league: has left, or has let most fixtures be called off
    cut_round: int = 0
    eliminated: bool = False
    won_third_place: bool = False

    def figure(self, column: Tiebreak) -> Number:
        return self.tp if column is POINTS else self.values[column.key]

    @property
    def tp(self) -> int:
        return self.record.tp

    @property
    def mov(self) -> int:
        return self.record.mov

    @property
    def rounds(self) -> int:
        return len(self.record.lines)

    @property
    def wins(self) -> int:
        return self.record.wins

    @property
    def losses(self) -> int:
        return self.rounds - self.wins - self.draws

    @property
    def draws(self) -> int:
        return self.record.draws

    @property
    def win_loss(self) -> str:
        return show_record(self.wins, self.losses, self.draws)

    @property
    def byes(self) -> int:
        return sum(line.game.ending is Ending.BYE for line in self.record.lines)


def rank(
    players: Iterable[Player],
    games: Iterable[TableResult],
    scoring: Scoring = DEFAULT_SCORING,
    *,
    cut: Sequence[str] = (),
) -> list[Standing]:
    """Everyone, best first. `cut` names those who qualified, in case some have yet to play."""
    field = list(players)
    records = {player.id: Record() for player in field}
    stayed = {player.id for player in field if player.status is Status.ACTIVE}
    elimination = []
    for game in sorted(games, key=lambda game: game.round):
        if game.a not in records or (game.b is not None and game.b not in records):
            raise Refused("OP-15", _("A result names a player who is not in the event."))
        if game.stage is Stage.CUT:
            elimination.append(game)
        elif game.ending is Ending.VOID:
            for id_ in game.players if stayed.issuperset(game.players) else ():
                records[id_].called_off += 1
        else:
            _record(game, scoring, records)

    standings = []
    figures = [figure for figure in scoring.figures if figure is not POINTS]
    for player in field:
        record = records[player.id]
        values = {figure.key: figure.value(record, records) for figure in figures}
        sos = values[SOS.key] if SOS.key in values else SOS.value(record, records)
        standings.append(Standing(player, record, values, Fraction(sos)))

    standings.sort(key=lambda standing: (standing.player.lot, standing.player.id))
    if scoring.per_game:
        _rank_pools(standings, {*cut, *(id_ for game in elimination for id_ in game.players)})
    else:
        standings.sort(key=lambda s: (_in_good_standing(s), s.tp, *s.values.values()), reverse=True)
    for place, standing in enumerate(standings, start=1):
        standing.rank = standing.swiss_rank = place
    if cut or elimination:
        _rank_cut(standings, elimination, cut)
    return standings


def _in_good_standing(standing: Standing) -> bool:
    return standing.player.status is not Status.DISQUALIFIED


def _rank_pools(standings: list[Standing], in_the_cut: Collection[str]) -> None:
    """Every pool's leader, then every second, and so on.

    A mean of few games can be high by luck, so it does not place someone who will play no more.
    """
    for standing in standings:
        player = standing.player
        left = player.status is not Status.ACTIVE and player.id not in in_the_cut
        standing.ranked_after = left or standing.record.called_off > standing.rounds
    standings.sort(
        key=lambda s: (_in_good_standing(s), not s.ranked_after, *s.values.values()), reverse=True
    )
    places: Counter[int] = Counter()
    for standing in standings:
        places[standing.player.pool] += 1
        standing.pool_rank = places[standing.player.pool]
    standings.sort(key=lambda s: (not _in_good_standing(s), s.ranked_after, s.pool_rank))


def _record(game: TableResult, scoring: Scoring, records: dict[str, Record]) -> None:
    result = score_game(game, scoring)
    met = game.ending in FOUGHT
    a, b = (game.score_a, game.score_b) if met else (0, 0)
    won = result.winner == game.a
    records[game.a].add(
        PlayerGame(game, game.b if met else None, a, b, won, result.points_a, result.margin_a)
    )
    if game.b is not None:
        won = result.winner == game.b
        records[game.b].add(
            PlayerGame(game, game.a if met else None, b, a, won, result.points_b, result.margin_b)
        )


def _rank_cut(
    standings: list[Standing], games: list[TableResult], qualified: Sequence[str]
) -> None:
    """Those in the cut rank by the round they reached, a game for third, then Swiss (OP-20)."""
    by_id = {standing.player.id: standing for standing in standings}
    for player in qualified:
        by_id[player].cut_round = 1
    depth = {number: i for i, number in enumerate(sorted({g.round for g in games}), start=1)}
    for game in games:
        winner = winner_of(game)
        if winner and game.b and by_id[game.a].eliminated and by_id[game.b].eliminated:
            by_id[winner].won_third_place = True
        for player in game.players:
            standing = by_id[player]
            if not standing.eliminated:
                standing.eliminated = player != winner
                standing.cut_round = depth[game.round] + (player == winner)
    contested = any(
        s.cut_round and not s.eliminated and s.player.status is Status.ACTIVE for s in standings
    )
    for standing in standings:
        # Whoever left the cut went out in the round that they had reached (OP-37).
        if standing.cut_round and standing.player.status is not Status.ACTIVE:
            standing.eliminated |= contested or standing.cut_round <= len(depth)
    standings.sort(
        key=lambda s: (not _in_good_standing(s), -s.cut_round, s.eliminated, not s.won_third_place)
    )
    for place, standing in enumerate(standings, start=1):
        standing.rank = place
