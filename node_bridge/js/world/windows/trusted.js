// The switches `trusted_clicks` and `trusted_crafts`: a server that does not run a click, but takes the client's word
// for what it changed.
const { toss } = require('../player/tossing')
const { fromWire, resized } = require('../stack')
const { recordMoves, stockOf } = require('./stock')

/** @import { Stack } from '../stack' */
/** @import { ClickPacket } from './clicks' */
/** @import { Window } from './window' */

/** A click that would make items is undone, and what one loses is thrown. @param {Window} window @param {Pick<ClickPacket, 'changedSlots' | 'cursorItem'>} packet */
function trustClick(window, { changedSlots, cursorItem }) {
  const { player } = window
  const { version } = player.world
  const cursor = fromWire(version, cursorItem)
  const changes = changedSlots
    .filter(({ location }) => window.slots[location])
    .map(({ location, item }) => ({ location, stack: fromWire(version, item) }))

  /** @type {Map<string, number>} */
  const lost = new Map()
  /** Clients do not declare components. @type {Map<string, Stack>} */
  const originals = new Map()
  const sources = [window.cursor, ...changes.map(({ location }) => window.slots[location].stack)]
  for (const stack of sources) {
    if (!stack) continue
    lost.set(stack.name, (lost.get(stack.name) ?? 0) + stack.count)
    originals.set(stack.name, stack)
  }
  for (const stack of [cursor, ...changes.map((change) => change.stack)]) {
    if (stack) lost.set(stack.name, (lost.get(stack.name) ?? 0) - stack.count)
  }
  if ([...lost.values()].some((count) => count < 0)) return window.resend()

  /** What a place now holds came from another, if another had any. @param {Stack | null} stack @param {Stack | null} was */
  const real = (stack, was) => {
    const from = sources.find((source) => source !== was && source?.name === stack?.name)
    return stack && resized(from ?? was ?? stack, stack.count)
  }
  const before = stockOf(window)
  for (const { location, stack } of changes) {
    const slot = window.slots[location]
    const was = slot.stack
    // Taking is what a furnace pays experience for.
    const taken = (slot.stack?.count ?? 0) - (stack?.count ?? 0)
    if (taken > 0) slot.take(taken)
    slot.stack = window.believed[location] = real(stack, was)
  }
  window.cursor = window.believedCursor = real(cursor, sources[0])
  for (const [name, original] of originals) {
    const thrown = resized(original, lost.get(name) ?? 0)
    if (thrown) toss(player, thrown)
  }
  window.refresh()
  recordMoves(window, before)
}

/** Ingredients that are not declared as used stay in the grid. @param {Window} window @param {Pick<ClickPacket, 'changedSlots' | 'cursorItem'>} packet */
function trustCraft(window, { changedSlots, cursorItem }) {
  const { player, slots } = window
  const made = slots[0].stack
  for (const { location, item } of changedSlots) {
    if (slots[location]) slots[location].stack = fromWire(player.world.version, item)
  }
  window.cursor = fromWire(player.world.version, cursorItem)
  if (made && !slots[0].stack) player.record('crafted', { item: made.name, count: made.count })
  window.refresh()
  window.resend()
}

/** So does a payment in a merchant's window. @param {Window} window @param {Pick<ClickPacket, 'slot' | 'changedSlots' | 'cursorItem'>} packet */
function trustTrade(window, { slot, changedSlots, cursorItem }) {
  const { player, slots } = window
  const payment = slots.slice(0, slot).map(({ stack }) => stack)
  if (changedSlots.some(({ location }) => location === slot)) slots[slot].take(Infinity)
  for (const [number, stack] of payment.entries()) slots[number].stack = stack
  for (const { location, item } of changedSlots) {
    if (slots[location]) slots[location].stack = fromWire(player.world.version, item)
  }
  window.cursor = fromWire(player.world.version, cursorItem)
  window.refresh()
  window.resend()
}

module.exports = { trustClick, trustCraft, trustTrade }
