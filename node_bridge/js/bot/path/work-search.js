// The search for when walking finds no way. It may also leap, pillar, bridge, fall and dig down, within an allowance.
// It is a class of its own so that the common search pays nothing for it.
const { inBoxes } = require('../senses/terrain')
const { COSTS } = require('./costs')
const { HEALTH_KEPT, landing } = require('./obstacles/falling')
const { WORK_MOVES } = require('./moves/work')
const digDown = require('./moves/dig-down')
const fall = require('./moves/fall')
const { addDig, digThrough, keepsLiquidOut, undoesDigging } = require('./obstacles/dig')
const { openerFor } = require('./obstacles/iron-door')
const { Search } = require('./search')

/** @typedef {import('./search').Step} Step */
/** @typedef {import('../senses/scan').Cell} Cell */
/**
 * @typedef {object} Allowance
 * @property {number} blocks that may be set down
 * @property {number} [credit] blocks beyond those, to find out how many a way would take
 * @property {number} health
 * @property {number} food
 * @property {Cell[]} scaffold what the colony set down before, which may be dug whatever it is made of
 * @property {Record<string, number>} timed ticks to dig those, and the logs of a tree that is climbed down
 * @property {Cell[] | null} [yard] the corners of a builder's own site, where it may set blocks down
 * @property {Cell[]} [kept_free] cells where it may not
 * @property {(cell: Cell) => boolean} mayBuild
 * @property {(cell: Cell) => boolean} isTree
 * @property {Set<number>} refused cells that a leap or a fall has turned out not to reach
 */

/** So many steps back, a path can have dug a cell that it now passes. */
const RECENT = 4

/** What a step's own fall costs. @param {import('../senses/terrain').Terrain} terrain @param {Step} step */
const harmOf = (terrain, { move, from, x, z }) => (move === fall && from ? landing(terrain, x, from.y, z).harm : 0)

class WorkSearch extends Search {
  /**
   * @param {import('../senses/terrain').Terrain} terrain @param {Cell} start @param {import('./goals').Goal} goal
   * @param {ConstructorParameters<typeof Search>[3]} manner @param {Allowance} allowance
   */
  constructor(terrain, start, goal, manner, allowance) {
    super(terrain, start, goal, manner)
    this.allowance = allowance
    this.scaffold = new Set(allowance.scaffold.map(String))
    this.keptFree = new Set(allowance.kept_free?.map(([x, y, z]) => Search.key({ x, y, z })))
    /** Stands for a block that is yet to be set down. */
    this.placed = terrain.kind(terrain.bot.registry.blocksByName.dirt.defaultState)
    /** The blocks and health spent up to each expanded step. @type {Map<Step | null, {blocks: number, health: number}>} */
    this.spent = new Map([[null, { blocks: 0, health: 0 }]])
  }

  /** @param {Step} from */
  expand(from) {
    const { blocks, health } = this.spentTo(from.from)
    const spent = { blocks: blocks + Number(this.onPlaced(from)), health: health + harmOf(this.terrain, from) }
    this.spent.set(from, spent)
    super.expand(from)
    if (this.terrain.at(from.x, from.y, from.z).door) return
    const sides = this.sides.filter((side) => !undoesDigging(from, side))
    for (const move of WORK_MOVES) move.offer(this, from, sides)
  }

  /** @type {Search['consider']} */
  consider(move, from, x, y, z, cell, below, ceiling, effort) {
    if (move.perform && this.allowance.refused.has(Search.key({ x, y, z }))) return
    if (!move.places && this.dug(from, x, y - 1, z)) return
    const lacking = move.places && this.spentTo(from).blocks >= this.allowance.blocks
    super.consider(move, from, x, y, z, cell, below, ceiling, effort + (lacking ? COSTS.lackingBlock : 0))
  }

  /** @param {Step | null} step */
  spentTo(step) {
    return /** @type {{blocks: number, health: number}} */ (this.spent.get(step))
  }

  /** @param {Step} step */
  onPlaced(step) {
    return step.move.places === true
  }

  /** Whether a step stands dry on a whole block. @param {Step} step */
  firm(step) {
    const { x, y, z } = step
    return this.onPlaced(step) || (this.terrain.at(x, y - 1, z).tread > 0.8 && !this.terrain.at(x, y, z).water)
  }

  /** @param {Step} from @param {Cell} cell */
  mayPlace(from, cell) {
    const { blocks, credit = 0 } = this.allowance
    return this.spentTo(from).blocks < blocks + credit && this.takesScaffold(cell)
  }

  /** @param {Cell} cell */
  takesScaffold(cell) {
    const { yard, mayBuild } = this.allowance
    if (this.keptFree.has(Search.key({ x: cell[0], y: cell[1], z: cell[2] }))) return false
    return Boolean(yard && inBoxes([yard], ...cell)) || (!inBoxes(this.spared, ...cell) && mayBuild(cell))
  }

  /** What a fall may still cost. @param {Step} from */
  healthLeft(from) {
    return Math.max(0, this.allowance.health - HEALTH_KEPT - this.spentTo(from).health)
  }

  /** @param {Step} from @param {number} harm */
  mayLose(from, harm) {
    return harm <= this.healthLeft(from)
  }

  /** @param {number} x @param {number} y @param {number} z */
  isScaffold(x, y, z) {
    return this.scaffold.size > 0 && this.scaffold.has(`${x},${y},${z}`)
  }

  /** Whether the path to a step has dug a cell. @param {Step} step @param {number} x @param {number} y @param {number} z */
  dug(step, x, y, z) {
    let /** @type {Step | null} */ at = step
    for (let back = 0; at && back < RECENT; back++, at = at.from) {
      if (at.digs?.some((cell) => cell[0] === x && cell[1] === y && cell[2] === z)) return true
    }
    return false
  }

  /** @type {Search['clear']} */
  clear(step, x, y, z) {
    if (this.dug(step, x, y, z)) return true
    const ticks = this.allowance.timed[this.terrain.at(x, y, z).name]
    if (ticks !== undefined && (this.isScaffold(x, y, z) || this.#trunkUnderfoot(step, [x, y, z]))) {
      return (
        keepsLiquidOut(this.terrain, x, y, z) && !this.terrain.at(x, y + 1, z).loose && addDig(step, [x, y, z], ticks)
      )
    }
    return super.clear(step, x, y, z) || (this.dug(step, x, y + 1, z) && digThrough(this, step, x, y, z, true))
  }

  /** @param {Step} step @param {Cell} cell */
  #trunkUnderfoot({ move, from }, cell) {
    const straightDown = move === digDown && from?.x === cell[0] && from.z === cell[2]
    return straightDown && !inBoxes(this.spared, ...cell) && this.allowance.isTree(cell)
  }
}

/** The same with every limit lifted, at a price. Its path shows what is in the way. */
class LiftedSearch extends WorkSearch {
  /** The first cell of a step that may not be passed. @type {Map<Step, Cell>} */
  barred = new Map()

  /** @type {Search['consider']} */
  consider(move, from, ...rest) {
    this.cramped &&= !this.barred.has(from)
    super.consider(move, from, ...rest)
  }

  /** @type {WorkSearch['mayPlace']} */
  mayPlace(from) {
    return this.spentTo(from).blocks < this.allowance.blocks + (this.allowance.credit ?? 0)
  }

  /** @type {WorkSearch['mayLose']} */
  mayLose(_from, harm) {
    return Number.isFinite(harm)
  }

  /** @type {Search['clear']} */
  clear(step, x, y, z) {
    const { name, block, open, full, web, hinge } = this.terrain.at(x, y, z)
    // A fence or a locked door would be let by here, and refused by its shape later.
    const locked = hinge
      ? hinge.shut && !hinge.byHand && !openerFor(this.terrain, [x, y, z], step)
      : !open && !full && !web
    if (locked ? digThrough(this, step, x, y, z) : super.clear(step, x, y, z)) return true
    if (!block || (step.from && step.y < step.from.y && step.move !== digDown)) return false
    step.cost += COSTS.barred(name)
    step.crest = Number.NaN
    if (!this.barred.has(step)) this.barred.set(step, [x, y, z])
    return true
  }
}

module.exports = { LiftedSearch, WorkSearch, harmOf }
