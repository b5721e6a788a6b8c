const { FROZEN_TICKS } = require('../entities/hazards')

/** @import { Player } from './player' */

const WALKING = Math.fround(0.1)
const [ADD, MULTIPLY] = [0, 2]

/** The client moves itself, by the speed attribute that it is sent whenever one of its modifiers changes. */
class Speed {
  #told = '0,0,0,0'

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  sync() {
    const { player } = this
    const { effects, sprinting, frozenTicks } = player
    if (this.#told === '0,0,0,0' && !sprinting && frozenTicks === 0 && effects.active.size === 0) return
    const modifiers = [
      { uuid: 'minecraft:sprinting', amount: sprinting ? Math.fround(0.3) : 0, operation: MULTIPLY },
      { uuid: 'minecraft:effect.speed', amount: 0.2 * effects.level('speed'), operation: MULTIPLY },
      { uuid: 'minecraft:effect.slowness', amount: -0.15 * effects.level('slowness'), operation: MULTIPLY },
      { uuid: 'minecraft:powder_snow', amount: (-0.05 * frozenTicks) / FROZEN_TICKS, operation: ADD },
    ]
    const amounts = modifiers.map(({ amount }) => amount).join()
    if (amounts === this.#told) return
    this.#told = amounts
    const speed = { key: 'generic.movement_speed', value: WALKING, modifiers: modifiers.filter(({ amount }) => amount) }
    player.send('entity_update_attributes', { entityId: player.id, properties: [speed] })
  }
}

module.exports = { Speed }
