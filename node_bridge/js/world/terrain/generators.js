const { FlatStage } = require('./flat')
const { Natural } = require('./natural')
const { Plains } = require('./plains')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Generator } from './level' */

/** @typedef {'natural' | 'plains' | 'flat' | 'superflat'} Terrain */

/** @type {Record<Terrain, (states: BlockStates, seed: number) => Generator>} */
const GENERATORS = {
  natural: (states, seed) => new Natural(states, seed),
  plains: (states, seed) => new Plains(states, seed),
  flat: (states) => new FlatStage(states),
  superflat: (states) => new FlatStage(states, true),
}

module.exports = { GENERATORS }
