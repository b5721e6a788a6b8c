const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { Kinds } = require('../../node_bridge/js/bot/senses/kinds')
const { indicesOf, mayHold } = require('../../node_bridge/js/bot/senses/palettes')
const { Search } = require('../../node_bridge/js/bot/path/search')
const { NODES_PER_TICK, SMALLEST_SHARE, renewBudget, withinBudget } = require('../../node_bridge/js/bot/path/search-budget')

let seed = 1
const below = (limit) => {
  seed = (seed * 48271) % 2147483647
  return seed % limit
}

for (const version of ['1.21.4', '1.21.5']) {
  test(`a scan of packed words finds what prismarine-chunk reads, on ${version}`, () => {
    const Column = require('prismarine-chunk')(version)
    const widths = new Set()
    for (const states of [0, 2, 17, 40, 100, 200, 400]) {
      const column = new Column({ minY: 0, worldHeight: 16 })
      for (let index = 0; states > 0 && index < 4096; index++) {
        column.setBlockStateId(new Vec3(index & 15, index >> 8, (index >> 4) & 15), below(states))
      }
      const container = column.sections[0].data
      widths.add(container.data?.bitsPerValue)
      for (let trial = 0; trial < 20; trial++) {
        const [state, from, to] = [below(states + 1), below(8) << 8, (9 + below(8)) << 8]
        const wanted = (other) => other === state
        const all = Array.from({ length: to - from }, (_, offset) => from + offset)
        const expected = all.filter((index) => wanted(container.get(index)))
        assert.deepEqual(indicesOf(container, wanted, from, to), expected)
        assert.ok(expected.length === 0 || mayHold(container, wanted))
      }
    }
    assert.equal(widths.size, 7)
  })
}

const registry = require('prismarine-registry')('1.21.4')
const [AIR, STONE] = ['air', 'stone'].map((name) => Kinds.in(registry).of(registry.blocksByName[name].defaultState))
const plain = { at: (_x, y) => (y < 0 ? STONE : AIR), cover: () => 0 }
const nowhere = { distance: () => 0, standingPoint: () => null }
const eastward = (x) => ({
  distance: (step) => Math.hypot(x - step.x, step.z),
  standingPoint: (step) => (step.x === x ? step : null),
})
const searchFor = (goal, nodes) => new Search(plain, [0, 0, 0], goal, { diggable: {}, nodes })

/** One tick of some jobs, without those that have ended. */
function tick(jobs) {
  renewBudget()
  return jobs.filter((job) => !job.next().done)
}

for (const hasty of [false, true]) {
  test(`25 ${hasty ? 'hasty ' : ''}searches share one budget a tick, and all come to their end`, () => {
    const searches = Array.from({ length: 25 }, () => searchFor(nowhere, 3000))
    const left = () => searches.reduce((sum, search) => sum + search.nodesLeft, 0)
    for (let jobs = searches.map((search) => withinBudget(search, hasty)); jobs.length > 0; ) {
      const before = left()
      jobs = tick(jobs)
      assert.ok(before - left() <= (hasty ? 2 : 1) * NODES_PER_TICK + 25 * SMALLEST_SHARE)
    }
    assert.equal(left(), 0)
  })
}

test('neither a short walk nor a flight waits for the long searches of others', () => {
  const others = tick(Array.from({ length: 25 }, () => withinBudget(searchFor(nowhere), false)))
  const [walk, flight] = [searchFor(eastward(20)), searchFor(nowhere, 1900)]
  tick([...others, withinBudget(walk, false), withinBudget(flight, true)])
  assert.ok(walk.route().complete && flight.over)
  for (const job of others) job.return()
})

test('a search that is cancelled gives its share back', () => {
  for (const job of tick(Array.from({ length: 25 }, () => withinBudget(searchFor(nowhere), false)))) job.return()
  assert.deepEqual(tick([withinBudget(searchFor(nowhere, 1900), false)]), [])
})
