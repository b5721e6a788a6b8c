const { stackFromData } = require('../commands/saved-data')
const { isCompound, numberIn } = require('../commands/snbt')
const { wrapDegrees } = require('../player/movement')
const { stackOf } = require('../stack')
const { Arrow, Trident } = require('./arrow')
const { Boat, isBoat } = require('./boat')
const { ExperienceOrb } = require('./experience')
const { FallingBlock } = require('./falling-block')
const { createAnimal } = require('./herds')
const { DroppedItem } = require('./item')
const { Marks, marksIn } = require('./marks')
const { Mob } = require('./mob')
const { createMonster } = require('./monsters')
const { Creeper } = require('./monsters/creeper')
const { Monster } = require('./monsters/monster')
const { Zombie } = require('./monsters/zombie')
const { Sheep } = require('./sheep')
const { Villager } = require('./villager')

/** @import { Compound, Tag } from '../commands/snbt' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Entity, Saved } from './entity' */

const MAX_SUMMONED_SPEED = 10
const MAX_BLAST = 16

/** @param {Tag | undefined} tag @returns {number[]} */
const numbersIn = (tag) => (Array.isArray(tag) ? tag.map((entry) => numberIn(entry) ?? 0) : [])

/** @param {Tag | undefined} tag */
const wholeIn = (tag) => Math.trunc(numberIn(tag) ?? 0)

/** A new one of its kind, not yet in the world. @param {World} world @param {string} type @returns {Entity | null} */
function build(world, type) {
  const { mobs } = world.tables
  if (Object.hasOwn(mobs, type))
    return mobs[type].hostile ? createMonster(world, type) : createAnimal(world, type, world.random)
  if (type === 'trident') return new Trident(world)
  if (type === 'arrow') return new Arrow(world)
  if (isBoat(type) && Object.hasOwn(world.version.data.entitiesByName, type)) return new Boat(world, type)
  if (type === 'falling_block') return new FallingBlock(world)
  if (type === 'item') return new DroppedItem(world, stackOf('stone'))
  if (type === 'experience_orb') return new ExperienceOrb(world)
  return null
}

/** Each version reads only its own spelling. @param {World} world @param {Compound} nbt */
function weaponIn(world, { HandItems, equipment }) {
  const held = world.version.data.version['<']('1.21.5')
    ? Array.isArray(HandItems) && HandItems[0]
    : isCompound(equipment) && equipment.mainhand
  return (held && stackFromData(world, held)?.name) || null
}

/** @param {Entity} entity @param {Compound} nbt */
function applyTags(entity, nbt) {
  if (entity instanceof Monster) entity.weapon = weaponIn(entity.world, nbt)
  if (entity instanceof ExperienceOrb) entity.points = Math.max(0, Math.min(0x7fff, wholeIn(nbt.Value)))
  // Any NBT at all switches off the random colour, as in vanilla.
  if (entity instanceof Sheep) entity.setFleece(wholeIn(nbt.Color) & 15, Boolean(numberIn(nbt.Sheared)))
  if (entity instanceof Monster) entity.persistent = Boolean(numberIn(nbt.PersistenceRequired))
  else if (entity instanceof Mob) entity.setAge(wholeIn(nbt.Age))
  if (entity instanceof Villager) entity.read(nbt, (item) => stackFromData(entity.world, item))
  if (entity instanceof Zombie) {
    entity.setBaby(Boolean(numberIn(nbt.IsBaby)))
    entity.breaksDoors = Boolean(numberIn(nbt.CanBreakDoors))
  }
  if (entity instanceof Creeper) {
    entity.fuse = numberIn(nbt.Fuse) ?? entity.fuse
    entity.power = Math.max(1, Math.min(MAX_BLAST, numberIn(nbt.ExplosionRadius) ?? entity.power))
    if (numberIn(nbt.ignited)) entity.light()
  }
  if (entity instanceof Mob) {
    entity.ignite(wholeIn(nbt.Fire))
    if (numberIn(nbt.NoAI)) entity.disableAi()
    entity.setHealth(numberIn(nbt.Health) ?? entity.maxHealth)
    const marked = marksIn(entity, nbt)
    if (Object.values(marked).some(Boolean)) entity.marks = new Marks(entity, marked)
  }
}

/**
 * Puts a new entity into the world, as `summon` does.
 * @param {World} world @param {string} type @param {Pos} position @param {Compound | null} [nbt]
 * @returns {Entity | null} Null for a kind that this world lacks, or an item without a stack.
 */
function createEntity(world, type, position, nbt = null) {
  const entity = build(world, type)
  if (!entity) return null
  if (entity instanceof DroppedItem) {
    const stack = stackFromData(world, nbt?.Item)
    if (!stack) return null
    entity.setStack(stack)
    entity.pickupDelay = wholeIn(nbt?.PickupDelay)
    entity.age = wholeIn(nbt?.Age)
  }
  if (nbt) applyTags(entity, nbt)
  else if (entity instanceof Monster) entity.vary()
  const [x = 0, y = 0, z = 0] = numbersIn(nbt?.Motion).map((speed) =>
    Math.abs(speed) > MAX_SUMMONED_SPEED ? 0 : speed,
  )
  entity.velocity = { x, y, z }
  entity.yaw = wrapDegrees(numbersIn(nbt?.Rotation)[0] ?? 0)
  entity.spawn(position)
  return entity
}

/** Puts back what an entity's `save` gave. @param {World} world @param {Saved} data @returns {Entity} */
function restoreEntity(world, data) {
  const entity = build(world, data.type)
  if (!entity) throw new RangeError(`The saved world holds an unknown kind of entity: ${data.type}`)
  entity.restore(data)
  entity.spawn(entity)
  return entity
}

module.exports = { createEntity, restoreEntity }
