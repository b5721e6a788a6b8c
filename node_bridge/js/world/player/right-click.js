// What a right click does. In each table, the first row that applies acts. An empty hand holds `air`.
const { hasBerries, pickBerries } = require('../blocks/berry-bush')
const { cooksOn, isCampfire, putOnCampfire } = require('../blocks/campfire')
const { compost, composts } = require('../blocks/composter')
const { opensByHand, toggleDoor } = require('../blocks/door')
const { flick, isSwitch } = require('../blocks/power')
const { feedAnimal, isFodder } = require('../entities/livestock')
const { FACES, beside, keyOf, listOf } = require('../space')
const { drainCauldron, fillBottle, isFullCauldron, pourOnBlock, tipSnow, useBucket } = require('./bucket')
const { openTrades } = require('../windows/merchant')
const { isBoat } = require('../entities/boat')
const { launchBoat } = require('./boating')
const { drawBow } = require('./bow')
const { canTouch } = require('./combat')
const { eatOrWear, exchange } = require('./hands')
const { useRod } = require('./fishing')
const { takeHoney, yieldsHoney } = require('./hives')
const { OFF_HAND } = require('./inventory')
const { isLedBy, letOffLead, putOnLead, takesLead } = require('./leading')
const { openContainer, openTable } = require('./opening')
const { place } = require('./placing')
const { fillCauldron, fitsInPot, flatten, isStrippable, pot, strip } = require('./reworking')
const { carve, shearSheep } = require('./shearing')
const { raiseShield } = require('./shield')
const { useBed } = require('./sleep')
const { isProtected } = require('./spawn')
const { fertilise, hoe, ignite } = require('./tending')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Entity } from '../entities/entity' */
/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

/**
 * An item used in the air. Any other is eaten or put on, if it can be.
 * @type {[(item: string) => boolean, (player: Player, slot: number) => unknown][]}
 */
const IN_THE_AIR = [
  [(item) => item === 'fishing_rod', useRod],
  [(item) => item === 'bow', drawBow],
  [(item) => item === 'shield', raiseShield],
  [isBoat, launchBoat],
  [(item) => item === 'bucket', (player, slot) => useBucket(player, slot)],
  [(item) => item === 'water_bucket', (player, slot) => useBucket(player, slot, 'water')],
  [(item) => item === 'lava_bucket', (player, slot) => useBucket(player, slot, 'lava')],
  [(item) => item === 'glass_bottle', fillBottle],
]

/**
 * Blocks that answer a click themselves, unless the player sneaks with something in hand.
 * @type {[(block: string, item: string, player: Player, pos: Pos) => boolean, (player: Player, pos: Pos, slot: number, click: Aim) => unknown][]}
 */
const BLOCKS = [
  [cooksOn, putOnCampfire],
  [(block, _item, { world }, pos) => !isCampfire(block) && world.level.containers.has(keyOf(pos)), openContainer],
  [(block) => block === 'crafting_table', openTable],
  [(block) => block.endsWith('_bed'), useBed],
  [hasBerries, pickBerries],
  [opensByHand, ({ world, yaw }, pos) => toggleDoor(world, pos, yaw)],
  [isSwitch, flick],
  [(block, item, { world }) => block === 'flower_pot' && fitsInPot(world, item), pot],
  [(block, item) => block.endsWith('cauldron') && /^(water|lava)_bucket$/.test(item), fillCauldron],
  [isFullCauldron, drainCauldron],
  [(block, item) => block === 'pumpkin' && item === 'shears', carve],
  [yieldsHoney, takeHoney],
  [composts, compost],
]

/**
 * An item used on a block that did not answer. Any other is placed, if it can be.
 * @type {[(item: string, block: string) => boolean, (player: Player, slot: number, click: Aim) => unknown][]}
 */
const ON_A_BLOCK = [
  [(item) => item.endsWith('_hoe'), hoe],
  [(item) => item.endsWith('_shovel'), flatten],
  [(item, block) => item.endsWith('_axe') && isStrippable(block), strip],
  [(item) => item === 'bone_meal', fertilise],
  [(item) => item === 'flint_and_steel', ignite],
  [(item) => item === 'powder_snow_bucket', tipSnow],
  [(item) => /^(water|lava)_bucket$/.test(item), pourOnBlock],
]

/** @type {[(entity: Entity, item: string, player: Player) => boolean, (player: Player, entity: any, slot: number) => unknown][]} */
const ON_AN_ENTITY = [
  // The entity comes first: whatever applies may take it to be of the class that its type stands for.
  [isLedBy, letOffLead],
  [takesLead, putOnLead],
  [isFodder, feedAnimal],
  [({ type }) => isBoat(type), (player, boat) => player.seat.take(boat)],
  [({ type }, item) => type === 'sheep' && item === 'shears', shearSheep],
  [givesMilk, (player, _cow, slot) => exchange(player, slot, 'milk_bucket')],
  [({ type }) => type === 'villager' || type === 'wandering_trader', openTrades],
]

/** @param {Entity} entity @param {string} item */
function givesMilk(entity, item) {
  return item === 'bucket' && /^(cow|mooshroom|goat)$/.test(entity.type) && !('baby' in entity && entity.baby)
}

/**
 * Acts, and writes `used` in the journal if that changed the inventory or one of the two cells.
 * @param {Player} player @param {Record<string, unknown>} facts @param {Pos[]} cells The clicked one and the one before its face, if any. @param {() => unknown} act
 */
function noting(player, facts, cells, act) {
  const now = () => [...cells.map((cell) => player.world.level.get(cell)), ...player.inventory.slots]
  const before = now()
  act()
  const changed = now().map((each, i) => each !== before[i])
  if (changed.includes(true))
    player.record('used', { ...facts, ...(cells[1] && changed[1] && { into: listOf(cells[1]) }) })
}

/** @param {Player} player @param {number} slot */
const itemIn = ({ inventory }, slot) => inventory.slots[slot]?.name ?? 'air'

/** A right click in the air. @param {Player} player @param {number} slot The hand's. */
function useItem(player, slot) {
  const item = itemIn(player, slot)
  if (item === 'air' || player.spectator) return
  const act = IN_THE_AIR.find(([applies]) => applies(item))?.[1] ?? eatOrWear
  act(player, slot)
}

/**
 * @typedef {object} UsePacket
 * @property {number} hand
 * @property {Pos} location
 * @property {number} direction
 * @property {number} cursorX
 * @property {number} cursorY
 * @property {number} cursorZ
 */

/** A right click on a block: the block answers, or else what is held is used on it or placed. @param {Player} player @param {UsePacket} packet */
function useBlock(player, { hand, location, direction, cursorX, cursorY, cursorZ }) {
  const face = FACES[direction]
  if (!face) throw new RangeError(`Unknown block face ${direction}`)
  if (!player.reaches(location)) return player.refuse('place', 'out_of_reach')
  if (![cursorX, cursorY, cursorZ].every((cursor) => Math.abs(cursor - 0.5) < 1.0000001)) {
    return player.refuse('place', 'bad_cursor')
  }

  const { inventory } = player
  const bypass = player.sneaking && (inventory.held || inventory.slots[OFF_HAND])
  if (player.movement.awaitingTeleport) {
    player.refuse('place', 'teleporting')
  } else if (player.spectator) {
    player.refuse('place', 'spectator')
  } else if (isProtected(player, location)) {
    player.refuse('place', 'spawn_protection')
  } else {
    const slot = inventory.slotOfHand(hand)
    const [item, block] = [itemIn(player, slot), player.world.level.nameAt(location)]
    const hit = { x: location.x + cursorX, y: location.y + cursorY, z: location.z + cursorZ }
    const click = { pos: location, face, hit, yaw: player.yaw, pitch: player.pitch, sneaking: player.sneaking }
    const answers = !bypass && hand === 0 && BLOCKS.find(([applies]) => applies(block, item, player, location))
    const works = ON_A_BLOCK.find(([applies]) => applies(item, block))
    const [facts, cells] = [{ item, block, pos: listOf(location) }, [location, beside(location, face)]]
    if (answers) noting(player, facts, cells, () => answers[1](player, location, slot, click))
    else if (!player.mayBuild) player.refuse('place', player.gameMode)
    else if (works) noting(player, facts, cells, () => works[1](player, slot, click))
    else place(player, slot, click)
  }
  // Success and refusal get the same two replies.
  player.resendBlock(location)
  player.resendBlock(beside(location, face))
}

/** A right click on an entity. @param {Player} player @param {Entity} entity @param {number} slot The hand's. */
function useEntity(player, entity, slot) {
  if (!canTouch(player, entity, 'interact')) return
  const item = itemIn(player, slot)
  const works = ON_AN_ENTITY.find(([applies]) => applies(entity, item, player))
  if (works) noting(player, { item, entity: entity.id }, [], () => works[1](player, entity, slot))
}

module.exports = { useBlock, useEntity, useItem }
