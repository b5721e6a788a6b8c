// All that a view needs from a bot, in one answer: a round trip to Python costs more than any one part of it.
const { reachable } = require('../path/reach')
const { landscape } = require('./landscape')
const { find } = require('./scan')
const { snapshot, surroundings } = require('./snapshot')
const { SIDES } = require('./terrain')

/** @typedef {import('./scan').Cell} Cell */

/** Upwards is taken first: under the sky that ends a flood at once. */
const UP_LAST = SIDES.toReversed()

/** @param {import('./terrain').Kind} kind */
const keepsOut = ({ full, name, block }) =>
  full ||
  name.endsWith('_pane') ||
  name.endsWith('iron_bars') ||
  (name.endsWith('_door') && String(block.getProperties().open) !== 'true')

/**
 * Whether a cell is roofed, and in a closed space that fits into a box around it. A test holds this equal to Python's
 * `room_here`, which has to fetch the whole box.
 * @param {import('./terrain').Terrain} terrain @param {Cell} start @param {{radius: number, height: number}} box
 */
function sheltered(terrain, [startX, startY, startZ], { radius, height }) {
  let roofed = false
  for (let rise = 2; rise <= height; rise++) roofed ||= terrain.at(startX, startY + rise, startZ).full
  if (!roofed) return false
  const met = new Set([0])
  const frontier = [[0, 0, 0]]
  for (let here = frontier.pop(); here; here = frontier.pop()) {
    for (const side of UP_LAST) {
      const x = here[0] + side[0]
      const y = here[1] + side[1]
      const z = here[2] + side[2]
      const key = (x * 256 + y) * 256 + z
      if (met.has(key)) continue
      met.add(key)
      const kind = terrain.at(startX + x, startY + y, startZ + z)
      if (Math.abs(x) > radius || Math.abs(z) > radius || Math.abs(y) > height || !kind.block) return false
      if (!keepsOut(kind)) frontier.push([x, y, z])
    }
  }
  return true
}

/** @param {number[]} point @returns {Cell} */
const cellOf = ([x, y, z]) => [Math.floor(x), Math.floor(y + 0.001), Math.floor(z)]

/**
 * The senses, the blocks that some searches find, the landscape, and whether the bot is sheltered. For those blocks and the nearest
 * animal or drop of each sort, if they are `within` so many blocks, also whether a walk leads there.
 * @param {import('../body').Body} body
 * @param {{searches: Parameters<typeof find>[1][], within: number, diggable: Record<string, number>, room: {radius: number, height: number}}} query
 */
function viewQuery(body, { searches, within, diggable, room }) {
  const things = surroundings(body)
  const senses = snapshot(body, things)
  const [x, y, z] = senses.position
  const found = searches.flatMap((search) => find(body, search)).sort((a, b) => a.distance - b.distance)
  /** @param {Cell} cell */
  const near = (cell) => Math.hypot(cell[0] - x, cell[1] - y, cell[2] - z) <= within
  /** @type {Map<string, Cell>} */
  const nearest = new Map()
  for (const thing of /** @type {any[]} */ (things)) {
    const sort = thing.item ?? `${thing.kind} ${thing.baby} ${thing.sheared} ${thing.colour} ${thing.marks}`
    if (!thing.hostile && !thing.name && !nearest.has(sort)) nearest.set(sort, cellOf(thing.position))
  }
  const cells = [...found.map(({ cell }) => cell), ...nearest.values()].filter(near)
  const wishes = cells.map((cell) => ({ kind: 'reach', cells: [cell], clear_of: [], within: 4.5 }))
  const reach = reachable(body, { wishes, diggable }).map((met, index) => [cells[index], met])
  return { senses, found, reach, ...landscape(body), sheltered: sheltered(body.terrain, cellOf(senses.position), room) }
}

module.exports = { viewQuery }
