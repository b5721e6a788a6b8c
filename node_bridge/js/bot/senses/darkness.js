// Where monsters could spawn near a cell, and the fewest torches that it finds to stop that.
const { STRAIGHT, footing } = require('../path/ground')
const { Search } = require('../path/search')
const { LightBox, SIDES, UP, WHOLE, opticsOf, quarters } = require('./light')
const { inBoxes } = require('./terrain')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./terrain').Terrain} Terrain */
/** @typedef {import('./scan').Cell} Cell */

const TORCH = 14
const NO_SPAWNS = /(leaves|glass|_trapdoor)$|^(bedrock|barrier|ice)$/
/** A torch does not hold on these, or would melt them or be in the way of their use. */
const NO_TORCHES = /(leaves|^ice|^frosted_ice|_table|furnace|^smoker|^barrel|shulker_box)$/
const GIVES_WAY = /^((cave_)?air|short_grass|fern)$/
/** From the feet to the highest cell that is easily reached. */
const ARM = 3
/** Enough for the widest area, on several floors. */
const NODES_PER_COLUMN = 8
/** The steps that can be taken both ways: to each side or straight on a ladder, and at most a block up or down. */
const STRIDES = [...STRAIGHT, { dx: 0, dz: 0 }].flatMap(({ dx, dz }) => [-1, 0, 1].map((dy) => [dx, dy, dz]))

/** The open space that joins the centre within the area. Glass closes it, and a door does not. @param {Terrain} terrain @param {LightBox} box @param {Cell} from @param {Cell[]} area */
function openSpace(terrain, box, from, area) {
  const space = new Set([box.index(...from)])
  for (const index of space) {
    const cell = box.cell(index)
    const { faces } = opticsOf(terrain, terrain.at(...cell))
    for (const [side, { axis, way }] of SIDES.entries()) {
      const next = /** @type {Cell} */ (cell.map((at, i) => at + (i === axis ? way : 0)))
      if (faces[side] === WHOLE || !inBoxes([area], ...next)) continue
      const kind = terrain.at(...next)
      const there = opticsOf(terrain, kind)
      const closed = there.opaque || (kind.full && kind.top === 1) || there.faces[side ^ 1] === WHOLE
      if (!closed) space.add(index + box.steps[side])
    }
  }
  return space
}

/** With room for the smallest, such as a spider. @param {Terrain} terrain @param {Cell} cell */
function bearsMonsters(terrain, [x, y, z]) {
  const [floor, feet, head] = [-1, 0, 1].map((dy) => terrain.at(x, y + dy, z))
  if (feet.top > 0 || !floor.top || feet.water || head.water || feet.name === 'lava') return false
  const firm = floor.full || (floor.top === 1 && quarters(floor.boxes, SIDES[UP]) === WHOLE)
  return firm && !NO_SPAWNS.test(floor.name) && !(head.full && head.top === 1)
}

/** The cells that a walk leads to, and back from: none beyond a drop. @param {Body} body @param {number} nodes */
function footings(body, nodes) {
  /** @type {Set<number>} */
  const found = new Set()
  /** @type {import('../path/goals').Goal} */
  const nowhere = { distance: () => 0, met: () => false, standingPoint: () => null }
  const search = new Search(body.terrain, footing(body), nowhere, { diggable: {}, nodes })
  search.advance()
  const near = [search.start]
  for (const { x, y, z } of near) {
    for (const [dx, dy, dz] of STRIDES) {
      const key = Search.key({ x: x + dx, y: y + dy, z: z + dz })
      const step = found.has(key) ? undefined : search.best.get(key)
      found.add(key)
      if (step) near.push(step)
    }
  }
  return near
}

/** Whether a torch would hold there, and be in no doorway or stream. @param {Terrain} terrain @param {Cell} cell */
function takesTorch(terrain, [x, y, z]) {
  const here = terrain.at(x, y, z)
  if (!GIVES_WAY.test(here.name) && !(here.name === 'snow' && !here.top)) return false
  const walls = [-1, 1].flatMap((step) => [terrain.at(x + step, y, z), terrain.at(x, y, z + step)])
  if (walls.some(({ door, name }) => door || name === 'water' || name === 'lava')) return false
  const floor = terrain.at(x, y - 1, z)
  // It would stand on any whole floor rather than hang on a wall.
  return (floor.full ? [floor] : walls).some(({ full, block, name }) => full && block && !NO_TORCHES.test(name))
}

/**
 * A greedy cover. `rarity` is how much more a cell counts when few torches reach it, as in a corner.
 * @param {Map<number, number[]>} lights by where each torch would be, the dark cells that it reaches
 * @param {number} cells @param {number} rarity
 */
function cover(lights, cells, rarity) {
  const reachedBy = new Uint32Array(cells)
  for (const lit of lights.values()) for (const cell of lit) reachedBy[cell]++
  const worth = Float64Array.from(reachedBy, (count) => count ** -rarity)
  const times = new Uint32Array(cells)
  const chosen = []
  for (;;) {
    let [best, most] = [-1, 0]
    for (const [torch, lit] of lights) {
      let gain = 0
      for (const cell of lit) if (!times[cell]) gain += worth[cell]
      if (gain > most) [best, most] = [torch, gain]
    }
    if (best < 0) break
    chosen.push(best)
    for (const cell of lights.get(best) ?? []) times[cell]++
  }
  // Later torches may have made an earlier one needless.
  return chosen.filter((torch) => {
    const lit = lights.get(torch) ?? []
    if (lit.some((cell) => times[cell] === 1)) return true
    for (const cell of lit) times[cell]--
    return false
  })
}

/** @param {LightBox} box @param {number[]} dark @param {Set<number>} sites @param {number[]} likely those of the sites that are tried first */
function torchesFor(box, dark, sites, likely) {
  const numbers = new Map(dark.map((index, number) => [index, number]))
  /** @type {Map<number, number[]>} */
  const lights = new Map()
  const reached = new Uint8Array(dark.length)
  /** @param {number} site */
  const consider = (site) => {
    const lit = []
    for (const index of box.spread(site, TORCH)) {
      const number = numbers.get(index)
      if (number !== undefined) lit.push(number)
    }
    for (const number of lit) reached[number] = 1
    lights.set(site, lit)
  }
  for (const site of likely) consider(site)
  for (const [number, index] of dark.entries()) {
    // Light goes both ways, so the nearest site that this cell's own light would reach lights it.
    const site = reached[number] ? undefined : box.spread(index, TORCH).find((each) => sites.has(each))
    if (site !== undefined) consider(site)
  }
  const covers = [0, 2, 4].map((rarity) => cover(lights, dark.length, rarity))
  return { torches: covers.reduce((a, b) => (b.length < a.length ? b : a)), reached }
}

/**
 * @param {Body} body
 * @param {{centre: Cell, radius: number, height: number, avoid: Cell[] | null}} query `centre` is the cell of the eyes.
 *   Torches are planned only if there is a list of cells to `avoid`.
 */
function darkness(body, { centre, radius, height, avoid }) {
  const { terrain } = body
  /** @param {number} more @returns {Cell[]} */
  const corners = (more) =>
    [-1, 1].map((way) => /** @type {Cell} */ (centre.map((at, i) => at + way * ((i === 1 ? height : radius) + more))))
  const [area, [low, high]] = [corners(0), corners(WHOLE)]
  const box = new LightBox(terrain, low, high)
  const levels = box.levels()
  const space = openSpace(terrain, box, centre, area)
  const dark = [...space].filter((index) => !levels[index] && bearsMonsters(terrain, box.cell(index)))
  const answer = { dark: dark.length, torches: /** @type {Cell[]} */ ([]), example: null }
  if (!avoid || dark.length === 0) return answer

  const avoided = new Set(avoid.map(String))
  const [sites, likely] = [new Set(), /** @type {number[]} */ ([])]
  // Every second cell is choice enough in a small area, and a wide one cannot afford more than every third.
  const grid = radius > 12 ? 3 : 2
  for (const { x, y, z } of footings(body, NODES_PER_COLUMN * (2 * radius + 5) ** 2)) {
    for (let rise = 0; rise <= ARM && !terrain.at(x, y + rise, z).full; rise++) {
      /** @type {Cell} */
      const cell = [x, y + rise, z]
      if (!inBoxes([area], ...cell) || avoided.has(String(cell)) || !takesTorch(terrain, cell)) continue
      sites.add(box.index(...cell))
      if (!rise && (x - centre[0]) % grid === 0 && (z - centre[2]) % grid === 0) likely.push(box.index(...cell))
    }
  }
  const { torches, reached } = torchesFor(box, dark, sites, likely)
  const example = reached.includes(0) ? box.cell(dark[reached.indexOf(0)]) : null
  return { ...answer, torches: torches.map((index) => box.cell(index)), example }
}

module.exports = { darkness }
