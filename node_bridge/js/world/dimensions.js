// What sets one dimension apart from another. The numbers are those of vanilla's dimension types.
const { MAX_Y, MIN_Y } = require('./space')

/**
 * @typedef {object} Dimension
 * @property {string} name Also that of its type.
 * @property {number} minY
 * @property {number} maxY The highest cell that can hold a block.
 * @property {number} portalTop No portal is made above this.
 * @property {number} portalSearch How far an arrival looks for a portal, along x and z.
 * @property {number} scale Blocks of the overworld to one of its own.
 * @property {number} seaLevel
 * @property {boolean} natural It has a sky, weather, working beds, a spawn, and creatures that appear by themselves.
 * @property {boolean} hot Water evaporates, and lava runs fast and far.
 */

/** @type {Dimension} */
const OVERWORLD = {
  ...{ name: 'overworld', minY: MIN_Y, maxY: MAX_Y, portalTop: MAX_Y, portalSearch: 128 },
  ...{ scale: 1, seaLevel: 63, natural: true, hot: false },
}

/** @type {Dimension} */
const NETHER = {
  ...{ name: 'the_nether', minY: 0, maxY: 255, portalTop: 127, portalSearch: 16 },
  ...{ scale: 8, seaLevel: 32, natural: false, hot: true },
}

const DIMENSIONS = new Map([OVERWORLD, NETHER].map((dimension) => [dimension.name, dimension]))

module.exports = { DIMENSIONS, NETHER, OVERWORLD }
