/** One control for each form of decision. A new kind of decision needs nothing here. */

import { chance } from "./chance.js";
import { choice } from "./choice.js";
import { many } from "./many.js";
import { orders } from "./orders.js";
import { place } from "./place.js";
import { reveal } from "./reveal.js";

/** @import {Control, Decision, Desk} from "../types.js" */

/** @type {Record<string, (decision: Decision, desk: Desk) => Control>} */
export const CONTROLS = { choice, many, place, orders, reveal, chance };
