/** A shared worker that holds one connection for all tabs: plain HTTP allows only six. */

import { LiveConnection } from "./live-connection.js";

/** @type {Map<MessagePort, string[]>} */
const tabs = new Map();
const connection = new LiveConnection((news) => {
  for (const tab of tabs.keys()) tab.postMessage(news);
});

globalThis.addEventListener("connect", (event) => {
  const [tab] = /** @type {MessageEvent} */ (event).ports;
  if (!tab) return;
  tab.onmessage = ({ data: channels }) => {
    if (channels.length) tabs.set(tab, channels);
    else tabs.delete(tab);
    connection.listen([...tabs.values()].flat());
  };
});
