// Whether an animal is kept in: by fences, walls or a pit, or in a building. A gate counts as shut even while open.

/** @typedef {import('./terrain').Terrain} Terrain */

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

/** Depth first, so that in the open it runs straight out. @param {Terrain} terrain @param {import('vec3').Vec3} position */
function keptIn(terrain, position) {
  const [startX, startY, startZ] = [Math.floor(position.x), Math.floor(position.y + 0.2), Math.floor(position.z)]
  const met = new Set()
  const frontier = [[0, 0, 0]]
  for (let here = frontier.pop(); here; here = frontier.pop()) {
    for (const [dx, dz] of WAYS) {
      const [x, z] = [here[0] + dx, here[2] + dz]
      const loaded = terrain.stateAt(startX + x, startY, startZ + z) >= 0
      if (!loaded || Math.max(Math.abs(x), Math.abs(z)) > ROAM || met.size > MOST_CELLS) return false
      const y = stepInto(terrain, startX + x, startY + here[1], startZ + z)
      if (y === null) continue
      const key = (y * 256 + x) * 256 + z
      if (!met.has(key)) frontier.push([x, y - startY, z])
      met.add(key)
    }
  }
  // One in mid-air has nowhere to step.
  return met.size > 0 || !passable(terrain.at(startX, startY - 1, startZ))
}

/** @param {import('../body').Body} body @param {import('prismarine-entity').Entity} entity */
function isPenned({ terrain, tick }, entity) {
  let last = judged.get(entity)
  if (!last || tick - last.tick >= FRESH_TICKS) {
    last = { tick, penned: keptIn(terrain, entity.position) }
    judged.set(entity, last)
  }
  return last.penned
}

module.exports = { isPenned }
