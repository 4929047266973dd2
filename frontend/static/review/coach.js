/** The coach: asking for its review, the list of mistakes, and one mistake on the board. */

import { chipElement } from "../board/narration.js";
import { button, fill, h } from "../site/dom.js";
import { newKey, request } from "../site/http.js";
import { gettext, ngettext } from "../site/i18n.js";
import { catchUpLater, subscribe } from "../site/live.js";
import { toast } from "../site/toast.js";
import { drawChances } from "./chance-chart.js";
import { branchSection, luckSection, wasteSection } from "./coach-findings.js";
import { decimal, percent } from "./numbers.js";
import { part, seatMark } from "./panels.js";

/**
 * @import { Chip } from "../board/narration.js"
 * @import { Item, Items, Point } from "../board/scene.js"
 * @import { EntryChance } from "./chance-chart.js"
 * @import { Branch, Waste } from "./coach-findings.js"
 * @import { Player } from "./player.js"
 * @typedef {{ round: number, seat: number, unit: string, unit_name: string, entry: number,
 *   loss: number, why: string }} Mistake
 * @typedef {{ chips: Chip[], initiative: number, dealt: number, taken: number }} Prospect
 * @typedef {{ played: Prospect, better: Prospect,
 *   drawing: { played: Item, both: Item, extent: Point[] } }} Shown
 * @typedef {{ withheld: string, job: string | null, progress: number, failure: string,
 *   outdated: boolean, course: EntryChance[], mistakes: Mistake[], shown: Shown[],
 *   judged: number[], wasted: Waste[], waste_names: Record<string, string>,
 *   luck_rows: [string, number][], luck_verdict: string, branches: Branch[] }} Coaching
 */

const FIRST_SHOWN = 3; // of each side's mistakes

/** @param {Mistake} mistake */
const titleOf = ({ round, unit_name }) => `${gettext("Round %(round)d", { round })} · ${unit_name}`;

/** @param {Mistake} mistake */
const lossOf = ({ loss }) => (loss < 0.005 ? percent(loss) : `−${percent(loss)}`);

/** @param {Mistake} mistake */
const nameOf = ({ round, unit }) => `${round}-${unit}`;

export class Coach {
  /** @type {Coaching | Error | null} */ #found = null;
  /** The mistake that is on the board, or -1. */
  #open = -1;
  #answered = new Set();
  #asked = new URLSearchParams(location.search).get("mistake");
  #queue = Promise.resolve();
  #again = { name: "", key: "" };
  #followChart = () => {};
  #place = part("coach");

  /** @param {Player} player @param {number} seat the reader's, whose mistakes come first */
  constructor(player, seat) {
    this.player = player;
    this.seat = seat;
    player.on("seek", () => {
      this.#followChart();
      if (this.#open >= 0) this.#close();
    });
    player.on("film", () => this.#load());
    this.#place.addEventListener("shown", () => {
      if (this.#place.hidden && this.#open >= 0) this.#close();
    });
    subscribe(String(this.#place.dataset.channel), () => this.#review || this.#load());
    // Back from trying a round again, the list of branches is out of date.
    addEventListener("pageshow", (event) => event.persisted && this.#load());
    this.#show();
    this.#load();
  }

  get #review() {
    const found = this.#found;
    return found && !(found instanceof Error) && found.job === "done" ? found : null;
  }

  /** In turn, so that a slow answer never replaces a newer one. @param {object} [body] asks */
  #load(body) {
    const load = async () => {
      const open = this.#review?.mistakes[this.#open];
      try {
        this.#found = await request(String(this.#place.dataset.url), { body });
      } catch (error) {
        if (body) toast(/** @type {Error} */ (error).message, "error");
        else if (Object(error).retriable) catchUpLater(String(this.#place.dataset.channel));
        if (this.#found && !(this.#found instanceof Error)) return;
        this.#found = /** @type {Error} */ (error);
      }
      if (open && this.#open >= 0) this.#asked = nameOf(open);
      if (this.#open >= 0) this.#close();
      this.#drawChart();
      this.#show();
      this.#openAsked();
    };
    this.#queue = this.#queue.then(load, load);
    return this.#queue;
  }

  /** `?mistake=ROUND-UNIT` opens on that one. */
  #openAsked() {
    const name = this.#asked;
    if (!name || this.#found instanceof Error) return;
    this.#asked = null;
    this.#openTab();
    const index = this.#review?.mistakes.findIndex((mistake) => nameOf(mistake) === name) ?? -1;
    if (index >= 0) this.#openMistake(index);
  }

  #openTab() {
    /** @type {HTMLElement} */ (part("tabs").querySelector("[value=coach]")).click();
  }

  #drawChart() {
    const { player } = this;
    const course = this.#found instanceof Error ? [] : (this.#found?.course ?? []);
    const place = part("chance");
    // An amendment since the page was opened has entries that its film lacks.
    place.hidden = course.length < 2 || course.some(({ entry }) => entry > player.film.length);
    if (place.hidden) return;
    const mistakes = this.#review?.mistakes ?? [];
    const flags = [0, 1]
      .flatMap((seat) => this.#indexesOf(seat).slice(0, FIRST_SHOWN).reverse())
      .map((index) => ({
        ...mistakes[index],
        title: titleOf(mistakes[index]),
        open: () => this.#openMistake(index),
      }));
    this.#followChart = drawChances(player, place, course, flags, this.seat);
    this.#followChart();
  }

  /** @param {number} seat */
  #indexesOf(seat) {
    return (this.#review?.mistakes ?? []).flatMap((one, index) =>
      one.seat === seat ? [index] : [],
    );
  }

  #show() {
    const [found, review] = [this.#found, this.#review];
    part("viewer").classList.toggle("advising", this.#open >= 0);
    if (!found) return fill(this.#place, h("p.muted", { role: "status" }, gettext("Loading…")));
    if (found instanceof Error) {
      const retry = button(".small", gettext("Try again"), () => this.#load());
      return fill(this.#place, h("p.notice.warning", found.message, " ", retry));
    }
    if (review && this.#open >= 0) return fill(this.#place, this.#mistake(review, this.#open));
    const { habitsUrl } = this.#place.dataset;
    fill(
      this.#place,
      review ? this.#findings(review) : h("section.stack.tight", this.#waiting(found)),
      branchSection(found.branches),
      review && habitsUrl && h("section", h("a", { href: habitsUrl }, gettext("Your habits"))),
    );
  }

  /** @param {Coaching} found */
  #waiting({ withheld, job, progress, failure, outdated }) {
    if (withheld) return h("p.muted", withheld);
    if (job === "queued" || job === "running") {
      const doing =
        job === "queued" ? gettext("Waiting for a worker") : gettext("Weighing every order…");
      return [
        h("p", { role: "status" }, doing),
        h("progress", { max: 100, value: progress, "aria-label": doing }),
        h("p.small.muted", gettext("You can go on watching, or leave. The review is kept.")),
      ];
    }
    const offer = gettext("The coach finds the orders that cost most, and tells luck from play.");
    const stale = gettext("The last review is out of date: the game or the coach has changed.");
    return [
      failure ? h("p.notice.warning", failure) : h("p", outdated ? stale : offer),
      h(
        "div",
        button(".primary", gettext("Ask the coach"), () => this.#load({})),
      ),
    ];
  }

  /** @param {Coaching} review */
  #findings(review) {
    if (!review.luck_rows.length) {
      const why = gettext(
        "This game's record has no orders or dice, so the coach can give only the chart of the chance to win. To have your mistakes found, play online or record every activation.",
      );
      return h("section", h("p", why));
    }
    return [
      this.#mistakes(review),
      luckSection(this.player, review.luck_rows, review.luck_verdict),
      wasteSection(this.player, review.wasted, review.waste_names),
    ];
  }

  /** @param {Coaching} review */
  #mistakes({ mistakes, judged }) {
    const heading = h("h2", gettext("Mistakes"));
    if (!judged[0] && !judged[1]) {
      const why = gettext("No dials are on record, so there are no orders to weigh.");
      return h("section", heading, h("p.muted", why));
    }
    const row = (/** @type {number} */ index) =>
      h(
        "button.jump.mistake-row",
        { type: "button", "data-key": `mistake ${index}`, click: () => this.#openMistake(index) },
        h("span", titleOf(mistakes[index])),
        h("b.mistake-loss", lossOf(mistakes[index])),
      );
    const side = (/** @type {number} */ seat) => {
      const rows = this.#indexesOf(seat).map(row);
      const rest = rows.splice(FIRST_SHOWN);
      const none = ngettext(
        "No clear mistake in %(count)d order.",
        "No clear mistake in %(count)d orders.",
        judged[seat],
      );
      const more = ngettext("%(count)d smaller one", "%(count)d smaller ones", rest.length);
      return [
        h("h3", seatMark(seat), " ", h("bdi", this.player.film.about.names[seat])),
        rows.length ? rows : h("p.muted", none),
        rest.length > 0 && h("details", h("summary", more), rest),
      ];
    };
    const method = gettext(
      "Each order is judged by what its player could know, not by how the dice fell. The figure is the chance to win that it cost.",
    );
    return h("section", heading, side(this.seat), side(1 - this.seat), h("p.small.muted", method));
  }

  /** @param {number} index */
  #openMistake(index) {
    this.#openTab();
    this.player.seek(this.#review?.mistakes[index].entry ?? this.player.at);
    this.#open = index;
    this.#showMistake();
  }

  #showMistake() {
    this.#show();
    this.#place.scrollTop = 0;
    this.#place.focus({ preventScroll: true });
    this.#drawMistake();
  }

  #drawMistake() {
    const review = this.#review;
    if (!review) return;
    const { board, moment } = this.player;
    const { played, both, extent } = review.shown[this.#open].drawing;
    const answered = this.#answered.has(nameOf(review.mistakes[this.#open]));
    /** @type {Items} */
    const marks = answered ? { "coach:both": both } : { "coach:played": played };
    board.show(moment.scene, { motions: [], marks });
    board.onLook(); // or following the action would take the view back
    board.camera.measure();
    board.focus(extent, { nearest: 0.6 });
  }

  #close() {
    const { board, moment } = this.player;
    const key = `mistake ${this.#open}`;
    const focused = this.#place.contains(document.activeElement);
    this.#open = -1;
    board.show(moment.scene, { motions: [], marks: moment.marks });
    board.fit();
    this.#show();
    const row = this.#place.querySelector(`[data-key="${key}"]`);
    if (focused && row instanceof HTMLElement) row.focus();
  }

  /** The answer stays covered until it is asked for. @param {Coaching} review @param {number} index */
  #mistake(review, index) {
    const [mistake, { played, better }] = [review.mistakes[index], review.shown[index]];
    const answered = this.#answered.has(nameOf(mistake));
    /** @param {string} kind @param {string} label @param {Prospect} prospect */
    const order = (kind, label, { chips, initiative, dealt, taken }) => {
      const wounds = gettext("deals %(dealt)s wounds and takes %(taken)s, on average", {
        dealt: decimal(dealt),
        taken: decimal(taken),
      });
      const facts = [gettext("Initiative %(initiative)d", { initiative })];
      if (answered && (dealt || taken)) facts.push(wounds);
      return h(
        `.mistake-order.${kind}`,
        h("b", label),
        " ",
        h("span.chips", chips.map(chipElement)),
        h(".small.muted", facts.join(" · ")),
      );
    };
    const answer = () => {
      this.#answered.add(nameOf(mistake));
      this.#showMistake();
    };
    const cost = gettext("It cost %(player)s about %(loss)s of the chance to win.", {
      player: this.player.film.about.names[mistake.seat],
      loss: percent(mistake.loss),
    });
    return h(
      ".mistake",
      h(
        ".mistake-head",
        h("h2", seatMark(mistake.seat), ` ${titleOf(mistake)}`),
        h("b.mistake-loss", lossOf(mistake)),
        button(".small.quiet", gettext("Close"), () => this.#close()),
      ),
      answered ? h("p.mistake-why", mistake.why) : h("p", cost),
      order("played", gettext("Dialled"), played),
      answered && order("better", gettext("Better"), better),
      h(
        ".cluster",
        button(".primary.small", gettext("Try this round again"), () => this.#tryAgain(mistake)),
        !answered && button(".small", gettext("Show the answer"), answer),
      ),
      h("p.small.muted", gettext("You set the dials afresh, and play on against the hard bot.")),
    );
  }

  /** @param {Mistake} mistake */
  async #tryAgain(mistake) {
    const { round, seat, unit } = mistake;
    // A second tap, or one after a lost answer, must not make a second game.
    if (this.#again.name !== nameOf(mistake))
      this.#again = { name: nameOf(mistake), key: newKey() };
    try {
      const sent = { body: { round, seat }, key: this.#again.key };
      const { url } = await request(String(this.#place.dataset.againUrl), sent);
      // So that Back returns to this mistake, and its answer.
      const here = new URL(location.href);
      here.searchParams.set("mistake", nameOf(mistake));
      history.replaceState(null, "", here);
      addEventListener("pagehide", () => (this.#again.name = ""), { once: true });
      this.#asked = nameOf(mistake);
      location.assign(`${url}?${new URLSearchParams({ unit, round: String(round) })}`);
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "error");
    }
  }
}
