// The motor jobs in a window. Each ends with the whole window as the server has it.
const { isDeepStrictEqual } = require('node:util')
const { alike, itemFacts } = require('../senses/stacks')
const { ClickPrediction } = require('./click-prediction')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../body').Job} Job */
/** @typedef {ReturnType<typeof glance>} Glance */

/** How long the server may take over an answer. */
const PATIENCE = 40
/** Paper kicks above 500 packets a second. */
const CLICKS_PER_TICK = 16
/** The end of a drag that never began: it moves nothing, and still gets the window resent. @type {Cell} */
const IDLE_CLICK = [-999, 2, 5]
/** Servers number their windows up to 100. */
const NO_WINDOW = 127
/** Once the server has undone a click, this many more go one at a time. */
const WARY_CLICKS = 200
const TRIES = 3
const PLAIN = 0
const CARRIED = 36

/** From 1.21.5 a click names an item's components by their hashes, and no item by nothing. @param {Body} body @param {import('../senses/slots').Stack} stack */
function toWire({ bot: { registry } }, stack) {
  if (!stack) return registry.version['>=']('1.21.5') ? undefined : { itemCount: 0 }
  const plain = { addedComponentCount: 0, removedComponentCount: 0, components: [], removeComponents: [] }
  return { itemId: itemFacts(registry, stack.item).id, itemCount: stack.count, ...plain }
}

/** @param {Body} body @param {number} windowId @param {ClickPrediction} prediction @param {Cell} click */
function send(body, windowId, prediction, [slot, mouseButton, mode]) {
  const changed = prediction.click(slot, mouseButton, mode)
  const changedSlots = changed.map((location) => ({ location, item: toWire(body, prediction.slots[location]) }))
  const cursorItem = toWire(body, prediction.cursor)
  body.client.write('window_click', { windowId, stateId: -1, slot, mouseButton, mode, changedSlots, cursorItem })
}

/**
 * Clicks with a stale state id, to which vanilla answers with the whole window. A server that has read the clicks and
 * not answered each is asked by two idle clicks. Some servers resend a window after any drag in it. Others take a click
 * in no window to mean that the client is lost, and send the one that is open.
 * @param {Body} body @param {Cell[]} clicks @returns {import('../body').Job<{confirmed: boolean, asked?: boolean}>}
 */
function* burst(body, clicks) {
  const windowId = body.slots.window?.id ?? 0
  const prediction = new ClickPrediction(body.slots, (item) => itemFacts(body.bot.registry, item).stackSize)
  const resends = () => body.seen.resend ?? 0
  const due = resends() + clicks.length
  const slotsBefore = body.seen.slots ?? 0
  const resentSlotBySlot = () => !body.slots.sentWhole && body.seen.slots - slotsBefore >= CARRIED
  for (const [index, each] of clicks.entries()) {
    if (index > 0 && index % CLICKS_PER_TICK === 0) yield
    send(body, windowId, prediction, each)
  }
  const read = body.roundTrips.ask()
  const answered = yield* body.until(() => resends() >= due || read(), PATIENCE + body.roundTrips.lag)
  if (!answered || resends() >= due) return { confirmed: answered }
  if (windowId === 0 && resentSlotBySlot()) return { confirmed: true }
  const before = resends()
  for (const id of [windowId, NO_WINDOW]) send(body, id, prediction, IDLE_CLICK)
  const caughtUp = yield* body.roundTrips.roundTrip()
  return { confirmed: resends() > before || (caughtUp && resentSlotBySlot()), asked: true }
}

/** @param {Body} body */
function glance({ slots: { window, inventory, cursor } }) {
  return { cursor, slots: window?.slots ? [...window.slots, ...inventory.slice(9, 45)] : [...inventory] }
}

/** @param {Body} body @param {Cell} click @param {Glance} before @param {Glance} after */
function hadNoEffect(body, [slot, , mode], before, after) {
  if (mode !== PLAIN) return isDeepStrictEqual(before, after)
  const [held, there] = [before.cursor, before.slots[slot]]
  const full = there && alike(there, held) && there.count >= itemFacts(body.bot.registry, there.item).stackSize
  return Boolean(held || there) && !full && isDeepStrictEqual(held, after.cursor)
}

/** @param {Body} body @param {Cell[]} clicks @returns {import('../body').Job<Cell[] | null>} those without effect; null without an answer */
function* watched(body, clicks) {
  const glances = [glance(body)]
  /** @param {{windowId: number}} packet */
  const note = ({ windowId }) => {
    if (windowId === (body.slots.window?.id ?? 0)) glances.push(glance(body))
  }
  body.client.on('window_items', note)
  try {
    const { confirmed, asked } = yield* burst(body, clicks)
    if (!confirmed) return null
    if (asked) return []
  } finally {
    body.client.off('window_items', note)
  }
  // Only a server that answers each click shows what came of each.
  if (glances.length !== clicks.length + 1) return []
  return clicks.filter((each, index) => hadNoEffect(body, each, glances[index], glances[index + 1]))
}

/**
 * A plugin may undo any click. One that moves a whole stack is just made again, and may simply have found no room.
 * A plain one changes what all after it in its burst mean, so that is reported as `undone`.
 * @param {Body} body @param {{clicks: Cell[]}} args slot, button and mode of each @returns {Job}
 */
function* click(body, { clicks }) {
  const { slots } = body
  /** @param {Cell[]} some */
  const anyPlain = (some) => some.some(([, , mode]) => mode === PLAIN)
  for (const group of slots.wariness > 0 ? clicks.map((each) => [each]) : [clicks]) {
    slots.wariness--
    let left = group
    for (let tries = 1; left.length > 0; tries++) {
      const idle = yield* watched(body, left)
      if (idle === null) return { answer: 'none' }
      if (anyPlain(idle)) slots.wariness = WARY_CLICKS
      if (anyPlain(idle) && (left.length > 1 || tries === TRIES)) return { answer: 'undone' }
      left = tries < TRIES ? idle : []
    }
  }
  return { answer: 'taken' }
}

/** Closing gives back the grid and the cursor, the inventory's own too. @param {Body} body @returns {Job} */
function* close_window(body) {
  body.client.write('close_window', { windowId: body.slots.window?.id ?? 0 })
  body.slots.window = null
  body.slots.cursor = null
  body.bot.currentWindow = null
  return yield* burst(body, [IDLE_CLICK])
}

/** The server does not answer a change of hand; the resend shows that it has read it. @param {Body} body @param {{slot: number}} args @returns {Job} */
function* select(body, { slot }) {
  body.client.write('held_item_slot', { slotId: slot })
  body.slots.hand = slot
  body.bot.quickBarSlot = slot
  return yield* burst(body, [IDLE_CLICK])
}

/** Has the server send the whole window again. @param {Body} body @returns {Job} */
const resendWindow = (body) => burst(body, [IDLE_CLICK])

module.exports = { click, close_window, resendWindow, select }
