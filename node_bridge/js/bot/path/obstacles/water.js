// Water on the way of any move: what it costs, and whether the air lasts.
const { FULL_AIR, airOf, strokeTicks, submerged, wayToAir, whirlpool } = require('../../senses/breath')
const { COSTS } = require('../costs')
const { STRAIGHT } = require('../ground')
const { dive, nearSunkenGoal } = require('../moves/dive')
const { steer } = require('../steering')

/** @typedef {import('../../body').Body} Body */
/** @typedef {import('../search').Search} Search */
/** @typedef {import('../search').Step} Step */
/** @typedef {import('../../senses/terrain').Terrain} Terrain */

/** The air that a planned dive leaves over. */
const SPARE_AIR = 50
/** A dearer way to a cell is the better one if it leaves this much more air, as by way of an air pocket. */
const MUCH_MORE_AIR = 60

/** Whether something solid is between a cell under water and the air. @param {Terrain} terrain @param {Step} step */
function roofed(terrain, { x, y, z }) {
  let level = y + 2
  while (terrain.at(x, level, z).water && terrain.at(x, level, z).open) level++
  return !terrain.at(x, level, z).open
}

/**
 * Whether a step may end in a cell of water. If so, it is given its cost and the air that is left.
 * @param {Search} search @param {Step} from @param {Step} step @param {import('../../senses/kinds').Kind} cell
 */
function swimThrough(search, from, step, cell) {
  const { terrain } = search
  const { x, y, z } = step
  if (whirlpool(cell) && (y > from.y || !whirlpool(terrain.at(from.x, from.y, from.z)))) return false
  for (const { dx, dz } of STRAIGHT) if (whirlpool(terrain.at(x + dx, y, z + dz))) step.cost += COSTS.besideHarm
  if (cell.name === 'water' && cell.block.metadata > 0) step.cost += COSTS.current
  if (!terrain.at(x, y + 1, z).water) {
    step.cost += COSTS.swim
    return true
  }
  // Open water is crossed on top, which spares the search every cell of a lake's depth.
  const onward = x !== from.x || z !== from.z
  const below = onward && from.air < FULL_AIR && from.from !== null
  if (below && !(nearSunkenGoal(search, step) || roofed(terrain, step) || roofed(terrain, from))) return false
  step.air = from.air - strokeTicks(from, step, cell)
  step.cost += COSTS.headUnderWater
  step.move = dive
  return step.air >= SPARE_AIR && step.digs === null
}

/** Whether a step under water is better than the one known for its cell. @param {Step} step @param {Step} known */
const betterDive = (step, known) =>
  step.air > known.air + MUCH_MORE_AIR || (step.cost < known.cost && step.air > known.air - MUCH_MORE_AIR)

/** Whether the air at the end of a path does for the goal's work and the way back. @param {Search} search @param {Step} step */
function airLasts({ terrain, goal }, step) {
  if (step.air === FULL_AIR) return true
  const spare = step.air - (goal.stay ?? FULL_AIR) - SPARE_AIR
  return spare >= 0 && spare >= (wayToAir(terrain, step)?.ticks ?? FULL_AIR)
}

/** The air with which a search begins. Above water, a dive waits for a full breath. @param {Body} body */
const airToPlanWith = (body) => (submerged(body) ? Math.min(airOf(body), FULL_AIR - 1) : FULL_AIR)

/** Whether a body under water must come up before it goes on. @param {Body} body @param {import('../goals').Goal} goal */
const mustBreathe = (body, { stay = 0 }) =>
  submerged(body) && airOf(body) < (body.treading.way?.ticks ?? 0) + stay + SPARE_AIR

/** Waits for a full breath before a step that begins a dive. @param {Body} body @param {Step} step @returns {import('../../body').Job<void>} */
function* takeBreath(body, { air, from }) {
  if (air === FULL_AIR || from?.air !== FULL_AIR || airOf(body) >= FULL_AIR - 10) return
  const to = { x: from.x + 0.5, y: from.floor, z: from.z + 0.5 }
  body.bot.clearControlStates()
  for (let waited = 0; waited < 120 && airOf(body) < FULL_AIR; waited++) {
    steer(body, { step: from, to, within: 0.3, wary: false, last: true, runUp: false })
    body.paused = body.tick
    yield
  }
}

module.exports = { airLasts, airToPlanWith, betterDive, mustBreathe, swimThrough, takeBreath }
