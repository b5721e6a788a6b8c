// Where a player can stand, and which ways lead on from there.

/** @typedef {import('../senses/kinds').Kind} Kind */
/** @typedef {import('../body').Body} Body */

const SAFE_DROP = 3
const JUMP_HEIGHT = 1.2
const STRAIGHT = [
  { dx: 1, dz: 0 },
  { dx: -1, dz: 0 },
  { dx: 0, dz: 1 },
  { dx: 0, dz: -1 },
]

/** Whether a body can be in the middle of a cell, once any door there is open. @param {Kind} kind */
const enterable = (kind) => kind.open || kind.hinge !== null || kind.web

/** Whether a body can brush past a column. @param {Kind} below @param {Kind} feet @param {Kind} head */
const passable = (below, feet, head) =>
  feet.open && feet.edge === null && head.open && head.top === 0 && !below.harmful && !below.sinks && below.top <= 1

/** @param {Kind} cell @param {Kind} below @param {number} y */
function floorOf(cell, below, y) {
  if (below.harmful) return Number.NaN
  if (cell.thin > 0) return y + cell.thin
  if (below.tread > 0) return y - 1 + below.tread
  return (cell.water || cell.ladder) && below.top <= 1 ? y : Number.NaN
}

/**
 * The height of the feet of a player in a cell, whatever fills it; NaN if nothing would bear one.
 * @param {import('../senses/terrain').Terrain} terrain @param {number} x @param {number} y @param {number} z
 */
const floorAt = (terrain, x, y, z) => floorOf(terrain.at(x, y, z), terrain.at(x, y - 1, z), y)

/**
 * Whether only a ladder holds a body there, so that it slides down once it stops.
 * @param {import('../senses/terrain').Terrain} terrain @param {{x: number, y: number, z: number}} cell
 */
const hanging = (terrain, { x, y, z }) => terrain.at(x, y, z).ladder && terrain.at(x, y - 1, z).tread === 0

/** The cell whose floor bears the bot, which at an edge is not the one under its middle. @param {Body} body */
function footing({ bot, terrain }) {
  const { x, y, z } = bot.entity.position
  const level = Math.ceil(y - 0.21)
  /** @type {(dx: number, dz: number) => import('../senses/scan').Cell} */
  const corner = (dx, dz) => [Math.floor(x + dx), level, Math.floor(z + dz)]
  for (const dx of [0, -0.3, 0.3]) {
    for (const dz of [0, -0.3, 0.3]) {
      const cell = corner(dx, dz)
      if (enterable(terrain.at(...cell)) && !Number.isNaN(floorAt(terrain, ...cell))) return cell
    }
  }
  return corner(0, 0)
}

/** @param {Body} body */
function afloat({ bot }) {
  const { isInWater, isInLava } = /** @type {any} */ (bot.entity)
  return Boolean(isInWater || isInLava)
}

/** Whether a cobweb holds the body. @param {Body} body */
const webbed = ({ bot }) => Boolean(/** @type {any} */ (bot.entity).isInWeb)

/** @param {Body} body */
const grounded = (body) => body.bot.entity.onGround || afloat(body)

module.exports = {
  JUMP_HEIGHT,
  SAFE_DROP,
  STRAIGHT,
  afloat,
  enterable,
  floorAt,
  floorOf,
  footing,
  grounded,
  hanging,
  passable,
  webbed,
}
