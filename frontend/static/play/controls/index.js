/** One control for each form of decision. A new kind of decision needs nothing here. */

import { chance } from "./chance.js";
import { choice } from "./choice.js";
import { many } from "./many.js";
import { orders } from "./orders.js";
import { place } from "./place.js";
import { reveal } from "./reveal.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision} from "../types.js" */

/** @type {Record<string, (decision: Decision, page: PlayPage) => Control>} */
export const CONTROLS = { choice, many, place, orders, reveal, chance };
