"""The timing windows that abilities can name.

Each is about a `subject`, unless it is a moment of the whole game. The comments say what else it
tells the ability: the `other` unit, an `amount` or a `detail`.
"""

from runewars_core.engine.text import gettext_noop

WHOSE = {
    "self": gettext_noop("this unit"),
    "ally": gettext_noop("an allied unit"),
    "enemy": gettext_noop("an enemy unit"),
    "any": gettext_noop("any unit"),
}

WINDOWS = {
    "always": gettext_noop("for %(unit)s"),
    "skill": gettext_noop("as a skill action"),
    # Moments of the whole game
    "setup.before": gettext_noop("before set-up"),
    "setup.before_deployment": gettext_noop("before deployment"),
    "setup.after_deployment": gettext_noop("after deployment"),
    "setup.after": gettext_noop("after set-up"),
    "energy.after_cast": gettext_noop("after the energy tokens are cast"),
    "round.start": gettext_noop("at the start of each round"),
    "command.after": gettext_noop("after the Command phase"),
    "activation_phase.end": gettext_noop("at the end of the Activation phase"),
    "end_phase.before": gettext_noop("before the End phase"),
    "end_phase.start": gettext_noop("at the start of the End phase"),
    "round.end": gettext_noop("at the end of each round"),
    # An activation
    "activation.before": gettext_noop("before %(unit)s activates"),
    "activation.before_reveal": gettext_noop("before %(unit)s reveals its order"),
    "activation.reveal": gettext_noop("when %(unit)s reveals its order"),
    "activation.after": gettext_noop("after %(unit)s activates"),
    "action.after": gettext_noop("after %(unit)s performs an action"),  # detail: its kind
    "move.declare": gettext_noop("as %(unit)s starts to move"),  # detail: its kind; amount: speed
    # other: the enemy; detail: "moving" for the mover, "charged" or "struck" for the unit hit
    "collision": gettext_noop("when %(unit)s and an enemy collide"),
    # An attack. other: the defender, or in a defender's window the attacker
    "attack.pool": gettext_noop("before %(unit)s rolls to attack"),
    "defend.before_reroll": gettext_noop("when %(unit)s defends, before rerolls"),
    "attack.reroll": gettext_noop("when %(unit)s attacks, after rank rerolls"),
    "attack.modify": gettext_noop("when %(unit)s attacks, after all rerolls"),
    "defend.during": gettext_noop("when %(unit)s defends"),
    "attack.surge": gettext_noop("when %(unit)s attacks"),
    "attack.damage": gettext_noop("as %(unit)s deals an attack's damage"),
    "attack.after": gettext_noop("after %(unit)s attacks"),
    "defend.after": gettext_noop("after %(unit)s defends"),
    # Losses. other: the unit responsible; amount: how many
    "loss.wound": gettext_noop("when %(unit)s takes wounds"),
    "loss.figure": gettext_noop("when %(unit)s loses figures"),
    "loss.upgrade": gettext_noop("when %(unit)s loses a figure upgrade"),  # detail: which
    "loss.tray": gettext_noop("when %(unit)s loses trays"),
    "loss.unit": gettext_noop("just before %(unit)s is destroyed"),
    # detail: the ids of the units that it was engaged with
    "loss.after": gettext_noop("after %(unit)s is destroyed"),
    # detail: the card; amount: its icons
    "morale.after": gettext_noop("after %(unit)s suffers a morale card"),
    # detail: the kind of token; amount: how many
    "token.received": gettext_noop("when %(unit)s gains tokens"),
}
