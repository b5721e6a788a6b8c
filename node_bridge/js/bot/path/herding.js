// A way that an animal can be led along: on foot, with no ladder, door, leap or digging, and through gates.
const { WAYS, isGate, passable, stepInto } = require('../senses/pens')
const { pop, push } = require('./heap')

/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../senses/terrain').Terrain} Terrain */
/** @typedef {{cell: Cell, cost: number, rank: number, from: Step | null}} Step */

const MOST_NODES = 12000
const GREED = 1.3
const SAFE_DROP = 3
const COSTS = { water: 6, gate: 12, climb: 1, drop: 2, farmland: 3, besideHarm: 6 }
/** From this far beyond a gate, an animal that stops 2.5 blocks short of its food is well through. */
const BEYOND = 5

/** @param {Terrain} terrain @param {Cell} from @param {number[]} way @returns {{cell: Cell, cost: number} | null} */
function stride(terrain, [fromX, fromY, fromZ], [dx, dz]) {
  const [x, z] = [fromX + dx, fromZ + dz]
  const ahead = terrain.at(x, fromY, z)
  const gate = [ahead, terrain.at(fromX, fromY, fromZ)].find(isGate)
  if (gate && gate.door?.axis !== (dx ? 'x' : 'z')) return null
  const y = isGate(ahead) ? fromY : stepInto(terrain, x, fromY, z)
  if (y === null || fromY - y > SAFE_DROP || (y > fromY && !passable(terrain.at(fromX, y + 1, fromZ)))) return null
  const [floor, feet, head] = [y - 1, y, Math.max(y, fromY) + 1].map((level) => terrain.at(x, level, z))
  if (head.top > 0 || head.water || [floor, feet, head].some((kind) => kind.harmful || kind.sinks || kind.web))
    return null
  const harm = WAYS.some(([ax, az]) => [y - 1, y].some((level) => terrain.at(x + ax, level, z + az).harmful))
  let cost = 1 + (y > fromY ? COSTS.climb : COSTS.drop * (fromY - y) ** 2)
  if (feet.water) cost += COSTS.water
  if (isGate(ahead)) cost += COSTS.gate
  if (floor.name === 'farmland') cost += COSTS.farmland
  return { cell: [x, y, z], cost: cost + (harm ? COSTS.besideHarm : 0) }
}

/** Where to stand so that those who follow come through a gate. @param {Terrain} terrain @param {Cell} before @param {Cell} gate */
function beyond(terrain, before, gate) {
  const way = [gate[0] - before[0], gate[2] - before[2]]
  const first = stride(terrain, gate, way)?.cell ?? gate
  /** @param {Cell} cell */
  const depth = (cell) => (cell[0] - gate[0]) * way[0] + (cell[2] - gate[2]) * way[1]
  /** @param {Cell} cell */
  const gap = (cell) => Math.hypot(cell[0] - gate[0], cell[2] - gate[2])
  const met = new Map([[String(first), first]])
  for (const here of met.values()) {
    for (const side of WAYS) {
      const cell = stride(terrain, here, side)?.cell
      if (cell && depth(cell) > 0 && gap(cell) <= BEYOND && !isGate(terrain.at(...cell))) met.set(String(cell), cell)
    }
  }
  return [...met.values()].sort((a, b) => depth(b) - depth(a) || gap(b) - gap(a))[0]
}

/**
 * From a cell to within so many blocks of a box, or as near as it gets. The cells end before the first gate.
 * @param {import('../body').Body} body @param {{start: Cell, low: Cell, high: Cell, within: number}} query
 */
function herd_way({ terrain }, { start, low, high, within }) {
  /** @param {Cell} cell */
  const left = (cell) => {
    const [x, y, z] = cell.map((n, axis) => Math.max(low[axis] - n, 0, n - high[axis]))
    return Math.hypot(x, Math.max(0, y - 1), z)
  }
  /** @type {Step} */
  let nearest = { cell: start, cost: 0, rank: 0, from: null }
  const frontier = [nearest]
  const costs = new Map([[String(start), 0]])
  for (let nodes = 0; nodes < MOST_NODES && frontier.length > 0 && left(nearest.cell) > within; nodes++) {
    const from = pop(frontier)
    if (left(from.cell) < left(nearest.cell) && !isGate(terrain.at(...from.cell))) nearest = from
    for (const way of WAYS) {
      const next = stride(terrain, from.cell, way)
      if (!next || (costs.get(String(next.cell)) ?? Infinity) <= from.cost + next.cost) continue
      const cost = from.cost + next.cost
      costs.set(String(next.cell), cost)
      push(frontier, { cell: next.cell, cost, rank: cost + GREED * left(next.cell), from })
    }
  }
  const cells = []
  for (let /** @type {Step | null} */ step = nearest; step; step = step.from) cells.unshift(step.cell)
  const at = cells.findIndex((cell, index) => index > 0 && isGate(terrain.at(...cell)))
  const gate =
    at < 0 ? null : { cell: cells[at], outside: cells[at - 1], beyond: beyond(terrain, cells[at - 1], cells[at]) }
  return {
    cells: gate ? cells.slice(0, at) : cells,
    gate,
    end: nearest.cell,
    short: left(nearest.cell),
    all: frontier.length === 0,
  }
}

module.exports = { herd_way }
