// A fishing rod: one use casts, and the next reels in.
const { Bobber } = require('../entities/bobber')
const { spawnExperience } = require('../entities/experience')
const { DroppedItem } = require('../entities/item')
const { cellOf, distance } = require('../space')
const { stackOf } = require('../stack')
const { wearTool } = require('./hands')

/** @import { Player } from './player' */

const ROD_USES = 64
const WEAR = { catch: 1, ground: 2, creature: 5 }
const STATUS_PULLED = 31

/** The weights of the game's loot tables. */
const FISH = { cod: 60, salmon: 25, pufferfish: 13, tropical_fish: 2 }
const JUNK = {
  ...{ lily_pad: 17, leather_boots: 10, leather: 10, bone: 10, potion: 10, bowl: 10, tripwire_hook: 10 },
  ...{ rotten_flesh: 10, string: 5, stick: 5, fishing_rod: 2, ink_sac: 1 },
}
const JUNGLE_JUNK = { ...JUNK, bamboo: 10 }
const TREASURE = { name_tag: 1, saddle: 1, bow: 1, fishing_rod: 1, enchanted_book: 1, nautilus_shell: 1 }
/** The uses of those that come up worn. @type {Record<string, number | undefined>} */
const LIVES = { leather_boots: 65, fishing_rod: ROD_USES, bow: 384 }

/** @type {WeakMap<Player, Bobber>} */
const lines = new WeakMap()

/** @param {Bobber} bobber */
function rollCatch(bobber) {
  const { level, random } = bobber.world
  const { x, y, z } = cellOf(bobber)
  const table = random.weighted(
    /** @type {[Record<string, number>, number][]} */ ([
      [FISH, 85],
      [level.biomeAt(x, y, z).endsWith('jungle') ? JUNGLE_JUNK : JUNK, 10],
      [TREASURE, bobber.inOpenWater ? 5 : 0],
    ]),
  )
  const item = random.weighted(Object.entries(table))
  const [life, mostLeft] = [LIVES[item], table === TREASURE ? 0.25 : 0.9]
  const damage = life ? Math.min(life - 1, Math.floor(life * (1 - random.next() * mostLeft))) : 0
  return stackOf(item, item === 'ink_sac' ? 10 : 1, damage)
}

/** @param {Player} player @param {Bobber} bobber @returns {number} The wear to the rod. */
function reelIn(player, bobber) {
  const { world, hooked } = bobber
  const [x, y, z] = [player.x - bobber.x, player.y - bobber.y, player.z - bobber.z].map((gap) => gap / 10)
  if (hooked) {
    const { velocity } = hooked
    // A player's client carries out the pull itself.
    if (hooked.type !== 'player') hooked.velocity = { x: velocity.x + x, y: velocity.y + y, z: velocity.z + z }
    hooked.resting = false
    bobber.announceStatus(STATUS_PULLED)
    return WEAR.creature
  }
  if (bobber.nibble > 0) {
    const drop = new DroppedItem(world, rollCatch(bobber), 0)
    drop.velocity = { x, y: y + 0.08 * Math.sqrt(distance(player, bobber)), z }
    drop.spawn(bobber)
    spawnExperience(world, { x: player.x, y: player.y + 0.5, z: player.z + 0.5 }, world.random.between(1, 6))
    player.record('fished', { item: drop.stack.name, count: drop.stack.count, entity: drop.id })
  }
  return bobber.onGround ? WEAR.ground : bobber.nibble > 0 ? WEAR.catch : 0
}

/** @param {Player} player @param {number} slot */
function useRod(player, slot) {
  const out = lines.get(player)
  if (out?.alive) {
    const wear = reelIn(player, out)
    out.remove()
    if (wear) wearTool(player, slot, wear, ROD_USES)
  } else {
    const bobber = new Bobber(player)
    lines.set(player, bobber)
    bobber.cast()
  }
}

module.exports = { useRod }
