"""A person at the playing page. A bot makes up their mind, and they use the visible controls."""

import os
from collections import Counter
from pathlib import Path
from random import Random

from msgspec.structs import replace
from playwright.sync_api import expect

from replays.models import StoredGame
from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import bot_command
from runewars_core.engine.geometry import Pose
from runewars_core.engine.tabletop import scribe
from tests.replays.stored_games import load_game

DAQAN = """Daqan Lords
Kari Wraithstalker 1x1
- Reaping Blade
- Latari Training
Spearmen 3x2
- Shield Wall
Oathsworn Cavalry 2x2
- Rank Discipline
Rune Golems 2x1
Rune Golems 1x1
Heavy Crossbowmen 3x1
"""
WAIQAR = """Waiqar the Undying
Ardus Ix'Erebus 1x1
- Reaping Blade
Reanimates 3x3
- War Crier
- Trumpets
Reanimates 2x1
Reanimate Archers 2x2
Carrion Lancers 2x1
Death Knights 2x1
"""
STILL = {"reduced_motion": "reduce"}

# Where on the screen the board has drawn a point of the table.
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
  return [point.x, point.y];
}"""


def game_at(page):
    page.wait_for_selector("#panel[data-sequence]")
    return StoredGame.objects.get(public_id=page.url.split("/")[4])


def start_game(page, site, way, kind="standard", lists=(DAQAN, WAIQAR), **cards):
    page.goto(site + f"/play/new/?way={way}")
    page.locator(f"[name=kind][value={kind}]").check()
    if way == "table":
        page.get_by_label("Every activation").check()
    page.get_by_label("Your name").fill("Ana")
    if way != "bot":
        page.get_by_label("Your opponent’s name").fill("Ben")
    if kind != "introductory":
        page.get_by_label("Your army").fill(lists[0])
        page.get_by_label("Your opponent’s army").fill(lists[1])
    for name, card in cards.items():
        page.locator(f"select[name={name}]").select_option(card)
    page.get_by_role("button", name="Start the game").click()
    return game_at(page)


class PagePlayer:
    def __init__(self, page, game, seed=1):
        self.page, self.game, self.rng = page, game, Random(seed)
        self.touch = page.viewport_size["width"] < 500
        self.taps = 0
        self.kinds = Counter()

    @property
    def battle(self):
        return load_game(self.game)

    def tap(self, target):
        locator = self.page.locator(target) if isinstance(target, str) else target
        self.taps += 1
        locator.tap() if self.touch else locator.click()

    def press(self, name, within="body"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def confirm(self):
        self.tap("#actions [data-confirms]")

    def drag(self, start, end):
        """From one place on the screen to another."""
        self.taps += 1
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    def on_screen(self, point):
        return self.page.evaluate(ON_SCREEN, list(point))

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def sees(self, sequence=None):
        sequence = sequence or len(self.battle.entries)
        self.page.wait_for_selector(f'#panel[data-sequence="{sequence}"]:not([data-busy])')

    def sent(self, before):
        """Wait until the page shows a game that has gone on from that entry."""
        moved_on = f'#panel:not([data-sequence="{before}"], [data-busy]), #refusal .notice'
        self.page.wait_for_selector(moved_on)
        assert len(self.battle.entries) > before, self.page.locator("#refusal").inner_text()

    def look(self, name):
        """Set SCREENSHOTS to a folder to see each kind of step."""
        self.kinds[name] += 1
        if (folder := os.environ.get("SCREENSHOTS")) and self.kinds[name] in (1, 6):
            size = "phone" if self.touch else "laptop"
            file = f"{self.game.mode}-{size}-{name}-{self.kinds[name]}.png"
            self.page.screenshot(path=Path(folder) / file)

    def mind(self, battle, decision):
        if decision.chance:
            return cmd.Draw(decision.id, decision.chance.sample(self.rng))
        legal = replace(decision, options=tuple(o for o in decision.options if not o.overrules))
        return bot_command("tactical", replace(battle.board, mode="online"), legal, self.rng)

    def answer(self, battle, decision, command):
        self.look(decision.kind)
        getattr(self, f"_{decision.form}")(battle, decision, command)

    def _choice(self, battle, decision, command):
        option = next(option for option in decision.options if option.id == command.option)
        button = f'#control [data-option="{option.id}"]'
        if option.minor and option.pose and option.count is not None:
            self.page.get_by_label("Or stop short").press("ArrowLeft")
            return self.confirm()
        if option.minor and not self.page.locator(button).is_visible():
            self.tap("#control summary")
        self.tap(button)
        if option.pose and len([o for o in decision.options if o.pose and not o.minor]) > 4:
            self.confirm()
        return None

    def _many(self, battle, decision, command):
        for option in sorted({*(decision.default or ())} ^ {*command.options}):
            self.tap(f'#control [data-option="{option}"]')
        self.confirm()

    def _orders(self, battle, decision, command):
        for option in decision.options:
            self._dials(command.orders[option.unit])
            if option == decision.options[-1]:
                self.look("orders-set")
            self.tap("#actions .primary")

    def _dials(self, dials):
        self.tap(f'[data-key="action {dials.action}"]')
        self.look("dials")
        self.tap(f'[data-key="modifier {dials.modifier}"]')

    def _reveal(self, battle, decision, command):
        card = battle.board.card(battle.board.units[command.unit])
        order = command.order
        self.tap(f'#control [data-unit="{command.unit}"]')
        self._dials(
            cmd.Dials(card.actions.index(order.action), card.modifiers.index(order.modifier))
        )

    def _chance(self, battle, decision, command):
        sources = [s for source in decision.chance.sources for s in [source] * source.count]
        for slot, (source, value) in enumerate(zip(sources, command.values, strict=True)):
            if source.name != "energy":
                self.tap(f'[data-source="{source.name}"] [data-value="{value}"]')
            elif len(set(source.values)) > 1:
                self.tap(f'[data-key="{slot} {value}"]')

    def _place(self, battle, decision, command):
        """Drag it there, or turn it by its handle; take a suggestion if a finger was too rough."""
        poses = [o.pose for o in decision.options if o.id == getattr(command, "option", None)]
        pose, region = poses[0] if poses else command.pose, decision.region
        unit = battle.board.units.get(decision.unit)
        deep = unit.ranks * battle.board.catalogue.measures.tray / 2 if unit else 0
        if region.pivot:
            turned = pose.facing != unit.pose.facing
            ahead = Pose(*region.pivot, pose.facing).point(0, 120)
            if turned:
                self.drag(self.middle(".draggable-handle circle"), self.on_screen(ahead))
        elif not region.against:
            self.drag(self.middle(".draggable-outline"), self.on_screen(pose.point(0, -deep)))
        expect(self.page.locator(".verdict[aria-busy]")).to_have_count(0)
        illegal = self.page.locator(".draggable.illegal").count()
        if region.pivot and self.game.at_table and not illegal and turned:
            return
        if illegal:
            self.look("misplaced")
        if illegal and region.pivot:
            self.page.reload()  # which faces it as it was
        elif illegal:
            self.press("Suggest another place")
        self.look(f"{decision.kind}-placed")
        self.confirm()

    def play(self, battle, decision):
        """Online: answer one decision."""
        self.sees(len(battle.entries))
        self.answer(battle, decision, self.mind(battle, decision))
        self.sent(len(battle.entries))

    def _change(self, row, battle, decision, command):
        """By the shortcut beside a proposed answer, or by reopening its question."""
        first = [command.option] if decision.form == "choice" else command.options[:1]
        shortcut = row.locator(f'[data-option="{"".join(first)}"]')
        if not shortcut.count():
            self.tap(row.locator(".step"))
        else:
            self.tap(shortcut)
            if decision.form == "choice":
                return
            decision = replace(decision, default=tuple(first))
        self.page.locator(".ways-out").get_by_role("button", name="Back").wait_for()
        self.answer(battle, decision, command)

    def record(self, mind=None):
        """At a table: accept the proposal, or give the first answer that departs from it."""
        battle, mind = self.battle, mind or self.mind
        before = len(battle.entries)
        proposal = scribe.propose(battle)
        for step, (decision, proposed) in enumerate(proposal.steps):
            if (command := mind(battle, decision)) != proposed:
                self.look("proposal")
                self._change(self.page.locator(".step-row").nth(step), battle, decision, command)
                break
            battle = battle.play(decision.seat, proposed)
        else:
            if proposal.decision:
                self.answer(battle, proposal.decision, mind(battle, proposal.decision))
            else:
                self.look("accept")
                self.confirm()
        self.sent(before)
