const { FUEL, INPUT, OUTPUT } = require('../blocks/furnace')
const { spawnExperience } = require('../entities/experience')
const { ContainerWindow } = require('./chest')

/** @import { Furnace } from '../blocks/furnace' */
/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { Span } from './window' */

class FurnaceWindow extends ContainerWindow {
  /** @type {number[]} */
  #believedGauges = []

  /** @param {Player} player @param {number} id @param {Furnace} furnace */
  constructor(player, id, furnace) {
    super(player, id, furnace)
    this.furnace = furnace
    const { tables } = player.world
    this.addSlot(furnace.slots, INPUT)
    this.addSlot(furnace.slots, FUEL, {
      accepts: (stack) => Boolean(tables.item(stack).fuel) || stack.name === 'bucket',
    })
    this.addSlot(furnace.slots, OUTPUT, {
      accepts: () => false,
      onTake: (stack) => this.#reward(stack),
    })
    this.addPlayerSlots()
  }

  /** What can both cook and burn, such as a log, goes in to cook. @param {number} number @param {Stack} stack @returns {Span[]} */
  destinations(number, stack) {
    const { tables } = this.player.world
    if (number < this.playerStart) return [this.playerSpan(number === OUTPUT)]
    if (tables.cooked(this.furnace.kind, stack)) return [{ from: INPUT, to: INPUT + 1 }]
    return tables.item(stack).fuel ? [{ from: FUEL, to: FUEL + 1 }] : super.destinations(number, stack)
  }

  /** A fraction of a point is a chance of one more. @param {Stack} taken */
  #reward({ name, count }) {
    const { player } = this
    const { tables, random } = player.world
    const recipe = [...tables.cooking.values()].find(({ result }) => result === name)
    const earned = count * (recipe && 'xp' in recipe ? Number(recipe.xp) : 0)
    player.record('smelted', { item: name, count })
    spawnExperience(player.world, player, Math.floor(earned) + Number(random.chance(earned % 1)))
  }

  resend() {
    super.resend()
    this.#believedGauges = []
    this.#sendGauges()
  }

  sync() {
    super.sync()
    this.#sendGauges()
  }

  #sendGauges() {
    const { gauges } = this.furnace
    gauges.forEach((value, property) => {
      if (value === this.#believedGauges[property]) return
      this.player.send('craft_progress_bar', { windowId: this.id, property, value })
    })
    this.#believedGauges = gauges
  }
}

module.exports = { FurnaceWindow }
