/** @import { Entity } from './entity' */

const MARGIN = 0.001
const CURRENT = { water: 0.014, lava: 0.0023 }
/** Blocks that hurt whatever is in their cell, with the damage type. @type {Record<string, string | undefined>} */
const HARMS = { fire: 'in_fire', soul_fire: 'in_fire', cactus: 'cactus' }

/** What an entity's box was in when it last looked. One at rest need not look again. */
class Surroundings {
  /** How far each fluid stands above its feet. */
  water = 0
  lava = 0
  /** @type {string | null} */
  harm = null
  /** The push of the current, in blocks per tick. */
  driftX = 0
  driftZ = 0

  /** @param {Entity} entity */
  constructor(entity) {
    this.entity = entity
  }

  look() {
    const { box, world } = this.entity
    const { level, states } = world
    this.water = this.lava = this.driftX = this.driftZ = 0
    this.harm = null
    for (let x = Math.floor(box[0] + MARGIN); x < box[3] - MARGIN; x++) {
      for (let z = Math.floor(box[2] + MARGIN); z < box[5] - MARGIN; z++) {
        for (let y = Math.floor(box[1] + MARGIN); y < box[4] - MARGIN; y++) {
          const state = level.stateAt(x, y, z)
          if (state === 0) continue
          this.harm = HARMS[states.name(state)] ?? this.harm
          const fluid = level.fluidAt(x, y, z)
          if (!fluid || y + fluid.height < box[1]) continue
          this[fluid.kind] = Math.max(this[fluid.kind], y + fluid.height - box[1])
          // A player's client carries out the push itself.
          if (this.entity.type === 'player') continue
          const flow = level.flowAt(x, y, z)
          this.driftX += flow.x
          this.driftZ += flow.z
        }
      }
    }
    const strength = Math.hypot(this.driftX, this.driftZ)
    if (strength === 0) return
    const scale = (this.water > 0 ? CURRENT.water : CURRENT.lava) / strength
    this.driftX *= scale
    this.driftZ *= scale
  }
}

module.exports = { HARMS, Surroundings }
