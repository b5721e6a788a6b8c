const { keyOf } = require('../space')
const { Window } = require('./window')

/** @import { Container } from '../blocks/container' */
/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { Span } from './window' */

/** A window onto a block's own slots, which every viewer shares. */
class ContainerWindow extends Window {
  /** @param {Player} player @param {number} id @param {Container} container */
  constructor(player, id, container) {
    super(player, id, container.pos)
    this.container = container
  }

  /** A block broken and placed again is another container. @returns {boolean} */
  get valid() {
    return super.valid && this.player.world.level.containers.get(keyOf(this.container.pos)) === this.container
  }
}

class ChestWindow extends ContainerWindow {
  /** @param {Player} player @param {number} id @param {Container} chest */
  constructor(player, id, chest) {
    super(player, id, chest)
    for (const index of chest.slots.keys()) this.addSlot(chest.slots, index)
    this.addPlayerSlots()
  }

  /** @param {number} number @param {Stack} _stack @returns {Span[]} */
  destinations(number, _stack) {
    return [number < this.playerStart ? this.playerSpan(true) : { from: 0, to: this.playerStart }]
  }
}

module.exports = { ChestWindow, ContainerWindow }
