const { Furnace } = require('../blocks/furnace')
const { Sign } = require('../blocks/sign')
const { Animal } = require('../entities/animal')
const { DroppedItem } = require('../entities/item')
const { Living } = require('../entities/living')
const { Sheep } = require('../entities/sheep')
const { gameModeId } = require('../player/game-mode')
const { OFF_HAND } = require('../player/inventory')
const { Player } = require('../player/player')
const { listOf } = require('../space')
const { stackOf } = require('../stack')
const { componentsData, componentsIn } = require('./item-data')
const { fullId } = require('./reader')
const { byte, double, float, isCompound, numberIn, short } = require('./snbt')

/** @import { Container } from '../blocks/container' */
/** @import { Entity } from '../entities/entity' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */
/** @import { Compound, Tag } from './snbt' */

/** @param {World} world @param {Stack} stack @param {number} [slot] @returns {Compound} */
function stackData(world, { name, count, damage, components }, slot) {
  const tags = { ...(damage > 0 && { 'minecraft:damage': damage }), ...componentsData(world, components ?? {}) }
  return {
    count,
    Slot: slot === undefined ? undefined : byte(slot),
    components: damage > 0 || components ? tags : undefined,
    id: fullId(name),
  }
}

/** @param {World} world @param {Tag | undefined} tag @returns {Stack | null} Null unless it names a real item and its components are well formed. */
function stackFromData(world, tag) {
  if (!isCompound(tag) || typeof tag.id !== 'string') return null
  const name = tag.id.replace(/^minecraft:/, '')
  if (name === 'air' || !Object.hasOwn(world.version.data.itemsByName, name)) return null
  const count = Math.trunc(numberIn(tag.count) ?? 1)
  try {
    const { damage, components } = componentsIn(world.version, isCompound(tag.components) ? tag.components : {})
    return stackOf(name, count >= 1 && count <= 99 ? count : 1, damage, components)
  } catch {
    return null
  }
}

/** Armour is saved from slot 100, and the off-hand as -106. @param {number} slot */
const savedSlot = (slot) => (slot === OFF_HAND ? -106 : slot >= 36 ? slot + 64 : slot)

/** @param {Player} player @returns {Compound} */
function playerData(player) {
  const { hunger, inventory } = player
  return {
    Dimension: fullId(player.world.dimension.name),
    PortalCooldown: player.portalWait.cooldown,
    foodLevel: hunger.food,
    foodSaturationLevel: float(hunger.saturation),
    foodExhaustionLevel: float(hunger.exhaustion),
    playerGameType: gameModeId(player),
    XpLevel: player.experience.level,
    XpP: float(player.experience.progress),
    XpTotal: player.experience.total,
    SleepTimer: short(player.sleepTicks),
    SleepingX: player.bed?.x,
    SleepingY: player.bed?.y,
    SleepingZ: player.bed?.z,
    SelectedItemSlot: inventory.selected,
    SelectedItem: inventory.held ? stackData(player.world, inventory.held) : undefined,
    Inventory: inventory.slots.flatMap((stack, slot) =>
      stack ? [stackData(player.world, stack, savedSlot(slot))] : [],
    ),
  }
}

/** @param {Entity} entity @returns {Compound} The part of vanilla's saved form that this world has. */
function entityData(entity) {
  return {
    Pos: listOf(entity).map(double),
    Motion: listOf(entity.velocity).map(double),
    Rotation: [float(entity.yaw), float(entity.pitch)],
    OnGround: byte(entity.onGround),
    ...(entity instanceof Living && { Health: float(entity.health) }),
    ...(entity instanceof Player && playerData(entity)),
    ...(entity instanceof Animal && { Age: entity.age, NoAI: entity.noAi ? byte(true) : undefined }),
    ...(entity instanceof Sheep && { Color: byte(entity.colour), Sheared: byte(entity.sheared) }),
    ...(entity instanceof DroppedItem && {
      Item: stackData(entity.world, entity.stack),
      Age: short(entity.age),
      PickupDelay: short(entity.pickupDelay),
    }),
  }
}

/** @param {Container} container @returns {Compound} */
function containerData(container) {
  if (container instanceof Sign) return { ...container.pos, ...container.data(), id: 'minecraft:sign' }
  return {
    ...container.pos,
    Items: container.slots.flatMap((stack, slot) => (stack ? [stackData(container.world, stack, slot)] : [])),
    id: fullId(container.kind),
    ...(container instanceof Furnace && {
      lit_time_remaining: short(container.burnLeft),
      lit_total_time: short(container.burnTotal),
      cooking_time_spent: short(container.cooked),
      cooking_total_time: short(container.cookTotal),
    }),
  }
}

/** @param {Container} container @param {Compound} data */
function loadContainer(container, data) {
  const { world, slots } = container
  if (container instanceof Sign) container.load(data)
  for (const entry of Array.isArray(data.Items) ? data.Items : []) {
    const slot = isCompound(entry) ? (numberIn(entry.Slot) ?? 0) : -1
    if (slot in slots) slots[slot] = stackFromData(world, entry)
  }
}

module.exports = { containerData, entityData, loadContainer, stackFromData }
