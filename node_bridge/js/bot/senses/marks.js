// What shows that a creature is somebody's. Its name is a stranger's text, so only the fact that it has one is told.

/** @typedef {import('prismarine-entity').Entity} Entity */

const HORSES = /^(\w+_)?(horse|llama)$|^(donkey|mule|camel(_husk)?)$/
const PET_TAME = 0x04
const HORSE_TAME = 0x02
/** Until 1.21.4. Since then a saddle is equipment. */
const HORSE_SADDLED = 0x04
const SADDLE_SLOT = 7

/** By what each is held: a player, or a knot on a fence. @type {WeakMap<Entity, number>} */
const leashed = new WeakMap()
/** @type {WeakSet<Entity>} */
const saddled = new WeakSet()

/** @param {WeakSet<Entity>} set @param {Entity | undefined} entity @param {boolean} on */
const note = (set, entity, on) => entity && (on ? set.add(entity) : set.delete(entity))

/** @param {import('mineflayer').Bot} bot @param {import('../net/client').Client} client */
function followMarks(bot, client) {
  // Mineflayer takes a lead for a ride, and makes up an entity for the holder 0, which means none.
  client.removeAllListeners('attach_entity')
  client.on('attach_entity', (/** @type {any} */ { entityId, vehicleId }) => {
    const entity = bot.entities[entityId]
    if (entity && vehicleId > 0) leashed.set(entity, vehicleId)
    else leashed.delete(entity)
  })
  // Nothing reads what players hold, which in a crowd is most of these packets.
  client.removeAllListeners('entity_equipment')
  client.shortcut('entity_equipment', (fields) => bot.entities[fields.varInt()]?.type === 'player')
  client.on('entity_equipment', (/** @type {any} */ { entityId, equipments }) => {
    for (const { slot, item } of equipments) {
      if (slot === SADDLE_SLOT) note(saddled, bot.entities[entityId], item.itemCount > 0)
    }
  })
}

/** @param {Entity} entity @param {(key: string) => any} read Gives its metadata. @returns {string[]} */
function marksOf(entity, read) {
  const flags = read('flags') ?? 0
  const horse = flags !== 0 && HORSES.test(entity.name ?? '')
  const pet = flags & PET_TAME && /^(wolf|cat|parrot|\w*nautilus)$/.test(entity.name ?? '')
  const marks = []
  if (pet || (horse && flags & HORSE_TAME) || read('trusting') || read('trusted_0')) marks.push('tamed')
  if (read('custom_name')) marks.push('named')
  if (leashed.has(entity)) marks.push('leashed')
  if (saddled.has(entity) || read('saddle') || (horse && flags & HORSE_SADDLED)) marks.push('saddled')
  return marks
}

/** @param {Entity} entity @returns {number | undefined} The entity that holds its lead. */
const holderOf = (entity) => leashed.get(entity)

module.exports = { followMarks, holderOf, marksOf }
