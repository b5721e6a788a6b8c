const { dropExperience, dropLoot, harvests } = require('../blocks/loot')
const { updateNeighbours } = require('../blocks/neighbours')
const { otherHalfSide } = require('../blocks/support')
const { MAX_Y, beside, listOf, samePos } = require('../space')
const { enchantmentLevel } = require('../stack')
const { wearTool } = require('./hands')
const { isProtected } = require('./spawn')

/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

/** @typedef {{ pos: Pos, since: number }} Dig */

const FORGIVEN_PROGRESS = 0.7
const EXHAUSTION = 0.005
/** Keeps sums such as 42 sixtieths from falling just short of their threshold. */
const ROUNDING = 1e-9

class Digging {
  /** @type {Dig | null} */
  #current = null
  /** A dig that the client finished too early. It completes by itself. @type {Dig | null} */
  #overdue = null

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  /** @param {Pos} pos */
  start(pos) {
    const { player } = this
    if (!this.#mayDig(pos) || player.world.level.get(pos) === 0) return
    if (player.creative) return this.#erase(pos)
    const dig = { pos, since: player.world.age }
    if (this.#progress(dig) >= 1) return this.#break(pos)
    if (this.#current) player.resendBlock(this.#current.pos)
    this.#current = dig
  }

  abort() {
    this.#current = null
  }

  /** @param {Pos} pos */
  finish(pos) {
    const { player } = this
    const dig = this.#current
    if (!this.#mayDig(pos) || player.world.level.get(pos) === 0) return
    if (!dig || !samePos(dig.pos, pos)) {
      player.refuse('dig', 'not_started')
    } else if (this.#progress(dig) >= FORGIVEN_PROGRESS) {
      this.#current = null
      this.#break(pos)
    } else if (this.#overdue) {
      player.refuse('dig', 'too_early')
    } else {
      this.#current = null
      this.#overdue = dig
    }
  }

  tick() {
    const { world, spectator } = this.player
    if (this.#current && world.level.get(this.#current.pos) === 0) this.#current = null
    const dig = this.#overdue
    if (!dig) return
    if (spectator || world.level.get(dig.pos) === 0) {
      this.#overdue = null
    } else if (this.#progress(dig) >= 1) {
      this.#overdue = null
      this.#break(dig.pos)
    }
  }

  /** @param {Pos} pos @returns {boolean} */
  #mayDig(pos) {
    const { player } = this
    if (!player.reaches(pos)) return player.refuse('dig', 'out_of_reach')
    const why = !player.mayBuild
      ? player.gameMode
      : pos.y > MAX_Y
        ? 'too_high'
        : isProtected(player, pos) && 'spawn_protection'
    if (!why) return true
    player.resendBlock(pos)
    return player.refuse('dig', why)
  }

  /** As in vanilla, the present tool and footing count for the whole time. @param {Dig} dig @returns {number} 1 is done. */
  #progress({ pos, since }) {
    const { world, inventory, onGround, eyes, effects } = this.player
    const block = world.tables.blocks[world.level.nameAt(pos)]
    if (block.hardness < 0) return 0
    const item = world.tables.item(inventory.held)
    const { tool } = item
    const plain = tool ? (block.speeds?.[tool.kind] ?? (tool.kind === block.tool ? tool.speed : 1)) : 1
    const efficiency = enchantmentLevel(inventory.held, 'efficiency')
    const speed = plain > 1 && efficiency > 0 ? plain + efficiency ** 2 + 1 : plain
    const fluid = world.level.fluidAt(Math.floor(eyes.x), Math.floor(eyes.y), Math.floor(eyes.z))
    const submerged = fluid?.kind === 'water' && eyes.y < Math.floor(eyes.y) + fluid.height
    const perTick =
      (speed * effects.digging) /
      (onGround ? 1 : 5) /
      (submerged ? 5 : 1) /
      block.hardness /
      (harvests(block, item) ? 30 : 100)
    return perTick * (world.age - since + 1) + ROUNDING
  }

  /** In creative mode a block goes at once and leaves nothing, unless a sword is held. @param {Pos} pos */
  #erase(pos) {
    const { player } = this
    const { level, tables } = player.world
    if (tables.item(player.inventory.held).tool?.kind === 'sword') return player.resendBlock(pos)
    player.record('broke', { pos: listOf(pos), block: level.nameAt(pos) })
    // The other half of a bed or door would otherwise pop off as an item.
    const side = otherHalfSide(player.world.states, level.get(pos))
    const other = side && level.nameAt(beside(pos, side)) === level.nameAt(pos) ? beside(pos, side) : null
    if (other) level.setAlone(other, 0)
    level.destroy(pos.x, pos.y, pos.z, { drops: false })
    if (other) updateNeighbours(player.world, other)
  }

  /** @param {Pos} pos */
  #break(pos) {
    const { player } = this
    const { world, inventory } = player
    if (world.switches.every('ignore_dig')) return void player.refuse('dig', 'switch')
    const state = world.level.get(pos)
    const name = world.states.name(state)
    const block = world.tables.blocks[name]
    const { held } = inventory
    const item = world.tables.item(held)
    world.level.destroy(pos.x, pos.y, pos.z, { drops: false })
    const below = world.level.get(beside(pos, 'down'))
    const silk = enchantmentLevel(held, 'silk_touch') > 0
    const melts =
      name === 'ice' && !silk && (world.states.shapes[below].length > 0 || world.states.traits.fluid[below] > 0)
    if (melts) world.level.set(pos, world.states.id('water'))
    player.record('broke', { pos: listOf(pos), block: name })
    if (harvests(block, item)) {
      player.exhaust(EXHAUSTION)
      dropLoot(world, pos, state, held)
      if (!silk) dropExperience(world, pos, name)
    }
    const kind = item.tool?.kind
    if (block.hardness > 0 || kind === 'shears') wearTool(player, inventory.selected, kind === 'sword' ? 2 : 1)
  }
}

module.exports = { Digging }
