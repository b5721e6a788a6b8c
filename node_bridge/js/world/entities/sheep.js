const { beside, cellOf } = require('../space')
const { stackOf } = require('../stack')
const { DroppedItem } = require('./item')
const { Livestock } = require('./livestock')

/** @import { Random } from '../random' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

/** By their number in the wool byte. */
const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
const SHEARED_BIT = 0x10
const GRAZING_CHANCE = 1 / 1000
const GRAZING_TICKS = 36
const STATUS_GRAZING = 10

/** In percent. @type {[string, number][]} */
const NATURAL_COLOURS = Object.entries({ white: 81.836, black: 5, gray: 5, light_gray: 5, brown: 3, pink: 0.164 })

/** @param {Random} random @returns {number} */
const naturalColour = (random) => COLOURS.indexOf(random.weighted(NATURAL_COLOURS))

class Sheep extends Livestock {
  colour = 0
  sheared = false
  #grazingTicks = 0

  /** @param {World} world */
  constructor(world) {
    super(world, 'sheep')
  }

  get wool() {
    return `${COLOURS[this.colour]}_wool`
  }

  /** @param {number} colour @param {boolean} sheared */
  setFleece(colour, sheared) {
    this.colour = colour
    this.sheared = sheared
    this.setMetadata('wool', 'byte', colour | (sheared ? SHEARED_BIT : 0))
  }

  /** @returns {boolean} Whether there was wool to cut. */
  shear() {
    if (this.sheared || this.baby || !this.alive) return false
    const { world } = this
    this.setFleece(this.colour, true)
    for (let left = world.random.between(1, 3); left > 0; left--) {
      new DroppedItem(world, stackOf(this.wool)).spawn({ x: this.x, y: this.y + 1, z: this.z })
    }
    return true
  }

  /** It has the colour of one of its parents. @param {Sheep} partner */
  offspring(partner) {
    const lamb = new Sheep(this.world)
    lamb.setFleece(this.world.random.chance(0.5) ? this.colour : partner.colour, false)
    return lamb
  }

  think() {
    const { random } = this.world
    if (this.#grazingTicks > 0) {
      if (--this.#grazingTicks === 0) this.#swallow()
    } else if (this.sheared && random.chance(GRAZING_CHANCE) && this.#fodder()) {
      this.#grazingTicks = GRAZING_TICKS
      this.legs.stop()
      this.announceStatus(STATUS_GRAZING)
    } else {
      super.think()
    }
  }

  /** The tuft that it stands in, or else the turf beneath, and what eating leaves there. */
  #fodder() {
    const { level } = this.world
    const feet = cellOf(this)
    if (level.nameAt(feet) === 'short_grass') return { pos: feet, leaves: 'air' }
    const ground = beside(feet, 'down')
    return level.nameAt(ground) === 'grass_block' ? { pos: ground, leaves: 'dirt' } : null
  }

  #swallow() {
    const { level, rules, states } = this.world
    const fodder = this.#fodder()
    if (!fodder) return
    if (rules.mobGriefing) level.set(fodder.pos, states.id(fodder.leaves))
    this.setFleece(this.colour, false)
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), colour: this.colour, sheared: this.sheared }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.setFleece(data.colour, data.sheared)
  }

  loot() {
    return super.loot().flatMap((stack) => {
      if (stack.name !== 'white_wool') return [stack]
      return this.sheared ? [] : [stackOf(this.wool, stack.count)]
    })
  }
}

module.exports = { Sheep, naturalColour }
