const { translate } = require('../net/text')
const { OFF_HAND } = require('../player/inventory')
const { giveOrToss, toss } = require('../player/tossing')
const { alike, fromWire, resized, withCount } = require('../stack')
const { recordMoves, stockOf } = require('./stock')
const { trustClick, trustCraft, trustTrade } = require('./trusted')

/** @import { Player } from '../player/player' */
/** @import { Stack, WireStack } from '../stack' */
/** @import { Slot } from './slot' */
/** @import { Span, Window } from './window' */

/**
 * @typedef {object} ClickPacket
 * @property {number} windowId
 * @property {number} stateId
 * @property {number} slot
 * @property {number} mouseButton
 * @property {number} mode
 * @property {{ location: number, item: WireStack }[]} changedSlots
 * @property {WireStack} cursorItem
 */

/** @typedef {(window: Window, number: number, button: number) => void} Click */

const OUTSIDE = -999
const LEFT = 0
const RIGHT = 1

/** @param {Window} window @param {Stack | null} taken Like what the cursor holds, if it holds anything. */
function addToCursor(window, taken) {
  if (taken) window.cursor = resized(taken, taken.count + (window.cursor?.count ?? 0))
}

/** @type {Click} */
function pick(window, number, button) {
  const { cursor, player } = window
  if (button !== LEFT && button !== RIGHT) return
  if (number === OUTSIDE && cursor) {
    const count = button === LEFT ? cursor.count : 1
    window.cursor = resized(cursor, cursor.count - count)
    toss(player, withCount(cursor, count))
  }
  const slot = window.slots[number]
  if (!slot) return
  const { stack } = slot
  if (!cursor) {
    if (stack) window.cursor = slot.take(button === LEFT ? stack.count : Math.ceil(stack.count / 2))
  } else if (!slot.accepts(cursor)) {
    const room = player.world.tables.item(cursor).stack - cursor.count
    if (stack && alike(stack, cursor) && stack.count <= room) addToCursor(window, slot.take(room))
  } else if (!stack || alike(stack, cursor)) {
    window.cursor = slot.insert(cursor, button === LEFT ? cursor.count : 1)
  } else if (cursor.count <= slot.limitFor(cursor)) {
    slot.stack = cursor
    window.cursor = stack
  }
}

/** Tops up like stacks, then fills one empty slot. @param {Window} window @param {Stack} stack @param {Span} span @returns {Stack | null} The rest. */
function pour(window, stack, { from, to, backwards }) {
  const slots = window.slots.slice(from, to)
  if (backwards) slots.reverse()
  /** @type {Stack | null} */
  let rest = stack
  for (const slot of slots) if (rest && slot.stack) rest = slot.insert(rest)
  const empty = slots.find((slot) => !slot.stack && slot.accepts(stack))
  return rest && empty ? empty.insert(rest) : rest
}

/** @param {Window} window @param {number} number @param {Stack} stack What that slot holds. @returns {boolean} Whether any of it moved. */
function shiftOnce(window, number, stack) {
  for (const span of window.destinations(number, stack)) {
    const rest = pour(window, stack, span)
    if (rest === stack) continue
    const slot = window.slots[number]
    slot.take(stack.count - (rest?.count ?? 0))
    if (rest && slot.rules.whole) toss(window.player, rest)
    return true
  }
  return false
}

/** Goes on while the slot holds the same item, so that a result is crafted as often as it can be. @type {Click} */
function shift(window, number, button) {
  if (number === OUTSIDE) return pick(window, number, button)
  const slot = window.slots[number]
  const first = slot?.stack
  if (!first || (button !== LEFT && button !== RIGHT)) return
  if (slot.rules.whole && window.player.world.switches.set.single_crafts) return void shiftOnce(window, number, first)
  let moved = true
  while (moved && slot.stack && alike(slot.stack, first)) moved = shiftOnce(window, number, slot.stack)
}

/** A number key, or the off-hand key. @type {Click} */
function swap(window, number, button) {
  const slot = window.slots[number]
  const { player } = window
  const { slots } = player.inventory
  if (!slot || !((button >= 0 && button < 9) || button === OFF_HAND)) return
  const offered = slots[button]
  if ((slot.store === slots && slot.index === button) || (offered && !slot.accepts(offered))) return
  const taken = slot.take(Infinity)
  const rest = offered && slot.insert(offered)
  slots[button] = rest ?? taken
  if (rest && taken) giveOrToss(player, taken)
}

/** The drop key over a slot. @type {Click} */
function drop(window, number, button) {
  const slot = window.slots[number]
  const first = slot?.stack
  if (!first || window.cursor) return
  do {
    const taken = slot.take(button === LEFT ? 1 : Infinity)
    if (taken) toss(window.player, taken)
  } while (button === RIGHT && alike(slot.stack, first))
}

/** The button's low two bits are the stage (start, add a slot, end); the rest is the mouse button. @type {Click} */
function drag(window, number, button) {
  const { cursor, drag: started } = window
  const [stage, held] = [button & 3, button >> 2]
  window.drag = null
  if (!cursor) return
  if (stage === 0 && !started && (held === LEFT || held === RIGHT)) {
    window.drag = { single: held === RIGHT, slots: new Set() }
  } else if (stage === 1 && started) {
    window.drag = started
    const slot = window.slots[number]
    const fits = slot?.accepts(cursor) && (!slot.stack || alike(slot.stack, cursor))
    if (fits && cursor.count > started.slots.size) started.slots.add(slot)
  } else if (stage === 2 && started) {
    const share = started.single ? 1 : Math.floor(cursor.count / started.slots.size)
    for (const slot of started.slots) window.cursor &&= slot.insert(window.cursor, share)
  }
}

/** A double click gathers like items onto the cursor, from part-filled stacks first. @type {Click} */
function gather(window, number, button) {
  const { cursor } = window
  if (!cursor || !window.slots[number] || window.slots[number].stack) return
  const limit = window.player.world.tables.item(cursor).stack
  const like = window.slots.filter((slot) => alike(slot.stack, cursor) && !slot.rules.whole)
  if (button !== LEFT) like.reverse()
  /** @param {Slot} slot */
  const full = (slot) => Number(slot.stack?.count === limit)
  for (const slot of like.sort((a, b) => full(a) - full(b)))
    addToCursor(window, slot.take(limit - (window.cursor?.count ?? 0)))
}

/** The middle button does something only in creative mode. @type {Click} */
function clone() {}

/** By the packet's mode. */
const CLICKS = [pick, shift, swap, clone, drop, drag, gather]

/** @param {Player} player @param {ClickPacket} packet */
function handleClick(player, { windowId, stateId, slot, mouseButton, mode, changedSlots, cursorItem }) {
  const { window } = player
  const { version, switches } = player.world
  const click = CLICKS[mode]
  if (!click) throw new RangeError(`Unknown click mode ${mode}`)
  if (windowId !== window.id && switches.set.trusted_clicks) return window.resend()
  if (windowId !== window.id || !window.valid || !player.alive) return player.refuse('click', 'window_not_open')
  if (player.spectator) return window.resend()
  if (slot >= window.slots.length) return player.refuse('click', 'no_such_slot')
  if (switches.once('kick_at_click')) return player.connection.kick(translate('multiplayer.disconnect.kicked'))
  if (switches.every('reject_click')) {
    player.refuse('click', 'switch')
    return window.resend()
  }
  if (switches.set.trusted_crafts && slot === 0 && 'grid' in window)
    return trustCraft(window, { changedSlots, cursorItem })
  if (switches.set.trusted_crafts && window.slots[slot]?.rules.whole && 'villager' in window)
    return trustTrade(window, { slot, changedSlots, cursorItem })
  const trusted = switches.set.trusted_clicks
  if (trusted && !window.slots[slot]?.rules.whole) return trustClick(window, { changedSlots, cursorItem })

  const stale = stateId !== window.stateId
  const before = stockOf(window)
  // Any other click in the middle of a drag only cancels it.
  if (window.drag && click !== drag) window.drag = null
  else click(window, slot, mouseButton)
  window.refresh()
  recordMoves(window, before)

  if (trusted) return window.sync()
  if (switches.set.split_windows) return click === drag ? window.resend() : window.sync()
  for (const { location, item } of changedSlots) {
    if (window.slots[location]) window.believed[location] = fromWire(version, item)
  }
  window.believedCursor = fromWire(version, cursorItem)
  if (stale) window.resend()
  else window.sync()
}

module.exports = { handleClick }
