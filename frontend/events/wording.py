"""Putting slips and the history into words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.models import Event, HistoryEntry, Penalty
from tournaments.rules import Ending

ACTIONS = {
    "event-created": gettext_noop("Created the event"),
    "event-imported": gettext_noop("Imported the event from a results file"),
    "event-restored": gettext_noop("Restored the event from its file"),
    "event-finished": gettext_noop("Made the standings final"),
    "event-reopened": gettext_noop("Reopened the event"),
    "event-hidden": gettext_noop("Hid the event"),
    "event-shown": gettext_noop("Showed the event again"),
    "settings-changed": gettext_noop("Changed settings"),
    "links-renewed": gettext_noop("Replaced the shared links"),
    "autosave-set": gettext_noop("Chose the autosave folder"),
    "chat-connected": gettext_noop("Connected a chat"),
    "chat-changed": gettext_noop("Changed what the chat is told"),
    "chat-disconnected": gettext_noop("Disconnected the chat"),
    "staff-invited": gettext_noop("Invited staff"),
    "staff-joined": gettext_noop("Joined the staff"),
    "staff-removed": gettext_noop("Removed staff"),
    "signed-up": gettext_noop("Signed up"),
    "players-added": gettext_noop("Added to the roster"),
    "player-edited": gettext_noop("Changed a player's details"),
    "player-removed": gettext_noop("Removed an entry"),
    "namesakes-confirmed": gettext_noop("Confirmed that namesakes are different people"),
    "admitted": gettext_noop("Admitted from the waiting list"),
    "checked-in": gettext_noop("Checked in a player"),
    "checked-out": gettext_noop("Undid a check-in"),
    "marked-paid": gettext_noop("Marked a player as paid"),
    "marked-unpaid": gettext_noop("Marked a player as not paid"),
    "announcement-posted": gettext_noop("Made an announcement"),
    "announcement-edited": gettext_noop("Edited an announcement"),
    "announcement-withdrawn": gettext_noop("Withdrew an announcement"),
    "award-given": gettext_noop("Gave an award"),
    "award-withdrawn": gettext_noop("Withdrew an award"),
    "list-submitted": gettext_noop("Handed in a list"),
    "lists-checked": gettext_noop("Checked the lists again"),
    "link-renewed": gettext_noop("Replaced a private link"),
    "link-collected": gettext_noop("Collected a private link"),
    "name-requested": gettext_noop("Asked the desk for a name"),
    "name-confirmed": gettext_noop("Gave a name to the phone that asked for it"),
    "name-refused": gettext_noop("Refused a name to the phone that asked for it"),
    "entry-claimed": gettext_noop("Claimed the entry for an account"),
    "people-merged": gettext_noop("Merged a player with one of another event"),
    "people-parted": gettext_noop("Told a player from one of another event"),
    "name-erased": gettext_noop("Erased a name"),
    "dropped": gettext_noop("Dropped a player"),
    "drop-undone": gettext_noop("Undid a drop"),
    "rejoined": gettext_noop("Let a player rejoin"),
    "disqualified": gettext_noop("Disqualified a player"),
    "round-paired": gettext_noop("Paired the round"),
    "round-published": gettext_noop("Published the round"),
    "round-taken-back": gettext_noop("Took the round back"),
    "draft-discarded": gettext_noop("Discarded the draft"),
    "scenario-set": gettext_noop("Set the scenario"),
    "fixtures-added": gettext_noop("Gave a player their fixtures"),
    "fixtures-called-off": gettext_noop("Called off a leaver's fixtures"),
    "due-date-set": gettext_noop("Moved a due date"),
    "time-proposed": gettext_noop("Suggested a time to play"),
    "time-agreed": gettext_noop("Agreed a time to play"),
    "time-cancelled": gettext_noop("Turned down a time to play"),
    "availability-set": gettext_noop("Changed a time zone or a contact for opponents"),
    "stage-saved": gettext_noop("Saved a stage"),
    "stage-removed": gettext_noop("Removed a stage"),
    "players-swapped": gettext_noop("Swapped two players"),
    "players-seated": gettext_noop("Seated players"),
    "player-unseated": gettext_noop("Took a player off their table"),
    "bye-given": gettext_noop("Gave a bye"),
    "table-moved": gettext_noop("Moved a table"),
    "clock-started": gettext_noop("Started the clock"),
    "clock-paused": gettext_noop("Paused the clock"),
    "clock-resumed": gettext_noop("Resumed the clock"),
    "clock-mended": gettext_noop("Mended the clock after the computer's was changed"),
    "clock-kept": gettext_noop("Left the clock as it was after the computer's was changed"),
    "clock-reset": gettext_noop("Reset the clock to its start"),
    "time-added": gettext_noop("Added time"),
    "result-reported": gettext_noop("Reported a result"),
    "result-confirmed": gettext_noop("Confirmed a result"),
    "result-corrected": gettext_noop("Corrected a result"),
    "result-cleared": gettext_noop("Took a result back"),
    "correction-undone": gettext_noop("Undid a correction"),
    "judge-called": gettext_noop("Called a judge"),
    "call-taken": gettext_noop("Took a call"),
    "call-closed": gettext_noop("Closed a call"),
    "ruling-given": gettext_noop("Gave a ruling"),
    "penalty-given": gettext_noop("Gave a penalty"),
    "game-requested": gettext_noop("Asked to record a game"),
    "game-declined": gettext_noop("Called off a request to record a game"),
    "game-started": gettext_noop("Started a recorded game"),
    "game-attached": gettext_noop("Attached a recorded game"),
    "game-detached": gettext_noop("Detached a recorded game"),
    "game-proposed": gettext_noop("The recorded game proposed its result"),
    "games-rechecked": gettext_noop("Asked for the games to be checked again"),
}


def endings(a: str, b: str, *, draws: bool = False, timed: bool = True) -> list[tuple[str, str]]:
    """Each way a game can end, as "ending:winner", in words that name the players."""
    ways = [("played:", _("Played to the end"))]
    if timed:
        ways.append(("time:", _("Stopped at time")))
    for ending, words in (
        (Ending.CONCESSION, _("%(name)s conceded")),
        (Ending.DESTROYED, _("%(name)s's army was destroyed")),
        (Ending.NO_SHOW, _("%(name)s did not come")),
    ):
        ways += [(f"{ending}:b", words % {"name": a}), (f"{ending}:a", words % {"name": b})]
    ways.append(("absent:", _("Neither player came")))
    return [*ways, (f"{Ending.DRAW}:", Ending.DRAW.label)] if draws else ways


def endings_at(
    event: Event, a: str, b: str, *, in_cut: bool, by_staff: bool, was_timed: bool = False
) -> list[tuple[str, str]]:
    """Those that a table of this event can have."""
    draws = event.scoring_rules.draw_points is not None and not in_cut
    ways = endings(a, b, draws=draws, timed=was_timed or not event.is_league)
    if event.is_league and not in_cut and by_staff:
        ways.append((f"{Ending.VOID}:", Ending.VOID.label))
    return ways


def penalty_kinds(*, may_disqualify: bool) -> list[Penalty.Kind]:
    kinds = Penalty.Kind
    return [kind for kind in kinds if may_disqualify or kind != kinds.DISQUALIFICATION]


def blank_slip_form() -> dict[str, Any]:
    """For the desk, whose script puts in the names once a table's number is typed."""
    return {"endings": endings("{a}", "{b}"), "sides": [{"side": "a"}, {"side": "b"}]}


def history_line(action: HistoryEntry, names: Mapping[str, str]) -> dict[str, Any]:
    players = [names.get(str(number), "?") for number in action.players]
    return {
        "action": action,
        "who": action.by or names.get(str(action.by_player), ""),
        "what": _(ACTIONS[action.action]) if action.action in ACTIONS else action.action,
        "players": ", ".join(players[:8]) + f", +{len(players) - 8}" * (len(players) > 8),
        "values": _values(action.details, players),
    }


def _values(details: Mapping[str, Any], players: list[str]) -> str:
    """The old and new values. A restored file may hold anything here, so nothing is assumed."""
    slips = [details.get(name) for name in ("old", "new")]
    parts = [" → ".join(_slip(slip, players) for slip in slips if isinstance(slip, dict))]
    if isinstance(changes := details.get("changes"), dict):
        labels = {field.name: field.verbose_name for field in Event._meta.fields}
        parts += [
            f"{labels.get(name, name)}: {' → '.join(map(_setting, pair))}"
            for name, pair in changes.items()
            if isinstance(pair, list)
        ]
    if "minutes" in details:
        parts.append(_("%(minutes)s min") % {"minutes": details["minutes"]})
    parts += [str(details.get(name) or "") for name in ("staff", "deployment", "objective")]
    parts.append(str(details.get("due_at") or "")[:10])
    return "; ".join(filter(None, parts))


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "—" if value in (None, "", [], {}) else str(value)[:400]


def _slip(slip: Mapping[str, Any], players: list[str]) -> str:
    score_a, score_b, ending = slip.get("score_a"), slip.get("score_b"), slip.get("ending")
    remarks = [way.label for way in Ending if way == ending and way is not Ending.PLAYED]
    if remarks or score_a == score_b:
        winners = [
            name for side, name in zip("ab", players, strict=False) if side == slip.get("winner")
        ]
        remarks += [_("%(name)s won") % {"name": name} for name in winners]
    return f"{score_a}–{score_b}" + f" ({', '.join(remarks)})" * bool(remarks)
