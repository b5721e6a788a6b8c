const { FallingBlock } = require('../entities/falling-block')
const { beside } = require('../space')

/** @import { Behaviour } from './ticks' */

/** @param {string} name */
const falls = (name) => /^((red_)?sand|gravel|.*_concrete_powder)$/.test(name)

/** @type {Behaviour} */
const FALLING = {
  name: 'falling',
  delay: () => 2,
  tick(world, pos, state) {
    if (!world.tables.blocks[world.level.nameAt(beside(pos, 'down'))].replaceable) return
    world.level.set(pos, 0)
    new FallingBlock(world, state).spawn({ x: pos.x + 0.5, y: pos.y, z: pos.z + 0.5 })
  },
}

module.exports = { FALLING, falls }
