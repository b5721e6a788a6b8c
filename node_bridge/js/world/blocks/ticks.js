const { keyOf } = require('../space')
const { BERRY_BUSH } = require('./berry-bush')
const { CANE } = require('./cane')
const { COMPOSTER } = require('./composter')
const { CROP, isCrop } = require('./crop')
const { FALLING, falls } = require('./falling')
const { DIRT_PATH, FARMLAND } = require('./farmland')
const { FIRE } = require('./fire')
const { FLUID } = require('./fluid')
const { DIRT, GRASS } = require('./grass')
const { LEAVES } = require('./leaves')
const { BUTTON, PLATE, isPlate } = require('./power')
const { SAPLING, isSapling } = require('./sapling')
const { ATTACHED_STEM, STEM } = require('./stem')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/**
 * What a kind of block does by itself.
 * @typedef {object} Behaviour
 * @property {string} name
 * @property {(world: World, pos: Pos, state: number) => number} [delay] From a change in or beside it to its `tick`; 0 for none.
 * @property {(world: World, pos: Pos, state: number) => void} [tick]
 * @property {(world: World, pos: Pos, state: number) => boolean} [isRestless] Whether a random tick could change it.
 * @property {(world: World, pos: Pos, state: number) => void} [randomTick]
 * @property {(world: World, pos: Pos, state: number) => boolean} [fertilise] Whether it takes the bone meal.
 */

const CELLS_IN_SECTION = 4096

/** @type {Record<string, Behaviour>} */
const BY_NAME = {
  composter: COMPOSTER,
  dirt: DIRT,
  grass_block: GRASS,
  farmland: FARMLAND,
  dirt_path: DIRT_PATH,
  fire: FIRE,
  sugar_cane: CANE,
  sweet_berry_bush: BERRY_BUSH,
}

/** @param {string} name @returns {Behaviour | null} */
function behaviourNamed(name) {
  if (name.endsWith('_leaves')) return LEAVES
  if (name.endsWith('_button')) return BUTTON
  if (isPlate(name)) return PLATE
  if (isCrop(name)) return CROP
  if (/^(attached_)?(melon|pumpkin)_stem$/.test(name)) return name.startsWith('attached') ? ATTACHED_STEM : STEM
  if (isSapling(name)) return SAPLING
  return falls(name) ? FALLING : (BY_NAME[name] ?? null)
}

/**
 * Scheduled and random ticks. Vanilla picks random cells everywhere; here only cells that could change are listed,
 * and each is picked with the same chance. Generated land is at rest, so only a change adds to the list.
 */
class BlockTicks {
  /** By the world's age. @type {Map<number, { pos: Pos, name: string }[]>} */
  #due = new Map()
  /** @type {Set<string>} */
  #scheduled = new Set()
  /** @type {Pos[]} */
  #restless = []
  /** @type {Set<string>} */
  #listed = new Set()
  /** By state. @type {Map<number, Behaviour | null>} */
  #behaviours = new Map()

  /** @param {World} world */
  constructor(world) {
    this.world = world
  }

  /** @param {number} state @returns {Behaviour | null} */
  behaviourOf(state) {
    let behaviour = this.#behaviours.get(state)
    if (behaviour === undefined) {
      const { states } = this.world
      behaviour = states.traits.fluid[state] ? FLUID : behaviourNamed(states.name(state))
      this.#behaviours.set(state, behaviour)
    }
    return behaviour
  }

  /** Tells a block that it, or one beside it, has changed. @param {Pos} pos @param {number} state */
  wake(pos, state) {
    const behaviour = this.behaviourOf(state)
    if (!behaviour) return
    const delay = behaviour.delay?.(this.world, pos, state)
    if (delay) this.#schedule(pos, behaviour.name, this.world.age + delay)
    if (behaviour.isRestless?.(this.world, pos, state)) this.#list(pos)
  }

  /** @param {Pos} pos @param {string} name @param {number} age */
  #schedule({ x, y, z }, name, age) {
    const pos = { x, y, z }
    const key = name + keyOf(pos)
    if (this.#scheduled.has(key)) return
    this.#scheduled.add(key)
    const batch = this.#due.get(age) ?? []
    batch.push({ pos, name })
    this.#due.set(age, batch)
  }

  /** @param {Pos} pos */
  #list({ x, y, z }) {
    const key = keyOf({ x, y, z })
    if (!this.#listed.has(key)) this.#restless.push({ x, y, z })
    this.#listed.add(key)
  }

  tick() {
    const { world } = this
    for (const { pos, name } of this.#due.get(world.age) ?? []) {
      this.#scheduled.delete(name + keyOf(pos))
      const state = world.level.get(pos)
      const behaviour = this.behaviourOf(state)
      if (behaviour?.name === name) behaviour.tick?.(world, pos, state)
    }
    this.#due.delete(world.age)
    if (this.#restless.length > 0) this.#tickAtRandom()
  }

  #tickAtRandom() {
    const { world } = this
    const { level, random } = world
    const restless = this.#restless
    for (let left = (restless.length * world.rules.randomTickSpeed) / CELLS_IN_SECTION; random.next() < left; left--) {
      const index = random.between(0, restless.length - 1)
      const pos = restless[index]
      if (!pos || !level.knownChunk(pos.x >> 4, pos.z >> 4)?.viewers.size) continue
      const state = level.get(pos)
      const behaviour = this.behaviourOf(state)
      if (behaviour?.isRestless?.(world, pos, state)) {
        behaviour.randomTick?.(world, pos, state)
      } else {
        restless[index] = restless[restless.length - 1]
        restless.pop()
        this.#listed.delete(keyOf(pos))
      }
    }
  }

  /** Times are the world's age, which is saved beside them. */
  save() {
    return { due: structuredClone([...this.#due]), restless: [...this.#restless] }
  }

  /** @param {ReturnType<BlockTicks['save']>} saved */
  restore({ due, restless }) {
    for (const [age, batch] of due) for (const { pos, name } of batch) this.#schedule(pos, name, age)
    for (const pos of restless) this.#list(pos)
  }
}

module.exports = { BlockTicks }
