// Who hurt or killed whom. Vanilla says so with each blow. From a server that does not, it is worked out.
const { isHostile, metadata } = require('./senses')

const STATUS_DEATH = 3
const ARMS_LENGTH = 3

/** What a player would take to have hurt them. @param {import('./body').Body} body @param {number} food */
function likelyCause({ bot, monsters, terrain }, food) {
  const close = [...monsters].find(
    (monster) => isHostile(bot, monster) && monster.position.distanceTo(bot.entity.position) <= ARMS_LENGTH,
  )
  if (close) return { cause: 'mob_attack', by: close.name ?? null }
  const { x, y, z } = bot.entity.position.offset(0, 1.62, 0).floored()
  if (terrain.at(x, y, z).roof) return { cause: 'in_wall', by: null }
  if (metadata(bot, bot.entity, 'air_supply') <= 0) return { cause: 'drown', by: null }
  return { cause: food === 0 ? 'starve' : 'unknown', by: null }
}

/** @param {import('./body').Body} body @param {(id: number) => string | null} nameOf @returns {() => string} Gives the last harm's cause. */
function listenForHarm(body, nameOf) {
  const { bot, client } = body

  /** @type {string[]} */
  let damageTypes = []
  client.on('registry_data', ({ id, entries }) => {
    if (id === 'minecraft:damage_type') damageTypes = entries.map((/** @type {any} */ e) => e.key.split(':')[1])
  })

  let lastCause = 'unknown'
  /** @param {{cause: string, by: string | null}} harm */
  const hurt = (harm) => {
    lastCause = harm.cause
    body.tell({ kind: 'hurt', ...harm }, true)
  }

  /** Who hit each creature last. @type {WeakMap<object, string | null>} */
  const lastHitBy = new WeakMap()
  let explained = false
  client.on('damage_event', ({ entityId, sourceTypeId, sourceCauseId }) => {
    const by = sourceCauseId ? nameOf(sourceCauseId - 1) : null
    explained = true
    if (bot.entities[entityId]) lastHitBy.set(bot.entities[entityId], by)
    if (entityId === bot.entity.id) hurt({ cause: damageTypes[sourceTypeId] ?? 'unknown', by })
  })

  let lastHealth = 0
  client.on('update_health', ({ health, food }) => {
    if (health < lastHealth && !explained) hurt(likelyCause(body, food))
    lastHealth = health
  })

  client.on('entity_status', ({ entityId, entityStatus }) => {
    const entity = bot.entities[entityId]
    if (!entity || entity === bot.entity || entityStatus !== STATUS_DEATH) return
    const position = entity.position.toArray()
    /** @param {string | null} by */
    const killed = (by) => {
      // Not every server sends a creature's health, and a corpse is no prey.
      const health = bot.registry.entitiesByName[entity.name ?? '']?.metadataKeys?.indexOf('health') ?? -1
      if (health >= 0) Object.assign(entity.metadata, { [health]: 0 })
      body.tell({ kind: 'killed', entity: entityId, mob: entity.name ?? 'unknown', by, position }, false)
    }
    if (lastHitBy.has(entity) || entityId !== body.quarry) return killed(lastHitBy.get(entity) ?? null)
    const { kills } = body.echo
    body.echo.ask(() => killed(body.echo.kills > kills ? client.username : null))
  })

  return () => lastCause
}

module.exports = { listenForHarm }
