// Which of some things nearby a short walk would lead to. One flood answers for all of them.
const { goals } = require('./goals')
const { footing } = require('./ground')
const { Search } = require('./search')

/** About 30 blocks of open ground in every direction. */
const NODES = 2500

/**
 * @param {import('../body').Body} body
 * @param {{wishes: {kind: string}[], diggable: Record<string, number>}} query
 * @returns {boolean[]}
 */
function reachable(body, { wishes, diggable }) {
  if (wishes.length === 0) return []
  const wanted = wishes.map((wish) => goals[wish.kind](body, wish))
  const met = wanted.map((goal) => goal.quarry?.() === null)
  /** @type {import('./goals').Goal} */
  const all = {
    distance: () => 0,
    met: () => false,
    standingPoint(step) {
      for (let index = 0; index < wanted.length; index++) {
        met[index] ||= wanted[index].distance(step) < 4 && wanted[index].standingPoint(step) !== null
      }
      return met.includes(false) ? null : step
    },
  }
  new Search(body.terrain, footing(body), all, { diggable, nodes: NODES }).advance()
  return met
}

module.exports = { reachable }
