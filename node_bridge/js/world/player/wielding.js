const { OFF_HAND } = require('./inventory')

/** @import { Player } from './player' */

const USING_MAIN_HAND = 0x01
const USING_OFF_HAND = 0x03

/** An item that is in use for as long as the button is held: a drawn bow or a raised shield. */
class Wielding {
  /** @type {{ slot: number, item: string, ticks: number, onRelease?: (player: Player, slot: number, ticks: number) => void } | null} */
  use = null

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  /** @param {number} slot @param {(player: Player, slot: number, ticks: number) => void} [onRelease] */
  start(slot, onRelease) {
    const { player } = this
    const item = player.inventory.slots[slot]?.name
    if (!item || this.use || player.eating.active) return
    this.use = { slot, item, ticks: 0, onRelease }
    player.setMetadata('living_entity_flags', 'byte', slot === OFF_HAND ? USING_OFF_HAND : USING_MAIN_HAND)
  }

  /** The button is let go. */
  release() {
    this.stopUnlessHeld()
    const { use } = this
    this.stop()
    use?.onRelease?.(this.player, use.slot, use.ticks)
  }

  /** Without letting go, so that a bow shoots nothing. */
  stop() {
    if (this.use) this.player.setMetadata('living_entity_flags', 'byte', 0)
    this.use = null
  }

  stopUnlessHeld() {
    if (!this.use) return
    const { slot, item } = this.use
    const { slots, selected } = this.player.inventory
    if ((slot !== OFF_HAND && slot !== selected) || slots[slot]?.name !== item) this.stop()
  }

  tick() {
    this.stopUnlessHeld()
    if (this.use) this.use.ticks++
  }
}

module.exports = { Wielding }
