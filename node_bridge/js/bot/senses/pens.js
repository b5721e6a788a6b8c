// Whether an animal is kept in: by fences, walls or a pit, or in a building. A gate counts as shut even while open.

/** @typedef {import('./terrain').Terrain} Terrain */
/** @typedef {import('./scan').Cell} Cell */

/** Whatever can walk this far from where it stands is free. */
const ROAM = 48
const MOST_CELLS = 5000
const DEEPEST_DROP = 4
const FRESH_TICKS = 100
const WAYS = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
]

/** @type {WeakMap<object, {tick: number, penned: boolean}>} */
const judged = new WeakMap()

/** @param {import('./terrain').Kind} kind */
const passable = ({ top, door }) => top < 0.6 && !door
/** @param {import('./kinds').Kind} kind */
const isGate = ({ door, name }) => door !== null && name.endsWith('_gate')

/** The height at which a step into a column ends; null if none can be taken. @param {Terrain} terrain @param {number} x @param {number} y @param {number} z */
function stepInto(terrain, x, y, z) {
  const kind = terrain.at(x, y, z)
  if (!passable(kind)) return kind.top <= 1 && !kind.door && passable(terrain.at(x, y + 1, z)) ? y + 1 : null
  for (let level = y; level >= y - DEEPEST_DROP; level--) {
    const floor = terrain.at(x, level - 1, z)
    // No animal seeks its way over a fence, even from a block beside it.
    if (floor.top > 1 || floor.door) return null
    if (terrain.at(x, level, z).water || !passable(floor)) return level
  }
  return null
}

/**
 * All that can be walked from a position, with the fence gates round it; null if it has no end. The search is depth
 * first, so that in the open it runs straight out.
 * @param {Terrain} terrain @param {import('./terrain').Point} position @returns {{cells: Cell[], gates: Cell[]} | null}
 */
function enclosureAt(terrain, position) {
  const [startX, startY, startZ] = [Math.floor(position.x), Math.floor(position.y + 0.2), Math.floor(position.z)]
  /** @type {Map<number, Cell>} */
  const met = new Map()
  /** @type {Map<string, Cell>} */
  const gates = new Map()
  /** @type {Cell[]} */
  const frontier = [[startX, startY, startZ]]
  for (let here = frontier.pop(); here; here = frontier.pop()) {
    for (const [dx, dz] of WAYS) {
      const [x, z] = [here[0] + dx, here[2] + dz]
      const loaded = terrain.stateAt(x, startY, z) >= 0
      if (!loaded || Math.max(Math.abs(x - startX), Math.abs(z - startZ)) > ROAM || met.size > MOST_CELLS) return null
      if (isGate(terrain.at(x, here[1], z))) gates.set(String([x, here[1], z]), [x, here[1], z])
      const y = stepInto(terrain, x, here[1], z)
      if (y === null) continue
      const key = (y * 256 + x - startX) * 256 + z - startZ
      if (met.has(key)) continue
      met.set(key, [x, y, z])
      frontier.push([x, y, z])
    }
  }
  // One in mid-air has nowhere to step.
  if (met.size === 0 && passable(terrain.at(startX, startY - 1, startZ))) return null
  return { cells: met.size > 0 ? [...met.values()] : [[startX, startY, startZ]], gates: [...gates.values()] }
}

/** @param {import('../body').Body} body @param {{cell: Cell}} query */
const enclosure = ({ terrain }, { cell: [x, y, z] }) => enclosureAt(terrain, { x, y, z })

/** @param {import('../body').Body} body @param {import('prismarine-entity').Entity} entity */
function isPenned({ terrain, tick }, entity) {
  let last = judged.get(entity)
  if (!last || tick - last.tick >= FRESH_TICKS) {
    last = { tick, penned: enclosureAt(terrain, entity.position) !== null }
    judged.set(entity, last)
  }
  return last.penned
}

module.exports = { WAYS, enclosure, isGate, isPenned, passable, stepInto }
