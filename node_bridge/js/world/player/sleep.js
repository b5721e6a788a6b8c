const { otherHalfSide } = require('../blocks/support')
const { blast } = require('../entities/explosion')
const { Monster } = require('../entities/monsters/monster')
const { translate } = require('../net/text')
const { beside, listOf, samePos } = require('../space')
const { hasRoomToStand } = require('./spawn')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

const DAY_TICKS = 24000
const NIGHT = { from: 12542, to: 23459 }
const RAINY_NIGHT = { from: 12010, to: 23991 }
const DEEP_SLEEP_TICKS = 100
const BED_TOP = 0.5625
const LYING_HEIGHT = 0.6875
const ANIMATION_WAKE = 2
const BED_BLAST = { power: 5, cause: 'bad_respawn_point', fiery: true }

/** @param {World} world */
function isNight({ dayTime, weather }) {
  const { from, to } = weather.raining ? RAINY_NIGHT : NIGHT
  return weather.thundering || (dayTime % DAY_TICKS >= from && dayTime % DAY_TICKS <= to)
}

/** @param {World} world @param {Pos} pos @returns {Pos[]} The bed's cells there, the head first; fewer if it is broken. */
function bedCells({ level, states }, pos) {
  const state = level.get(pos)
  const side = otherHalfSide(states, state)
  if (!side || !states.name(state).endsWith('_bed')) return []
  const other = beside(pos, side)
  const whole = states.kindOf[level.get(other)] === states.kindOf[state]
  if (states.get(state, 'part') === 'head') return whole ? [pos, other] : [pos]
  return whole ? [other, pos] : []
}

/** @param {World} world @param {Pos} head @param {boolean} occupied */
function setOccupied(world, head, occupied) {
  const { level, states } = world
  for (const cell of bedCells(world, head))
    level.setAlone(cell, states.with(level.get(cell), { occupied: String(occupied) }))
}

/** Walls make no difference. @param {World} world @param {Pos} head */
function isBeset({ level }, { x, y, z }) {
  const near = level.entitiesIn([x - 7.5, y - 5, z - 7.5, x + 8.5, y + 5, z + 8.5])
  // Vanilla does not class phantoms with the monsters.
  return near.some((entity) => entity instanceof Monster && entity.type !== 'phantom')
}

/** @param {Player} player @param {Pos} clicked Either half. */
function useBed(player, clicked) {
  const { world } = player
  const { level, states } = world
  const cells = bedCells(world, clicked)
  const [head] = cells
  /** @param {string} why */
  const refuse = (why) => {
    player.tell(translate(`block.minecraft.bed.${why}`), true)
    player.refuse('sleep', why)
  }
  /** @param {Pos} cell */
  const isNear = ({ x, y, z }) =>
    Math.abs(player.x - x - 0.5) <= 3 && Math.abs(player.y - y) <= 2 && Math.abs(player.z - z - 0.5) <= 3

  if (!head) return
  if (!world.dimension.natural) {
    for (const cell of cells) level.setAlone(cell, 0)
    player.record('bed_exploded', { pos: listOf(head) })
    return blast(world, { x: head.x + 0.5, y: head.y + 0.5, z: head.z + 0.5 }, BED_BLAST)
  }
  if (states.get(level.get(head), 'occupied') === 'true') return refuse('occupied')
  if (player.bed) return
  if (!cells.some(isNear)) return refuse('too_far_away')
  if (cells.some((cell) => states.isOpaque(level.get(beside(cell, 'up'))))) return refuse('obstructed')
  if (!player.respawnBed || !samePos(player.respawnBed, head)) player.tell(translate('block.minecraft.set_spawn'))
  player.respawnBed = head
  if (!isNight(world)) return refuse('no_sleep')
  if (!player.creative && isBeset(world, head)) return refuse('not_safe')

  player.bed = head
  player.ticksSinceRest = 0
  player.sleepTicks = 0
  player.updatePose()
  player.setMetadata('sleeping_pos', 'optional_block_pos', head)
  player.teleport({ x: head.x + 0.5, y: head.y + LYING_HEIGHT, z: head.z + 0.5 })
  setOccupied(world, head, true)
  player.record('slept', { pos: listOf(head) })
  announceSleepers(world)
}

/** @param {World} world @param {Pos} head @returns {Pos} A free spot on the floor beside the bed, or else on top of it. */
function standingPlaceBy(world, head) {
  const { level, states } = world
  for (const [dx, dz] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]) {
    for (const cell of bedCells(world, head)) {
      const feet = { x: cell.x + dx + 0.5, y: cell.y, z: cell.z + dz + 0.5 }
      if (states.isCube(level.stateAt(cell.x + dx, cell.y - 1, cell.z + dz)) && hasRoomToStand(world, feet)) return feet
    }
  }
  return { x: head.x + 0.5, y: head.y + BED_TOP, z: head.z + 0.5 }
}

/** Does nothing to a player who is awake. @param {Player} player @param {string} reason For the journal. */
function wake(player, reason) {
  const { world, bed } = player
  if (!bed) return
  player.tellAll('animation', { entityId: player.id, animation: ANIMATION_WAKE })
  player.bed = null
  player.sleepTicks = 0
  player.updatePose()
  player.setMetadata('sleeping_pos', 'optional_block_pos', undefined)
  setOccupied(world, bed, false)
  player.teleport(standingPlaceBy(world, bed))
  player.record('woke', { reason })
  if (reason !== 'morning') announceSleepers(world)
}

/** @param {Player} player */
function tickSleep(player) {
  const { world, bed } = player
  if (!bed) return
  player.sleepTicks = Math.min(DEEP_SLEEP_TICKS, player.sleepTicks + 1)
  if (!world.level.nameAt(bed).endsWith('_bed')) wake(player, 'bed_gone')
  else if (!isNight(world)) wake(player, 'morning')
}

/** @param {World} world */
function countSleepers({ players, rules }) {
  const active = [...players].filter((player) => !player.spectator)
  return {
    needed: Math.max(1, Math.ceil((active.length * rules.playersSleepingPercentage) / 100)),
    lying: active.filter((player) => player.bed).length,
    deep: active.filter((player) => player.sleepTicks >= DEEP_SLEEP_TICKS).length,
  }
}

/** @param {World} world */
function announceSleepers(world) {
  const { needed, lying } = countSleepers(world)
  let content = translate('sleep.players_sleeping', lying, needed)
  if (world.rules.playersSleepingPercentage > 100) content = translate('sleep.not_possible')
  else if (lying >= needed) content = translate('sleep.skipping_night')
  world.broadcast('system_chat', { content, isActionBar: true }, world.players)
}

/** @param {World} world */
function skipNightIfAllSleep(world) {
  const { needed, deep } = countSleepers(world)
  if (deep < needed) return
  if (world.rules.doDaylightCycle) {
    world.dayTime += DAY_TICKS - (world.dayTime % DAY_TICKS)
    if (world.version.since('26.1')) world.announceTime()
    world.record('night_skipped')
  }
  world.weather.clear()
  for (const player of world.players) wake(player, 'morning')
}

module.exports = { DAY_TICKS, skipNightIfAllSleep, standingPlaceBy, tickSleep, useBed, wake }
