const { RIGHT_OF, STEPS, beside, facingOf, opposite } = require('../space')
const { isChest, joined } = require('./joints')
const { isSwitch } = require('./power')
const { isSupported } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/**
 * @typedef {object} Aim
 * @property {Pos} pos The cell that the block goes into.
 * @property {string} face The side of the clicked block.
 * @property {Pos} hit The point clicked, in world coordinates.
 * @property {number} yaw The player's.
 * @property {boolean} sneaking
 */

/** Most blocks with a front turn it to the player; these point the way that the player looks. */
const POINTS_AWAY = /_(bed|door|stairs|fence_gate)$|campfire$/

/** Torches and ladders try the clicked side first, then any other. @param {World} world @param {string} block @param {Aim} aim */
function hang(world, block, { pos, face, yaw }) {
  const { states } = world
  const back = opposite(facingOf(yaw))
  const onWall = block.replace('torch', 'wall_torch')
  for (const side of [face, 'up', back, RIGHT_OF[back], opposite(RIGHT_OF[back]), opposite(back)]) {
    if (side === 'down' || (side === 'up' && block === 'ladder')) continue
    const state = side === 'up' ? states.id(block) : states.id(onWall, { facing: side })
    if (isSupported(world, pos, state)) return state
  }
  return null
}

/** A door hinges away from a door beside it, else towards the more solid side, else on the side clicked. @param {World} world @param {Aim} aim */
function hingeOf({ level, states }, { pos, hit, yaw }) {
  const right = RIGHT_OF[facingOf(yaw)]
  const [onLeft, onRight] = [opposite(right), right].map((side) => {
    const cell = beside(pos, side)
    const walls = [cell, beside(cell, 'up')].filter((wall) => states.isCube(level.get(wall))).length
    return { walls, door: level.nameAt(cell).endsWith('_door') }
  })
  if ((onLeft.door && !onRight.door) || onRight.walls > onLeft.walls) return 'right'
  if ((onRight.door && !onLeft.door) || onLeft.walls > onRight.walls) return 'left'
  const [dx, , dz] = STEPS[right]
  return (hit.x - pos.x - 0.5) * dx + (hit.z - pos.z - 0.5) * dz > 0 ? 'right' : 'left'
}

/** A chest joins a single one beside it; a sneaking player's joins only the one clicked. @param {World} world @param {string} block @param {Aim} aim */
function pairChest({ level, states }, block, { pos, face, yaw, sneaking }) {
  const front = opposite(facingOf(yaw))
  for (const side of sneaking ? [opposite(face)] : [RIGHT_OF[front], opposite(RIGHT_OF[front])]) {
    const other = level.get(beside(pos, side))
    if (states.name(other) !== block || states.get(other, 'type') !== 'single') continue
    const facing = states.get(other, 'facing')
    if (!sneaking && facing !== front) continue
    if (side === RIGHT_OF[facing]) return { facing, type: 'left' }
    if (side === opposite(RIGHT_OF[facing])) return { facing, type: 'right' }
  }
  return {}
}

/**
 * @param {World} world @param {string} block @param {Aim} aim
 * @returns {number | null} The state that a player's click gives the block, or null if nothing would hold it.
 */
function orient(world, block, aim) {
  if (block.endsWith('torch') || block === 'ladder') return hang(world, block, aim)
  const { pos, face, hit, yaw } = aim
  const [dx, dy] = STEPS[face]
  const high = face === 'down' || (face !== 'up' && hit.y - pos.y > 0.5)
  const state = world.states.id(block, {
    facing: POINTS_AWAY.test(block) ? facingOf(yaw) : opposite(facingOf(yaw)),
    axis: dy ? 'y' : dx ? 'x' : 'z',
    half: high ? 'top' : 'bottom',
    type: high ? 'top' : 'bottom',
    persistent: 'true',
    waterlogged: String(world.level.get(pos) === world.states.id('water')),
    ...(isChest(block) && pairChest(world, block, aim)),
    ...(block.endsWith('_door') && { hinge: hingeOf(world, aim) }),
    face: dy > 0 ? 'floor' : dy < 0 ? 'ceiling' : 'wall',
    ...(block === 'vine' && { [opposite(face)]: 'true' }),
    ...(isSwitch(block) && { facing: dy ? facingOf(yaw) : face }),
    ...(block.endsWith('_trapdoor') && !dy && { facing: face }),
  })
  return isSupported(world, pos, state) ? joined(world, pos, state) : null
}

module.exports = { orient }
