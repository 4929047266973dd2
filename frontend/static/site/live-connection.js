/** One connection to the live route, which mends itself. It runs in a worker or in a page. */

/**
 * @typedef {object} News
 * @property {"hello" | "changed" | "ping" | "down"} kind
 * @property {Record<string, number>} times When each channel last changed.
 * @property {Record<string, unknown>} [carried] What each feed among them says.
 */

// The server pings every ten seconds; wifi can drop without closing anything.
export const SILENCE_MS = 14_000;
const LONGEST_WAIT_MS = 4000;

export class LiveConnection {
  /** @type {string[]} */
  #channels = [];
  /** @type {EventSource | undefined} */
  #source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  #tell;

  /** @param {(news: News) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /**
   * Connect afresh, so that every listener gets a `hello`.
   * @param {string[]} channels
   */
  listen(channels) {
    this.#channels = [...new Set(channels)];
    this.#hangUp();
    if (!channels.length) return;
    const query = new URLSearchParams(this.#channels.map((name) => ["channel", name]));
    this.#source = new EventSource(`/live/?${query}`);
    let carried = {};
    this.#source.addEventListener("carried", (event) => {
      carried = JSON.parse(event.data);
    });
    for (const kind of /** @type {const} */ (["hello", "changed", "ping"])) {
      this.#source.addEventListener(kind, (event) => {
        this.#failures = 0;
        this.#expectMore();
        this.#tell({ kind, times: JSON.parse(event.data), carried });
        carried = {};
      });
    }
    this.#source.addEventListener("error", () => this.#fail());
    this.#expectMore();
  }

  #hangUp() {
    this.#source?.close();
    clearTimeout(this.#timer);
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail({ silent: true }), SILENCE_MS);
  }

  #fail({ silent = false } = {}) {
    this.#hangUp();
    // One failure is usually a restart or a page being left, and not worth an alarm.
    if (this.#failures++ || silent) this.#tell({ kind: "down", times: {} });
    // Spread out, so that a whole room does not come back in the same instant.
    const wait = Math.min(250 * 2 ** this.#failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.listen(this.#channels), wait);
  }
}
