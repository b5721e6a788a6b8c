/** @import { Version } from './data/version' */

/**
 * Stacks never change in place, so a window can remember what a client was last sent by reference.
 * @typedef {Readonly<{ name: string, count: number, damage: number }>} Stack
 */

/** @typedef {{ itemCount: number, itemId?: number, components?: { type: string, data: any }[] }} WireStack */

/** @param {string} name @param {number} [count] @param {number} [damage] @returns {Stack} */
const stackOf = (name, count = 1, damage = 0) => ({ name, count, damage })

/** @param {Stack} stack @param {number} count @returns {Stack | null} */
const resized = (stack, count) => (count > 0 ? stackOf(stack.name, count, stack.damage) : null)

/** Whether two stacks could be piled together. @param {Stack | null} a @param {Stack | null} b */
const alike = (a, b) => a !== null && b !== null && a.name === b.name && a.damage === b.damage

/** @param {Stack | null} a @param {Stack | null} b */
const equal = (a, b) => a === b || (alike(a, b) && a?.count === b?.count)

/** @param {Version} version @param {Stack | null} stack @returns {object} */
function toWire(version, stack) {
  if (!stack) return { itemCount: 0 }
  const components = stack.damage > 0 ? [{ type: 'damage', data: stack.damage }] : []
  return {
    itemCount: stack.count,
    itemId: version.data.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  }
}

/** @param {Version} version @param {WireStack} wire @returns {Stack | null} */
function fromWire(version, { itemCount, itemId = 0, components = [] }) {
  if (itemCount <= 0 || itemId === 0) return null
  return stackOf(version.data.items[itemId].name, itemCount, components.find(({ type }) => type === 'damage')?.data)
}

module.exports = { alike, equal, fromWire, resized, stackOf, toWire }
