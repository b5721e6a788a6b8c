const { MIN_Y } = require('../space')
const { Column } = require('./column')

/** @import { BlockStates } from '../data/block-states' */

const GRASS_Y = 63

/** The stage for scenes: grass, three layers of dirt, then stone down to bedrock. */
class FlatStage {
  #column = new Column()

  /** @param {BlockStates} states */
  constructor(states) {
    this.#column.fill(MIN_Y, MIN_Y, states.id('bedrock'))
    this.#column.fill(MIN_Y + 1, GRASS_Y - 4, states.id('stone'))
    this.#column.fill(GRASS_Y - 3, GRASS_Y - 1, states.id('dirt'))
    this.#column.fill(GRASS_Y, GRASS_Y, states.id('grass_block'))
  }

  generate() {
    return this.#column
  }

  groundAt() {
    return GRASS_Y
  }
}

module.exports = { FlatStage }
