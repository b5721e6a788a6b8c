const { tread } = require('../blocks/power')
const { cellOf } = require('../space')
const { floorUnder } = require('./collision')

/** @import { Pos } from '../space' */
/** @import { Living } from './living' */

const FULL_AIR = 300
const DROWNING_AIR = -20
const AIR_REFILL = 4
const LAVA_BURN_TICKS = 300
const FIRE_BURN_TICKS = 160
const FROZEN_TICKS = 140
const TICKS_BETWEEN_FROSTBITES = 40
const AT_HOME_IN_COLD = new Set(['stray', 'polar_bear', 'snow_golem', 'wither'])
const NEVER_DROWNS = /^(axolotl|cod|frog|salmon|tadpole|turtle|(iron|copper)_golem)$|(fish|squid|guardian|nautilus)$/
const LEAST_MOVE = 0.003

/** What a block does to a living body in its cell; `freeze` deals with the cold. @type {Record<string, (body: Living, pos: Pos, state: number) => void>} */
const TRAPS = {
  plate: (body, pos) => tread(body.world, pos),
  withering: (body) => body.effects.give('wither', 1, 40),
  embers(body, _pos, state) {
    const { states } = body.world
    if (states.get(state, 'lit') === 'true') body.hurt('campfire', states.name(state) === 'campfire' ? 1 : 2)
  },
  thorns(body, _pos, state) {
    const moved = Math.max(Math.abs(body.x - body.lastX), Math.abs(body.z - body.lastZ)) >= LEAST_MOVE
    const grown = body.world.states.get(state, 'age') !== '0'
    if (moved && grown && body.type !== 'fox' && body.type !== 'bee') body.hurt('sweet_berry_bush', 1)
  },
}

/** @param {Living} body */
function freeze(body) {
  const inSnow = body.surroundings.traps.some(({ trap }) => trap === 'cold')
  if (inSnow) body.setFire(0)
  const cooling = inSnow && !body.keptWarm && !body.invulnerable && !AT_HOME_IN_COLD.has(body.type)
  body.frozenTicks = cooling ? Math.min(FROZEN_TICKS, body.frozenTicks + 1) : Math.max(0, body.frozenTicks - 2)
  body.setMetadata('ticks_frozen', 'int', body.frozenTicks)
  if (body.frozenTicks === FROZEN_TICKS && body.ticks % TICKS_BETWEEN_FROSTBITES === 0) body.hurt('freeze', 1)
}

/** @param {Living} body */
function breathe(body) {
  const submerged = body.surroundings.water > body.eyeHeight && !body.undead && !body.invulnerable
  if (!submerged || body.world.level.nameAt(cellOf(body.eyes)) === 'bubble_column')
    return body.setAir(Math.min(FULL_AIR, body.air + AIR_REFILL))
  if (body.effects.level('water_breathing') > 0 || NEVER_DROWNS.test(body.type)) return
  if (body.air - 1 > DROWNING_AIR) return body.setAir(body.air - 1)
  body.setAir(0)
  body.hurt('drown', 2)
}

/** @param {Living} body */
function burn(body) {
  const { water, lava, harm } = body.surroundings
  if (body.fireTicks > 0) {
    if (body.fireTicks % 20 === 0 && lava === 0) body.hurt('on_fire', 1)
    body.setFire(body.wet ? 0 : body.fireTicks - 1)
  }
  if (lava > 0) body.hurt('lava', 4)
  if (water > 0) return
  if (lava > 0) body.ignite(LAVA_BURN_TICKS)
  else if (harm === 'in_fire') body.ignite(FIRE_BURN_TICKS)
}

/** Whether its eyes are inside a solid block. @param {Living} body */
function isSmothered(body) {
  const { level, states } = body.world
  const half = body.width * 0.4
  const y = Math.floor(body.y + body.eyeHeight)
  for (let x = Math.floor(body.x - half); x < body.x + half; x++) {
    for (let z = Math.floor(body.z - half); z < body.z + half; z++) {
      const state = level.stateAt(x, y, z)
      if (state !== 0 && states.isOpaque(state)) return true
    }
  }
  return false
}

/** One tick of what fluids, fire and the blocks that it touches do to a body. @param {Living} body */
function endure(body) {
  if (!body.resting) {
    body.surroundings.look()
    body.smothered = isSmothered(body)
    body.scorched = body.onGround && !body.sneaking && body.world.states.name(floorUnder(body)) === 'magma_block'
  }
  if (body.surroundings.water > 0) body.fallDistance = 0
  if (body.surroundings.lava > 0) body.fallDistance /= 2
  burn(body)
  if (body.surroundings.harm) body.hurt(body.surroundings.harm, 1)
  if (body.smothered) body.hurt('in_wall', 1)
  if (body.scorched) body.hurt('hot_floor', 1)
  const { traps } = body.surroundings
  for (const { trap, pos, state } of traps) TRAPS[trap]?.(body, pos, state)
  if (traps.length > 0 || body.frozenTicks > 0) freeze(body)
  body.lastX = body.x
  body.lastZ = body.z
  breathe(body)
}

module.exports = { FROZEN_TICKS, FULL_AIR, endure }
