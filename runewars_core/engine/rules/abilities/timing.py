"""The timing windows that abilities can name.

Each is about a `subject`, unless it is a moment of the whole game. The comments say what else it
tells the ability: the `other` unit, an `amount` or a `detail`.
"""

from runewars_core.engine.text import gettext_noop as N_

WHOSE = {
    "self": N_("this unit"),
    "ally": N_("an allied unit"),
    "enemy": N_("an enemy unit"),
    "other": N_("another unit"),
    "any": N_("any unit"),
}
EVERY = {
    "ally": N_("each allied unit"),
    "enemy": N_("each enemy unit"),
    "other": N_("each other unit"),
    "any": N_("each unit"),
}
ATTACKS = {None: N_("an attack"), "melee": N_("a melee attack"), "ranged": N_("a ranged attack")}

WINDOWS = {
    "always": "",
    "skill": N_("as a skill action"),
    # Moments of the whole game
    "setup.before": N_("before set-up"),
    "setup.before_deployment": N_("before deployment"),
    "setup.after_deployment": N_("after deployment"),
    "setup.after": N_("after set-up"),
    "energy.after_cast": N_("after the energy tokens are cast"),
    "round.start": N_("at the start of each round"),
    "command.after": N_("after the Command phase"),
    "activation_phase.end": N_("at the end of the Activation phase"),
    "end_phase.before": N_("before the End phase"),
    "end_phase.start": N_("at the start of the End phase"),
    "round.end": N_("at the end of the round"),
    "morale.drawn": N_("after cards leave the morale deck"),
    # An activation
    "activation.before": N_("before %(unit)s activates"),
    "activation.before_reveal": N_("before %(unit)s reveals its order"),
    "activation.reveal": N_("when %(unit)s reveals its order"),
    "activation.after": N_("after %(unit)s activates"),
    "action.after": N_("after %(unit)s performs an action"),  # detail: its kind
    # detail: its kind; amount: its speed; other: the unit whose skill gave it
    "move.declare": N_("as %(unit)s starts to move"),
    # other: the enemy; detail: "moving" for the mover, "charged" or "struck" for the unit hit
    "collision": N_("when %(unit)s and an enemy collide"),
    # An attack. other: the defender, or in a defender's window the attacker
    "attack.declare": N_("when %(unit)s declares %(attack)s"),
    "attack.pool": N_("before %(unit)s rolls for %(attack)s"),
    "defend.before_reroll": N_("when %(unit)s defends against %(attack)s, before any rerolls"),
    "attack.reroll": N_("after %(unit)s rolls for %(attack)s"),
    "attack.modify": N_("when %(unit)s makes %(attack)s, after any rerolls"),
    "defend.during": N_("when %(unit)s defends against %(attack)s"),
    "attack.surge": N_("when %(unit)s makes %(attack)s"),
    "attack.damage": N_("as %(unit)s deals the damage of %(attack)s"),
    "attack.after": N_("after %(unit)s makes %(attack)s"),
    "defend.after": N_("after %(unit)s defends against %(attack)s"),
    # Losses. other: the unit responsible; amount: how many
    "loss.wound": N_("when %(unit)s suffers wounds"),
    "loss.figure": N_("when %(unit)s loses figures"),
    "loss.upgrade": N_("when this card's figure is lost"),  # detail: the card
    "loss.unit": N_("just before %(unit)s is destroyed"),
    # detail: the ids of the units that it was engaged with
    "loss.tray": N_("when %(unit)s loses trays"),
    "loss.after": N_("after %(unit)s is destroyed"),
    "morale.before": N_("before %(unit)s takes a morale test"),  # amount: its severity
    # detail: the card; amount: its icons
    "morale.after": N_("after %(unit)s suffers a morale card"),
    # detail: the kind of token; amount: how many
    "token.received": N_("when %(unit)s gains tokens"),
    "condition.attached": N_("when %(unit)s gains this condition"),  # detail: the card
}
# For an ability whose first condition names the kinds of action.
OF_AN_ACTION = {
    "action.after": N_("after %(unit)s performs a %(kinds)s action"),
    "move.declare": N_("as %(unit)s starts a %(kinds)s action"),
}
# Only the card that the window's detail names has a say in these.
OWN_CARD = ("loss.upgrade", "condition.attached")
