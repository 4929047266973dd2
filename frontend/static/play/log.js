/** What has happened, the latest first. */

import { narrationElement } from "../board/narration.js";
import { byId, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import {SyncedGame} from "./synced-game.js" */

/** At a table, a tap on anything recorded leads to mending it. @param {SyncedGame} game */
export function showLog({ reference, screen, recording, atTable }) {
  const mends = (recording || (atTable && reference.judge)) && !reference.mending;
  const groups = screen.log.map(({ at, lines }) => {
    const told = lines.map(narrationElement);
    if (!mends) return h("div", told);
    const link = { href: `${reference.urls.history}?at=${at}#tapped` };
    return h("div", h("a", link, h("span", told), h("span.mend", gettext("Mend"))));
  });
  fill(byId("log"), groups);
}
