// The inventory and the open window exactly as the server last sent them. Mineflayer's own copy mixes in its
// predictions, and goes stale while another window is open.
const { senseStack } = require('./stacks')

/** @typedef {import('./stacks').Sensed | null} Stack */
/** @typedef {{id: number, type: string, slots: Stack[] | null, properties: Record<number, number>, price?: NonNullable<Stack>[]}} Window price: of the chosen offer */

/** Every window but a lectern's ends with the player's 36 carried slots, which are 9 to 44 of the inventory. */
const CARRIED = 36
const FIRST_CARRIED = 9
const FIRST_HOTBAR = 36
/** The game's `menu` registry in the order of its ids, with each one's own slots. No server sends it, and minecraft-data lacks it. */
const WINDOW_SIZES = {
  ...{ generic_9x1: 9, generic_9x2: 18, generic_9x3: 27, generic_9x4: 36, generic_9x5: 45, generic_9x6: 54 },
  ...{ generic_3x3: 9, crafter_3x3: 9, anvil: 3, beacon: 1, blast_furnace: 3, brewing_stand: 5, crafting: 10 },
  ...{ enchantment: 2, furnace: 3, grindstone: 3, hopper: 5, lectern: 1, loom: 4, merchant: 3, shulker_box: 27 },
  ...{ smithing: 4, smoker: 3, cartography_table: 3, stonecutter: 2 },
}
const WINDOW_TYPES = Object.keys(WINDOW_SIZES)

/** A server need not send the carried slots with a window's own, so only the type says where those end. @param {string} type @param {number} sent */
const ownSlots = (type, sent) =>
  /** @type {Record<string, number>} */ (WINDOW_SIZES)[type] ?? Math.max(0, sent - CARRIED)

/** What is in a slot that could not be read. */
const LOST = { item: 'unknown_item_0', count: 1, unread: true }

class Slots {
  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
    /** @type {Stack[]} */
    this.inventory = Array(46).fill(null)
    /** @type {Stack} */
    this.cursor = null
    /** The open window's own slots are null until the server has filled it. */
    this.window = /** @type {Window | null} */ (null)
    this.hand = 0
    /** Whether the server has ever sent the inventory in one packet. */
    this.sentWhole = false
    /** How many more clicks go one at a time. */
    this.wariness = 0

    const { client } = body
    client.on('open_window', ({ windowId, inventoryType }) => {
      this.window = { id: windowId, type: WINDOW_TYPES[inventoryType] ?? 'unknown', slots: null, properties: {} }
    })
    client.on('close_window', () => {
      this.window = null
      body.note('slots')
    })
    client.on('window_items', ({ windowId, items, carriedItem }) => {
      if (windowId !== 0 && windowId !== this.window?.id) return
      if (windowId === 0) this.sentWhole = true
      else if (this.window) this.window.slots = Array(ownSlots(this.window.type, items.length)).fill(null)
      for (const [slot, item] of items.entries()) this.set(windowId, slot, item)
      this.cursor = this.stack(carriedItem)
      // The inventory may also come by itself while another window is open, which answers no click there.
      if (windowId === (this.window?.id ?? 0)) body.note('resend')
    })
    client.on('set_slot', ({ windowId, slot, item }) => this.set(windowId, slot, item))
    client.on('set_cursor_item', ({ contents }) => {
      this.cursor = this.stack(contents)
    })
    client.on('set_player_inventory', ({ slotId, contents }) => {
      // This packet counts the hotbar first, then the rest, the armour from the feet up, and the off-hand.
      const slot = slotId < 9 ? slotId + 36 : slotId < 36 ? slotId : slotId < 40 ? 44 - slotId : 45
      this.set(0, slot, contents)
    })
    client.on('held_item_slot', ({ slot }) => {
      this.hand = slot
    })
    client.on('craft_progress_bar', ({ windowId, property, value }) => {
      if (this.window && this.window.id === windowId) this.window.properties[property] = value
    })
  }

  /** @param {any} wire @returns {Stack} */
  stack(wire) {
    return senseStack(this.body, wire)
  }

  /** @param {number} windowId @param {number} slot @param {any} wire */
  set(windowId, slot, wire) {
    const own = this.window?.id === windowId ? this.window.slots : null
    // A crafter's result comes after the carried slots.
    if (own && slot >= own.length + CARRIED) return
    if (wire?.lost) {
      // A window's slot must not pass for empty. A carried one stays as it was, if some reading has it so.
      const carried = own ? slot - own.length + FIRST_CARRIED : slot
      const was = this.inventory[carried]
      /** @param {any} each */
      const isSame = (each) => each.itemCount === was?.count && this.stack(each)?.item === was?.item
      if (own && slot < own.length) own[slot] = LOST
      else if ((own || windowId === 0) && wire.maybe && !wire.maybe.some(isSame)) this.inventory[carried] = null
      return
    }
    if (windowId === 0) this.inventory[slot] = this.stack(wire)
    else if (!own) return
    else if (slot < own.length) own[slot] = this.stack(wire)
    else this.inventory[slot - own.length + FIRST_CARRIED] = this.stack(wire)
    this.body.note('slots')
  }

  get held() {
    return this.inventory[FIRST_HOTBAR + this.hand]
  }

  describe() {
    const open = this.window
    const window = open?.slots ? { type: open.type, slots: [...open.slots], properties: open.properties } : null
    return { slots: [...this.inventory], cursor: this.cursor, hand: this.hand, window }
  }
}

module.exports = { FIRST_HOTBAR, Slots }
