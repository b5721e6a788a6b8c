// One snapshot of what a bot knows about itself and the creatures and drops around it.

/** @typedef {import('prismarine-entity').Entity} Entity */
/** @typedef {import('mineflayer').Bot} Bot */

const SLEEPING_POSE = 2
const ON_FIRE = 0x01
const MONSTER_SIGHT = 40
const EARSHOT = 16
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

/** @param {Bot} bot @param {Entity} entity */
const isHostile = (bot, entity) =>
  bot.registry.entitiesByName[entity.name ?? '']?.category === 'Hostile mobs' && !(metadata(bot, entity, 'health') <= 0)

/** @param {import('./body').Body} body @param {Entity} entity */
function inSight({ bot, terrain }, { position: { x, y, z }, height }) {
  const eyes = bot.entity.position.offset(0, 1.62, 0)
  return terrain.clearLine(eyes, { x, y: y + height * 0.8, z })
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
    .map((entity) => {
      const seen = describe(bot, entity)
      if (!seen || !isHostile(bot, entity)) return seen
      const visible = entity.position.distanceTo(position) <= MONSTER_SIGHT && inSight(body, entity)
      // Monsters far off in the caves are no business of a mind's, and there are many.
      if (!visible && entity.position.distanceTo(position) > EARSHOT) return null
      return { ...seen, hostile: true, visible, hissing: metadata(bot, entity, 'swell_dir') > 0 }
    })
  const { x, y, z } = position.floored()
  const head = body.terrain.at(x, Math.floor(position.y + 1.62), z)
  const asleep = isAsleep(bot, bot.entity)
  const scorched = [-0.3, 0.3].some((dx) =>
    [-0.3, 0.3].some((dz) => body.terrain.at(Math.floor(position.x + dx), y, Math.floor(position.z + dz)).harmful),
  )
  return {
    tick: body.tick,
    time: body.time,
    position: position.toArray(),
    health: bot.health,
    food: bot.food,
    saturation: bot.foodSaturation,
    asleep,
    // Mineflayer's own oxygen level follows whichever creature's air was sent last.
    air: metadata(bot, bot.entity, 'air_supply') ?? 300,
    burning: Boolean(metadata(bot, bot.entity, 'shared_flags') & ON_FIRE),
    stuck_in: asleep || !head.block ? null : scorched ? 'fire' : head.water ? 'water' : head.roof ? 'block' : null,
    cover: body.terrain.cover(x, y, z),
    ...body.slots.describe(),
    creatures: entities.filter((entity) => entity && !entity.item),
    drops: entities.filter((entity) => entity?.item),
    players: Object.keys(bot.players),
  }
}

module.exports = { describe, inSight, isAsleep, isHostile, metadata, size, snapshot }
