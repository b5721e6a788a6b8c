// Swings doors, gates and trapdoors, and puts them back as they were found.
const { createHash } = require('node:crypto')
const { visibleFace } = require('../path/goals')
const { HEIGHT } = require('../senses/shapes')
const { use_block } = require('./hands')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../senses/terrain').Point} Point */
/** @template T @typedef {import('../body').Job<T>} Job */
/** `by` is what is clicked: the block itself, or its lever, which was pulled from `side`. @typedef {{cell: Cell, shut: boolean, by: Cell, side: number, left?: boolean, held?: boolean}} Found */

const TRIES = 4
/** From here on a body is out of the doorway. */
const CLEAR = 0.85
/** Somebody this near is using it. */
const IN_USE = 1.2
const ARM = 4
/** A door that was seen to open this lately counts as found shut, so that the last of a crowd shuts it. */
const LATELY_TICKS = 1200
/** Looking this way or the opposite, one opens a gate without turning it round. */
const ALONG_GATE = { x: 0, z: Math.PI / 2 }

/** Sideways, from a body to a cell; more than any limit here if they are not level. @param {Point} feet @param {Cell} cell */
const gap = ({ x, y, z }, cell) =>
  y + HEIGHT < cell[1] || y >= cell[1] + 2 ? ARM : Math.max(Math.abs(x - cell[0] - 0.5), Math.abs(z - cell[2] - 0.5))

/** From 0 to 7, and unrelated between one name or try and the next. @param {string} name @param {number} tries */
const backOff = (name, tries) => createHash('sha1').update(`${name} ${tries}`).digest()[0] % 8

class Doors {
  /** What the bot has yet to put back. @type {Map<string, Found>} */
  #found = new Map()
  /** When each door was seen to open, oldest first. @type {Map<string, number>} */
  #opened = new Map()

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    const { terrain } = body
    terrain.watchers.push((x, y, z, was, now) => {
      if (!terrain.kind(was).door?.shut || terrain.kind(now).door?.shut !== false) return
      const key = String([x, y, z])
      for (const [old, tick] of this.#opened)
        if (old === key || body.tick - tick > LATELY_TICKS) this.#opened.delete(old)
      this.#opened.set(key, body.tick)
    })
  }

  forget() {
    this.#found.clear()
    this.#opened.clear()
  }

  get owed() {
    return this.#found.size > 0
  }

  /** Notes a door that the bot goes through. One of the colony's own is always shut behind. @param {Cell} cell */
  passing(cell) {
    const { terrain, spared, tick } = this.body
    const lately = tick - (this.#opened.get(String(cell)) ?? Number.NEGATIVE_INFINITY) <= LATELY_TICKS
    if ((lately || spared.isPlaced(cell)) && terrain.at(...cell).hinge?.byHand) this.#note(cell, true, cell)
  }

  /** Swings a block the other way, and says whether it went. @param {Cell} cell @param {Cell} by itself, or its button, lever or plate @returns {Job<boolean>} */
  *swing(cell, by) {
    const { terrain } = this.body
    const shut = Boolean(terrain.at(...cell).hinge?.shut)
    const { name, trigger } = terrain.at(...by)
    if (by === cell || name === 'lever') this.#note(cell, shut, by)
    // A plate needs only the step onto it, and the server's answer.
    return trigger || (yield* this.#set(cell, !shut, by))
  }

  /** Opens a gate and keeps it open, for those who follow, or shuts it. @param {Cell} cell @param {boolean} shut @returns {Job<{confirmed: boolean}>} */
  *workGate(cell, shut) {
    this.#found.set(String(cell), { cell, shut: true, by: cell, side: this.#sideOf(cell), held: !shut })
    return { confirmed: yield* this.#set(cell, shut, cell) }
  }

  /** The gates that were kept open are shut like any other from now on. */
  releaseGates() {
    for (const found of this.#found.values()) found.held = false
    return {}
  }

  /** Puts back what the body is clear of, unless somebody else is using it. @param {(cell: Cell) => boolean} needed @returns {Job<void>} */
  *putBack(needed = () => false) {
    const { bot, terrain } = this.body
    for (const [key, found] of this.#found) {
      const { cell, shut, by, side } = found
      const { position } = bot.entity
      if (found.held || needed(cell) || gap(position, cell) < CLEAR) continue
      const { hinge, block } = terrain.at(...cell)
      if (!hinge || hinge.shut === shut) {
        this.#found.delete(key)
        continue
      }
      const inReach = Math.hypot(by[0] + 0.5 - position.x, by[1] - 1 - position.y, by[2] + 0.5 - position.z) <= ARM
      found.left ||= !inReach || by !== cell
      // What could not be put back in passing waits until it is in sight again.
      if (found.left && !(inReach && visibleFace(this.body, position, by))) continue
      // From beyond the door, a lever would lock the bot in. A plate that holds a door open will shut it.
      if (by !== cell ? side !== this.#sideOf(cell) : shut && String(block.getProperties().powered) === 'true') continue
      const others = Object.values(bot.players).filter(({ entity }) => entity && entity !== bot.entity)
      if (others.some(({ entity }) => gap(entity.position, cell) < IN_USE)) continue
      this.#found.delete(key)
      yield* this.#set(cell, shut, by)
    }
  }

  /** @param {Cell} cell @param {boolean} shut @param {Cell} by */
  #note(cell, shut, by) {
    if (!this.#found.has(String(cell))) this.#found.set(String(cell), { cell, shut, by, side: this.#sideOf(cell) })
  }

  /** @param {Cell} cell */
  #sideOf(cell) {
    const { x, z } = this.body.bot.entity.position
    return Math.sign(this.body.terrain.at(...cell).door?.axis === 'x' ? x - cell[0] - 0.5 : z - cell[2] - 0.5)
  }

  /** @param {Cell} cell @param {boolean} shut @param {Cell} by @returns {Job<boolean>} */
  *#set(cell, shut, by) {
    const { body } = this
    const wrong = () => body.terrain.at(...cell).hinge?.shut === !shut
    const { door, name } = body.terrain.at(...cell)
    const yaw = door?.shut && name.endsWith('_gate') ? ALONG_GATE[door.axis] : null
    for (let tries = 0; tries < TRIES && wrong(); tries++) {
      body.bot.clearControlStates()
      yield* use_block(body, { cell: by, side: [0, 1, 0], yaw, sneak: false, unless: () => !wrong() })
      // Two who click in one tick undo each other, so they wait for different times.
      yield* body.until(() => !wrong(), 2 + 2 * backOff(body.bot.username, tries))
    }
    return !wrong()
  }
}

module.exports = { Doors }
