"""What must hold at every entry of any game that the engine referees."""

from collections import Counter
from itertools import combinations

import shapely
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.bots import bot_command
from runewars_core.engine.decide import State, decide, open_decisions
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.history import log
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import grants
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify_file
from runewars_core.engine.view import seen_board, seen_entries, view


class Broken(Exception):
    """`kind` is "invariant", "stuck" or "verify"."""

    def __init__(self, message, kind="invariant"):
        super().__init__(message)
        self.kind = kind


def require(condition, message, kind="invariant"):
    if not condition:
        raise Broken(message, kind)


def nothing_overlaps(board, before=None):
    """Judged by Shapely, on shapes drawn in by the contact tolerance."""
    shapes = {key: body.polygon for key, body in space.obstacles(board).items()}
    known = space.obstacles(before) if before else {}
    table = shapely.box(0, 0, *board.setup.area)
    for key, shape in shapes.items():
        if key not in known or known[key].polygon is not shape:
            inner = shape.buffer(-0.101, join_style="mitre")
            require(table.covers(inner), f"{key} is off the table")
            for other in shapes.keys() - {key}:
                require(not inner.intersects(shapes[other]), f"{key} overlaps {other}")
    occupied = Counter(unit.terrain for unit in board.in_play() if unit.terrain)
    require(max(occupied.values(), default=0) <= 1, "two units occupy one piece")


def engagements_are_real(board):
    for unit in board.units.values():
        for enemy in (board.units[key] for key in unit.contacts):
            pair = f"{unit.id} and {enemy.id}"
            require(unit.id in enemy.contacts, f"{pair} disagree on being engaged")
            require(unit.in_play and enemy.in_play, f"{pair} are engaged, but one is gone")
            gap = space.body(board, unit).polygon.distance(space.body(board, enemy).polygon)
            require(gap <= 0.101, f"{pair} are engaged {gap:.2f} mm apart")
    for unit, enemy in combinations(board.in_play(), 2):
        if unit.seat != enemy.seat and enemy.id not in unit.contacts:
            ours, theirs = (space.body(board, each).polygon for each in (unit, enemy))
            if ours.distance(theirs) < 0.01:  # corner to corner shares next to no outline
                shared = ours.buffer(0.02).intersection(theirs.boundary).length
                require(shared < 2, f"{unit.id} and {enemy.id} touch but are not engaged")


def figures_add_up(before, events, after):
    """Each unit has what it had, changed by exactly what the events say."""
    change = Counter()
    for event in events:
        if isinstance(event, ev.FiguresWounded):
            change[event.unit] -= event.figures_lost
        elif isinstance(event, ev.FormationChanged):
            change[event.unit] += event.figures_change
    for key, unit in after.units.items():
        had = before.units[key].figures if key in before.units else unit.figures - change[key]
        require(had + change[key] == unit.figures, f"the figures of {key} do not add up")
        require(unit.destroyed != bool(unit.trays), f"{key} is destroyed with trays, or neither")
        require(all(count > 0 for count in unit.tokens.values()), f"{key} owes tokens")
        room = after.card(unit).figures_per_tray
        require(all(len(t.figures) <= room for t in unit.trays), f"a tray of {key} is overfull")


def morale_cards_add_up(board, decisions):
    introductory = board.setup.settings.kind == "introductory"
    cards = [c for c in board.catalogue.morale.values() if c.introductory or not introductory]
    deck, discards = Counter({c.id: c.copies for c in cards}), Counter(board.morale_discards)
    require(discards <= deck, "more morale cards are discarded than the deck has")
    discards += Counter(top.card for top in board.morale_top)
    require(discards <= deck, "a morale card is both seen on the deck and discarded")
    for source in (s for d in decisions if d.chance for s in d.chance.sources):
        if source.name == "morale":
            require(Counter(source.values) + discards == deck, "the morale cards do not add up")


def nothing_is_left_over(board):
    """Between activations."""
    require(not board.attacks and not board.active, "an attack or activation was never ended")
    for unit in board.in_play():
        lingers = board.phase == "activation" and any(
            grants(board, upgrade.id, "trays-linger") for upgrade in unit.upgrades
        )
        require(lingers or all(t.figures for t in unit.trays), f"{unit.id} kept an empty tray")
        standing = {figure.upgrade for tray in unit.trays for figure in tray.figures}
        gone = {upgrade.id for upgrade in unit.upgrades if upgrade.state == "discarded"}
        require(not standing & gone, f"{unit.id} has a figure whose card is discarded")


def every_answer(board, decision, rng):
    """Each option of a choice; for forms with too many answers, each option in some answer."""
    if decision.form in ("chance", "orders"):
        return [bot_command("random", board, decision, rng)]
    ids = [option.id for option in decision.options]
    if decision.form == "many":
        sizes = {decision.least, decision.most}
        picks = {tuple(sorted((ids * 2)[i : i + n])) for i in range(len(ids)) for n in sizes}
        answers = [cmd.ChooseMany(decision.id, pick) for pick in sorted(picks)]
    elif decision.form == "place":
        answers = [cmd.Place(decision.id, option.pose) for option in decision.options]
        answers.append(cmd.Choose(decision.id, rng.choice(ids)))
    else:
        answers = [cmd.Choose(decision.id, key) for key in ids]
    return [*answers, *filter(None, [decision.default_answer()])]


def every_option_is_accepted(state, decision, rng):
    ids = [option.id for option in decision.options]
    require(ids or decision.chance, f"{decision.kind} has no answer", "stuck")
    require(len(set(ids)) == len(ids), f"two options of {decision.kind} share an id")
    for answer in every_answer(state.board, decision, rng):
        try:
            outcome = decide(state, decision.seat, answer)
        except Refused as refusal:
            raise Broken(f"{decision.kind} refused its own {answer}: {refusal}") from refusal
        if any(isinstance(event, ev.UnitMoved) for event in outcome.events):
            nothing_overlaps(outcome.board, state.board)


def dials_stay_hidden(game, rng):
    """Other unrevealed orders change nothing that the opponent or a spectator sees."""
    board, last = game.board, game.entries[-1]
    # Whose turn it is must follow the real initiatives, so between activations those are kept.
    keep_initiative = board.phase == "activation" and last.at_rest
    for viewer in (rng.randrange(2), None):
        units = {}
        for unit in board.units.values():
            spied = unit.spied and viewer is not None
            if unit.order and not unit.revealed and unit.seat != viewer and not spied:
                card = board.card(unit)
                action = unit.order.action if keep_initiative else rng.choice(card.actions)
                sooner = unit.order.sooner if keep_initiative else rng.choice((-1, 0, 1))
                order = Order(action, rng.choice(card.modifiers), sooner)
                units[unit.id] = replace(unit, order=order)
        if units:
            twin = Game(game.entries, replace(board, units=board.units | units))
            require(view(twin, viewer) == view(game, viewer), f"dials show to viewer {viewer}")


def orders_stay_hidden(before, game, decision, rng):
    """The entry that sets orders looks the same whatever they are."""
    other = bot_command("random", before.board, decision, rng)
    twin = before.play(decision.seat, other, time=game.entries[-1].time)
    for viewer in (1 - decision.seat, None):
        seen = [seen_entries(each.entries[-1:], viewer) for each in (game, twin)]
        require(seen[0] == seen[1], f"the log shows dials to viewer {viewer}")
        if game.board.phase == "command":
            require(view(game, viewer) == view(twin, viewer), f"dials show to viewer {viewer}")


class Watcher:
    """Follows one game, beside a copy of it that is never saved or loaded.

    The board is checked at every entry. What might have been (other answers, other dials, a game
    that was not saved) costs several times more, and is tried at one entry in `stride`.
    """

    def __init__(self, game, rng, stride=1):
        self.game, self.rng, self.stride, self.thorough = game, rng, stride, True
        self.unsaved = game.state
        self.decisions = game.decisions
        nothing_overlaps(game.board)

    def before_answering(self):
        """The decision to answer next, once all that it offers has been tried."""
        decision = next((d for d in self.decisions if not d.answered), None)
        require(decision, "the game is not over, and nothing is asked", "stuck")
        self.thorough = self.rng.randrange(self.stride) == 0
        if self.thorough:
            every_option_is_accepted(self.unsaved, decision, self.rng)
        return decision

    def after_answering(self, game, decision):
        before, entry, board = self.game, game.entries[-1], game.board
        self.game = game
        if self.thorough:
            self._compare_with_unsaved(before, game)
        else:
            self.unsaved, self.decisions = game.state, game.decisions

        if any(
            isinstance(e, ev.UnitMoved | ev.FormationChanged | ev.TerrainPlaced)
            for e in entry.events
        ):
            nothing_overlaps(board, before.board)
            engagements_are_real(board)
        figures_add_up(before.board, entry.events, board)
        morale_cards_add_up(board, self.decisions)
        if game.finished:
            return
        if self.thorough:
            dials_stay_hidden(game, self.rng)
        if self.thorough and decision.form == "orders":
            orders_stay_hidden(before, game, decision, self.rng)
        if entry.at_rest:
            nothing_is_left_over(board)

    def _compare_with_unsaved(self, before, game):
        entry = game.entries[-1]
        outcome = decide(self.unsaved, entry.seat, entry.command)
        self.unsaved = State(outcome.board, outcome.stack, entry.sequence)
        stored = log.decode_entry(log.encode_entry(entry))
        loaded = Game((*before.entries, stored), log.folded(before.board, stored))
        self.decisions = loaded.decisions
        require(loaded.board == game.board == outcome.board, "folding the log gives another board")
        require(loaded.state == self.unsaved, "a loaded game has other work in progress")
        require(self.decisions == open_decisions(self.unsaved), "a loaded game asks otherwise")

    def at_the_end(self):
        for viewer in (0, 1, None):
            seen = log.fold(seen_entries(self.game.entries, viewer))
            require(seen == seen_board(self.game.board, viewer), "a view folds to another board")
        file = read_game(write_game(self.game.entries))
        require(file.game.board == self.game.board, "its file replays to another board", "verify")
        report = verify_file(file)
        # Some games are played with made-up values, and so with other cards.
        require(
            report.ok and not report.overrides, f"{report.status}: {report.findings[:1]}", "verify"
        )
