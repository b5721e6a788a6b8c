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

/** Whether a body can be in a cell, once any door there is open. @param {Kind} kind */
const enterable = (kind) => kind.open || kind.door !== null

/** Whether a body can brush past a column. @param {Kind} below @param {Kind} feet @param {Kind} head */
const passable = (below, feet, head) => feet.open && head.open && !below.harmful && below.top <= 1

/** @param {Kind} cell @param {Kind} below @param {number} y */
function floorOf(cell, below, y) {
  if (below.harmful || below.top > 1) return Number.NaN
  if (!below.open) return y - 1 + below.top
  return cell.water || cell.ladder ? y : Number.NaN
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
const hanging = (terrain, { x, y, z }) => terrain.at(x, y, z).ladder && terrain.at(x, y - 1, z).open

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
}
