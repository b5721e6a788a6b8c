const { distance } = require('../../space')
const { explode } = require('../explosion')
const { Monster } = require('./monster')

/** @import { World } from '../../world' */
/** @import { Saved } from '../entity' */
/** @import { Living } from '../living' */

const LIGHTS_WITHIN = 3
const STOPS_BEYOND = 7

class Creeper extends Monster {
  fuse = 30
  power = 3
  /** It goes off whatever its target does. */
  ignited = false
  #swell = 0
  #swelling = false

  /** @param {World} world */
  constructor(world) {
    super(world, 'creeper', { speed: 0.25, damage: 0, range: 16 })
  }

  light() {
    this.ignited = true
    this.setMetadata('is_ignited', 'boolean', true)
  }

  tick() {
    super.tick()
    if (!this.alive || !this.chunk) return
    if (this.ignited || !this.target) this.#setSwelling(this.ignited)
    this.#swell = Math.max(0, this.#swell + (this.#swelling ? 1 : -1))
    if (!this.#swelling || this.#swell < this.fuse) return
    explode(this, this.power)
    this.remove()
  }

  /** @param {Living} target */
  hunt(target) {
    const gap = distance(this, target)
    const near = this.#swelling ? gap <= STOPS_BEYOND : gap < LIGHTS_WITHIN
    this.#setSwelling(this.ignited || (near && this.sees(target)))
    if (this.#swelling) this.legs.stop()
    else this.pursue(target)
  }

  /** @param {boolean} swelling */
  #setSwelling(swelling) {
    if (swelling !== this.#swelling) this.setMetadata('swell_dir', 'int', swelling ? 1 : -1)
    this.#swelling = swelling
  }

  /** @returns {Saved} */
  save() {
    const { fuse, power, ignited } = this
    return { ...super.save(), fuse, power, ignited }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.fuse = data.fuse
    this.power = data.power
    if (data.ignited) this.light()
  }
}

module.exports = { Creeper }
