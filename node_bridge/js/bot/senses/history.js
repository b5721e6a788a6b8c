// What a failed action needs to explain itself: the land as it is now, and the server's recent changes to it, from
// which the land as it was follows. So an action that succeeds pays for no snapshot.
const { deflateSync } = require('node:zlib')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */

const KEPT = 2048
/** The tick, the place, and the state before and after. */
const FIELDS = 6
/** In place of a state, for a move of the bot by the server. */
const MOVED = -1

class History {
  /** How many updates there have been. */
  count = 0
  /** Those before this were in another dimension. */
  #first = 0
  /** The last `KEPT`, each at its number modulo that. As objects, they would outlive the young generation. */
  #updates = new Float64Array(KEPT * FIELDS)

  /** @param {Body} body */
  constructor(body) {
    const { bot, terrain } = body
    /** @type {Body['terrain']['watchers'][number]} */
    const add = (x, y, z, was, now) => this.#updates.set([body.tick, x, y, z, was, now], (this.count++ % KEPT) * FIELDS)
    terrain.watchers.push(add)
    bot.on('forcedMove', () => add(...bot.entity.position.toArray(), MOVED, MOVED))
  }

  forget() {
    this.#first = this.count
  }

  /** @param {number} mark an earlier `count` */
  since(mark) {
    const first = Math.max(mark, this.#first, this.count - KEPT)
    return Array.from({ length: this.count - first }, (_, index) => {
      const start = ((first + index) % KEPT) * FIELDS
      const [tick, x, y, z, was, now] = this.#updates.subarray(start, start + FIELDS)
      return { tick, at: [x, y, z], was, now }
    })
  }
}

/** As commands write it, without the properties that are as by default. @param {Body} body @param {number} stateId */
function stateText({ bot, terrain }, stateId) {
  if (stateId < 0) return 'unloaded'
  const { name, block } = terrain.kind(stateId)
  const usual = terrain.kind(bot.registry.blocksByName[name].defaultState).block.getProperties()
  const unusual = Object.entries(block.getProperties()).filter(([key, value]) => value !== usual[key])
  return unusual.length > 0 ? `${name}[${unusual.map(([key, value]) => `${key}=${value}`)}]` : name
}

/**
 * A box of blocks, x fastest and y slowest, and the updates since a snapshot's `updates`.
 * @param {Body} body @param {{low: Cell, high: Cell, since: number}} query
 */
function survey(body, { low, high, since }) {
  const { terrain } = body
  /** @type {Map<number, number>} */
  const indices = new Map()
  /** @param {number} stateId */
  const indexOf = (stateId) => indices.get(stateId) ?? indices.set(stateId, indices.size).size - 1
  const cells = Buffer.alloc(2 * (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1))
  let offset = 0
  for (let y = low[1]; y <= high[1]; y++) {
    for (let z = low[2]; z <= high[2]; z++) {
      for (let x = low[0]; x <= high[0]; x++) offset = cells.writeUInt16LE(indexOf(terrain.stateAt(x, y, z)), offset)
    }
  }
  const updates = body.history.since(since)
  const changes = updates
    .filter(({ at, was }) => was !== MOVED && at.every((n, axis) => n >= low[axis] && n <= high[axis]))
    .map(({ tick, at, was, now }) => [tick, at, indexOf(was), indexOf(now)])
  const states = [...indices.keys()]
  return {
    low,
    high,
    palette: states.map((stateId) => stateText(body, stateId)),
    shapes: states.map((stateId) => (stateId < 0 ? 'u' : shapeOf(terrain.kind(stateId)))).join(''),
    cells: deflateSync(cells).toString('base64'),
    changes,
    corrections: updates.filter(({ was }) => was === MOVED).map(({ tick, at }) => [tick, at]),
  }
}

/** The letters are those of `Survey.shapes` in Python. @param {import('./terrain').Kind} kind */
function shapeOf({ roof, full, open, water, harmful }) {
  if (harmful) return 'h'
  if (full) return roof ? 'g' : 't'
  if (water) return 'w'
  return open ? 'o' : 'p'
}

module.exports = { History, survey }
