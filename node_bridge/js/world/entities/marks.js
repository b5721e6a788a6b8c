// What shows that a mob is somebody's: a name, a tamer, a saddle, a lead. Each is read from vanilla's NBT for the
// world's version, and sent in the metadata or packet that vanilla uses.
const { isCompound, numberIn } = require('../commands/snbt')
const { literal } = require('../net/text')
const { stackOf, toWire } = require('../stack')
const { Entity } = require('./entity')

/** @import { Compound, Tag } from '../commands/snbt' */
/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Mob } from './mob' */

/**
 * @typedef {object} Marked Plain JSON, as saved.
 * @property {string} [name]
 * @property {string} [owner] A UUID: of a wolf's, cat's or parrot's owner, or of whom a fox trusts.
 * @property {boolean} [tame] A horse or an ocelot, whose owner no client is told.
 * @property {boolean} [saddled]
 * @property {Pos} [post] The fence that its lead is tied to.
 */

const HORSES = /^(\w+_)?(horse|llama)$|^(donkey|mule|camel)$/
const TAKES_SADDLE = /^((\w+_)?horse|donkey|mule|camel|pig|strider|nautilus)$/
const PET_TAME = 0x04
const HORSE_TAME = 0x02
const HORSE_SADDLED = 0x04
const SADDLE_SLOT = 7

/** @param {Tag | undefined} tag @param {number} length @returns {number[] | undefined} */
const intsIn = (tag, length) =>
  Array.isArray(tag) && tag.length === length ? tag.map((entry) => (numberIn(entry) ?? 0) | 0) : undefined

/** @param {Tag | undefined} tag Four ints. */
const uuidIn = (tag) =>
  intsIn(tag, 4)
    ?.map((part) => (part >>> 0).toString(16).padStart(8, '0'))
    .join('')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')

/** @param {Tag | undefined} tag */
const isSaddle = (tag) => isCompound(tag) && /^(minecraft:)?saddle$/.test(String(tag.id))

/** Before 1.21.5 a text component is JSON in a string. @param {Tag | undefined} tag @param {boolean} asJson */
function textIn(tag, asJson) {
  try {
    const component = asJson ? JSON.parse(String(tag)) : tag
    const text = component?.text ?? component
    return typeof text === 'string' ? text : undefined
  } catch {
    return undefined
  }
}

/** Tags that the mob's kind or version lacks are ignored, as in vanilla. @param {Mob} mob @param {Compound} nbt @returns {Marked} */
function marksIn({ type, world: { version } }, nbt) {
  const old = !version.since('1.21.5')
  const keys = version.data.entitiesByName[type].metadataKeys ?? []
  const oldSaddle = HORSES.test(type) ? isSaddle(nbt.SaddleItem) : Boolean(numberIn(nbt.Saddle))
  const trusted = keys.includes('trusted_0') && Array.isArray(nbt.Trusted) ? nbt.Trusted[0] : undefined
  const post = intsIn(nbt.leash, 3)
  return {
    name: textIn(nbt.CustomName, old),
    owner: uuidIn(keys.includes('owneruuid') ? nbt.Owner : trusted),
    tame: Boolean(numberIn(HORSES.test(type) ? nbt.Tame : keys.includes('trusting') ? nbt.Trusting : 0)),
    saddled: TAKES_SADDLE.test(type) && (old ? oldSaddle : isCompound(nbt.equipment) && isSaddle(nbt.equipment.saddle)),
    post: post && { x: post[0], y: post[1], z: post[2] },
  }
}

/** The end of a lead. It is made anew whenever its mob enters the world, so it is not saved. */
class LeashKnot extends Entity {
  saved = false
}

class Marks {
  /** @type {LeashKnot | null} */
  #knot = null

  /** Before the mob is spawned. @param {Mob} mob @param {Marked} marked */
  constructor(mob, marked) {
    this.mob = mob
    this.marked = marked
    const { name, owner, tame = false, saddled = false, post } = marked
    const inMetadata = saddled && !mob.world.version.since('1.21.5')
    mob.setMetadata('custom_name', 'optional_component', name && literal(name))
    if (HORSES.test(mob.type)) {
      mob.setFlag('flags', HORSE_TAME, tame)
      mob.setFlag('flags', HORSE_SADDLED, inMetadata)
    } else if (mob.type === 'fox') {
      mob.setMetadata('trusted_0', 'optional_uuid', owner)
    } else {
      mob.setMetadata('owneruuid', 'optional_uuid', owner)
      mob.setFlag('flags', PET_TAME, Boolean(owner))
      mob.setMetadata('trusting', 'boolean', tame)
      mob.setMetadata('saddle', 'boolean', inMetadata)
    }
    if (!post) return
    this.#knot = new LeashKnot(mob.world, 'leash_knot', 0.375, 0.5)
    this.#knot.spawn(post)
  }

  /** What follows the mob's metadata. @param {Player[]} viewers */
  showTo(viewers) {
    const { id: entityId, world } = this.mob
    if (this.marked.saddled && world.version.since('1.21.5')) {
      const equipments = [{ slot: SADDLE_SLOT, item: toWire(world.version, stackOf('saddle')) }]
      world.broadcast('entity_equipment', { entityId, equipments }, viewers)
    }
    if (this.#knot) world.broadcast('attach_entity', { entityId, vehicleId: this.#knot.id }, viewers)
  }

  untie() {
    this.#knot?.remove()
    this.#knot = null
  }
}

module.exports = { Marks, marksIn }
