const { Random } = require('../../random')
const { MAX_Y, SIDES, STEPS, opposite } = require('../../space')
const { STREAM } = require('./streams')
const { REACH, SHAPES } = require('./tree-shapes')

/** @import { BlockStates } from '../../data/block-states' */
/** @import { Column } from '../column' */
/** @import { Landscape, Spot } from './landscape' */
/** @import { Shape } from './tree-shapes' */

/**
 * One tree, to be copied to many places.
 * @typedef {object} Tree
 * @property {Shape} shape
 * @property {number[]} blocks Four numbers each: x, y, z, and 1 for a log.
 * @property {number[]} states Its log, then its leaves at each distance from a log.
 */

/** At most one tree stands in each square of this size. */
const PLOT = 4
const VARIANTS = 24
/** Leaves further than this from a log would wither. */
const FURTHEST = 6
const ADRIFT = FURTHEST + 1
/** The grid holds a chunk and this much round it: all that bears on its leaves and their vines, and an empty edge. */
const MARGIN = 8
const WIDTH = 16 + 2 * MARGIN
const NEIGHBOURS = [1, -1, WIDTH, -WIDTH, WIDTH ** 2, -(WIDTH ** 2)]
const LONGEST_VINE = 5

/** By `(y * WIDTH + z) * WIDTH + x`: one more than the steps to a log; all 0 between chunks. */
const steps = new Uint8Array(WIDTH ** 2 * (MAX_Y + 1))
/** Which of the chunk's trees a cell belongs to. */
const owners = new Uint8Array(steps.length)

/** Grows every tree near a chunk and keeps the blocks that fall inside, so no neighbouring chunk is needed. */
class Forest {
  /** @type {Map<string, Tree[]>} */
  #trees = new Map()

  /** @param {BlockStates} states @param {Landscape} landscape @param {number} seed */
  constructor(states, landscape, seed) {
    this.states = states
    this.landscape = landscape
    this.seed = seed
    this.dirt = states.id('dirt')
    this.vines = SIDES.map((side) => ({ step: STEPS[side], state: states.id('vine', { [opposite(side)]: 'true' }) }))
  }

  /** @param {string} name @param {number} variant @returns {Tree} */
  #tree(name, variant) {
    const variants = this.#trees.get(name) ?? []
    if (variants[variant]) return variants[variant]
    const shape = SHAPES[name]
    /** @type {number[]} */
    const blocks = []
    shape.grow(new Random(this.seed, STREAM.shapes, variant), (x, y, z, isLog) => blocks.push(x, y, z, Number(isLog)))
    const states = [this.states.id(`${shape.wood}_log`)]
    for (let distance = 1; distance <= FURTHEST; distance++) {
      states.push(this.states.id(`${shape.leaves ?? shape.wood}_leaves`, { distance: String(distance) }))
    }
    variants[variant] = { shape, blocks, states }
    this.#trees.set(name, variants)
    return variants[variant]
  }

  /** @param {number} plotX @param {number} plotZ @returns {{ tree: Tree, x: number, y: number, z: number } | null} Its lowest log. */
  #treeOn(plotX, plotZ) {
    const random = new Random(this.seed, STREAM.trees, plotX, plotZ)
    const { biome } = this.landscape.at(plotX * PLOT + 1, plotZ * PLOT + 1)
    if (!random.chance((biome.treesPerChunk * PLOT ** 2) / 256)) return null
    const tree = this.#tree(random.weighted(biome.trees), random.between(0, VARIANTS - 1))
    const { thick, wades } = tree.shape
    // A block is left free between the trunks of neighbouring plots.
    const x = plotX * PLOT + random.between(0, thick ? 1 : 2)
    const z = plotZ * PLOT + random.between(0, thick ? 1 : 2)
    let y = Infinity
    for (let i = 0; i < (thick ? 4 : 1); i++) {
      const spot = this.landscape.at(x + (i & 1), z + (i >> 1))
      if (spot.biome !== biome || spot.bare || spot.open || spot.top - spot.ground > (wades ? 1 : 0)) return null
      y = Math.min(y, spot.ground + 1)
    }
    return { tree, x, y, z }
  }

  /** @param {Column} column @param {number} west @param {number} north @param {Random} random */
  plant(column, west, north, random) {
    const { trees, cells, spots } = this.#draw(west - MARGIN, north - MARGIN)
    const reached = measureLeaves(cells)
    for (const cell of reached) {
      const x = (cell % WIDTH) - MARGIN
      const z = (Math.floor(cell / WIDTH) % WIDTH) - MARGIN
      if (x < 0 || x > 15 || z < 0 || z > 15) continue
      const y = Math.floor(cell / WIDTH ** 2)
      column.set(x, y, z, trees[owners[cell]].states[steps[cell] - 1])
      if (steps[cell] === 1 && y - 1 === spots[cell % WIDTH ** 2].ground) column.set(x, y - 1, z, this.dirt)
    }
    for (const cell of reached) {
      const { shape } = trees[owners[cell]]
      const chance = steps[cell] === 1 ? shape.logVines : shape.leafVines
      if (chance) this.#hangVines(column, cell, chance, random)
    }
    for (const cell of cells) steps[cell] = 0
  }

  /** Puts the trees on the grid, less what the ground cuts off. @param {number} left @param {number} back The grid's corner. */
  #draw(left, back) {
    /** @type {Tree[]} */
    const trees = []
    /** @type {number[]} */
    const cells = []
    /** @type {Spot[]} */
    const spots = new Array(WIDTH ** 2)
    for (let plotX = Math.floor((left - REACH) / PLOT); plotX * PLOT < left + WIDTH + REACH; plotX++) {
      for (let plotZ = Math.floor((back - REACH) / PLOT); plotZ * PLOT < back + WIDTH + REACH; plotZ++) {
        const foot = this.#treeOn(plotX, plotZ)
        if (!foot) continue
        const { blocks } = foot.tree
        for (let i = 0; i < blocks.length; i += 4) {
          const x = foot.x + blocks[i] - left
          const y = foot.y + blocks[i + 1]
          const z = foot.z + blocks[i + 2] - back
          if (x < 1 || x > WIDTH - 2 || z < 1 || z > WIDTH - 2) continue
          const isLog = blocks[i + 3] === 1
          spots[z * WIDTH + x] ??= this.landscape.at(left + x, back + z)
          const spot = spots[z * WIDTH + x]
          const cell = (y * WIDTH + z) * WIDTH + x
          if (y <= (isLog ? spot.ground : spot.top) || (steps[cell] && !isLog)) continue
          if (!steps[cell]) cells.push(cell)
          steps[cell] = isLog ? 1 : ADRIFT + 1
          owners[cell] = trees.length
        }
        trees.push(foot.tree)
      }
    }
    return { trees, cells, spots }
  }

  /** @param {Column} column @param {number} cell A leaf or a log. @param {number} chance @param {Random} random */
  #hangVines(column, cell, chance, random) {
    const top = Math.floor(cell / WIDTH ** 2)
    const length = steps[cell] === 1 ? 1 : LONGEST_VINE
    for (const { step, state } of this.vines) {
      const x = (cell % WIDTH) - MARGIN + step[0]
      const z = (Math.floor(cell / WIDTH) % WIDTH) - MARGIN + step[2]
      if (x < 0 || x > 15 || z < 0 || z > 15 || column.get(x, top, z) !== 0 || !random.chance(chance)) continue
      for (let y = top; y > top - length && column.get(x, y, z) === 0; y--) column.set(x, y, z, state)
    }
  }
}

/** Counts each leaf's steps to a log, through any tree's leaves. @param {number[]} cells @returns {number[]} The logs, and the leaves that live. */
function measureLeaves(cells) {
  const reached = cells.filter((cell) => steps[cell] === 1)
  for (let i = 0; i < reached.length && steps[reached[i]] <= FURTHEST; i++) {
    for (let side = 0; side < NEIGHBOURS.length; side++) {
      const next = reached[i] + NEIGHBOURS[side]
      if (steps[next] !== ADRIFT + 1) continue
      steps[next] = steps[reached[i]] + 1
      reached.push(next)
    }
  }
  return reached
}

module.exports = { Forest }
