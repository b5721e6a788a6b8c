// The ways to get from one cell to the next. A new move is one file here, a line below, and its cost in costs.js.

/** @typedef {import('../../body').Body} Body */
/** @typedef {import('../../senses/kinds').Kind} Kind */
/** @typedef {import('../search').Search} Search */
/** @typedef {import('../search').Step} Step */
/**
 * The column next to a step, from the level of its floor to that of its head.
 * @typedef {{x: number, z: number, below: Kind, feet: Kind, head: Kind}} Side
 */
/**
 * One move while it is being made.
 * @typedef {object} Leg
 * @property {Step} step where it leads
 * @property {import('../../senses/terrain').Point} to the point in that cell to make for
 * @property {number} within how near counts as there
 * @property {boolean} wary a slip would end in a fall or a fire
 * @property {boolean} last the body is to come to rest there
 * @property {boolean} runUp the path goes on level, and the trip may sprint
 */
/**
 * A move offers its edges to `search.consider`, from `towards` or from `around`.
 * @typedef {object} Move
 * @property {boolean} level it neither climbs nor drops
 * @property {boolean} [gradual] it climbs without a jump
 * @property {number} [rise] how far it climbs, if that is more than a jump
 * @property {(search: Search, from: Step, side: Side) => void} [towards] asked once for each side
 * @property {(search: Search, from: Step, sides: Side[]) => void} [around] asked once, with the sides in STRAIGHT's order
 * @property {boolean} [digsDown] it has looked at what it would dig down into
 * @property {boolean} [places] a block is set down under where it leads
 * @property {(body: Body, step: Step, from: Step) => import('../../body').Job<boolean>} [perform] makes it whole, from rest
 * @property {(body: Body, leg: Leg) => void} make sets the keys for one tick
 * @property {(body: Body, leg: Leg) => boolean} made
 */

/** Of two paths that cost the same, the order here decides. @type {Move[]} */
const MOVES = [
  require('./walk'),
  require('./step-up'),
  require('./drop'),
  require('./diagonal'),
  require('./swim-up'),
  require('./dive').dive,
  require('./climb'),
  require('./hatch'),
]

module.exports = { MOVES }
