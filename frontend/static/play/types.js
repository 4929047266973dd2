/**
 * What the server sends (frontend/play/game_reference.py, replays/selectors/playing.py).
 * A field that holds its default is left out, as everywhere in the engine's JSON.
 *
 * @typedef {import("../board/scene.js").Point} Point
 * @typedef {import("../board/scene.js").Pose} Pose
 * @typedef {Record<string, any>} Command
 * @typedef {{action: Record<string, any>, modifier?: Record<string, any>}} Order
 * @typedef {import("../board/narration.js").NarrationLine} NarrationLine
 *
 * @typedef {object} Option
 * @property {string} id
 * @property {string} label
 * @property {string} [unit]
 * @property {Point} [tray]
 * @property {Pose} [pose]
 * @property {{kind?: string, direction?: string, side?: string}} [template]
 * @property {string} [terrain]
 * @property {string} [card]
 * @property {[string, string]} [die]
 * @property {string} [token]
 * @property {number} [count]
 * @property {string} [detail]
 * @property {string} [hint]
 * @property {boolean} [minor]
 * @property {string} [overrules]
 *
 * @typedef {{name: string, values: string[], count?: number}} Source
 *
 * @typedef {object} Decision
 * @property {string} id
 * @property {number} seat
 * @property {string} kind
 * @property {string} form
 * @property {string} rule
 * @property {string} prompt
 * @property {string} unit
 * @property {Option[]} options
 * @property {number} least
 * @property {number} most
 * @property {{what: string, card?: string, within?: Point[][][], pivot?: Point, against?: string}?} region
 * @property {{sources: Source[]}?} chance
 * @property {string[]?} default
 * @property {string} topic
 * @property {boolean} answered
 * @property {Record<string, Pose[]>} paths By option: the way along its template.
 * @property {{lines: NarrationLine[], note: string}?} asked What the opponent wants agreed to.
 *
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} name
 * @property {number} seat
 * @property {string} card
 * @property {Pose?} pose
 * @property {Point[]} outline
 * @property {[number, number, number][]} trays File, rank and figures.
 * @property {number} figures
 * @property {number} bought
 * @property {number} per_tray
 * @property {number} regenerates
 * @property {boolean} engaged
 * @property {number} wounds
 * @property {number} threshold
 * @property {number} defense
 * @property {Record<string, number>} tokens
 * @property {{id: string, card: string, state: string}[]} upgrades
 * @property {string[]} conditions
 * @property {boolean} activated
 * @property {boolean} destroyed
 * @property {Order} [order] Once it is revealed.
 * @property {{action: number, modifier: number}?} dials
 *
 * @typedef {object} Face One position of a dial.
 * @property {Record<string, any>} value As the engine stores it.
 * @property {string} name
 * @property {string} colour
 * @property {string[]} icons
 * @property {string} number
 * @property {string} meaning
 *
 * @typedef {object} Card
 * @property {string} name
 * @property {string[]} text
 * @property {string[]} doubts
 * @property {boolean} manual
 * @property {Face[]} [actions]
 * @property {Face[]} [modifiers]
 * @property {Point[]} [outline]
 * @property {number} [icons]
 * @property {string} [type]
 *
 * @typedef {object} GameReference What never changes in a game.
 * @property {string} game
 * @property {string} channel
 * @property {number?} seat
 * @property {number} near The side that is drawn nearest: a recorder's own.
 * @property {boolean} both_sides
 * @property {boolean} judge
 * @property {number} delay Seconds by which this spectator lags.
 * @property {string} depth
 * @property {string} [mending] The id of the amendment that is being recorded.
 * @property {boolean} previews
 * @property {Record<string, string>} urls
 * @property {Record<string, Card>} cards
 * @property {Record<string, string>} words
 * @property {string[]} tokens
 * @property {string[]} terrain
 * @property {string[][]} energy
 * @property {string[]} dice
 * @property {number} tray
 * @property {Point} area
 * @property {Point[]} marker
 *
 * @typedef {object} Proposal The engine's answers, which one tap accepts.
 * @property {Command[]} commands
 * @property {{prompt: string, answer: string, form: string, shortcuts: Option[]}[]} steps
 * @property {NarrationLine[]} lines
 *
 * @typedef {object} Consequences
 * @property {number} seen
 * @property {NarrationLine[]} was
 * @property {NarrationLine[]} now
 * @property {number} kept
 * @property {{text: string}[]} conflicts
 * @property {string} refusal
 *
 * @typedef {object} Mending
 * @property {"questions" | "checkpoint" | "result"} control
 * @property {boolean} begun
 * @property {boolean} whole
 * @property {Consequences?} consequences
 *
 * @typedef {{dials: {action: number, modifier: number}} & Record<string, any>} UnitPlan
 * @typedef {{round?: number, units?: Record<string, UnitPlan>, first?: string[]}} Plans
 *
 * @typedef {object} Standing The player's own standing answers. See engine/standing/model.py.
 * @property {boolean} has_defaults
 * @property {boolean} activates
 * @property {Plans} plans
 * @property {{unit: string, pose: Pose}[]} deployment
 * @property {string[]} undeployed
 * @property {Record<string, Record<string, string>>} skills
 * @property {string[]} may_curve The units that a card may let turn or wheel in any march.
 * @property {number} answered For them, since they last answered in person.
 *
 * @typedef {object} Screen
 * @property {number} sequence
 * @property {"online" | "table"} mode
 * @property {string} phase
 * @property {number} round
 * @property {string[]} names
 * @property {number[]} scores
 * @property {import("../board/scene.js").Scene} scene
 * @property {import("../board/scene.js").Action} action
 * @property {{at: number, lines: NarrationLine[]}[]} log The latest activation first, each in its own order.
 * @property {Record<string, Unit>} units
 * @property {Record<string, Pose>} poses Of the units that are on the table.
 * @property {Record<string, {card: string, pose: Pose}>} terrain
 * @property {Record<string, {point?: Point, unit?: string, seat: number}>} markers
 * @property {string[]} energy
 * @property {number[]} objective_tokens
 * @property {number} first_player
 * @property {string} deployment
 * @property {string} objective
 * @property {string} active
 * @property {string} order The active unit's, once revealed.
 * @property {{title: string, facts: string, dice: [string, string][], defender: string, wounds: number[][]}?} attack
 * @property {Decision?} decision
 * @property {Proposal} proposal
 * @property {string} waiting
 * @property {{headline: string, ending: string, scores: number[]}?} result
 * @property {{to: number, lines: NarrationLine[], asks: boolean, withdraws: boolean}?} undo
 * @property {number} amendment The one that an Undo would take back, or 0.
 * @property {Mending} [mending] See replays/selectors/mending.py.
 * @property {{to: number, units: Record<string, Partial<Unit>>}[]} earlier After each further Undo.
 * @property {boolean} attacked The active unit's dice or losses are recorded.
 * @property {string} [arrived] Added by the page: the key of the request that this screen answers.
 * @property {boolean} time_called
 * @property {boolean} invite The other seat is still empty.
 * @property {string[]} declined The topics that are no longer asked about.
 * @property {boolean} needs_restart
 * @property {number?} claim_in Seconds until the game may be claimed as abandoned.
 * @property {{label: string, slow: boolean, seat: number?, seconds: number}?} pace
 * @property {boolean} thinking A worker owes the bot's answer.
 * @property {Standing?} standing
 *
 * @typedef {import("../board/board.js").Tap} Tap
 *
 * @typedef {object} Control What fills the panel.
 * @property {string} [title] In place of the decision's prompt.
 * @property {import("../site/dom.js").Child} body
 * @property {import("../site/dom.js").Child} [actions] Kept in view below the body.
 * @property {(tap: Tap) => boolean} [onTap] True if it used the tap.
 * @property {() => void} [leave]
 *
 * @typedef {object} Draft
 * @property {Record<string, Command>} changes By what they change, so a later one replaces it.
 * @property {(key: string, change: Command?) => void} set
 * @property {(id: string) => void} select
 * @property {Pick<Screen, "poses" | "terrain" | "markers">} table As the changes leave it.
 * @property {boolean} checkpoint
 */

export {};
