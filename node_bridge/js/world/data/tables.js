const fs = require('node:fs')
const path = require('node:path')
const { stackOf } = require('../stack')

/** @import { Random } from '../random' */
/** @import { Stack } from '../stack' */

/** @typedef {[item: string, count: number, probability: number][][]} Pools */
/** @typedef {{ result: string, count: number, shape?: (string[] | null)[][], ingredients?: string[][] }} Recipe */
/** @typedef {{ station: string, input: string[], result: string, ticks: number }} Cooking */
/** @typedef {{ health: number, width: number, height: number, hostile?: boolean, drops: Pools }} MobFacts */

/**
 * @typedef {object} Food
 * @property {number} points
 * @property {number} saturation
 * @property {number} ticks
 * @property {boolean} [always]
 * @property {string} [leaves]
 * @property {{ effect: string, ticks: number, level: number, chance: number }[]} [effects]
 */

/**
 * @typedef {object} ItemFacts
 * @property {number} stack
 * @property {number} [fuel]
 * @property {string} [remainder]
 * @property {Food} [food]
 * @property {{ kind: string, tier: number, speed: number, durability: number }} [tool]
 * @property {{ damage: number, speed: number }} [weapon]
 * @property {'head' | 'chest' | 'legs' | 'feet'} [wear]
 * @property {string} [places]
 */

/**
 * @typedef {object} BlockFacts
 * @property {number} hardness
 * @property {string} [tool]
 * @property {Record<string, number>} [speeds]
 * @property {{ kinds: string[], tier: number }} [needs]
 * @property {boolean} [replaceable]
 * @property {Pools} drops
 * @property {Pools} [shears]
 * @property {{ state: Record<string, string>, drops: Pools }[]} [states]
 */

/** @type {ItemFacts} */
const EMPTY_HAND = { stack: 64 }

const KEYED = ['items', 'blocks', 'mobs']
const LISTED = ['crafting', 'cooking']

/** The oldest version has its tables whole, and each later one only its changes. @param {string} folder @returns {Record<string, any>} */
function readTables(folder) {
  /** @param {string} name */
  const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, `${name}.json`), 'utf8'))
  if (!fs.existsSync(path.join(folder, 'changes.json'))) {
    return Object.fromEntries([...KEYED, ...LISTED].map((name) => [name, read(name)]))
  }
  const changes = read('changes')
  const tables = readTables(path.join(folder, '..', changes.since))
  for (const name of KEYED) {
    const entries = Object.entries({ ...tables[name], ...changes[name] })
    tables[name] = Object.fromEntries(entries.filter(([, entry]) => entry))
  }
  for (const name of LISTED) {
    const kept = tables[name].filter((/** @type {{ result: string }} */ { result }) => !(result in changes[name]))
    tables[name] = kept.concat(...Object.values(changes[name]))
  }
  return tables
}

/** Recipes, tools, foods and drops. Worlds share them. */
class Tables {
  /** @param {string} folder */
  constructor(folder) {
    const tables = readTables(folder)
    /** @type {Record<string, ItemFacts>} */
    this.items = tables.items
    /** @type {Record<string, BlockFacts>} */
    this.blocks = tables.blocks
    /** @type {Record<string, MobFacts>} */
    this.mobs = tables.mobs
    /** @type {Recipe[]} */
    this.crafting = tables.crafting
    /** @type {Map<string, Cooking>} */
    this.cooking = new Map()
    for (const recipe of /** @type {Cooking[]} */ (tables.cooking)) {
      for (const input of recipe.input) this.cooking.set(`${recipe.station} ${input}`, recipe)
    }
  }

  /** @param {Stack | null} stack @returns {ItemFacts} */
  item(stack) {
    return (stack && this.items[stack.name]) ?? EMPTY_HAND
  }

  /** @param {string} station @param {Stack | null} input @returns {Cooking | undefined} */
  cooked(station, input) {
    return input ? this.cooking.get(`${station} ${input.name}`) : undefined
  }
}

/** Each pool gives at most one of its entries. @param {Pools} pools @param {Random} random @returns {Stack[]} */
function rollDrops(pools, random) {
  return pools.flatMap((pool) => {
    let roll = random.next()
    for (const [item, count, probability] of pool) {
      roll -= probability
      if (roll < 0) return count > 0 ? [stackOf(item, count)] : []
    }
    return []
  })
}

/** @type {Map<string, Tables>} */
const loaded = new Map()

/** @param {string} folder @returns {Tables} */
function loadTables(folder) {
  const tables = loaded.get(folder) ?? new Tables(folder)
  loaded.set(folder, tables)
  return tables
}

module.exports = { Tables, loadTables, rollDrops }
