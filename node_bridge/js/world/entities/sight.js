/** @import { Box, Pos } from '../space' */
/** @import { World } from '../world' */

/**
 * @param {Pos} from @param {Pos} to @param {Box} box
 * @returns {number} The share of the line before it enters the box, or Infinity if it never does.
 */
function entryInto(from, to, box) {
  const start = [from.x, from.y, from.z]
  const span = [to.x - from.x, to.y - from.y, to.z - from.z]
  let enters = 0
  let leaves = 1
  for (let axis = 0; axis < 3; axis++) {
    if (span[axis] === 0) {
      if (start[axis] < box[axis] || start[axis] >= box[axis + 3]) return Infinity
      continue
    }
    const low = (box[axis] - start[axis]) / span[axis]
    const high = (box[axis + 3] - start[axis]) / span[axis]
    enters = Math.max(enters, Math.min(low, high))
    leaves = Math.min(leaves, Math.max(low, high))
  }
  return enters < leaves ? enters : Infinity
}

/** @param {World} world @param {Pos} from @param {Pos} to @returns {number} The share of the line before a block stops it, or Infinity. */
function firstBlockOn({ level, states }, from, to) {
  const start = [from.x, from.y, from.z]
  const span = [to.x - from.x, to.y - from.y, to.z - from.z]
  const cell = start.map(Math.floor)
  const border = span.map((length, axis) =>
    length === 0 ? Infinity : (cell[axis] + Number(length > 0) - start[axis]) / length,
  )
  for (;;) {
    const [x, y, z] = cell
    let nearest = Infinity
    for (const box of states.shapes[level.stateAt(x, y, z)]) {
      const placed = [box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z]
      nearest = Math.min(nearest, entryInto(from, to, placed))
    }
    const axis = border[0] < border[1] ? (border[0] < border[2] ? 0 : 2) : border[1] < border[2] ? 1 : 2
    if (nearest < Infinity || !(border[axis] <= 1)) return nearest
    cell[axis] += Math.sign(span[axis])
    border[axis] += 1 / Math.abs(span[axis])
  }
}

/** Glass and leaves block a mob's sight, as anything with a collision shape does. @param {World} world @param {Pos} from @param {Pos} to */
const inSight = (world, from, to) => firstBlockOn(world, from, to) === Infinity

module.exports = { entryInto, firstBlockOn, inSight }
