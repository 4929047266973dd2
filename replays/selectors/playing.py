"""What the playing page shows and previews. frontend/static/play/types.js has the same shapes.

It starts from the visitor's view, so it holds nothing that they may not see. At a table, where
the game holds no secret, a recorder is shown the board as the engine's proposal would leave it.
"""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from replays import store
from replays.access import Access
from replays.selectors.standing_answers import own_seat
from replays.selectors.turns import (
    PaceShown,
    StandingShown,
    UndoShown,
    pace_shown,
    standing_shown,
    undo_shown,
)
from replays.selectors.watching import (
    abandon_wait,
    entries_of,
    invitations,
    is_thinking,
    needs_restart,
    view_of,
)
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import view
from runewars_core.engine.decide import open_decisions
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.history.undo import undo_target, withdrawal_point
from runewars_core.engine.present.drawing.action_marks import RecentAction, action_of
from runewars_core.engine.present.narration import Line, narrate
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.standing.deployment import DeploymentQuery, rehearsal
from runewars_core.engine.tabletop import previews, screen, scribe, tallies
from runewars_core.site.refusals import Invalid

LOG_ENTRIES = 40
MOST_ANIMATED = 60  # after a longer absence, the board simply appears as it now is
MOST_UNDONE = 6  # stored entries that can be taken back with no connection


class ProposalShown(Struct):
    commands: list[cmd.AnyCommand]
    steps: list[screen.StepShown]
    lines: list[Line]


class Screen(screen.BoardShown):
    sequence: int
    mode: str
    phase: str
    round: int
    names: tuple[str, str]
    scores: tuple[int, int]
    action: RecentAction
    log: list[screen.LogGroup]
    decision: screen.DecisionShown | None
    proposal: ProposalShown
    waiting: str
    result: screen.ResultShown | None
    undo: UndoShown | None
    amendment: int  # the one that an Undo would take back, or 0
    earlier: list[tallies.GameTally]  # after one Undo, after two, and so on
    attacked: bool
    time_called: bool
    invite: bool
    declined: list[str]
    claim_in: int | None
    needs_restart: bool
    pace: PaceShown | None
    thinking: bool
    standing: StandingShown | None


class RefusalShown(Struct):
    message: str
    rule: str


class QueryAnswer(Struct, omit_defaults=True):
    pose: Pose | None = None
    paths: list[previews.PossibleMove] | None = None
    decision: screen.DecisionShown | None = None
    refusal: RefusalShown | None = None


def screen_of(
    access: Access, since: int | None = None, stop: int | None = None, draft: Game | None = None
) -> Screen:
    """Moves after entry `since` are animated. `stop` reopens that step of the proposal.

    A `draft` of an amendment is shown in place of the stored game.
    """
    game, names = access.game, access.game.names
    if draft:
        seen, entries = view.view(draft, access.seat), view.seen_entries(draft.entries, access.seat)
    else:
        seen, entries = view_of(access), entries_of(access)
    sequence, saved, decision = seen.sequence, seen.board, next(iter(seen.decisions), None)
    steps: list[tuple[Decision, cmd.AnyCommand]] = []
    earlier, attacked, undo = [], False, None
    if (access.seats or access.judge) and not draft and (game.at_table or not game.finished):
        stored = store.load(game)
        points = list(islice(undo_points(access, stored), MOST_UNDONE))
        undo = undo_shown(access, entries, points[0] if points else _plain_undo(access, stored))
        if game.at_table and access.seats:
            earlier = list(tallies.tallies_at(stored, points))[::-1]
    if game.at_table and decision:
        battle, steps, decision = scribe.propose(draft or store.load(game), stop)
        entries += view.seen_entries(battle.entries[sequence:], access.seat)
        seen, attacked = view.view(battle, access.seat), scribe.attack_resolved(battle)
    board = seen.board
    passages = narrate(entries, names, since=max(0, sequence - LOG_ENTRIES))
    told = [passage for passage in passages if not passage.undone]
    if since is None or not 0 <= len(entries) - since <= MOST_ANIMATED:
        since = len(entries)
    return Screen(
        **asdict(screen.board_shown(board)),
        sequence=sequence,
        mode=board.mode,
        phase=saved.phase,
        round=saved.round,
        names=names,
        scores=seen.scores,
        action=action_of(entries, since),
        log=screen.log_shown([p for p in told if p.sequence <= sequence], entries),
        decision=screen.decision_shown(board, decision, entries, names) if decision else None,
        proposal=ProposalShown(
            commands=[command for _asked, command in steps],
            steps=[screen.step_shown(asked) for asked, _answer in steps],
            lines=[line for p in told if p.sequence > sequence for line in p.lines],
        ),
        waiting=screen.waiting_text(seen, names),
        result=None if steps else screen.result_shown(board, names),
        undo=undo,
        amendment=amendments.just_made(entries[:sequence]) if game.at_table and not draft else 0,
        earlier=earlier,
        attacked=attacked,
        time_called=board.time_called,
        invite=bool(invitations(access)) and not game.at_table,
        declined=sorted({topic for seat in access.seats for topic in game.seat(seat).muted}),
        claim_in=abandon_wait(access),
        needs_restart=bool(access.seats) and needs_restart(access),
        pace=pace_shown(access),
        thinking=is_thinking(access),
        standing=standing_shown(access),
    )


def _plain_undo(access: Access, battle: Game) -> int:
    """For a restored game, whose entries nobody here sent. What a branch copied is not its own."""
    if access.game.origin_sequence is not None:
        return 0
    try:
        return undo_target(battle.entries, access.seat, 0, in_person=access.game.at_table)
    except Refused:
        return 0


def undo_points(access: Access, battle: Game) -> Iterator[int]:
    """Where one Undo after another goes: to before what the sender sent, and all that followed.

    Going back by one entry would often only make the site give its own answer again.
    """
    if access.seats and (point := withdrawal_point(battle.entries, access.seat)):
        yield point
        return
    sent = set(access.game.entries.exclude(key=None).values_list("sequence", flat=True))
    kept = log.not_undone(battle.entries)
    if again := amendments.first_recorded(battle.entries):
        sent |= {now for now, first in again.items() if first in sent}
        sent |= {part.first for part in parts_of(battle.entries) if part.first in again}
    for index in range(len(kept) - 1, 0, -1):
        entry = kept[index]
        own = battle.board.mode == "table" or not access.seats or entry.seat in access.seats
        asking = any(isinstance(e, ev.ConsentAsked | ev.ConsentAnswered) for e in entry.events)
        # The scribe may begin by going back, and an undo has no place among what stands.
        redone = isinstance(entry.command, cmd.Adjust) and isinstance(
            battle.entries[entry.sequence - 2].command, cmd.Undo
        )
        if (entry.sequence in sent or redone) and own and not asking:
            yield kept[index - 1].sequence


def answer_query(
    access: Access, query: previews.AnyQuery | DeploymentQuery, draft: Game | None = None
) -> QueryAnswer | previews.ChangedLayout:
    access.require_player_or_judge()
    game = access.game
    try:
        if isinstance(query, DeploymentQuery):
            return _deployed_ahead(access, query)
        if isinstance(query, previews.PlacementQuery):
            return QueryAnswer(
                pose=previews.legal_pose(draft or store.load(game), access.seats, query)
            )
        if isinstance(query, previews.PathsQuery):
            paths = previews.possible_moves(view_of(access).board, query)
            if paths is None:
                raise Invalid(_("There is no such unit, or no such setting of its dials."))
            return QueryAnswer(paths=paths)
        if game.at_table and access.seats:
            battle = draft or store.load(game)
            return previews.after_recorded_changes(battle, access.seat, query, game.names)
        return previews.after_changes(view_of(access).board, query, game.names)
    except Refused as refusal:  # an expected answer here, and no failure of the request
        return QueryAnswer(refusal=RefusalShown(refusal.message, refusal.rule))


def _deployed_ahead(access: Access, query: DeploymentQuery) -> QueryAnswer:
    seat = own_seat(access)
    spots = seat.standing_answers.deployment
    state = rehearsal(store.load(access.game), seat.number, spots, query.unit)
    if query.pose:
        return QueryAnswer(previews.pulled_in(Referee(state.board), Deploy(query.unit), query.pose))
    (decision,) = open_decisions(state)
    return QueryAnswer(decision=screen.decision_shown(state.board, decision, (), access.game.names))
