// Who hurt or killed whom. Vanilla says so with each blow. From a server that does not, it is worked out.
const { inSight, isAggressive, isDead, metadata } = require('./snapshot')
const { speciesOf } = require('./species')

/** @typedef {import('prismarine-entity').Entity} Entity */
/** @typedef {{by: string | null, cause: string | null, healthBefore?: number}} Blow */

/** @type {Blow} */
const UNEXPLAINED = { by: null, cause: null }
/** The server's count shows only that this player did not kill it. @type {Blow} */
const NOT_OURS = { by: null, cause: 'unknown' }
const STATUS_DEATH = 3
const ARMS_LENGTH = 3

/**
 * What a player would take to have hurt them.
 * @param {import('../body').Body} body @param {number} food @param {number} lost health
 * @returns {{cause: string, attacker?: Entity}}
 */
function likelyCause(body, food, lost) {
  const { bot, effects, monsters, terrain } = body
  if (lost <= 1 && effects.level('poison')) return { cause: 'magic' }
  if (lost <= 1 && effects.level('wither')) return { cause: 'wither' }
  /** @param {Entity} entity */
  const gap = (entity) => entity.position.distanceTo(bot.entity.position)
  const suspects = Object.values(bot.entities)
    .filter((entity) => (monsters.has(entity) || isAggressive(bot, entity)) && !isDead(bot, entity))
    .sort((a, b) => gap(a) - gap(b))
  if (suspects.length > 0 && gap(suspects[0]) <= ARMS_LENGTH) return { cause: 'mob_attack', attacker: suspects[0] }
  const { x, y, z } = bot.entity.position.offset(0, 1.62, 0).floored()
  if (terrain.at(x, y, z).smothers) return { cause: 'in_wall' }
  if (metadata(bot, bot.entity, 'air_supply') <= 0) return { cause: 'drown' }
  if (food === 0 && lost <= 1) return { cause: 'starve' }
  const archer = suspects.find((entity) => gap(entity) <= speciesOf(entity).range && inSight(body, entity))
  return archer ? { cause: 'mob_projectile', attacker: archer } : { cause: 'unknown' }
}

/** @param {import('../body').Body} body @param {(id: number) => string | null} nameOf @returns {() => string} Gives the last harm's cause. */
function listenForHarm(body, nameOf) {
  const { bot, client } = body

  let lastCause = 'unknown'
  /** @param {{cause: string, attacker?: Entity}} harm */
  const hurt = ({ cause, attacker }) => {
    lastCause = cause
    body.threats.struckBy(attacker)
    body.tell({ kind: 'hurt', cause, by: attacker ? nameOf(attacker.id) : null }, true)
  }

  /** The last blow on each creature, unless it is known to have lived through it. @type {WeakMap<object, Blow>} */
  const lastBlow = new WeakMap()
  // A stronger blow within half a second of another comes with no packet of its own, and may be the one that kills.
  bot.on('entityUpdate', (entity) => {
    const blow = lastBlow.get(entity)
    const health = blow && metadata(bot, entity, 'health')
    if (blow && health > 0 && health !== blow.healthBefore) lastBlow.delete(entity)
  })
  let explained = false
  client.on('damage_event', ({ entityId, sourceTypeId, sourceCauseId }) => {
    const by = sourceCauseId ? nameOf(sourceCauseId - 1) : null
    explained = true
    const entity = bot.entities[entityId]
    const cause = body.registries.get('minecraft:damage_type')?.[sourceTypeId] ?? 'unknown'
    if (entity) lastBlow.set(entity, { by, cause, healthBefore: metadata(bot, entity, 'health') })
    if (entityId === bot.entity.id) hurt({ cause, attacker: bot.entities[sourceCauseId - 1] })
    else if (entity && by === client.username) body.threats.hurt(entity)
  })

  let lastHealth = 0
  client.on('update_health', ({ health, food }) => {
    if (health < lastHealth && !explained) hurt(likelyCause(body, food, lastHealth - health))
    lastHealth = health
  })

  /** Deaths that may be this player's doing, and whose count has not come yet. @type {Set<Entity>} */
  const uncounted = new Set()
  client.on('entity_status', ({ entityId, entityStatus }) => {
    const entity = bot.entities[entityId]
    if (!entity || entity === bot.entity || entityStatus !== STATUS_DEATH) return
    const position = entity.position.toArray()
    const kind = bot.registry.entitiesByName[entity.name ?? '']
    /** @param {Blow} blow */
    const killed = ({ by, cause }) => {
      // Not every server sends a creature's health, and a corpse is no prey.
      const health = kind?.metadataKeys?.indexOf('health') ?? -1
      if (health >= 0) Object.assign(entity.metadata, { [health]: 0 })
      body.tell({ kind: 'killed', entity: entityId, mob: entity.name ?? 'unknown', by, cause, position }, false)
    }
    const { roundTrips } = body
    const blow = lastBlow.get(entity) ?? UNEXPLAINED
    const struck = blow.by === client.username
    if (!kind || !(struck || entityId === body.quarry)) return killed(blow)
    // The server's count of this player's kills decides. A sword's sweep may raise it for a neighbour as well.
    const before = roundTrips.kills(kind.id)
    const together = [...uncounted].filter((other) => other.name === entity.name).length
    uncounted.add(entity)
    roundTrips.ask(() => {
      const others = [...uncounted].filter((other) => other !== entity && other.name === entity.name).length
      uncounted.delete(entity)
      const counted = roundTrips.kills(kind.id) - before > (struck ? 0 : together + others)
      if (counted || (struck && !roundTrips.counts)) killed({ by: client.username, cause: 'player_attack' })
      else if (!struck && blow.cause) killed(blow)
      else killed(roundTrips.counts ? NOT_OURS : UNEXPLAINED)
    })
  })

  return () => lastCause
}

module.exports = { listenForHarm }
