const { isDeepStrictEqual } = require('node:util')
const { componentsToWire } = require('./components')

/** @import { Components } from './components' */
/** @import { Version } from './data/version' */

/**
 * Stacks never change in place, so a window can remember what a client was last sent by reference.
 * @typedef {Readonly<{ name: string, count: number, damage: number, components?: Components }>} Stack
 */

/** @typedef {{ itemCount: number, itemId?: number, components?: { type: string, data: any }[] }} WireStack */

/** A new item. To copy one, use `resized` or `withCount`, which keep its components. @param {string} name @param {number} [count] @param {number} [damage] @param {Components} [components] @returns {Stack} */
const stackOf = (name, count = 1, damage = 0, components = undefined) =>
  components ? { name, count, damage, components } : { name, count, damage }

/** @param {Stack} stack @param {number} count At least 1. */
const withCount = (stack, count) => stackOf(stack.name, count, stack.damage, stack.components)

/** @param {Stack} stack @param {number} count @returns {Stack | null} */
const resized = (stack, count) => (count > 0 ? withCount(stack, count) : null)

/** @param {Stack | null} stack @param {string} enchantment @returns {number} 0 without it. */
const enchantmentLevel = (stack, enchantment) => stack?.components?.enchantments?.[enchantment] ?? 0

/**
 * Unbreaking lets each use pass with a chance of level / (level + 1), and for armour 0.4 times that.
 * @param {Stack} stack @param {number} uses @param {number} durability @param {{ next(): number }} random
 * @returns {Stack | null} Null if it breaks.
 */
function wornBy(stack, uses, durability, random, armour = false) {
  if (stack.components?.unbreakable) return stack
  const level = enchantmentLevel(stack, 'unbreaking')
  const spared = ((armour ? 0.4 : 1) * level) / (level + 1)
  let damage = stack.damage + uses
  for (let use = 0; level > 0 && use < uses; use++) if (random.next() < spared) damage--
  return damage < durability ? { ...stack, damage } : null
}

/** Whether two stacks could be piled together. @param {Stack | null} a @param {Stack | null} b */
const alike = (a, b) =>
  a !== null &&
  b !== null &&
  a.name === b.name &&
  a.damage === b.damage &&
  (a.components === b.components || isDeepStrictEqual(a.components, b.components))

/** @param {Stack | null} a @param {Stack | null} b */
const equal = (a, b) => a === b || (alike(a, b) && a?.count === b?.count)

/** @param {Version} version @param {Stack | null} stack @returns {object} */
function toWire(version, stack) {
  if (!stack) return { itemCount: 0 }
  const components = stack.components ? componentsToWire(version, stack.components) : []
  if (stack.damage > 0) components.unshift({ type: 'damage', data: stack.damage })
  return {
    itemCount: stack.count,
    itemId: version.data.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  }
}

/** Only wear is read, so a client's guess about any other component counts as wrong. @param {Version} version @param {WireStack} wire @returns {Stack | null} */
function fromWire(version, { itemCount, itemId = 0, components = [] }) {
  if (itemCount <= 0 || itemId === 0) return null
  return stackOf(version.data.items[itemId].name, itemCount, components.find(({ type }) => type === 'damage')?.data)
}

module.exports = { alike, enchantmentLevel, equal, fromWire, resized, stackOf, toWire, withCount, wornBy }
