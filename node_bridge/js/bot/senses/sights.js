// What a map needs: the land from above, where it has changed, and the creatures near. The bots of a shard are told
// much the same by the server, so they keep one list of what is new, and whoever is asked first reports it.
const { describe } = require('./snapshot')
const { Terrain } = require('./terrain')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */

const MOB_SIGHT = 48
const SEEN_THOUGH_OPEN = /^(snow|wheat|carrots|potatoes|beetroots|(wall_)?torch|lily_pad|.*_carpet)$/

/** @type {Set<Body>} */
const watchers = new Set()

/** What is new in one dimension. */
class Changes {
  /** Chunks to look at again. A `fresh` one was out of everybody's sight. @type {Map<number, {x: number, z: number, fresh: boolean}>} */
  stale = new Map()
  /** @type {Map<string, Cell>} */
  changed = new Map()
  /** The heights last reported of each chunk. What changes below them cannot be seen. @type {Map<number, Int16Array>} */
  heights = new Map()

  /** @param {number} x @param {number} z @param {boolean} fresh */
  mark(x, z, fresh) {
    const key = Terrain.key(x, z)
    if (fresh || !this.stale.has(key)) this.stale.set(key, { x: x >> 4, z: z >> 4, fresh })
  }
}

/** @type {Map<string, Changes>} */
const byDimension = new Map()

/** @param {Body} body */
function changesAround({ dimension: { name } }) {
  if (!byDimension.has(name)) byDimension.set(name, new Changes())
  return /** @type {Changes} */ (byDimension.get(name))
}

/** @param {Body} body */
function watch(body) {
  const { bot, terrain } = body
  /** @param {{x: number, z: number}} corner */
  const loaded = ({ x, z }) => {
    const key = Terrain.key(x, z)
    const others = [...watchers].filter((other) => other !== body && other.dimension.name === body.dimension.name)
    if (!others.some((other) => !other.ended && other.terrain.columns.has(key))) changesAround(body).mark(x, z, true)
  }
  for (const { chunkX, chunkZ } of bot.world.getColumns()) loaded({ x: 16 * Number(chunkX), z: 16 * Number(chunkZ) })
  watchers.add(body)
  body.watched = true
  bot.once('end', () => void watchers.delete(body))
  bot.on('chunkColumnLoad', loaded)
  terrain.watchers.push((x, y, z, was, now) => {
    if (terrain.kind(was).name === terrain.kind(now).name) return
    const changes = changesAround(body)
    changes.changed.set(`${x},${y},${z}`, [x, y, z])
    const top = changes.heights.get(Terrain.key(x, z))?.[16 * (z & 15) + (x & 15)] ?? y
    if (y >= top) changes.mark(x, z, false)
  })
}

/** Each column's top block, its height and the water over it, x fastest. @param {Terrain} terrain @param {number} left @param {number} back */
function fromAbove(terrain, left, back) {
  const { sections, minY } = terrain.columns.get(Terrain.key(left, back))
  let filled = sections.length
  while (filled > 1 && !sections[filled - 1]?.solidBlockCount) filled--
  const columns = []
  for (let z = back; z < back + 16; z++) {
    for (let x = left; x < left + 16; x++) {
      let [y, water] = [minY + 16 * filled - 1, 0]
      for (; y > minY; y--) {
        const kind = terrain.at(x, y, z)
        if (kind.water) water++
        else if (kind.name !== 'air' && (!kind.open || kind.ladder || SEEN_THOUGH_OPEN.test(kind.name))) break
      }
      columns.push([terrain.at(x, y, z).name, y, water])
    }
  }
  return columns
}

/** What is new since any bot of this shard was asked. The first call starts the watch. @param {Body} body */
function sights(body) {
  const { bot, terrain } = body
  if (!body.watched) watch(body)
  const { stale, changed, heights } = changesAround(body)
  const chunks = []
  for (const [key, { x, z, fresh }] of stale) {
    if (!terrain.columns.has(key)) continue
    stale.delete(key)
    const columns = terrain.ceiling ? [] : fromAbove(terrain, 16 * x, 16 * z)
    heights.set(key, new Int16Array(columns.map(([, y]) => Number(y))))
    chunks.push({ chunk: [x, z], fresh, columns })
  }
  const cells = [...changed.values()]
  changed.clear()
  const { position } = bot.entity
  const mobs = Object.values(bot.entities)
    .filter((entity) => !entity.username && entity.name !== 'item')
    .filter((entity) => entity.position.distanceTo(position) <= MOB_SIGHT && describe(bot, entity))
    .map((entity) => [entity.id, entity.name, body.monsters.has(entity), entity.position.floored().toArray()])
  return {
    tick: body.tick,
    time: body.time,
    dimension: body.dimension.name,
    position: position.toArray(),
    chunks,
    changed: cells,
    mobs,
  }
}

/** @param {Body} body @param {{cells: Cell[]}} query */
const names = ({ terrain }, { cells }) => cells.map((cell) => terrain.at(...cell).name)

module.exports = { names, sights }
