/** @import { Living } from './living' */

const FULL_AIR = 300
const DROWNING_AIR = -20
const AIR_REFILL = 4
const LAVA_BURN_TICKS = 300
const FIRE_BURN_TICKS = 160

/** @param {Living} body */
function breathe(body) {
  const submerged = body.surroundings.water > body.eyeHeight && !body.undead && !body.invulnerable
  if (!submerged) return body.setAir(Math.min(FULL_AIR, body.air + AIR_REFILL))
  if (body.effects.level('water_breathing') > 0) return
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

/** One tick of what water, lava, fire, cactus and solid blocks do to a body. @param {Living} body */
function endure(body) {
  if (!body.resting) {
    body.surroundings.look()
    body.smothered = isSmothered(body)
  }
  if (body.surroundings.water > 0) body.fallDistance = 0
  if (body.surroundings.lava > 0) body.fallDistance /= 2
  burn(body)
  if (body.surroundings.harm) body.hurt(body.surroundings.harm, 1)
  if (body.smothered) body.hurt('in_wall', 1)
  breathe(body)
}

module.exports = { FULL_AIR, endure }
