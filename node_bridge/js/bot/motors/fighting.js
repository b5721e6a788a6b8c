// Trading blows with a creature.
const { Vec3 } = require('vec3')
const { eyesOf, gapTo } = require('../path/goals')
const { floorAt, hanging } = require('../path/ground')
const { inSight, isDead, metadata } = require('../senses/snapshot')

/** @typedef {import('../body').Body} Body */

const REACH = 3

/** What lies a step that way: level ground, a block to jump onto, or nothing safe. @param {Body} body @param {number} dx @param {number} dz */
function ground({ bot, terrain }, dx, dz) {
  const { position } = bot.entity
  const [x, y, z] = [Math.floor(position.x + dx), Math.ceil(position.y - 0.21), Math.floor(position.z + dz)]
  /** @param {number} level */
  const stands = (level) =>
    terrain.at(x, level, z).open &&
    terrain.at(x, level + 1, z).open &&
    !terrain.at(x, level, z).water &&
    !hanging(terrain, { x, y: level, z }) &&
    !Number.isNaN(floorAt(terrain, x, level, z))
  if (stands(y) || (terrain.at(x, y + 1, z).open && stands(y - 1))) return 'level'
  return stands(y + 1) ? 'step' : null
}

/**
 * Stays `keep` from a creature until the weapon is charged at tick `ready`, then strikes once. It gives up as soon as
 * the creature is beyond a few steps, unless it is to `stand` and wait for it.
 * @param {Body} body @param {{id: number, ready: number, keep: number, stand: boolean}} args @returns {import('../body').Job}
 */
function* strike(body, { id, ready, keep, stand }) {
  const { bot } = body
  const entity = bot.entities[id]
  body.quarry = id
  const deadline = Math.max(ready, body.tick) + 20
  try {
    while (entity && bot.entities[id] === entity && !isDead(bot, entity) && body.tick <= deadline) {
      const { position } = bot.entity
      const gap = gapTo(bot, entity, eyesOf(position))
      const seen = inSight(body, entity)
      bot.lookAt(entity.position.plus(new Vec3(0, entity.height / 2, 0)), true)
      const strikes = body.tick >= ready && gap <= REACH && seen && !body.guard.braced
      // A client takes no blow in the tick in which it lowers its shield.
      if (strikes && body.guard.raised) body.guard.rest(1)
      else if (strikes) {
        // The count of kills before the blow, for a server that does not say whose blow killed.
        body.roundTrips.ask()
        body.client.write('use_entity', { target: id, mouse: 1, sneaking: false })
        bot.swingArm('right')
        bot.clearControlStates()
        yield
        return { confirmed: true }
      }
      if (metadata(bot, entity, 'swell_dir') > 0 || (!stand && (!seen || gap > REACH + 3))) break

      const [dx, dz] = [entity.position.x - position.x, entity.position.z - position.z]
      const apart = Math.hypot(dx, dz) || 1
      const charging = body.tick < ready - 2
      const way = stand
        ? 0
        : apart < keep + (charging && keep ? 0.8 : 0)
          ? -1
          : gap > REACH - 0.2 && !(charging && keep)
            ? 1
            : 0
      const next = way ? ground(body, (way * 0.9 * dx) / apart, (way * 0.9 * dz) / apart) : null
      if (way > 0 && !next) break
      bot.setControlState('forward', way > 0)
      bot.setControlState('sprint', way > 0 && gap > REACH + 0.5 && bot.food > 6)
      bot.setControlState('back', way < 0 && next !== null)
      bot.setControlState('jump', next === 'step' || Boolean(/** @type {any} */ (bot.entity).isInWater))
      yield
    }
    yield
    return { confirmed: false }
  } finally {
    bot.clearControlStates()
  }
}

module.exports = { strike }
