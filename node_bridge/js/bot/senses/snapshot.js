// One snapshot of what a bot knows about itself and the creatures and drops around it.
const { PORTALS } = require('./dimension')
const { marksOf } = require('./marks')
const { isPenned } = require('./pens')
const { ownArrows } = require('./shots')
const { speciesOf } = require('./species')

/** @typedef {import('prismarine-entity').Entity} Entity */
/** @typedef {import('mineflayer').Bot} Bot */

const SLEEPING_POSE = 2
const ON_FIRE = 0x01
const AGGRESSIVE = 0x04
const MONSTER_SIGHT = 40
const PLAYER_SIGHT = 48
const EARSHOT = 16
const DROP_SIGHT = 40
/** Servers tell of creatures however far above or below they are. */
const HEIGHT_SIGHT = 144
const CLOSE = 24
const FEW = 5
/** Blocks overhead. Fewer may be a roof or a ledge, with daylight under it. */
const UNDERGROUND = 4
const DROP_FIELDS = ['id', 'item', 'count', 'position']
const SHEARED = 0x10
/** In the order of the wool byte. */
const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')

/** Servers send moves in 4096ths, and more digits are only longer. @param {number} value */
const rounded = (value) => Math.round(value * 1e5) / 1e5

/** @param {Bot} bot @param {Entity} entity @param {string} key @returns {any} */
function metadata(bot, entity, key) {
  const keys = bot.registry.entitiesByName[entity.name ?? '']?.metadataKeys
  const index = keys?.indexOf(key) ?? -1
  // Reading an array at -1 looks for a property of that name, slowly.
  return index < 0 ? undefined : entity.metadata[index]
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
const isDead = (bot, entity) => metadata(bot, entity, 'health') <= 0

/** Whether it shows that it is after somebody. @param {Bot} bot @param {Entity} entity */
const isAggressive = (bot, entity) =>
  Boolean(metadata(bot, entity, 'mob_flags') & AGGRESSIVE || metadata(bot, entity, 'creepy'))

/**
 * Whether it would show if it stood at `x` and `z`: its chest, or from near by its eyes, which is all that it needs to shoot.
 * @param {import('../body').Body} body @param {import('./terrain').Point} eyes @param {Entity} entity @param {number} x @param {number} z
 */
function showsAt({ bot, terrain }, eyes, entity, x, z) {
  const { y } = entity.position
  if (terrain.clearLine(eyes, { x, y: y + entity.height * 0.8, z })) return true
  if ((eyes.x - x) ** 2 + (eyes.y - y) ** 2 + (eyes.z - z) ** 2 > CLOSE ** 2) return false
  return terrain.clearLine(eyes, { x, y: y + size(bot, entity).height * 0.875, z })
}

/** @param {import('../body').Body} body @param {Entity} entity */
const inSight = (body, entity) =>
  showsAt(body, body.bot.entity.position.offset(0, 1.62, 0), entity, entity.position.x, entity.position.z)

/** Whether the dark provokes it, and no day reaches it. A bot keeps no light. @param {import('../body').Body} body @param {Entity} entity */
function isSunless({ dimension, terrain }, entity) {
  if (!speciesOf(entity).provokedBy.includes('dark')) return false
  const { x, y, z } = entity.position.floored()
  return !dimension.traits.days || dimension.traits.ceiling || terrain.cover(x, y, z) >= UNDERGROUND
}

/** In water too deep to wade. @param {import('./terrain').Terrain} terrain @param {Entity} entity */
function isSwimming(terrain, { position }) {
  const [x, y, z] = [Math.floor(position.x), Math.floor(position.y), Math.floor(position.z)]
  return terrain.at(x, y, z).water && (terrain.at(x, y - 1, z).water || terrain.at(x, y + 1, z).water)
}

/**
 * A drop or a living thing as Python reads it; null for anything else. A mod's creature is known only once `hostile`.
 * @param {Bot} bot @param {Entity} entity @returns {Record<string, unknown> | null}
 */
function describe(bot, entity, hostile = false) {
  const { id, name: kind, username: name } = entity
  const position = [rounded(entity.position.x), rounded(entity.position.y), rounded(entity.position.z)]
  const { width, height } = size(bot, entity)
  // Each shape is spelt out: spreading one object into another is several times slower, and a crowd is many.
  if (kind === 'item') {
    const stack = metadata(bot, entity, 'item')
    // Nothing can be done with a mod's item.
    if (!stack?.itemCount || !bot.registry.items[stack.itemId]) return null
    return { id, kind, position, width, height, item: bot.registry.items[stack.itemId].name, count: stack.itemCount }
  }
  // An arrow of its own that sticks in a block is picked up like a drop.
  if (kind === 'arrow' && ownArrows.has(entity) && metadata(bot, entity, 'in_ground'))
    return { id, kind, position, width, height, item: kind, count: 1 }
  if (!hostile && !bot.registry.entitiesByName[kind ?? '']?.metadataKeys?.includes('health')) return null
  if (isDead(bot, entity)) return null
  if (name) return bot.players[name]?.gamemode === 3 ? null : { id, kind, position, width, height, name }
  const baby = Boolean(metadata(bot, entity, 'baby'))
  if (kind !== 'sheep') return { id, kind, position, width, height, baby }
  // Servers leave default values out, so no byte at all means white and woolly.
  const wool = metadata(bot, entity, 'wool') ?? 0
  return { id, kind, position, width, height, baby, colour: COLOURS[wool & 0x0f], sheared: Boolean(wool & SHEARED) }
}

/**
 * Nearest first. Far off, only the nearest few of each sort are told, or herds would be most of every message.
 * @param {import('../body').Body} body
 */
function surroundings(body) {
  const { bot } = body
  const self = bot.entity
  const noticed = []
  for (const entity of Object.values(bot.entities)) {
    const { id, name, username, position } = entity
    const distance = position.distanceTo(self.position)
    if (entity === self || ((name === 'item' || name === 'arrow') && distance > DROP_SIGHT)) continue
    if (!username && Math.abs(position.y - self.position.y) > HEIGHT_SIGHT) continue
    const hostile = body.monsters.has(entity)
    const watched = username ? distance <= PLAYER_SIGHT : hostile && distance <= MONSTER_SIGHT
    const visible = watched && inSight(body, entity)
    const singled = id === body.quarry || username !== undefined || name === 'item' || name === 'arrow'
    if (!hostile || visible || distance <= EARSHOT || singled)
      noticed.push({ entity, distance, hostile, visible, singled })
  }
  /** Sheep are sorted by their wool. @type {Map<unknown, number>} */
  const told = new Map()
  const things = []
  for (const { entity, distance, hostile, visible, singled } of noticed.sort((a, b) => a.distance - b.distance)) {
    const sort = entity.name === 'sheep' ? (metadata(bot, entity, 'wool') ?? null) : entity.name
    const count = told.get(sort) ?? 0
    if (distance > CLOSE && count >= FEW && !singled) continue
    const seen = describe(bot, entity, hostile)
    if (!seen) continue
    const marks = seen.name || seen.item ? [] : marksOf(entity, (key) => metadata(bot, entity, key))
    if (body.guest && !hostile && !seen.name && !seen.item && isPenned(body, entity)) marks.push('penned')
    if (marks.length > 0) seen.marks = marks
    // Those that are no prey must not hide those that are.
    told.set(sort, count + (seen.baby || seen.marks ? 0 : 1))
    if (hostile) {
      const [provoked, struck] = [body.threats.provoked(entity), body.threats.justStruck(entity)]
      const [hissing, swimming] = [metadata(bot, entity, 'swell_dir') > 0, isSwimming(body.terrain, entity)]
      Object.assign(seen, { hostile, visible, hissing, provoked, struck, swimming, sunless: isSunless(body, entity) })
    } else if (visible) seen.visible = true
    things.push(seen)
  }
  return things
}

/** The fields of Python's `Creature` in order, without those at the end that are as by default. @param {any} seen */
function row(seen) {
  const { id, kind, position, width, height, name, baby, colour, sheared, hostile, visible, hissing, marks } = seen
  const fields = [id, kind, position, width, height, name, !!baby, colour, !!sheared, !!hostile, !!visible, !!hissing]
  if (hostile || marks) fields.push(!!seen.provoked, !!seen.struck, !!seen.swimming, !!seen.sunless, marks)
  while (fields.length > 5 && !fields.at(-1)) fields.pop()
  return fields
}

/** Paths keep out of a portal as out of fire, but it does no harm. @param {import('./kinds').Kind} kind */
const hurts = ({ harmful, name }) => harmful && !PORTALS.has(name)

/** @param {import('../body').Body} body @param {import('./kinds').Kind} head */
function stuckIn({ bot, terrain }, head) {
  const { position, onGround } = bot.entity
  /** @type {(dx: number, dy: number, dz: number) => import('./kinds').Kind} */
  const at = (dx, dy, dz) =>
    terrain.at(Math.floor(position.x + dx), Math.floor(position.y + dy), Math.floor(position.z + dz))
  /** @type {(test: (kind: import('./kinds').Kind) => boolean, dy: number, out: number) => boolean} */
  const touches = (test, dy, out) => [-out, out].some((dx) => [-out, out].some((dz) => test(at(dx, dy, dz))))
  if (touches(hurts, 0, 0.3) || (onGround && at(0, -0.01, 0).name === 'magma_block')) return 'fire'
  if (head.water) return 'water'
  if (head.smothers) return 'block'
  // A shoulder in the snow is enough to freeze.
  return [0, 1, 1.799].some((dy) => touches(({ sinks }) => sinks, dy, 0.2999)) ? 'snow' : null
}

/** @param {import('../body').Body} body */
function snapshot(body, entities = surroundings(body)) {
  const { bot } = body
  const { position } = bot.entity
  const { x, y, z } = position.floored()
  const head = body.terrain.at(x, Math.floor(position.y + 1.62), z)
  const asleep = isAsleep(bot, bot.entity)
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
    stuck_in: asleep || !head.block ? null : stuckIn(body, head),
    cover: body.terrain.cover(x, y, z),
    swimming: isSwimming(body.terrain, bot.entity),
    vehicle: body.seat.vehicle?.id ?? null,
    effects: body.effects.describe(body.tick),
    pace: body.effects.pace,
    ...body.slots.describe(),
    // Most of a snapshot, and seldom looked at, so Python parses them only then.
    creatures_json: JSON.stringify(entities.filter((entity) => !entity.item).map(row)),
    drops_json: JSON.stringify(
      entities.filter((entity) => entity.item),
      DROP_FIELDS,
    ),
    players: Object.keys(bot.players),
    game_mode: bot.game.gameMode,
    peaceful: body.peaceful,
    updates: body.history.count,
    ...body.dimension.describe(),
  }
}

module.exports = {
  DROP_SIGHT,
  describe,
  inSight,
  isAggressive,
  isAsleep,
  isDead,
  isSunless,
  metadata,
  showsAt,
  size,
  snapshot,
  surroundings,
}
