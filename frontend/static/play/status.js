/** What stands around the control: the score, the invitation, and the tools that may be used. */

import { showStatus } from "../board/scoreboard.js";
import { byId } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import {SyncedGame} from "./synced-game.js" */

/** @param {SyncedGame} game */
export function showSurroundings(game) {
  const { screen, outbox, busy } = game;
  const { screen: ahead, undo, over } = game.ahead;
  byId("invite")?.toggleAttribute("hidden", !screen.invite);
  if (!screen.invite) byId("invitation")?.remove();
  const status = { ...screen.scene.status };
  if (outbox.behind && ahead.round !== screen.round && !over) {
    const heading = gettext("Round %(round)s", { round: ahead.round });
    Object.assign(status, { heading, detail: "", first_player: ahead.first_player });
  }
  showStatus(byId("status"), status, screen.names);
  const undoable = game.recording
    ? undo || (outbox.behind && outbox.items[0].refusal)
    : screen.undo;
  byId("undo")?.toggleAttribute("disabled", busy || !(screen.mending?.begun ?? undoable));
  byId("adjust")?.toggleAttribute("disabled", busy || Boolean(ahead.result));
  byId("undo")?.setAttribute("title", undoable ? undoCaption(game) : "");
  const yours = !game.atTable && screen.decision && !screen.decision.answered;
  document.title = `${yours ? "● " : ""}${document.title.replace("● ", "")}`;
}

/** What the next Undo takes back, in a few words. @param {SyncedGame} game */
function undoCaption({ screen, outbox, ahead }) {
  const { items } = outbox;
  if (screen.mending) return "";
  if (!items.length) {
    return screen.amendment ? gettext("The latest amendment") : (screen.undo?.lines[0].text ?? "");
  }
  const waiting = items.findLast(({ key, refusal }) => refusal || key === ahead.undo?.sent_with);
  return waiting?.label ?? gettext("The entry before");
}
