// What a failed action needs to explain itself: the land as it is now, and the server's recent changes to it, from
// which the land as it was follows. So an action that succeeds pays for no snapshot.
const { deflateSync } = require('node:zlib')

/** @typedef {import('./body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */

const KEPT = 2048

class Hindsight {
  /** @param {Body} body */
  constructor(body) {
    /** How many updates there have been. The last `KEPT` are held, each at its number modulo that. */
    this.count = 0
    /** @type {{tick: number, at: number[], was?: number, now?: number}[]} */
    this.updates = []
    const { bot } = body
    bot.on('blockUpdate', (was, now) => {
      if (!was || was.stateId === now.stateId) return
      this.add({ tick: body.tick, at: now.position.toArray(), was: was.stateId, now: now.stateId })
    })
    bot.on('forcedMove', () => this.add({ tick: body.tick, at: bot.entity.position.toArray() }))
  }

  /** @param {Hindsight['updates'][number]} update */
  add(update) {
    this.updates[this.count++ % KEPT] = update
  }

  /** @param {number} mark an earlier `count` */
  since(mark) {
    const first = Math.max(mark, this.count - KEPT)
    return Array.from({ length: this.count - first }, (_, index) => this.updates[(first + index) % KEPT])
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
  const updates = body.hindsight.since(since)
  const changes = updates
    .filter(({ at, was }) => was !== undefined && at.every((n, axis) => n >= low[axis] && n <= high[axis]))
    .map(({ tick, at, was = 0, now = 0 }) => [tick, at, indexOf(was), indexOf(now)])
  const states = [...indices.keys()]
  return {
    low,
    high,
    palette: states.map((stateId) => stateText(body, stateId)),
    shapes: states.map((stateId) => (stateId < 0 ? 'u' : shapeOf(terrain.kind(stateId)))).join(''),
    cells: deflateSync(cells).toString('base64'),
    changes,
    corrections: updates.filter(({ was }) => was === undefined).map(({ tick, at }) => [tick, at]),
  }
}

/** The letters are those of `Survey.shapes` in Python. @param {import('./terrain').Kind} kind */
function shapeOf({ roof, full, open, water, harmful }) {
  if (harmful) return 'h'
  if (full) return roof ? 'g' : 't'
  if (water) return 'w'
  return open ? 'o' : 'p'
}

module.exports = { Hindsight, survey }
