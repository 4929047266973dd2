"""A table for rules tests: stand units on it, reveal an order, and answer what the engine asks.

Everything goes through `decide`, and the work in progress through JSON after every command. Units
that have no order wait, so a round ends only when a test ends it.
"""

import msgspec
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import geometry
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.board import Board, TerrainPiece
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.catalogue.model import Action, Keyword, Modifier, TerrainCard
from runewars_core.engine.decide import State, decide, open_decisions, read_stack, write_stack
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.rules.position import update_contacts
from runewars_core.engine.rules.setup.deployment import SeatFigure
from runewars_core.engine.setup import Settings, Setup
from runewars_core.engine.unit import BANES, BOONS, Figure, Order, Unit, Upgrade

TRAY = 63.5
# For each edge of a unit: the way out from it, in degrees from the unit's facing.
OUTWARD = {"front": 0, "left": 90, "rear": 180, "right": 270}
MODIFIERS = ("turn", "wheel", "charge", "turning_charge")


class Standing:
    """A unit as it is now. Tokens read as attributes: `unit.panic`."""

    def __init__(self, table, unit_id):
        self.table, self.id = table, unit_id
        self.figures_at_start = self.figures

    @property
    def now(self):
        return self.table.board.units[self.id]

    def __getattr__(self, name):
        return self.now.count(name) if name in BANES + BOONS else getattr(self.now, name)

    @property
    def trays(self):
        return len(self.now.trays)

    @property
    def figures_lost(self):
        return self.figures_at_start - self.figures

    @property
    def at(self):
        return tuple(round(value, 1) for value in msgspec.structs.astuple(self.pose))

    def state_of(self, upgrade):
        return self.now.upgrade(upgrade).state


class Table:
    def __init__(self, kind="standard", catalogue=None, reserves=True, **settings):
        """With `reserves`, each side has a unit off the table, so that no test ends the game."""
        settings = Settings(kind, **settings)
        armies = (Army("daqan", ()), Army("waiqar", ()))
        setup = Setup(settings, armies, catalogue or builtin_catalogue())
        self.board = Board(setup, {}, settings.mode, "activation", round=1, ordered=(0, 1))
        self.stack, self.sequence, self.events = (), 1, []
        self.runes()
        if reserves:
            self.daqan("spearmen", at=None)
            self.waiqar("spearmen", at=None)

    # Laying out

    def set(self, **changes):
        self.board = replace(self.board, **changes)

    def change(self, unit, **changes):
        self.set(units={**self.board.units, unit.id: replace(self.board.units[unit.id], **changes)})

    def runes(self, stable=1, unstable=0, natural=0):
        showing = ["stable"] * stable + ["unstable"] * unstable + ["natural"] * natural
        self.set(energy=tuple(" ".join(showing[token::5]) or "blank" for token in range(5)))

    def daqan(self, card, wide=1, deep=1, at=(900, 300, 90), **more):
        """A unit of any card for seat 0."""
        return self.add(0, card, wide, deep, at, **more)

    def waiqar(self, card, wide=1, deep=1, at=(900, 700, 270), **more):
        """A unit of any card for seat 1."""
        return self.add(1, card, wide, deep, at, **more)

    def add(
        self, seat, card, wide, deep, at, *, facing=None, edge="front", gap=0, slide=0,
        upgrades=(), without=(), wounds=0, inside=None, **tokens,
    ):  # fmt: skip
        """With `facing`, it stands squared up to that unit's `edge`, `gap` mm off, and `slide`
        trays to its own right of the first aligned place. `without` lists missing trays."""
        setup = self.board.setup
        if facing is not None:
            at = self._squared(facing, edge, wide, gap, slide)
        trays = formation.full_trays(wide, deep, setup.catalogue.units[card].figures_per_tray)
        trays = [tray for tray in trays if tray.cell not in without]
        if wounds:
            hurt = (*trays[-1].figures[:-1], Figure(wounds=wounds))
            trays[-1] = formation.with_figures(trays[-1], hurt)
        number = len([unit for unit in self.board.units.values() if unit.seat == seat]) + 1
        unit = Unit(
            f"{'ab'[seat]}{number}", seat, card, tuple(trays), wide * deep,
            pose=at and rounded_pose(*at), terrain=inside or "", tokens=tokens,
            upgrades=tuple(map(Upgrade, upgrades)),
        )  # fmt: skip
        armies = list(setup.armies)
        bought = (*armies[seat].units, ArmyUnit(card, wide, deep, tuple(upgrades)))
        armies[seat] = replace(armies[seat], units=bought)
        setup = Setup(setup.settings, tuple(armies), setup.catalogue)
        ref = Referee(replace(self.board, setup=setup, units={**self.board.units, unit.id: unit}))
        for key in sorted(upgrades, key=lambda key: not setup.catalogue.upgrades[key].heavy):
            if setup.catalogue.upgrades[key].figure:
                SeatFigure(unit.id, key).skip(ref)
        update_contacts(ref, unit.id)
        self.board = ref.board
        return Standing(self, unit.id)

    def _squared(self, other, edge, wide, gap, slide):
        half, depth = other.width * TRAY / 2, other.ranks * TRAY
        corner = {  # the end of that edge which is on the newcomer's left
            "front": (half, 0),
            "left": (-half, 0),
            "rear": (-half, -depth),
            "right": (half, -depth),
        }[edge]
        frame = Pose(*other.pose.point(*corner), other.pose.facing + OUTWARD[edge] + 180)
        return (*frame.point((wide / 2 + slide) * TRAY, -gap), frame.facing)

    def terrain(self, x, y, card=None, *, size=(160, 90), capacity=0, **keywords):
        """A printed piece, or a plain rectangle with these rules (TER-14). Returns its id."""
        key = f"t{len(self.board.terrain) + 1}"
        if card is None:
            card, (w, d), setup = f"own-{key}", size, self.board.setup
            own = TerrainCard(
                id=card, name="Rocks", kind="defensive", capacity=capacity,
                outline=((-w / 2, -d / 2), (w / 2, -d / 2), (w / 2, d / 2), (-w / 2, d / 2)),
                keywords=tuple(Keyword(*pair) for pair in keywords.items()),
            )  # fmt: skip
            cards = replace(setup.catalogue, terrain={**setup.catalogue.terrain, card: own})
            self.set(setup=Setup(setup.settings, setup.armies, cards))
        self.set(terrain={**self.board.terrain, key: TerrainPiece(key, card, Pose(x, y, 90))})
        return key

    # Asking

    @property
    def state(self):
        return State(self.board, self.stack, self.sequence)

    @property
    def decision(self):
        return open_decisions(self.state)[0]

    @property
    def asking(self):
        """The kind of decision that is open, or None between activations."""
        return self.decision.kind if self.stack and self.decision.kind != "cast-energy" else None

    @property
    def options(self):
        return [option.id for option in self.decision.options]

    @property
    def attack(self):
        return self.board.attack

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def gap(self, one, other):
        bodies = [space.body(self.board, unit.now) for unit in (one, other)]
        return round(geometry.distance(*bodies), 1)

    def aligned(self, one, other):
        return geometry.aligned(*(space.body(self.board, unit.now) for unit in (one, other)))

    # Answering

    def play(self, command, seat="asked"):
        outcome = decide(self.state, self.decision.seat if seat == "asked" else seat, command)
        self.board, self.stack = outcome.board, read_stack(write_stack(outcome.stack))
        self.sequence += 1
        self.events += outcome.events
        return self

    def order(self, action, speed=0, modifier=None, *, change=0, initiative=3):
        """`modifier` is a `Modifier`, a kind of movement, "defend", an icon, or a bonus action
        such as "rally" or "march 2". Its colour matches."""
        if modifier in MODIFIERS:
            modifier = Modifier(modifier, "blue", speed_change=change)
        elif modifier == "defend":
            modifier = Modifier("defend", "blue", value=1)
        elif modifier in ("hit", "surge", "morale", "accuracy", "mortal_strike"):
            modifier = Modifier("enhance", "blue", icons=(modifier,))
        elif isinstance(modifier, str):
            bonus, _, bonus_speed = modifier.partition(" ")
            modifier = Modifier("bonus_action", "blue", action=bonus, speed=int(bonus_speed or 0))
        return Order(Action(action, initiative, "blue", speed), modifier)

    def reveal(self, unit, action, speed=0, modifier=None, *, change=0):
        """Activate a unit, again if need be, with an `Order` or with what `order` takes."""
        assert not self.asking, f"still asking {self.asking}"
        order = action
        if not isinstance(order, Order):
            order = self.order(action, speed, modifier, change=change)
        self.stack = ()
        self.set(phase="activation", initiative=None)
        self.change(unit, activated=False, revealed=False, modifier_cancelled=False)
        if self.board.mode == "table":
            return self.play(cmd.Reveal(self.decision.id, unit.id, order))
        self.change(unit, order=order)
        return self.choose(unit.id)

    def run(self, *frames):
        """Set frames going as the rules would: a `Window`, a `MoraleTest`, a step of set-up."""
        self.stack = tuple(reversed(frames))
        outcome = decide(self.state, None, cmd.Adjust(()))
        self.board, self.stack = outcome.board, outcome.stack
        self.sequence += 1
        self.events += outcome.events[1:]
        return self

    def end_round(self):
        """Skip the units still to activate, and go on to the End phase."""
        self.set(units={k: replace(u, activated=True) for k, u in self.board.units.items()})
        return self.run()

    def choose(self, option=None, **fields):
        """By id, by unit, or by the fields of the first option that has them."""
        if isinstance(option, Standing):
            fields["unit"] = option.id
        if fields:
            found = [
                o.id
                for o in self.decision.options
                if all(getattr(o, name) == value for name, value in fields.items())
            ]
            assert found, f"no option with {fields} among {self.decision.options}"
            option = found[0]
        return self.play(cmd.Choose(self.decision.id, option))

    def use(self, card, ability=None, **fields):
        """Use an ability that is on offer."""
        assert self.asking in ("use-ability", "spend-surges", "skill"), f"asking {self.asking}"
        return self.choose(card=card, **({"detail": ability} if ability else {}), **fields)

    def pick(self, *options):
        return self.play(cmd.ChooseMany(self.decision.id, tuple(map(str, options))))

    def place(self, x, y, facing, **more):
        return self.play(cmd.Place(self.decision.id, Pose(x, y, facing), **more))

    def draw(self, *values):
        """Dice faces in the order of the pool, morale cards, or energy faces."""
        return self.play(cmd.Draw(self.decision.id, values))

    roll = draw

    def decline(self):
        return self.choose(DECLINE)

    def until(self, kind=None):
        """Take the proposal, or else the first option, until that kind of decision is open.

        Dice come up blank, and morale cards come off the top of the deck as it is listed.
        """
        for _ in range(200):
            if self.asking == kind:
                return self
            assert self.asking, f"{kind} was never asked"
            self.answer_plainly()
        raise AssertionError("the activation never ends")

    def answer_plainly(self):
        """The default answer, or else the first that is offered."""
        decision = self.decision
        if decision.chance:
            self.draw(*(v for s in decision.chance.sources for v in s.values[: s.count]))
        elif decision.default is not None:
            self.play(decision.default_answer())
        elif decision.form == "many":
            self.pick(*self.options[: decision.least])
        else:
            self.choose(self.options[0])

    def finish(self):
        return self.until(None)
