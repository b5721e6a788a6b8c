const { beside, distance, grown } = require('../space')
const { ExperienceOrb } = require('./experience')
const { DroppedItem } = require('./item')
const { Living } = require('./living')
const { inSight } = require('./sight')

/** @import { Box, Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Entity } from './entity' */

const HEARD_WITHIN = 64
const ITEM_HEALTH = 5

/** The share of a grid of points over the box that the blast reaches. @param {World} world @param {Pos} centre @param {Box} box */
function exposure(world, centre, box) {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const size = box[axis + 3] - box[axis]
    const steps = size * 2 + 1
    const inset = axis === 1 ? 0 : (1 - Math.floor(steps) / steps) / 2
    return Array.from({ length: Math.floor(steps) + 1 }, (_, step) => box[axis] + (size * step) / steps + inset)
  })
  let reached = 0
  for (const x of xs) for (const y of ys) for (const z of zs) if (inSight(world, { x, y, z }, centre)) reached++
  return reached / (xs.length * ys.length * zs.length)
}

/** Vanilla gives this type of damage to any blast with a culprit, a creeper's too. @param {Living} source @param {number} power */
const explode = (source, power) => blast(source.world, source, { power, cause: 'player_explosion', culprit: source })

/**
 * Hurts and throws whatever is within twice the power, then breaks blocks.
 * @param {World} world @param {Pos} source
 * @param {{ power: number, cause: string, culprit?: Living, fiery?: boolean }} how
 */
function blast(world, source, { power, cause, culprit, fiery }) {
  const { x, y, z } = source
  const radius = power * 2
  /** @type {Map<Entity, Pos>} */
  const thrown = new Map()
  for (const entity of world.level.entitiesIn(grown([x, y, z, x, y, z], radius + 1))) {
    const nearness = 1 - distance(source, entity) / radius
    if (entity === source || entity.hidden || nearness < 0) continue
    const impact = nearness * exposure(world, source, entity.box)
    const damage = ((impact ** 2 + impact) / 2) * 7 * radius + 1
    if (entity instanceof Living) entity.hurt(cause, damage, culprit)
    else if ((entity instanceof DroppedItem || entity instanceof ExperienceOrb) && damage >= ITEM_HEALTH)
      entity.remove()

    const head = entity instanceof Living ? entity.eyes : entity
    const scale = impact / (distance(source, head) || 1)
    const push = { x: (head.x - x) * scale, y: (head.y - y) * scale, z: (head.z - z) * scale }
    const { velocity } = entity
    entity.velocity = { x: velocity.x + push.x, y: velocity.y + push.y, z: velocity.z + push.z }
    entity.resting = false
    entity.jolted = true
    thrown.set(entity, push)
  }
  const { level, states, random } = world
  const broken = !culprit || world.rules.mobGriefing ? level.explodeBlocks(x, y, z, power) : []
  for (const cell of fiery ? broken : []) {
    const burns = random.chance(1 / 3) && level.get(cell) === 0 && states.isCube(level.get(beside(cell, 'down')))
    if (burns) level.set(cell, states.id('fire'))
  }

  // minecraft-data counts sounds from 1, the registry from 0.
  const sound = { soundId: /** @type {any} */ (world.version.data).soundsByName['entity.generic.explode'].id - 1 }
  const explosionParticle = { type: 'explosion_emitter' }
  for (const player of world.players) {
    if (distance(source, player) >= HEARD_WITHIN) continue
    const playerKnockback = thrown.get(player)
    player.send('explosion', { x, y, z, radius: power, playerKnockback, explosionParticle, sound })
  }
}

module.exports = { blast, explode }
