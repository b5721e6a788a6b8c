const { translate } = require('../net/text')
const { giveOrToss, toss } = require('../player/tossing')
const { equal, toWire } = require('../stack')
const { Slot } = require('./slot')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { SlotRules } from './slot' */

/** @typedef {{ from: number, to: number, backwards?: boolean }} Span Slot numbers; `to` is the first beyond it. */

/** The protocol's menu type and the title, by block. @type {Record<string, [number, string]>} */
const MENUS = {
  chest: [2, 'container.chest'],
  barrel: [2, 'container.barrel'],
  blast_furnace: [10, 'container.blast_furnace'],
  crafting_table: [12, 'container.crafting'],
  furnace: [14, 'container.furnace'],
  smoker: [22, 'container.smoker'],
}
const WALK_AWAY_SLACK = 4

/** A window as the server has it, beside what its client is believed to show. */
class Window {
  /** @type {Slot[]} */
  slots = []
  /** @type {Stack | null} */
  cursor = null
  stateId = 0
  /** @type {(Stack | null)[]} */
  believed = []
  /** @type {Stack | null} */
  believedCursor = null
  /** A drag in progress. @type {{ single: boolean, slots: Set<Slot> } | null} */
  drag = null
  /** The number of the first of the player's own 36 slots. */
  playerStart = 0

  /** @param {Player} player @param {number} id @param {Pos | null} pos Of the block that it belongs to. */
  constructor(player, id, pos) {
    this.player = player
    this.id = id
    this.pos = pos
    this.block = pos ? player.world.level.nameAt(pos) : ''
  }

  /** @returns {boolean} */
  get valid() {
    const { player, pos } = this
    return !pos || (player.world.level.nameAt(pos) === this.block && player.reaches(pos, WALK_AWAY_SLACK))
  }

  /** @param {(Stack | null)[]} store @param {number} index @param {SlotRules} [rules] */
  addSlot(store, index, rules) {
    this.slots.push(new Slot(this.player.world.tables, store, index, rules))
    this.believed.push(null)
  }

  /** Windows show the hotbar last, though the inventory numbers it first. */
  addPlayerSlots() {
    this.playerStart = this.slots.length
    for (let i = 0; i < 36; i++) this.addSlot(this.player.inventory.slots, (i + 9) % 36)
  }

  /** @param {boolean} backwards @returns {Span} */
  playerSpan(backwards) {
    return { from: this.playerStart, to: this.playerStart + 36, backwards }
  }

  /**
   * Where a shift-click sends a stack, in order of preference. With nowhere better it crosses to or from the hotbar.
   * @param {number} number @param {Stack} _stack @returns {Span[]}
   */
  destinations(number, _stack) {
    const hotbar = this.playerStart + 27
    if (number < this.playerStart || number >= hotbar + 9) return [this.playerSpan(false)]
    return [number < hotbar ? { from: hotbar, to: hotbar + 9 } : { from: this.playerStart, to: hotbar }]
  }

  /** Recomputes the slots that depend on others. Only crafting has any. */
  refresh() {}

  open() {
    const [inventoryType, title] = MENUS[this.block]
    this.player.send('open_window', { windowId: this.id, inventoryType, windowTitle: translate(title) })
    this.resend()
  }

  /** What the player has here that closing would give back. @returns {(Stack | null)[]} */
  get loose() {
    return [this.cursor]
  }

  close() {
    if (this.cursor) this.giveBack(this.cursor)
    this.cursor = null
    this.drag = null
  }

  /** @param {Stack} stack */
  giveBack(stack) {
    const { player } = this
    if (player.connection.open) giveOrToss(player, stack)
    else toss(player, stack)
  }

  #nextStateId() {
    this.stateId = (this.stateId + 1) & 0x7fff
    return this.stateId
  }

  resend() {
    const { version, switches } = this.player.world
    if (switches.set.slot_by_slot && this.id === 0) return this.#resendSlotBySlot()
    this.believed = this.slots.map((slot) => slot.stack)
    this.believedCursor = this.cursor
    const split = switches.set.split_windows && this.id !== 0
    if (split) this.player.inventoryWindow.resend()
    this.player.send('window_items', {
      windowId: this.id,
      stateId: this.#nextStateId(),
      items: this.believed.slice(0, split ? this.playerStart : undefined).map((stack) => toWire(version, stack)),
      carriedItem: toWire(version, this.cursor),
    })
  }

  #resendSlotBySlot() {
    if (this.stateId === 0) {
      this.#nextStateId()
      return this.sync()
    }
    for (const slot of this.slots.keys()) this.sendSlot(slot)
    this.believedCursor = this.cursor
    this.player.send('set_cursor_item', { contents: toWire(this.player.world.version, this.cursor) })
  }

  /** @param {number} slot */
  sendSlot(slot) {
    this.believed[slot] = this.slots[slot].stack
    const item = toWire(this.player.world.version, this.believed[slot])
    this.player.send('set_slot', { windowId: this.id, stateId: this.#nextStateId(), slot, item })
  }

  /** Sends only what differs from the client's belief. */
  sync() {
    const { slots, believed, player } = this
    for (let i = 0; i < slots.length; i++) if (!equal(slots[i].stack, believed[i])) this.sendSlot(i)
    if (equal(this.cursor, this.believedCursor)) return
    this.believedCursor = this.cursor
    player.send('set_cursor_item', { contents: toWire(player.world.version, this.cursor) })
  }

  /** @param {number} index In the player's inventory. */
  assumeKnown(index) {
    const { slots } = this.player.inventory
    const number = this.slots.findIndex((slot) => slot.store === slots && slot.index === index)
    this.believed[number] = slots[index]
  }

  /** What a client saw of its own slots in a window, it still knows after closing it. @param {Window} closed */
  inheritKnowledge(closed) {
    for (let i = 0; i < 36; i++) this.believed[this.playerStart + i] = closed.believed[closed.playerStart + i]
  }
}

module.exports = { Window }
