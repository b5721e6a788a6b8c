/** @import { Entity } from './entity' */

const AFLOAT_DEPTH = 0.1
const BUOYANCY = 5e-4
const FASTEST_RISE = 0.06
const WATER_DRAG = 0.99

/** Gravity on an item or an orb, or else the lift and the current of water. @param {Entity} entity @param {number} gravity */
function sinkOrFloat({ velocity, surroundings }, gravity) {
  velocity.x += surroundings.driftX
  velocity.z += surroundings.driftZ
  if (surroundings.water <= AFLOAT_DEPTH) {
    velocity.y -= gravity
    return
  }
  velocity.x *= WATER_DRAG
  velocity.z *= WATER_DRAG
  if (velocity.y < FASTEST_RISE) velocity.y += BUOYANCY
}

/** Whether an item or an orb lies in lava or fire, or on a cactus. @param {Entity} entity */
function isConsumed({ surroundings }) {
  surroundings.look()
  return surroundings.lava > 0 || surroundings.harm !== null
}

module.exports = { isConsumed, sinkOrFloat }
