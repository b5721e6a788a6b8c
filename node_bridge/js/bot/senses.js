// One snapshot of what a bot knows about itself and the creatures and drops around it.

/** @typedef {import('prismarine-entity').Entity} Entity */
/** @typedef {import('mineflayer').Bot} Bot */

const SLEEPING_POSE = 2
const SHEARED = 0x10
/** In the order of the wool byte. */
const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')

/** @param {Bot} bot @param {Entity} entity @param {string} key @returns {any} */
function metadata(bot, entity, key) {
  const keys = bot.registry.entitiesByName[entity.name ?? '']?.metadataKeys
  return keys && entity.metadata[keys.indexOf(key)]
}

/** @param {Bot} bot @param {Entity} entity */
const isAsleep = (bot, entity) => metadata(bot, entity, 'pose') === SLEEPING_POSE

/** A creature's real box: minecraft-data knows only the standing adult's. @param {Bot} bot @param {Entity} entity */
function size(bot, entity) {
  if (isAsleep(bot, entity)) return { width: 0.2, height: 0.2 }
  const scale = metadata(bot, entity, 'baby') ? 0.5 : 1
  return { width: entity.width * scale, height: entity.height * scale }
}

/**
 * A drop or a living thing as Python reads it; null for anything else.
 * @param {Bot} bot @param {Entity} entity @returns {Record<string, unknown> | null}
 */
function describe(bot, entity) {
  const seen = { id: entity.id, kind: entity.name, position: entity.position.toArray(), ...size(bot, entity) }
  if (entity.name === 'item') {
    const stack = metadata(bot, entity, 'item')
    return stack?.itemCount ? { ...seen, item: bot.registry.items[stack.itemId].name, count: stack.itemCount } : null
  }
  if (!bot.registry.entitiesByName[entity.name ?? '']?.metadataKeys?.includes('health')) return null
  if (metadata(bot, entity, 'health') <= 0) return null
  if (entity.username) return bot.players[entity.username]?.gamemode === 3 ? null : { ...seen, name: entity.username }
  const baby = Boolean(metadata(bot, entity, 'baby'))
  if (entity.name !== 'sheep') return { ...seen, baby }
  // Servers leave default values out, so no byte at all means white and woolly.
  const wool = metadata(bot, entity, 'wool') ?? 0
  return { ...seen, baby, colour: COLOURS[wool & 0x0f], sheared: Boolean(wool & SHEARED) }
}

/** @param {import('./body').Body} body */
function snapshot(body) {
  const { bot } = body
  const { position } = bot.entity
  const entities = Object.values(bot.entities)
    .filter((entity) => entity !== bot.entity)
    .sort((a, b) => a.position.distanceSquared(position) - b.position.distanceSquared(position))
    .map((entity) => describe(bot, entity))
  return {
    tick: body.tick,
    time: body.time,
    position: position.toArray(),
    health: bot.health,
    food: bot.food,
    saturation: bot.foodSaturation,
    asleep: isAsleep(bot, bot.entity),
    ...body.slots.describe(),
    creatures: entities.filter((entity) => entity && !entity.item),
    drops: entities.filter((entity) => entity?.item),
    players: Object.keys(bot.players),
  }
}

module.exports = { describe, isAsleep, metadata, size, snapshot }
