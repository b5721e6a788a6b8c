// What villagers offer. trades.csv has the game's plain trades of the first three levels, and a few of the wandering
// trader's: none that enchants, dyes or draws a map, and of the sixteen colours only white.
const fs = require('node:fs')
const { isCompound, numberIn } = require('../commands/snbt')
const { stackOf, withCount } = require('../stack')

/** @import { Tag } from '../commands/snbt' */
/** @import { Tables } from '../data/tables' */
/** @import { Random } from '../random' */
/** @import { Stack } from '../stack' */

/**
 * @typedef {object} Offer Plain JSON, as saved.
 * @property {Stack[]} price One or two stacks, before demand and favour.
 * @property {Stack} goods
 * @property {number} uses
 * @property {number} maxUses
 * @property {number} xp That the villager earns.
 * @property {number} multiplier
 * @property {number} demand
 * @property {number} special Added to the first price.
 */

const MOST_OFFERS = 64

/** @param {string} text As "20 wheat". */
const stackIn = (text) => stackOf(text.split(' ')[1], Number.parseInt(text, 10))

const TRADES = fs
  .readFileSync(`${__dirname}/trades.csv`, 'utf8')
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split(','))

/** @param {string} trader A profession, or "wandering_trader". @param {number} level @param {number} count @param {Random} random @returns {Offer[]} */
function drawOffers(trader, level, count, random) {
  const pool = TRADES.filter((row) => row[0] === trader && Number(row[1]) === level)
  return Array.from({ length: Math.min(count, pool.length) }, () => {
    const [[, , price, goods, ...figures]] = pool.splice(random.between(0, pool.length - 1), 1)
    const [maxUses, xp, multiplier] = figures.map(Number)
    const fresh = { uses: 0, demand: 0, special: 0 }
    return { price: price.split('+').map(stackIn), goods: stackIn(goods), maxUses, xp, multiplier, ...fresh }
  })
}

/** @param {Tag | undefined} tag The `Offers` of a villager's NBT. @param {(tag: any) => Stack | null} readStack @returns {Offer[] | null} */
function offersIn(tag, readStack) {
  if (!isCompound(tag) || !Array.isArray(tag.Recipes)) return null
  return tag.Recipes.slice(0, MOST_OFFERS).flatMap((recipe) => {
    if (!isCompound(recipe)) return []
    const [first, second, goods] = [recipe.buy, recipe.buyB, recipe.sell].map((item) => (item ? readStack(item) : null))
    if (!first || !goods) return []
    /** @param {string} key @param {number} usual */
    const whole = (key, usual) => (numberIn(recipe[key]) ?? usual) | 0
    const stock = { uses: whole('uses', 0), maxUses: whole('maxUses', 4), xp: whole('xp', 1) }
    const market = { demand: whole('demand', 0), special: whole('specialPrice', 0) }
    const multiplier = numberIn(recipe.priceMultiplier) ?? 0
    return [{ price: second ? [first, second] : [first], goods, multiplier, ...stock, ...market }]
  })
}

/** What it costs now. The game reckons in 32-bit floats. @param {Tables} tables @param {Offer} offer @returns {Stack[]} */
function priceOf(tables, { price: [first, ...second], demand, multiplier, special }) {
  const raise = Math.max(0, Math.floor(Math.fround(first.count * demand * Math.fround(multiplier))))
  return [withCount(first, Math.max(1, Math.min(tables.item(first).stack, first.count + raise + special))), ...second]
}

module.exports = { drawOffers, offersIn, priceOf }
