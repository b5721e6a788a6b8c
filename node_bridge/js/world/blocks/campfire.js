const { popItem } = require('../entities/item')
const { keyOf, listOf } = require('../space')
const { resized, stackOf } = require('../stack')
const { Container } = require('./container')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const PLACES = 4
const COOLING = 2

/** @param {string} block */
const isCampfire = (block) => block === 'campfire' || block === 'soul_campfire'

/** Cooks four single items with no fuel and no window. Each falls off when it is done. */
class Campfire extends Container {
  /** @type {number[]} */
  cooked = new Array(PLACES).fill(0)
  /** Who put each on, for the journal. @type {(string | null)[]} */
  cooks = new Array(PLACES).fill(null)

  /** @param {World} world @param {Pos} pos @param {string} kind */
  constructor(world, pos, kind) {
    super(world, pos, kind, PLACES)
  }

  save() {
    return { ...super.save(), cooked: [...this.cooked], cooks: [...this.cooks] }
  }

  /** @param {Record<string, any>} saved */
  restore(saved) {
    super.restore(saved)
    this.cooked = [...saved.cooked]
    this.cooks = [...saved.cooks]
  }

  tick() {
    const { world, pos, slots, cooked } = this
    for (const [place, stack] of slots.entries()) {
      const recipe = world.tables.cooked('campfire', stack)
      if (!recipe) continue
      const lit = world.states.get(world.level.get(pos), 'lit') === 'true'
      cooked[place] = lit ? cooked[place] + 1 : Math.max(0, cooked[place] - COOLING)
      if (cooked[place] < recipe.ticks) continue
      slots[place] = null
      popItem(world, pos, stackOf(recipe.result), 0)
      const player = this.cooks[place]
      if (player) world.record('smelted', { player, item: recipe.result, count: 1, pos: listOf(pos) })
    }
  }
}

/** Whether a click there with that item is the campfire's to answer. @param {string} block @param {string} item @param {Player} player */
const cooksOn = (block, item, { world }) => isCampfire(block) && Boolean(world.tables.cooked('campfire', stackOf(item)))

/** It takes food whether or not it is lit. @param {Player} player @param {Pos} pos @param {number} slot */
function putOnCampfire(player, pos, slot) {
  const [fire, food] = [player.world.level.containers.get(keyOf(pos)), player.inventory.slots[slot]]
  if (!(fire instanceof Campfire) || !food) return
  const place = fire.slots.indexOf(null)
  if (place < 0) return player.refuse('cook', 'full')
  fire.slots[place] = resized(food, 1)
  fire.cooked[place] = 0
  fire.cooks[place] = player.name
  if (!player.creative) player.inventory.shrink(slot)
}

module.exports = { Campfire, cooksOn, isCampfire, putOnCampfire }
