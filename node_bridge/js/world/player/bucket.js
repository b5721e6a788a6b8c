const { washesAway } = require('../blocks/fluid')
const { FULL, WATER } = require('../data/traits')
const { FACES, beside, listOf, shifted } = require('../space')
const { stackOf } = require('../stack')
const { exchange } = require('./hands')
const { place } = require('./placing')
const { isProtected } = require('./spawn')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Box, Pos } from '../space' */
/** @import { Player } from './player' */

const REACH = 4.5
const CUBE = [0, 0, 0, 1, 1, 1]
const SOURCE_BOX = [0, 0, 0, 1, FULL / (FULL + 1), 1]
/** Stands for the outline of every block that a body walks through. It is that of short grass. */
const PLANT_BOX = [0.125, 0, 0.125, 0.875, 0.8125, 0.875]

/** @param {number[]} from @param {number[]} along @param {Box} box @returns {{ far: number, face: string } | null} */
function enter(from, along, box) {
  let [far, leaves, face] = [0, REACH, 'up']
  for (let axis = 0; axis < 3; axis++) {
    const [a, b] = [box[axis], box[axis + 3]].map((edge) => (edge - from[axis]) / along[axis])
    if (Math.min(a, b) > far) [far, face] = [Math.min(a, b), FACES[[4, 0, 2][axis] + Number(along[axis] < 0)]]
    leaves = Math.min(leaves, Math.max(a, b))
  }
  return far <= leaves ? { far, face } : null
}

/** @param {Player} player @param {boolean} stopAtSources @returns {{ pos: Pos, face: string, far: number } | null} The block looked at. */
function lookedAt(player, stopAtSources) {
  const { level, states } = player.world
  const [yaw, pitch] = [player.yaw, player.pitch].map((degrees) => (degrees * Math.PI) / 180)
  const along = [-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)]
  const from = listOf(player.eyes)
  const [low, high] = [Math.min, Math.max].map((pick) =>
    from.map((start, i) => Math.floor(pick(start, start + along[i] * REACH))),
  )
  let nearest = null
  for (let x = low[0]; x <= high[0]; x++) {
    for (let y = low[1]; y <= high[1]; y++) {
      for (let z = low[2]; z <= high[2]; z++) {
        const pos = { x, y, z }
        const state = level.get(pos)
        const boxes = [...states.shapes[state]]
        if (stopAtSources && states.traits.source[state]) boxes.push(SOURCE_BOX)
        if (states.name(state) === 'powder_snow') boxes.push(CUBE)
        if (boxes.length === 0 && state !== 0 && !states.traits.fluid[state]) boxes.push(PLANT_BOX)
        for (const box of boxes) {
          const hit = enter(from, along, shifted(box, pos))
          if (hit && (!nearest || hit.far < nearest.far)) nearest = { ...hit, pos }
        }
      }
    }
  }
  return nearest
}

/** @param {Player} player @param {number} slot @param {Pos} pos */
function scoop(player, slot, pos) {
  const { level, states } = player.world
  const state = level.get(pos)
  const snow = states.name(state) === 'powder_snow'
  if (!snow && !states.traits.source[state]) return player.refuse('use_item', 'no_source')
  const block = snow ? 'powder_snow' : states.traits.fluid[state] === WATER ? 'water' : 'lava'
  level.set(pos, states.get(state, 'waterlogged') ? states.with(state, { waterlogged: 'false' }) : 0)
  player.record('scooped', { pos: listOf(pos), block })
  player.record('used', { item: 'bucket', pos: listOf(pos), block })
  exchange(player, slot, `${block}_bucket`)
}

/** @param {Player} player @param {number} slot @param {string} fluid @param {{ pos: Pos, face: string }} hit */
function pour(player, slot, fluid, hit) {
  const { level, states } = player.world
  /** @param {Pos} cell */
  const soaks = (cell) => fluid === 'water' && states.get(level.get(cell), 'waterlogged') === 'false'
  const pos = soaks(hit.pos) ? hit.pos : beside(hit.pos, hit.face)
  if (fluid === 'water' && player.world.dimension.hot && (soaks(pos) || washesAway(states, level.get(pos)))) {
    player.record('evaporated', { pos: listOf(pos) })
    if (!player.creative) player.inventory.slots[slot] = stackOf('bucket')
    return
  }
  if (soaks(pos)) {
    level.set(pos, states.with(level.get(pos), { waterlogged: 'true' }))
  } else if (washesAway(states, level.get(pos))) {
    level.destroy(pos.x, pos.y, pos.z)
    level.set(pos, states.id(fluid))
  } else {
    return player.refuse('use_item', 'not_replaceable')
  }
  player.record('placed', { pos: listOf(pos), block: fluid })
  player.record('used', { item: `${fluid}_bucket`, pos: listOf(hit.pos), into: listOf(pos) })
  if (!player.creative) player.inventory.slots[slot] = stackOf('bucket')
}

/** A bucket acts along the player's look, whatever block the client clicked. @param {Player} player @param {number} slot @param {string} [fluid] What it holds. */
function useBucket(player, slot, fluid) {
  const hit = lookedAt(player, !fluid)
  if (!hit) player.refuse('use_item', 'out_of_reach')
  else if (!player.mayBuild) player.refuse('use_item', player.gameMode)
  else if (isProtected(player, hit.pos)) player.refuse('use_item', 'spawn_protection')
  else if (!fluid) scoop(player, slot, hit.pos)
  else if (!player.world.switches.set.poured_by_click) pour(player, slot, fluid, hit)
}

/** Only under that switch does a click on a block pour. @param {Player} player @param {number} slot @param {Aim} click */
function pourOnBlock(player, slot, click) {
  if (!player.world.switches.set.poured_by_click) return place(player, slot, click)
  pour(player, slot, player.inventory.slots[slot]?.name === 'lava_bucket' ? 'lava' : 'water', click)
}

/** Powder snow is placed as a block is, and leaves its bucket. @param {Player} player @param {number} slot @param {Aim} click */
function tipSnow(player, slot, click) {
  place(player, slot, click)
  player.inventory.slots[slot] ??= stackOf('bucket')
}

/** A bottle takes nothing away from the water. @param {Player} player @param {number} slot */
function fillBottle(player, slot) {
  const { level, states } = player.world
  const pos = lookedAt(player, true)?.pos
  if (!pos || states.traits.fluid[level.get(pos)] !== WATER) return player.refuse('use_item', 'no_source')
  if (isProtected(player, pos)) return player.refuse('use_item', 'spawn_protection')
  player.record('used', { item: 'glass_bottle', pos: listOf(pos), block: 'water' })
  exchange(player, slot, 'potion')
}

/** @param {string} block @param {string} item @param {Player} player @param {Pos} pos */
const isFullCauldron = (block, item, { world: { level, states } }, pos) =>
  item === 'bucket' && block.endsWith('_cauldron') && ['', '3'].includes(states.get(level.get(pos), 'level'))

/** @param {Player} player @param {Pos} pos @param {number} slot */
function drainCauldron(player, pos, slot) {
  const { level, states } = player.world
  exchange(player, slot, level.nameAt(pos).replace('cauldron', 'bucket'))
  level.set(pos, states.id('cauldron'))
}

module.exports = { drainCauldron, fillBottle, isFullCauldron, lookedAt, pourOnBlock, tipSnow, useBucket }
