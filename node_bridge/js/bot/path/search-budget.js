// The path searches of a shard share one allowance of nodes a tick, so that together they cannot hold up its event
// loop. It is counted in nodes because time would make the same run differ from one machine to the next.

/** About 3 ms, and five times that before the code has been compiled. */
const NODES_PER_TICK = 3000
const LARGEST_SHARE = 2000
/** Enough for a walk of a few blocks, which so never waits for somebody's long one. */
const SMALLEST_SHARE = 100

let left = NODES_PER_TICK
let searching = 0

function renewBudget() {
  left = NODES_PER_TICK
}

/**
 * Runs a search to its end, a share each tick. A `hasty` one may overdraw by as much again.
 * @param {{over: boolean, advance: (most: number) => number}} search @param {boolean} hasty @returns {import('../body').Job<void>}
 */
function* withinBudget(search, hasty) {
  searching++
  try {
    for (;;) {
      const share = hasty ? left + NODES_PER_TICK : Math.min(left, Math.floor(NODES_PER_TICK / searching))
      left -= search.advance(Math.max(SMALLEST_SHARE, Math.min(LARGEST_SHARE, share)))
      if (search.over) return
      yield
    }
  } finally {
    searching--
  }
}

module.exports = { NODES_PER_TICK, SMALLEST_SHARE, renewBudget, withinBudget }
