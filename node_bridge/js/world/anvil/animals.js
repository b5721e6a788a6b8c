// A save's animals, villagers and golems, with the marks that show whose they are.
const { createEntity } = require('../entities/kinds')
const { Villager } = require('../entities/villager')
const { entriesOf } = require('./containers')
const { TEXT_AS_NBT, stackIn } = require('./items')
const { count } = require('./losses')
const { plainName } = require('./names')

/** @import { Compound } from '../commands/snbt' */
/** @import { World } from '../world' */
/** @import { Losses } from './losses' */

/** This world's creatures neither dive nor fly. */
const NEVER_WALKS = /^(bat|cod|salmon|tadpole|dolphin)$|(fish|squid|nautilus|ghast)$/
const SADDLE = { id: 'minecraft:saddle' }
const AS_THEY_ARE = ['Age', 'Color', 'Sheared', 'NoAI', 'Health', 'Rotation', 'Owner', 'Tame', 'Trusted', 'Trusting']

/** @param {any} component @returns {string} */
function textOf(component) {
  if (Array.isArray(component)) return component.map(textOf).join('')
  if (typeof component !== 'object' || !component) return String(component ?? '')
  return textOf([component.text ?? component[''] ?? component.translate, component.extra])
}

/** @param {any} name @param {number} dataVersion */
function nameOf(name, dataVersion) {
  try {
    return textOf(dataVersion < TEXT_AS_NBT ? JSON.parse(name) : name)
  } catch {
    return textOf(name)
  }
}

/** The tags that `summon` takes in the world's version. @param {World} world @param {any} tag @param {number} dataVersion @returns {Compound} */
function summonTags({ version }, tag, dataVersion) {
  const tags = Object.fromEntries(AS_THEY_ARE.map((key) => [key, tag[key]]))
  const name = nameOf(tag.CustomName, dataVersion)
  if (name) tags.CustomName = version.since('1.21.5') ? name : JSON.stringify(name)
  if (tag.Saddle || tag.SaddleItem || tag.equipment?.saddle) {
    Object.assign(tags, { Saddle: 1, SaddleItem: SADDLE, equipment: { saddle: SADDLE } })
  }
  // Until 1.20.5 the post was a compound. A lead in somebody's hand has a UUID instead, and they are not here.
  tags.leash = tag.Leash?.X === undefined ? tag.leash : [tag.Leash.X, tag.Leash.Y, tag.Leash.Z]
  return tags
}

/** The world spawns monsters of its own. @param {World} world @param {string} type */
const comesAlong = ({ tables }, type) =>
  Object.hasOwn(tables.mobs, type) && !tables.mobs[type].hostile && !NEVER_WALKS.test(type)

/** @param {World} world @param {unknown} entities @param {number} dataVersion @param {Losses} losses */
function addAnimals(world, entities, dataVersion, losses) {
  for (const tag of entriesOf(entities)) {
    const type = plainName(tag.id)
    const [x, y, z] = Array.isArray(tag.Pos) ? tag.Pos : []
    const wanted = comesAlong(world, type) && [x, y, z].every(Number.isFinite) && tag.Health !== 0
    const added = wanted && createEntity(world, type, { x, y, z }, summonTags(world, tag, dataVersion))
    if (added instanceof Villager) {
      added.read({ VillagerData: tag.VillagerData, Offers: tag.Offers, Xp: tag.Xp }, (item) =>
        stackIn(world.version, item, dataVersion, losses),
      )
    }
    if (!added && type !== 'leash_knot') count(losses.entities_left_out, type)
    addAnimals(world, tag.Passengers, dataVersion, losses)
  }
}

module.exports = { addAnimals }
