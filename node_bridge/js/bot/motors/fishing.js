// One cast of a rod. Mineflayer takes any splash near any bobber for a bite; here it is the bot's own bobber's metadata.
const { Vec3 } = require('vec3')
const { describe, metadata } = require('../senses/snapshot')
const { use_item } = require('./hands')

/** @typedef {import('prismarine-entity').Entity} Entity */

const PATIENCE = 40
const FLIGHT_TICKS = 50
/** A bite comes within 680 ticks under the sky, and takes twice as long under a roof. */
const BITE_TICKS = 1600
/** The catch appears where the bobber is, whose position is told only every 5 ticks. */
const CATCH_WITHIN = 1.5

/** @param {import('../body').Body} body @param {Entity} bobber */
function isAfloat({ terrain }, { position }) {
  const { x, z } = position.floored()
  return [0, 0.5].some((down) => terrain.at(x, Math.floor(position.y - down), z).water)
}

/**
 * It reels in only on a bite. Otherwise the line is left out, for a change of hands ends it with no wear to the rod and
 * no pull on whatever it has hooked.
 * @param {import('../body').Body} body @param {{yaw: number, pitch: number}} look @returns {import('../body').Job}
 */
function* cast(body, look) {
  const { bot, client } = body
  /** @type {{id: number, own: boolean, at: Vec3}[]} */
  const spawned = []
  /** @param {any} packet */
  const note = ({ entityId, objectData, x, y, z }) => {
    spawned.push({ id: entityId, own: objectData === bot.entity.id, at: new Vec3(x, y, z) })
  }
  /** @param {string} name */
  const newOnes = (name) => spawned.filter(({ id }) => bot.entities[id]?.name === name)
  /** @type {object | null} */
  let drop = null
  /** @type {(entity: Entity) => void} */
  let onUpdate = () => {}
  client.on('spawn_entity', note)
  try {
    yield* use_item(body, look)
    const thrown = () => newOnes('fishing_bobber').find(({ own }) => own)
    if (!(yield* body.until(thrown, PATIENCE))) return { ended: 'unanswered' }
    const bobber = bot.entities[thrown()?.id ?? -1]
    const gone = () => bot.entities[bobber.id] !== bobber
    const hooked = () => metadata(bot, bobber, 'hooked_entity') > 0
    const biting = () => metadata(bot, bobber, 'biting')
    const landed = yield* body.until(() => gone() || hooked() || isAfloat(body, bobber), FLIGHT_TICKS)
    if (landed) yield* body.until(() => gone() || hooked() || biting(), BITE_TICKS)
    if (gone()) return { ended: 'lost' }
    if (hooked()) return { ended: 'hooked' }
    if (!biting()) return { ended: isAfloat(body, bobber) ? 'no_bite' : 'aground' }

    spawned.length = 0
    // Noted as it appears, for it may be picked up before the server has acknowledged the click.
    onUpdate = (entity) => {
      const fresh = newOnes('item').find(({ id }) => id === entity.id)
      if (fresh && bobber.position.distanceTo(fresh.at) <= CATCH_WITHIN) drop ??= describe(bot, entity)
    }
    bot.on('entityUpdate', onUpdate)
    yield* use_item(body, look)
    return (yield* body.until(() => drop, PATIENCE)) ? { ended: 'caught', drop } : { ended: 'missed' }
  } finally {
    client.off('spawn_entity', note)
    bot.off('entityUpdate', onUpdate)
  }
}

module.exports = { cast }
