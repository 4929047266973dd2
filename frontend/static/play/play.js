/** The playing page: a board, and a panel that holds whatever is to be done next. */

import { byId } from "../site/dom.js";
import { editor } from "./editor.js";
import { setUpMenu } from "./menu.js";
import { showPace } from "./pace.js";
import * as panel from "./panel.js";
import { PlayPage } from "./play-page.js";
import { resultForm } from "./result.js";

const read = (/** @type {string} */ id) => JSON.parse(byId(id).textContent ?? "");
const page = new PlayPage(read("game-reference"), read("screen"), { ...panel, editor, showPace });
setUpMenu(page);
if (location.hash === "#result" && page.recording && !page.ahead.screen.result) {
  page.open(() => resultForm(page, { closable: true }));
}
