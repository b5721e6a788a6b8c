// Questions about many blocks at once.
const { Buildings } = require('./buildings')
const { visibleFace } = require('../path/goals')
const { indicesOf, mayHold } = require('./palettes')
const { remember } = require('./recent')
const { SIDES, Terrain, inBoxes } = require('./terrain')

/** A region's cells go as one letter each, from this one on for the first of its palette. */
const FIRST_LETTER = '#'.charCodeAt(0)

/** @typedef {import('../body').Body} Body */
/** @typedef {[number, number, number]} Cell */

/** From the block stood on to the highest that an arm reaches. */
const HIGHEST_REACH = 6
const SHELL = 12

/** From a coordinate to a section's edge. @param {number} value @param {number} start */
const gap = (value, start) => Math.max(0, start - value, value - start - 16)
const MOST_SPOTTED = 2000

/** `Math.hypot` is many times slower. @param {number} x @param {number} y @param {number} z */
const length = (x, y, z) => Math.sqrt(x * x + y * y + z * z)

/** @param {import('./terrain').Kind} kind */
const describe = ({ name, top, full, ladder, hinge, harmful, block }) => ({
  name,
  top,
  full,
  climbable: ladder,
  hinged: hinge !== null,
  harmful,
  properties: block?.getProperties() ?? {},
})

/** The values that each property of some blocks can have. @param {Body} body @param {{names: string[]}} query */
function blockOptions({ bot: { registry } }, { names }) {
  /** @param {string} block */
  const options = (block) =>
    (registry.blocksByName[block].states ?? []).map(({ name, values }) => [name, (values ?? [true, false]).map(String)])
  const blocks = names.filter((name) => Object.hasOwn(registry.blocksByName, name))
  return Object.fromEntries(blocks.map((block) => [block, Object.fromEntries(options(block))]))
}

/** Every block of a box, x fastest and y slowest. @param {Body} body @param {{low: Cell, high: Cell}} box */
function region({ terrain }, { low, high }) {
  /** @type {Map<import('./terrain').Kind, number>} */
  const palette = new Map()
  const size = low.reduce((cells, start, axis) => cells * Math.max(0, high[axis] - start + 1), 1)
  const letters = Buffer.allocUnsafe(2 * size)
  let [end, letter] = [0, 0]
  let last = null
  for (let y = low[1]; y <= high[1]; y++) {
    for (let z = low[2]; z <= high[2]; z++) {
      for (let x = low[0]; x <= high[0]; x++) {
        const kind = terrain.at(x, y, z)
        if (kind !== last) letter = FIRST_LETTER + (palette.get(kind) ?? palette.set(kind, palette.size).size - 1)
        last = kind
        letters[end++] = letter & 0xff
        letters[end++] = letter >> 8
      }
    }
  }
  return { low, high, palette: [...palette.keys()].map(describe), letters: letters.toString('utf16le') }
}

/**
 * The loaded sections that reach into a cylinder and may hold a wanted block, nearest first. They are looked at shell
 * by shell, for as long as anything so far off is `needed`.
 * @param {Body} body @param {number} radius @param {number} height
 * @param {(stateId: number) => boolean} wanted @param {(distance: number) => boolean} needed
 */
function* sectionsAround(body, radius, height, wanted, needed) {
  for (let inner = 0; inner <= radius && needed(inner); inner += SHELL) {
    yield* shell(body, inner, Math.min(radius + 0.01, inner + SHELL), height, wanted)
  }
}

/** @param {Body} body @param {number} inner @param {number} outer @param {number} height @param {(stateId: number) => boolean} wanted */
function shell({ bot, terrain }, inner, outer, height, wanted) {
  const { x, y, z } = bot.entity.position
  const sections = []
  for (let left = Math.floor(x - outer) & ~15; left <= x + outer; left += 16) {
    for (let back = Math.floor(z - outer) & ~15; back <= z + outer; back += 16) {
      const column = terrain.columns.get(Terrain.key(left, back))
      for (let bottom = (y - height) & ~15; column && bottom <= y + height; bottom += 16) {
        const distance = length(gap(x, left), gap(y, bottom), gap(z, back))
        if (distance < inner || distance >= outer) continue
        const data = column.sections[(bottom - column.minY) >> 4]?.data
        if (data && mayHold(data, wanted)) sections.push({ data, left, bottom, back, distance })
      }
    }
  }
  return sections.sort((a, b) => a.distance - b.distance)
}

/** @param {Terrain} terrain @param {number} x @param {number} y @param {number} z */
function buried(terrain, x, y, z) {
  for (const side of SIDES) if (!terrain.at(x + side[0], y + side[1], z + side[2]).full) return false
  return true
}

/** What is left hanging of felled trees would crowd out every log that can be reached. @param {Terrain} terrain @param {number} x @param {number} y @param {number} z */
function nearGround(terrain, x, y, z) {
  for (let below = 1; below <= HIGHEST_REACH; below++) if (terrain.at(x, y - below, z).roof) return true
  return false
}

/** @param {Body} body @param {Cell} cell @param {string} name @param {number} range */
function known(body, cell, name, range) {
  const ore = name.endsWith('_ore')
  if (ore && body.spotted.has(cell.join())) return true
  const seen = visibleFace(body, body.bot.entity.position, cell, range + 2) !== null
  if (seen && ore) remember(body.spotted, cell.join(), MOST_SPOTTED)
  return seen
}

/**
 * The nearest blocks of each name, at most `each` of one name. Only those open to the air count.
 * Those among the `sighted` count only if the bot sees them, or for ore, has seen it.
 * Given the `wild` blocks, it leaves out whatever is built or near a building.
 * @param {Body} body
 * @param {{names: string[], radius: number, height: number, each: number, wild: string[] | null, sighted: string[], spared: number[][][]}} query
 */
function find(body, { names, radius, height, each, wild, sighted, spared }) {
  const needSight = new Set(sighted)
  const { terrain } = body
  const buildings = wild && new Buildings(body, wild)
  const here = body.bot.entity.position
  /** @type {Map<string, {cell: Cell, distance: number, kind: import('./terrain').Kind}[]>} */
  const found = new Map(names.map((name) => [name, []]))
  /** How near a block must be to count. @param {string} name */
  const bound = (name) => {
    const best = found.get(name)
    return best === undefined ? -1 : best.length < each ? Number.POSITIVE_INFINITY : best[each - 1].distance
  }
  const sections = sectionsAround(
    body,
    radius,
    height,
    (stateId) => found.has(terrain.kind(stateId).name),
    (distance) => names.some((name) => bound(name) > distance),
  )
  for (const { data, left, bottom, back, distance: nearest } of sections) {
    const lowest = Math.max(0, Math.ceil(here.y - height) - bottom)
    const highest = Math.min(15, Math.floor(here.y + height) - bottom)
    /** @param {number} stateId */
    const wanted = (stateId) => bound(terrain.kind(stateId).name) > nearest
    for (const index of indicesOf(data, wanted, lowest << 8, (highest + 1) << 8)) {
      const x = left + (index & 15)
      const y = bottom + (index >> 8)
      const z = back + ((index >> 4) & 15)
      const distance = length(x + 0.5 - here.x, y - here.y, z + 0.5 - here.z)
      if (distance > radius) continue
      const kind = terrain.kind(data.get(index))
      const { name } = kind
      const nearer = distance < bound(name)
      // Ore that is not among the nearest is looked at all the same, to be remembered.
      if (!(nearer || name.endsWith('_ore')) || buried(terrain, x, y, z)) continue
      if ((name.endsWith('_log') && !nearGround(terrain, x, y, z)) || inBoxes(spared, x, y, z)) continue
      /** @type {Cell} */
      const cell = [x, y, z]
      if (needSight.has(name) && !known(body, cell, name, radius)) continue
      if (!nearer || buildings?.near(cell) || buildings?.placed(cell)) continue
      const best = found.get(name) ?? []
      best.splice(best.findLastIndex((other) => other.distance <= distance) + 1, 0, { cell, distance, kind })
      if (best.length > each) best.pop()
    }
  }
  return [...found.values()]
    .flat()
    .sort((a, b) => a.distance - b.distance)
    .map(({ cell, distance, kind }) => ({ cell, distance, block: describe(kind) }))
}

module.exports = { blockOptions, describe, find, region, sectionsAround }
