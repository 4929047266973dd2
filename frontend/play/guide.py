"""What a newcomer needs to know about the symbols on the dials."""

from django.utils.translation import gettext_lazy as _

MEANINGS = {
    "march": _("Move straight ahead. The number is the speed."),
    "shift": _("Move forward, back or to a side, facing the same way."),
    "reform": _("Turn on the spot to any facing."),
    "rally": _("Discard banes and ready upgrades. With nothing to mend, gain inspiration."),
    "skill": _("Use a skill ability of the unit or of its upgrades."),
    "melee": _("Attack an enemy in contact."),
    "ranged": _("Attack an enemy in sight and in range, if none is in contact."),
    "turn": _("The move curves gently, to the side that you pick."),
    "wheel": _("The move curves sharply, to the side that you pick."),
    "charge": _("Attack the enemy that the move runs into. If it meets none, take 1 panic."),
    "turning_charge": _("A turn and a charge together."),
    "defend": _("More defense, from the reveal to the end of the round."),
    "enhance": _("The icon counts in the attack as if it had been rolled."),
    "bonus_action": _("A second action, straight after the first."),
}
