"""What the players overruled, corrected or took back."""

from runewars_core.engine import events as ev
from runewars_core.engine.present.narration.narrator import Line, Teller, tells
from runewars_core.engine.text import _, gettext_noop

_OVERRULED = {
    "adjustment": gettext_noop("The table is adjusted by hand."),
    "order": gettext_noop("An order that is not on the unit's known dials is entered."),
    "initiative": gettext_noop("An activation is taken out of initiative order."),
    "placement": gettext_noop("The position on the table overrules the measurement."),
    "target": gettext_noop("The players allow a target that the measurement does not."),
    "collision": gettext_noop("The players overrule whether the move collided."),
    "skip": gettext_noop("A step is left unrecorded."),
    "losses": gettext_noop("The losses are entered without the dice."),
    "deck": gettext_noop("The cards entered differ from what the recorded deck held."),
    "missed": gettext_noop("An activation was not recorded."),
    "result": gettext_noop("The result is entered by hand."),
    "conflict": gettext_noop(
        "This no longer fits the mended record, and is kept as it was recorded."
    ),
}


@tells(ev.Overruled)
def _overruled(tell: Teller, event: ev.Overruled) -> Line:
    text = _(_OVERRULED[event.what])
    if event.note:
        text += f" “{event.note}”"
    if event.unit not in tell.board.units:
        return Line(text, "override", rule=event.rule)
    seat = tell.board.units[event.unit].seat
    return Line(f"{tell.name(event.unit)}. {text}", "override", seat, (event.unit,), event.rule)


@tells(ev.ActivationRestored)
def _restored(tell: Teller, event: ev.ActivationRestored) -> Line:
    return tell.unit_line(event.unit, _("free to activate again"))


@tells(ev.ActivationAbandoned)
def _abandoned(tell: Teller, event: ev.ActivationAbandoned) -> Line:
    return Line(_("What was under way is left unfinished."), "minor")


@tells(ev.CheckpointRecorded)
def _checkpoint(tell: Teller, event: ev.CheckpointRecorded) -> Line:
    if not event.round:
        return Line(_("Checkpoint: the table after set-up."), "major")
    text = _("Checkpoint: the table after round %(round)d.")
    return Line(text % {"round": event.round}, "major")


@tells(ev.RoundHeld)
def _round_held(tell: Teller, event: ev.RoundHeld) -> None:
    return None


@tells(ev.ResultHeld)
def _result_held(tell: Teller, event: ev.ResultHeld) -> None:
    return None


@tells(ev.ModeChanged)
def _mode(tell: Teller, event: ev.ModeChanged) -> Line:
    if event.mode == "online":
        return Line(_("The game goes on online, with the engine as referee."), "major")
    return Line(_("The game goes on at a real table."), "major")


@tells(ev.ConsentAsked)
def _asked(tell: Teller, event: ev.ConsentAsked) -> Line:
    if event.what == "undo":
        return tell.seat_line(event.seat, _("%(player)s asks to take something back."))
    return tell.seat_line(event.seat, _("%(player)s asks to adjust the table."))


@tells(ev.ConsentAnswered)
def _answered(tell: Teller, event: ev.ConsentAnswered) -> Line:
    text = _("%(player)s agrees.") if event.agreed else _("%(player)s does not agree.")
    return tell.seat_line(event.seat, text)


@tells(ev.Retracted)
def _retracted(tell: Teller, event: ev.Retracted) -> Line:
    text = _("Undo: the game goes back to just after entry %(entry)d.")
    return Line(text % {"entry": event.to}, "override")
