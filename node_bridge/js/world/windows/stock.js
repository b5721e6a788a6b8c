const { listOf } = require('../space')
const { ChestWindow, ContainerWindow } = require('./chest')

/** @import { Window } from './window' */

/** @param {Window} window @returns {Map<string, number>} What a chest, barrel or furnace holds; nothing for other windows. */
function stockOf(window) {
  const stock = new Map()
  if (!(window instanceof ContainerWindow)) return stock
  for (const { stack } of window.slots.slice(0, window.playerStart)) {
    if (stack) stock.set(stack.name, (stock.get(stack.name) ?? 0) + stack.count)
  }
  return stock
}

/** Journals what a click put into a container, or took out. @param {Window} window @param {Map<string, number>} before */
function recordMoves(window, before) {
  if (!(window instanceof ContainerWindow)) return
  const [put, taken] = window instanceof ChestWindow ? ['stored', 'took'] : ['loaded', 'unloaded']
  const after = stockOf(window)
  const pos = listOf(window.container.pos)
  for (const item of new Set([...before.keys(), ...after.keys()])) {
    const change = (after.get(item) ?? 0) - (before.get(item) ?? 0)
    if (change !== 0) window.player.record(change > 0 ? put : taken, { item, count: Math.abs(change), pos })
  }
}

module.exports = { recordMoves, stockOf }
