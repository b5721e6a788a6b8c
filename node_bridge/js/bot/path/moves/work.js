// The moves that take blocks, digging, health or a risk. They are tried only where those of index.js find no way.

/**
 * @typedef {import('.').Move & {offer: (search: import('../work-search').WorkSearch, from: import('../search').Step, sides: import('.').Side[]) => void}} WorkMove
 * `offer` is asked once for each step, and gives its edges to `search.consider`.
 */

/** @type {WorkMove[]} */
const WORK_MOVES = [
  require('./leap'),
  require('./dig-down'),
  require('./fall'),
  require('./pillar'),
  require('./bridge'),
]

module.exports = { WORK_MOVES }
