// The motor jobs in a window. Each ends with the whole window as the server has it.
const { Forecast } = require('./forecast')

/** @typedef {import('./body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */
/** @typedef {import('./body').Job} Job */

/** How long the server may take over an answer. */
const PATIENCE = 40
/** Paper kicks above 500 packets a second. */
const CLICKS_PER_TICK = 16
/** The end of a drag that never began: it moves nothing, and still gets the window resent. @type {Cell} */
const IDLE_CLICK = [-999, 2, 5]
/** Servers number their windows up to 100. */
const NO_WINDOW = 127

/** From 1.21.5 a click names an item's components by their hashes, and no item by nothing. @param {Body} body @param {import('./slots').Stack} stack */
function toWire({ bot: { registry } }, stack) {
  if (!stack) return registry.version['>=']('1.21.5') ? undefined : { itemCount: 0 }
  const plain = { addedComponentCount: 0, removedComponentCount: 0, components: [], removeComponents: [] }
  return { itemId: registry.itemsByName[stack.item].id, itemCount: stack.count, ...plain }
}

/** @param {Body} body @param {number} windowId @param {Forecast} forecast @param {Cell} click */
function send(body, windowId, forecast, [slot, mouseButton, mode]) {
  const changed = forecast.click(slot, mouseButton, mode)
  const changedSlots = changed.map((location) => ({ location, item: toWire(body, forecast.slots[location]) }))
  const cursorItem = toWire(body, forecast.cursor)
  body.client.write('window_click', { windowId, stateId: -1, slot, mouseButton, mode, changedSlots, cursorItem })
}

/**
 * Clicks with a stale state id, to which vanilla answers with the whole window. A server that has read the clicks and
 * not answered each is asked by a click in no window: it takes the client to be lost, and sends the one that is open.
 * @param {Body} body @param {{clicks: Cell[]}} args slot, button and mode of each @returns {Job}
 */
function* click(body, { clicks }) {
  const windowId = body.slots.window?.id ?? 0
  const forecast = new Forecast(body.slots, (item) => body.bot.registry.itemsByName[item].stackSize)
  const resends = () => body.seen.resend ?? 0
  const due = resends() + clicks.length
  for (const [index, each] of clicks.entries()) {
    if (index > 0 && index % CLICKS_PER_TICK === 0) yield
    send(body, windowId, forecast, each)
  }
  const read = body.echo.ask()
  const answered = yield* body.until(() => resends() >= due || read(), PATIENCE + body.echo.lag)
  if (!answered || resends() >= due) return { confirmed: answered }
  const before = resends()
  send(body, NO_WINDOW, forecast, IDLE_CLICK)
  yield* body.echo.roundTrip()
  return { confirmed: resends() > before }
}

/** Closing gives back the grid and the cursor, the inventory's own too. @param {Body} body @returns {Job} */
function* close_window(body) {
  body.client.write('close_window', { windowId: body.slots.window?.id ?? 0 })
  body.slots.window = null
  body.slots.cursor = null
  body.bot.currentWindow = null
  return yield* click(body, { clicks: [IDLE_CLICK] })
}

/** The server does not answer a change of hand; the resend shows that it has read it. @param {Body} body @param {{slot: number}} args @returns {Job} */
function* select(body, { slot }) {
  body.client.write('held_item_slot', { slotId: slot })
  body.slots.hand = slot
  body.bot.quickBarSlot = slot
  return yield* click(body, { clicks: [IDLE_CLICK] })
}

module.exports = { click, close_window, select }
