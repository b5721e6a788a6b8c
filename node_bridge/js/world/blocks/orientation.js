// The state that a player's click gives a block.
const { FACES, RIGHT_OF, SIDES, STEPS, beside, facingOf, opposite } = require('../space')
const { isChest, joined } = require('./joints')
const { isSturdy, isSupported } = require('./support')

/** @import { Properties } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/**
 * @typedef {object} Aim
 * @property {Pos} pos The cell that the block goes into.
 * @property {string} face The side of the clicked block.
 * @property {Pos} hit The point clicked, in world coordinates.
 * @property {number} yaw The player's.
 * @property {number} pitch
 * @property {boolean} sneaking
 * @property {boolean} [replacing] The clicked block, such as grass, is the one that gives way.
 */

/** @param {string} face */
const isLevel = (face) => SIDES.includes(face)
/** @param {Aim} aim */
const halfOf = ({ face, hit, pos }) => (face === 'down' || (face !== 'up' && hit.y - pos.y > 0.5) ? 'top' : 'bottom')
/** @param {number} yaw */
const sixteenths = (yaw) => String(Math.round(yaw / 22.5) & 15)

/** All six directions, that nearest to the player's look first. @param {Aim} aim */
function looks({ yaw, pitch }) {
  const [round, down] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180)
  const look = [-Math.sin(round) * Math.cos(down), -Math.sin(down), Math.cos(round) * Math.cos(down)]
  /** @param {string} face */
  const along = (face) => STEPS[face].reduce((sum, step, axis) => sum + step * look[axis], 0)
  return [...FACES].sort((a, b) => along(b) - along(a))
}

/** Where a block seeks a hold: on the clicked block, and then as the player looks. @param {Aim} aim */
const holds = (aim) => (aim.replacing ? looks(aim) : [...new Set([opposite(aim.face), ...looks(aim)])])

/** A door hinges away from a door beside it, else towards the more solid side, else on the side clicked. @param {Aim} aim @param {World} world */
function hingeOf({ pos, hit, yaw }, { level, states }) {
  const right = RIGHT_OF[facingOf(yaw)]
  const [onLeft, onRight] = [opposite(right), right].map((side) => {
    const cell = beside(pos, side)
    const walls = [cell, beside(cell, 'up')].filter((wall) => states.isCube(level.get(wall))).length
    return { walls, door: level.nameAt(cell).endsWith('_door') && states.get(level.get(cell), 'half') === 'lower' }
  })
  if ((onLeft.door && !onRight.door) || onRight.walls > onLeft.walls) return 'right'
  if ((onRight.door && !onLeft.door) || onLeft.walls > onRight.walls) return 'left'
  const [dx, , dz] = STEPS[right]
  return (hit.x - pos.x - 0.5) * dx + (hit.z - pos.z - 0.5) * dz > 0 ? 'right' : 'left'
}

/** A chest joins a single one beside it; a sneaking player's joins only the one clicked. @param {Aim} aim @param {World} world @param {string} block */
function pairChest({ pos, face, yaw, sneaking }, { level, states }, block) {
  const front = opposite(facingOf(yaw))
  for (const side of sneaking ? [opposite(face)] : [RIGHT_OF[front], opposite(RIGHT_OF[front])]) {
    const other = level.get(beside(pos, side))
    if (states.name(other) !== block || states.get(other, 'type') !== 'single') continue
    const facing = states.get(other, 'facing')
    if (!sneaking && facing !== front) continue
    if (side === RIGHT_OF[facing]) return { facing, type: 'left' }
    if (side === opposite(RIGHT_OF[facing])) return { facing, type: 'right' }
  }
  return { facing: front, type: 'single' }
}

/** @param {Aim} aim */
function trapdoor(aim) {
  if (isLevel(aim.face) && !aim.replacing) return { facing: aim.face, half: halfOf(aim) }
  return { facing: opposite(facingOf(aim.yaw)), half: aim.face === 'up' ? 'bottom' : 'top' }
}

/** A rod that is set on the tip of another points back at it. @param {Aim} aim @param {World} world */
function endRod({ pos, face }, { level, states }) {
  const clicked = level.get(beside(pos, opposite(face)))
  const onTip = states.name(clicked) === 'end_rod' && states.get(clicked, 'facing') === face
  return { facing: onTip ? opposite(face) : face }
}

/** Of a button, a lever or a grindstone. @param {Aim} aim @param {string} side */
const mounted = ({ yaw }, side) =>
  isLevel(side)
    ? { face: 'wall', facing: opposite(side) }
    : { face: side === 'up' ? 'ceiling' : 'floor', facing: facingOf(yaw) }

/** @param {Aim} aim @returns {Properties[]} */
function bell({ face, yaw }) {
  if (!isLevel(face)) return [{ attachment: face === 'up' ? 'floor' : 'ceiling', facing: facingOf(yaw) }]
  return ['single_wall', 'floor', 'ceiling'].map((attachment) => ({ attachment, facing: opposite(face) }))
}

/**
 * The first row that fits gives the block's properties, or several sets of them, of which the first that is supported
 * counts. Any other block with a front turns it to the player.
 * @type {[RegExp, (aim: Aim, world: World, block: string) => Properties | Properties[]][]}
 */
const RULES = [
  [/_stairs$/, (aim) => ({ facing: facingOf(aim.yaw), half: halfOf(aim) })],
  [/_slab$/, (aim) => ({ type: halfOf(aim) })],
  [/_door$/, (aim, world) => ({ facing: facingOf(aim.yaw), hinge: hingeOf(aim, world) })],
  [/_trapdoor$/, trapdoor],
  [/_(bed|fence_gate|sensor)$|campfire$|^decorated_pot$/, ({ yaw }) => ({ facing: facingOf(yaw) })],
  [/anvil$/, ({ yaw }) => ({ facing: RIGHT_OF[facingOf(yaw)] })],
  [/^(barrel|dispenser|dropper|(sticky_)?piston)$/, (aim) => ({ facing: opposite(looks(aim)[0]) })],
  [/^observer$/, (aim) => ({ facing: looks(aim)[0] })],
  [/^hopper$/, ({ face }) => ({ facing: isLevel(face) ? opposite(face) : 'down' })],
  [/^end_rod$/, endRod],
  [/lightning_rod$|shulker_box$|amethyst_(cluster|bud)$/, ({ face }) => ({ facing: face })],
  [/^(lever|grindstone)$|_button$/, (aim) => holds(aim).map((side) => mounted(aim, side))],
  [
    /^(ladder|tripwire_hook)$/,
    (aim) => holds(aim).flatMap((side) => (isLevel(side) ? { facing: opposite(side) } : [])),
  ],
  [
    /^(?!sea_|jack_o_).*lantern$/,
    (aim) => holds(aim).flatMap((side) => (isLevel(side) ? [] : { hanging: String(side === 'up') })),
  ],
  [/^bell$/, bell],
  [/^vine$/, ({ face }) => ({ [opposite(face)]: 'true' })],
]

/** Some blocks need a wall to be placed, and then stay without it. @param {World} world @param {Pos} pos @param {number} state */
function takesHold(world, pos, state) {
  const { level, states, tables } = world
  const [name, facing] = [states.name(state), states.get(state, 'facing')]
  if (/_(skull|head)$/.test(name)) return !tables.blocks[level.nameAt(beside(pos, opposite(facing)))].replaceable
  if (!name.endsWith('_hanging_sign')) return isSupported(world, pos, state)
  return [RIGHT_OF[facing], opposite(RIGHT_OF[facing])].some((side) => {
    const end = level.get(beside(pos, side))
    if (!states.name(end).endsWith('_wall_hanging_sign')) return isSturdy(states, end, opposite(side))
    return [facing, opposite(facing)].includes(states.get(end, 'facing'))
  })
}

/** A torch, a sign, a banner or a head becomes another block on a wall. @param {World} world @param {string} block @param {Aim} aim */
function standingOrOnWall(world, block, aim) {
  const { level, states } = world
  const onWall = block.replace(/(torch|(hanging_)?sign|banner|skull|head|fan)$/, 'wall_$1')
  if (onWall === block || !states.kinds.has(onWall)) return null
  const hangs = block.endsWith('_hanging_sign')
  // Under a whole face, a sign hangs square on two chains.
  const attached = !hangs || aim.sneaking || !isSturdy(states, level.get(beside(aim.pos, 'up')), 'down')
  const yaw = attached ? aim.yaw : Math.round(aim.yaw / 90) * 90
  const rotation = sixteenths(yaw + (/_(skull|head)$/.test(block) ? 0 : 180))
  // A hanging sign's bar sticks out of the wall that was clicked.
  const wall = holds(aim)
    .filter((side) => isLevel(side) && !(hangs && [aim.face, opposite(aim.face)].includes(side)))
    .map((side) => states.id(onWall, { facing: opposite(side) }))
    .find((state) => takesHold(world, aim.pos, state))
  // The first wall that holds it stands for every level side, also one with no wall.
  return holds(aim).flatMap((side) => {
    if (isLevel(side)) return wall ?? []
    return (side === 'up') === hangs ? states.id(block, { rotation, attached: String(attached) }) : []
  })
}

/**
 * @param {World} world @param {string} block @param {Aim} aim
 * @returns {number | null} The state that a player's click gives the block, or null if nothing would hold it.
 */
function orient(world, block, aim) {
  const { level, states } = world
  const { pos, face, yaw } = aim
  const [dx, dy] = STEPS[face]
  const wet = level.get(pos) === states.id('water')
  const rule = isChest(block) ? pairChest : RULES.find(([names]) => names.test(block))?.[1]
  const own = rule?.(aim, world, block) ?? { facing: opposite(facingOf(yaw)), axis: dy ? 'y' : dx ? 'x' : 'z' }
  const choices = standingOrOnWall(world, block, aim) ?? [own].flat().map((properties) => states.id(block, properties))
  const chosen = choices.find((state) => isSupported(world, pos, state))
  if (chosen === undefined) return null
  const doused = wet && block.endsWith('campfire') && { lit: 'false' }
  return joined(world, pos, states.with(chosen, { persistent: 'true', waterlogged: String(wet), ...doused }))
}

module.exports = { orient }
