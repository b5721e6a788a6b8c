const { OPAQUE } = require('../data/traits')
const { FACES, MAX_Y, MIN_Y, STEPS } = require('../space')
const { indexOf } = require('./column')

/** @import { Weather } from '../weather' */
/** @import { Level } from './level' */

const BRIGHTEST = 15
const REACH = BRIGHTEST - 1
const SECTIONS = (MAX_Y + 1 - MIN_Y) / 16
const OVERCAST = 11 / 16
const SKY = 0
const BLOCK = 1
/** A search packs a cell's offset from its start into five bits an axis. */
const CENTRE = (16 << 10) | (16 << 5) | 16
const STRIDES = FACES.map((face) => STEPS[face][0] * 1024 + STEPS[face][1] * 32 + STEPS[face][2])

/** @param {number} dayTime @param {Weather} weather @returns {number} How many levels they take off sky light, from 0 to 11. */
function skyDarkenAt(dayTime, { raining, thundering }) {
  const sinceNoon = (dayTime / 24000 + 0.75) % 1
  const angle = (sinceNoon * 2 + 0.5 - Math.cos(sinceNoon * Math.PI) / 2) / 3
  const daylight = 0.5 + 2 * Math.max(-0.25, Math.min(0.25, Math.cos(angle * 2 * Math.PI)))
  return Math.floor((1 - daylight * (raining ? OVERCAST : 1) * (thundering ? OVERCAST : 1)) * 11)
}

/**
 * Light is never spread. A cell that is asked about searches outwards for its best source, and the answer is kept
 * until a block near it changes.
 */
class Light {
  #visited = new Uint32Array(32 ** 3)
  #queue = new Uint16Array(5000)
  #searches = 0

  /** @param {Level} level */
  constructor(level) {
    this.level = level
    this.traits = level.world.states.traits
  }

  /** @param {number} x @param {number} y @param {number} z */
  sky(x, y, z) {
    return this.level.seesSky(x, y, z) ? BRIGHTEST : this.#recall(SKY, x, y, z)
  }

  /** @param {number} x @param {number} y @param {number} z */
  block(x, y, z) {
    return this.#recall(BLOCK, x, y, z)
  }

  /** Drops the answers that a changed block can affect. @param {number} x @param {number} y @param {number} z */
  forget(x, y, z) {
    // A roof shades everything under it, so every lower section goes too.
    const top = (y + BRIGHTEST - MIN_Y) >> 4
    for (let chunkX = (x - BRIGHTEST) >> 4; chunkX <= (x + BRIGHTEST) >> 4; chunkX++) {
      for (let chunkZ = (z - BRIGHTEST) >> 4; chunkZ <= (z + BRIGHTEST) >> 4; chunkZ++) {
        this.level.knownChunk(chunkX, chunkZ)?.light.fill(undefined, 0, (top + 1) * 2)
      }
    }
  }

  /** @param {number} kind @param {number} x @param {number} y @param {number} z */
  #recall(kind, x, y, z) {
    if (y < MIN_Y || y > MAX_Y) return 0
    const { light } = this.level.chunk(x >> 4, z >> 4)
    const slot = ((y - MIN_Y) >> 4) * 2 + kind
    const known = light[slot]?.[indexOf(x, y, z)]
    if (known) return known - 1
    const most = kind === SKY ? this.#mostSky(x, y, z) : this.#mostGlow(x, y, z)
    if (most <= 0) return 0
    const value = this.#search(kind, x, y, z, most)
    light[slot] ??= new Uint8Array(4096)
    light[slot][indexOf(x, y, z)] = value + 1
    return value
  }

  /** What the cell would get with nothing in the way. @param {number} x @param {number} y @param {number} z */
  #mostSky(x, y, z) {
    let lowest = Infinity
    for (let chunkX = (x - REACH) >> 4; chunkX <= (x + REACH) >> 4; chunkX++) {
      for (let chunkZ = (z - REACH) >> 4; chunkZ <= (z + REACH) >> 4; chunkZ++) {
        lowest = Math.min(lowest, this.level.chunk(chunkX, chunkZ).survey.lowestSunlit)
      }
    }
    return BRIGHTEST - Math.max(1, lowest - y)
  }

  /** What the cell would get with nothing in the way. @param {number} x @param {number} y @param {number} z */
  #mostGlow(x, y, z) {
    const [low, high] = [Math.max(0, (y - REACH - MIN_Y) >> 4), Math.min(SECTIONS - 1, (y + REACH - MIN_Y) >> 4)]
    let most = 0
    for (let chunkX = (x - REACH) >> 4; chunkX <= (x + REACH) >> 4; chunkX++) {
      for (let chunkZ = (z - REACH) >> 4; chunkZ <= (z + REACH) >> 4; chunkZ++) {
        const { survey } = this.level.chunk(chunkX, chunkZ)
        for (let index = low; index <= high; index++) {
          for (const source of survey.glowing(index)) {
            const steps =
              Math.abs(chunkX * 16 + (source & 15) - x) +
              Math.abs(MIN_Y + index * 16 + ((source >> 8) & 15) - y) +
              Math.abs(chunkZ * 16 + ((source >> 4) & 15) - z)
            most = Math.max(most, (source >> 12) - steps)
          }
        }
      }
    }
    return most
  }

  /** @param {number} kind @param {number} x @param {number} y @param {number} z @param {number} most */
  #search(kind, x, y, z, most) {
    const { level } = this
    const { opacity, sealed, glow } = this.traits
    const [visited, queue, mark] = [this.#visited, this.#queue, ++this.#searches]
    queue[0] = CENTRE
    visited[CENTRE] = mark
    let best = 0
    for (let steps = 0, head = 0, tail = 1; head < tail && best < BRIGHTEST - steps; steps++) {
      for (const end = tail; head < end; head++) {
        const cell = queue[head]
        const atX = x + (cell >> 10) - 16
        const atY = y + ((cell >> 5) & 31) - 16
        const atZ = z + (cell & 31) - 16
        const state = level.stateAt(atX, atY, atZ)
        const strength = kind === BLOCK ? glow[state] : level.seesSky(atX, atY, atZ) ? BRIGHTEST : 0
        best = Math.max(best, strength - steps)
        if (best >= most) return best
        if (opacity[state] === OPAQUE || steps === REACH) continue
        for (let face = 0; face < 6; face++) {
          const next = cell + STRIDES[face]
          if (visited[next] === mark || sealed[state] & (1 << face)) continue
          const there = level.stateAt(x + (next >> 10) - 16, y + ((next >> 5) & 31) - 16, z + (next & 31) - 16)
          if (sealed[there] & (1 << (face ^ 1))) continue
          visited[next] = mark
          if (opacity[there] !== OPAQUE || glow[there] > 0) queue[tail++] = next
        }
      }
    }
    return best
  }
}

module.exports = { Light, skyDarkenAt }
