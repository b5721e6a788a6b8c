const { MIN_Y } = require('../space')
const { Column } = require('./column')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Random } from '../random' */

const BEDROCK_LAYERS = 5
const DEEPSLATE_FADES_BY = 8

/**
 * @param {BlockStates} states @param {number} solidTo @param {number} top @param {Random} random
 * @returns {Column} Bedrock, deepslate and stone up to `solidTo`. Its sections up to `top` are arrays.
 */
function layRock(states, solidTo, top, random) {
  const [bedrock, deepslate, stone] = ['bedrock', 'deepslate', 'stone'].map((name) => states.id(name))
  const column = new Column()
  const count = ((top - MIN_Y) >> 4) + 1
  const cells = new Uint16Array(count * 4096)
  for (let i = 0; i < count; i++) column.sections[i] = cells.subarray(i * 4096, (i + 1) * 4096)
  const zero = -MIN_Y * 256
  cells.fill(deepslate, 0, zero).fill(stone, zero, zero + (solidTo + 1) * 256)
  for (let i = 0; i < BEDROCK_LAYERS * 256; i++) if (random.next() * BEDROCK_LAYERS >= i >> 8) cells[i] = bedrock
  for (let i = 0; i < DEEPSLATE_FADES_BY * 256; i++) {
    if (random.next() * DEEPSLATE_FADES_BY >= i >> 8) cells[zero + i] = deepslate
  }
  return column
}

module.exports = { layRock }
