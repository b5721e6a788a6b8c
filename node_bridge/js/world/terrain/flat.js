const { MIN_Y } = require('../space')
const { Column } = require('./column')

/** @import { BlockStates } from '../data/block-states' */

/** The stage for scenes: grass, three layers of dirt, then stone down to bedrock. Superflat has no stone, and two of dirt. */
class FlatStage {
  #column = new Column()

  /** @param {BlockStates} states */
  constructor(states, superflat = false) {
    const grass = superflat ? MIN_Y + 3 : 63
    this.grassY = grass
    this.#column.fill(MIN_Y + 1, grass - 4, states.id('stone'))
    this.#column.fill(grass - 3, grass - 1, states.id('dirt'))
    this.#column.fill(grass, grass, states.id('grass_block'))
    this.#column.fill(MIN_Y, MIN_Y, states.id('bedrock'))
  }

  generate() {
    return this.#column
  }

  groundAt() {
    return this.grassY
  }
}

module.exports = { FlatStage }
