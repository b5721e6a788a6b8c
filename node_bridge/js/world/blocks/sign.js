// The words on a sign. Only commands and saves put any there.
const { textData, textIn } = require('../commands/item-data')
const { keyOf } = require('../space')
const { Container } = require('./container')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const LINES = 4
const SIDES = ['front_text', 'back_text']
/** In the game's registry of block entities. */
const TYPE = { standing: 7, hanging: 8 }

/** @param {string} block */
const isSign = (block) => block.endsWith('_sign')

/** It holds no items, but is kept, saved and removed as the containers are. */
class Sign extends Container {
  /** The lines of the front, and of the back. @type {string[][]} */
  sides = SIDES.map(() => new Array(LINES).fill(''))

  /** @param {World} world @param {Pos} pos @param {string} kind */
  constructor(world, pos, kind) {
    super(world, pos, kind, 0)
  }

  /** A side that is not four texts stays blank. @param {any} tags @param {boolean} [asJson] Spelt as before 1.21.5. */
  load(tags, asJson = !this.world.version.since('1.21.5')) {
    // Until 1.20 a sign had one side.
    const old = tags.Text1 === undefined ? undefined : [tags.Text1, tags.Text2, tags.Text3, tags.Text4]
    for (const [side, messages] of [tags.front_text?.messages ?? old, tags.back_text?.messages].entries()) {
      if (!Array.isArray(messages) || messages.length !== LINES) continue
      try {
        this.sides[side] = messages.map((message) => textIn(message, asJson))
      } catch {
        // As in the game.
      }
    }
    this.world.level.signs.add(this)
  }

  /** @returns {Record<string, { messages: string[] }>} */
  data() {
    const { version } = this.world
    const messages = (/** @type {number} */ side) => this.sides[side].map((line) => textData(line, version))
    return Object.fromEntries(SIDES.map((key, side) => [key, { messages: messages(side) }]))
  }

  get packet() {
    const sides = Object.entries(this.data()).map(([key, { messages }]) => [
      key,
      { type: 'compound', value: { messages: { type: 'list', value: { type: 'string', value: messages } } } },
    ])
    const action = this.kind.endsWith('_hanging_sign') ? TYPE.hanging : TYPE.standing
    return { location: this.pos, action, nbtData: { type: 'compound', value: Object.fromEntries(sides) } }
  }

  save() {
    return { ...super.save(), sides: this.sides }
  }

  /** @param {Record<string, any>} saved */
  restore(saved) {
    this.sides = saved.sides
    this.world.level.signs.add(this)
  }
}

/** The signs of a dimension, by chunk, so that each is sent after its chunk. */
class Signs {
  /** @type {Map<string, Set<Sign>>} */
  #byChunk = new Map()
  /** @type {Set<Sign>} */
  #untold = new Set()

  /** Also when its text has changed. @param {Sign} sign */
  add(sign) {
    const key = `${sign.pos.x >> 4} ${sign.pos.z >> 4}`
    this.#byChunk.set(key, (this.#byChunk.get(key) ?? new Set()).add(sign))
    this.#untold.add(sign)
  }

  /** @param {{ x: number, z: number }} chunk @param {Player} player Who has just been sent it. */
  show({ x, z }, player) {
    const signs = this.#byChunk.get(`${x} ${z}`)
    for (const sign of signs ?? []) {
      if (stands(sign)) player.send('tile_entity_data', sign.packet)
      else signs?.delete(sign)
    }
  }

  /** After the changes of blocks, since a client drops the data of a sign that it does not have. */
  announce() {
    for (const sign of this.#untold) {
      const viewers = sign.world.level.knownChunk(sign.pos.x >> 4, sign.pos.z >> 4)?.viewers
      if (viewers && stands(sign)) sign.world.broadcast('tile_entity_data', sign.packet, viewers)
    }
    this.#untold.clear()
  }
}

/** @param {Sign} sign */
const stands = (sign) => sign.world.level.containers.get(keyOf(sign.pos)) === sign

module.exports = { Sign, Signs, isSign }
