const { cellOf, distance } = require('../../space')
const { Arrow } = require('../arrow')
const { Monster } = require('./monster')

/** @import { World } from '../../world' */
/** @import { Living } from '../living' */

const BOW_RANGE = 15
const DRAW_TICKS = 20
const PAUSE_TICKS = 20
const BOGGED_PAUSE_TICKS = 50
const AIMING_TICKS = 20
const GIVE_UP_TICKS = 60
const ARROW_SPEED = 1.6
/** Vanilla's 14 - 4 * difficulty. */
const INACCURACY = 2
/** @type {Record<string, [string, number] | undefined>} */
const TIPS = { stray: ['slowness', 600], bogged: ['poison', 100] }
const FLAG_USING_ITEM = 0x01

/** Also a stray or a bogged, whose arrows are tipped. Without a bow it strikes. */
class Skeleton extends Monster {
  undead = true
  /** Ticks with the target in view; negative, out of it. */
  #seenFor = 0
  /** Negative during the pause after a shot. */
  #drawnFor = 0
  #clockwise = false
  #backing = false

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type, { speed: 0.25, damage: 2, range: 16 })
  }

  /** When it burns it makes for the shade. */
  idle() {
    this.#draw(0)
    if (this.fireTicks === 0 || !this.legs.idle || this.ticks % 20 !== 0) return super.idle()
    const { level, random, states } = this.world
    for (let tries = 0; tries < 10; tries++) {
      const spot = cellOf({
        x: this.x + random.around(10),
        y: this.y + random.around(3),
        z: this.z + random.around(10),
      })
      if (states.shapes[level.get(spot)].length > 0 || level.seesSky(spot.x, spot.y, spot.z)) continue
      return this.legs.walkTo(spot, this.speed)
    }
  }

  /** @param {Living} target */
  hunt(target) {
    if (this.weapon !== 'bow') return super.hunt(target)
    const seen = this.sees(target)
    const gap = distance(this, target)
    this.#seenFor = seen ? Math.max(0, this.#seenFor) + 1 : Math.min(0, this.#seenFor) - 1
    if (gap > BOW_RANGE || this.#seenFor < AIMING_TICKS) this.pursue(target)
    else if (this.#seenFor % 20 === 0) this.#strafe(target, gap)

    if (this.#seenFor < -GIVE_UP_TICKS) return this.#draw(0)
    this.#draw(this.#drawnFor + 1)
    if (!seen || this.#drawnFor < DRAW_TICKS) return
    this.#shoot(target)
    this.#draw(this.type === 'bogged' ? -BOGGED_PAUSE_TICKS : -PAUSE_TICKS)
  }

  move() {
    super.move()
    if (this.target && this.#seenFor > 0) this.face(this.target)
  }

  /** @param {number} ticks */
  #draw(ticks) {
    if (ticks > 0 !== this.#drawnFor > 0) this.setFlag('living_entity_flags', FLAG_USING_ITEM, ticks > 0)
    this.#drawnFor = ticks
  }

  /** It circles slowly, closing in from afar and backing off from near. @param {Living} target @param {number} gap */
  #strafe(target, gap) {
    const { random } = this.world
    if (random.chance(0.3)) this.#clockwise = !this.#clockwise
    if (random.chance(0.3)) this.#backing = !this.#backing
    if (gap ** 2 > BOW_RANGE ** 2 * 0.75) this.#backing = false
    else if (gap ** 2 < BOW_RANGE ** 2 * 0.25) this.#backing = true
    const turn = (this.#backing ? 0.75 : 0.25) * (this.#clockwise ? Math.PI : -Math.PI)
    const angle = Math.atan2(target.z - this.z, target.x - this.x) + turn
    this.legs.headFor({ x: this.x + 3 * Math.cos(angle), y: this.y, z: this.z + 3 * Math.sin(angle) }, this.speed * 0.8)
  }

  /** @param {Living} target */
  #shoot(target) {
    const { random } = this.world
    const arrow = new Arrow(this.world, this)
    arrow.power = 2.33 + (random.next() - random.next()) * 0.57425
    arrow.tip = TIPS[this.type] ?? null
    arrow.launch(this, { x: target.x, y: target.y + target.height / 3, z: target.z }, ARROW_SPEED, INACCURACY)
  }
}

module.exports = { Skeleton }
