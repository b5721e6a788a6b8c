const { Animal } = require('../entities/animal')
const { Leash } = require('../entities/leash')

/** @import { Entity } from '../entities/entity' */
/** @import { Player } from './player' */

const TAKES_NO_LEAD = /^(villager|wandering_trader|bat|turtle|panda|cod|salmon|\w*fish|tadpole)$/

/** Whatever is in the hand. @param {Entity} entity @param {string} _item @param {Player} player */
const isLedBy = (entity, _item, player) => entity instanceof Animal && entity.leash?.holder === player

/** @param {Entity} entity @param {string} item */
const takesLead = (entity, item) =>
  item === 'lead' &&
  entity instanceof Animal &&
  entity.alive &&
  !TAKES_NO_LEAD.test(entity.type) &&
  !entity.leash &&
  !entity.marks?.marked.post

/** @param {Player} player @param {Animal} animal @param {number} slot */
function putOnLead(player, animal, slot) {
  animal.leash = new Leash(animal, player.name)
  animal.leash.findHolder()
  player.record('leashed', { entity: animal.id, mob: animal.type })
  if (!player.creative) player.inventory.shrink(slot)
}

/** @param {Player} player @param {Animal} animal */
function letOffLead(player, animal) {
  animal.leash?.drop(!player.creative)
  player.record('unleashed', { entity: animal.id, mob: animal.type })
}

module.exports = { isLedBy, letOffLead, putOnLead, takesLead }
