const { isPlate } = require('../blocks/power')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { Entity } from './entity' */

/**
 * What a block does to whatever is in its cell.
 * @typedef {object} Touch
 * @property {string} [harm] A damage type, for items too.
 * @property {[number, number]} [drag] What it multiplies a mob's speed by, sideways and upright.
 * @property {string} [trap] What `hazards.js` works for a living body.
 */

const MARGIN = 0.001
const CURRENT = { water: 0.014, lava: 0.0023 }
/** @type {Record<string, Touch | undefined>} */
const TOUCHES = {
  fire: { harm: 'in_fire' },
  soul_fire: { harm: 'in_fire' },
  cactus: { harm: 'cactus' },
  cobweb: { drag: [0.25, 0.05] },
  sweet_berry_bush: { drag: [0.8, 0.75], trap: 'thorns' },
  powder_snow: { drag: [0.9, 1.5], trap: 'cold' },
  campfire: { trap: 'embers' },
  soul_campfire: { trap: 'embers' },
  wither_rose: { trap: 'withering' },
}

/** By state id, for each version's states. @type {WeakMap<BlockStates, (Touch | undefined)[]>} */
const byState = new WeakMap()

/** @param {BlockStates} states */
function touchesIn(states) {
  const touches =
    byState.get(states) ?? states.kindOf.map(({ name }) => (isPlate(name) ? { trap: 'plate' } : TOUCHES[name]))
  byState.set(states, touches)
  return touches
}

/** Whether mobs keep out of a block, and off it. @param {string} name */
const isShunned = (name) => name === 'magma_block' || (name !== 'cobweb' && name in TOUCHES)

/** What an entity's box was in when it last looked. One at rest need not look again. */
class Surroundings {
  /** How far each fluid stands above its feet. */
  water = 0
  lava = 0
  /** @type {string | null} */
  harm = null
  /** @type {[number, number] | null} */
  drag = null
  /** @type {{ trap: string, pos: Pos, state: number }[]} */
  traps = []
  /** The push of the current, in blocks per tick. */
  driftX = 0
  driftZ = 0
  /** @type {(Touch | undefined)[] | undefined} */
  #touches

  /** @param {Entity} entity */
  constructor(entity) {
    this.entity = entity
  }

  look() {
    const { box, world } = this.entity
    const { level, states } = world
    this.#touches ??= touchesIn(states)
    this.water = this.lava = this.driftX = this.driftZ = 0
    this.harm = this.drag = null
    if (this.traps.length > 0) this.traps = []
    for (let x = Math.floor(box[0] + MARGIN); x < box[3] - MARGIN; x++) {
      for (let z = Math.floor(box[2] + MARGIN); z < box[5] - MARGIN; z++) {
        for (let y = Math.floor(box[1] + MARGIN); y < box[4] - MARGIN; y++) {
          const state = level.stateAt(x, y, z)
          if (state === 0) continue
          const touch = this.#touches[state]
          if (touch) this.#feel(touch, { x, y, z }, state)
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

  /** @param {Touch} touch @param {Pos} pos @param {number} state */
  #feel({ harm, drag, trap }, pos, state) {
    this.harm = harm ?? this.harm
    this.drag = drag ?? this.drag
    if (trap) this.traps.push({ trap, pos, state })
  }
}

module.exports = { Surroundings, isShunned }
