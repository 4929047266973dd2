/** The playing page: a board, and a panel that holds whatever is to be done next. */

import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import { setUpMenu } from "./menu.js";

const read = (/** @type {string} */ id) => JSON.parse(byId(id).textContent ?? "");
const desk = new Desk(read("kit"), read("screen"));
setUpMenu(desk);
