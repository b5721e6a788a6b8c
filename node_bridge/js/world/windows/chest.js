const { translate } = require('../net/text')
const { keyOf } = require('../space')
const { Window } = require('./window')

/** @import { Container } from '../blocks/container' */
/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { Span } from './window' */

const THREE_ROWS = 2
const SIX_ROWS = 5
const HOPPER = 16
const SHULKER_BOX = 20
const MOVE_LID = 1

/** A window onto a block's own slots, which every viewer shares. */
class ContainerWindow extends Window {
  /** @param {Player} player @param {number} id @param {Container} container */
  constructor(player, id, container) {
    super(player, id, container.pos)
    this.container = container
  }

  /** A block broken and placed again is another container. @returns {boolean} */
  get valid() {
    return super.valid && this.stands(this.container)
  }

  /** @param {Container} container */
  stands(container) {
    return this.player.world.level.containers.get(keyOf(container.pos)) === container
  }
}

class ChestWindow extends ContainerWindow {
  /** @param {Player} player @param {number} id @param {Container[]} halves The upper rows' first. */
  constructor(player, id, halves) {
    super(player, id, halves[0])
    this.halves = halves
    /** @param {Stack} stack */
    const accepts = ({ name }) => !(this.block.endsWith('shulker_box') && name.endsWith('shulker_box'))
    for (const { slots } of halves) for (const index of slots.keys()) this.addSlot(slots, index, { accepts })
    this.addPlayerSlots()
  }

  /** @returns {boolean} */
  get valid() {
    return super.valid && this.halves.every((half) => this.stands(half))
  }

  /** @returns {[number, string]} */
  get #menu() {
    if (this.block === 'hopper') return [HOPPER, 'hopper']
    if (this.block.endsWith('shulker_box')) return [SHULKER_BOX, 'shulkerBox']
    if (this.halves.length === 2) return [SIX_ROWS, 'chestDouble']
    return [THREE_ROWS, this.block === 'barrel' ? 'barrel' : 'chest']
  }

  open() {
    const [inventoryType, title] = this.#menu
    const menu = { inventoryType, windowTitle: translate(`container.${title}`) }
    this.player.send('open_window', { windowId: this.id, ...menu })
    this.resend()
    this.#moveLids(1)
  }

  close() {
    super.close()
    this.#moveLids(0)
  }

  /** Tells everybody near how many look into each half. @param {number} own 1 if this window counts. */
  #moveLids(own) {
    const { world } = this.player
    if (this.block === 'barrel' || this.block === 'hopper') return
    const blockId = world.version.data.blocksByName[this.block].id
    const others = [...world.players].map(({ window }) => window).filter((window) => window !== this)
    for (const half of this.halves.filter((each) => this.stands(each))) {
      const lookers = others.filter((window) => window instanceof ChestWindow && window.halves.includes(half))
      const { viewers } = world.level.chunk(half.pos.x >> 4, half.pos.z >> 4)
      const action = { location: half.pos, byte1: MOVE_LID, byte2: lookers.length + own, blockId }
      world.broadcast('block_action', action, viewers)
    }
  }

  /** @param {number} number @param {Stack} _stack @returns {Span[]} */
  destinations(number, _stack) {
    return [number < this.playerStart ? this.playerSpan(true) : { from: 0, to: this.playerStart }]
  }
}

module.exports = { ChestWindow, ContainerWindow }
