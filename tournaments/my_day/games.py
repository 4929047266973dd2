"""One player's view of one of their tables."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from replays.models import Visibility
from tournaments import models, selectors
from tournaments.models import Entrant, Report, Table
from tournaments.my_day import shown
from tournaments.my_day.room import Room, Rows, in_each_language
from tournaments.permissions import Actor, Role
from tournaments.rules import Ending, TableResult, score_game
from tournaments.visibility import may_link_game, needs_agreement


def scores(said: models.Result | Report) -> shown.Scores:
    return shown.Scores(said.score_a, said.score_b, said.ending, said.winner)


def _report(report: Report | None) -> shown.Scores | None:
    if report is None:
        return None
    return replace(scores(report), side=report.side, kept=report.slip.as_typed().kept)


def _army_list(table: Table, entrant: Entrant) -> shown.ArmyList | None:
    holder = selectors.list_at(table, entrant)
    army = selectors.army_of(holder)
    return shown.ArmyList(army, holder.pack_id) if army else None


@dataclass
class Seat:
    """Staff who also play see no more here than any player."""

    room: Room
    rows: Rows
    me: Entrant
    table: Table

    @property
    def actor(self) -> Actor:
        return Actor(Role.PLAYER, entrant=self.me)

    @property
    def opponent(self) -> Entrant:
        return self.table.opponent_of(self.me)

    @property
    def name(self) -> shown.TableName:
        table, people = self.table, self.rows.people
        assert table.b_id
        number = None if table.is_fixture else table.number
        round = self.room.names[table.round_id]
        return shown.TableName(table.pk, number, round, people[table.a_id], people[table.b_id])

    @cached_property
    def reports(self) -> tuple[Report | None, Report | None]:
        """My own, and the one that I could agree to."""
        said, table = self.rows.reports.get(self.table.pk, {}), self.table
        mine, recorded = said.get(table.side_of(self.me)), said.get(Report.GAME)
        offered = said.get(table.side_of(self.opponent))
        offered = offered or (recorded if recorded and recorded.decisive and not mine else None)
        return mine, offered if self.room.event.player_reports else None

    @property
    def both_have_lists(self) -> bool:
        return all(selectors.list_at(self.table, one).army for one in self.table.players)

    def game(self) -> shown.Game:
        table, people = self.table, self.rows.people
        visible = selectors.may_see_army_at(self.room.event, self.actor, table, self.opponent)
        first = selectors.first_player(table) if visible and not table.game else None
        return shown.Game(
            self.name,
            people[self.opponent.pk],
            self.room.scenario(table.round),
            people[first.pk] if first else None,
            _army_list(table, self.opponent) if visible else None,
            self._reporting() if table.is_out and self.room.event.player_reports else None,
        )

    def _reporting(self) -> shown.Reporting:
        room, table = self.room, self.table
        mine, offered = self.reports
        recorded = self.rows.reports.get(table.pk, {}).get(Report.GAME)
        typed = mine or (recorded if recorded and not recorded.stand_in else None)
        slip = shown.BlankSlip(
            table.side_of(self.me),
            room.token_value(table.round.objective, table.pack_id),
            draws=room.scoring.draw_points is not None and not table.round.in_cut,
            timed=not table.is_fixture or bool(typed and typed.ending == Ending.TIME),
        )
        reports = _report(mine), _report(offered), _report(typed)
        return shown.Reporting(slip, table.version, *reports, _army_list(table, self.me))

    def recording(self) -> shown.Recording | None:
        event, table, game = self.room.event, self.table, self.table.game
        if event.finished_at or (game and not may_link_game(event, game, insider=True)):
            return None
        if game:
            step = "review" if game.finished else "open"
            return shown.Recording(table.pk, step, urged=game.finished and not table.is_out)
        if not table.is_out or any(self.reports) or not self.both_have_lists:
            return None
        asked, opponent = self.rows.request_at(table), self.rows.people[self.opponent.pk]
        agreement = needs_agreement(event, self.actor, table)
        if asked and asked.asker_id != self.me.pk:
            return shown.Recording(table.pk, "asked", opponent=opponent, mode=asked.mode)
        if asked and agreement:
            return shown.Recording(table.pk, "waiting", opponent=opponent)
        pace = self.room.pace if event.is_league else None
        return shown.Recording(table.pk, "start", needs_agreement=agreement, pace=pace)

    def my_table(self) -> shown.MyTable:
        table, result = self.table, self.table.result
        outlook = selectors.outlook_of(self.room.plan, self.me, table) if result else ""
        confirmed = scores(result) if result else None
        return shown.MyTable(self.game(), self.opponent.club, confirmed, outlook)

    def clock(self) -> shown.Clock:
        round, warnings = self.table.round, tuple(self.room.event.warning_minutes)
        minutes = 0 if round.ends_at else round.minutes
        extra = self.table.extra_minutes
        return shown.Clock(minutes, round.ends_at, round.paused_at, extra, warnings)

    def fixture(self) -> shown.Fixture:
        event, table, opponent = self.room.event, self.table, self.opponent
        assert table.due_at
        turn, asked = self._turn(), self.rows.request_at(table)
        time_is_offered = table.proposed_by not in ("", table.side_of(self.me))
        lapses = event.overdue != "decide" and not (table.round.in_cut or table.is_overdue)
        elsewhere = opponent.time_zone and opponent.zone != self.me.zone
        asks_me = asked and asked.asker_id != self.me.pk
        return shown.Fixture(
            self.game(),
            table.due_at,
            table.is_overdue,
            if_overdue=event.overdue if lapses else "",
            for_third=self.me.player in self.room.beaten_semi_finalists,
            points_limit=selectors.points_limit_of(event, table.round),
            contact=opponent.shared_contact,
            their_zone=opponent.time_zone if elsewhere else "",
            agreed_time=table.agreed_time,
            proposed_time=table.proposed_time,
            time_is_offered=time_is_offered,
            turn=turn,
            recording=None if turn else self.recording(),
            is_reported=any(self.reports),
            lacks_lists=not (self.both_have_lists or table.game or any(self.reports)),
            awaits_me=bool(self.reports[1] or time_is_offered or asks_me or (turn and turn.mine)),
        )

    def _turn(self) -> shown.Turn | None:
        """In the event's own game, while it is being played online."""
        game = self.table.game
        if not (game and game.event_label) or game.finished or game.at_table or game.uploaded:
            return None
        mine = self.table.seat_of(self.me) in game.awaited
        return shown.Turn(mine, game.move_due if mine and len(game.awaited) == 1 else None)

    def result(self) -> shown.MyResult:
        table, me = self.table, self.me
        if table.result:
            game = table.as_game(table.result.slip)
        else:
            game = TableResult(table.round.number, me.player, ending=Ending(table.kind))
        scored, first = score_game(game, self.room.scoring), table.a_id == me.pk
        points = (scored.points_a, scored.margin_a) if first else (scored.points_b, scored.margin_b)
        drawn, called_off = game.ending is Ending.DRAW, table.is_called_off
        return shown.MyResult(
            table.pk,
            self.room.names[table.round_id],
            self.rows.people[self.opponent.pk] if table.b_id else None,
            ending=game.ending.value if called_off or not table.b_id else "",
            outcome="won" if scored.winner == me.player else "drawn" if drawn else "lost",
            scores=(game.score_a, game.score_b) if first else (game.score_b, game.score_a),
            points=None if table.round.in_cut or called_off else points,
            replay="watch" if table.game_id else "add" if table.was_played else "",
        )

    def open_record(self) -> shown.OpenRecord | None:
        table = self.table
        if not (table.game_id and table.result and table.game_is_left_open):
            return None
        name = self.name
        return shown.OpenRecord(name.round, name.a, name.b, scores(table.result), table.game_id)

    def late_request(self) -> shown.LateRequest | None:
        asked, people = self.rows.request_at(self.table), self.rows.people
        if not (asked and asked.is_late):
            return None
        offered = None
        if asked.asker_id != self.me.pk and (game := self.rows.games.get(asked.game_id)):
            url = "" if game.visibility == Visibility.PRIVATE else game.get_absolute_url()
            title = in_each_language(lambda: game.display_title)
            offered = shown.OfferedGame(title, game.visibility, url, game.score_0, game.score_1)
        asker, opponent = people[asked.asker_id], people[asked.opponent_id]
        return shown.LateRequest(asked.pk, self.name, asker, opponent, offered)
