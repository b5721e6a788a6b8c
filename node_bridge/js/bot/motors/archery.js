// Shooting one arrow at a creature, and finding somewhere to shoot from.
const { floorAt } = require('../path/ground')
const { inSight, isDead } = require('../senses/snapshot')
const { speciesOf } = require('../senses/species')
const { Track, aimAt } = require('./aiming')
const { degrees, easeOff, release, wield } = require('./wielding')

/** @import { Entity } from 'prismarine-entity' */
/** @import { Body, Job } from '../body' */

/** One more than a full draw. */
const DRAW_TICKS = 21
/** For the arrow and then the shield. */
const OPENING_TICKS = DRAW_TICKS + 8
/** After so long it no longer waits for a gap in an archer's fire, nor, once drawn, for a clear line. */
const [OPENING_PATIENCE, AIM_PATIENCE] = [80, 20]
/** With a monster this near, there is no time to draw. */
const TOO_NEAR = 3.5
const RINGS = [3, 6, 10, 16]
const BEARINGS = 8
const VANTAGES = 6

/** @param {Body} body */
function pressed(body) {
  const { position } = body.bot.entity
  return [...body.monsters].some((entity) => {
    const { attack, moves, provokedBy } = speciesOf(entity)
    const near =
      Math.hypot(entity.position.x - position.x, 2 * (entity.position.y - position.y), entity.position.z - position.z) <
      TOO_NEAR
    const after = provokedBy.includes('sight') || body.threats.provoked(entity)
    return (
      near && after && attack !== 'ranged' && moves !== 'flies' && !isDead(body.bot, entity) && inSight(body, entity)
    )
  })
}

/** @param {Body} body @param {Entity} entity @param {import('./aiming').Aim} aim @returns {Job} */
function* loose(body, entity, aim) {
  const { bot, client } = body
  const before = body.shots?.latest
  let hit = false
  /** @param {{entityId: number, sourceCauseId: number}} blow */
  const hear = ({ entityId, sourceCauseId }) => {
    hit ||= entityId === entity.id && sourceCauseId - 1 === bot.entity.id
  }
  bot.look(aim.yaw, aim.pitch, true)
  client.write('look', { ...degrees(aim), flags: { onGround: bot.entity.onGround, hasHorizontalCollision: false } })
  release(body)
  if (body.shots) body.shots.awaited = true
  client.on('damage_event', hear)
  try {
    yield* body.until(() => hit || isDead(bot, entity), Math.ceil(aim.ticks) + 3 + body.roundTrips.lag)
    if (body.shots?.latest === before) yield* body.roundTrips.roundTrip()
  } finally {
    client.off('damage_event', hear)
    if (body.shots) body.shots.awaited = false
  }
  const arrow = body.shots?.latest
  return { ended: hit ? 'hit' : arrow === before ? 'unanswered' : 'missed', arrow }
}

/** With the bow in hand. Nothing is shot unless the way is clear at that very tick. @param {Body} body @param {{id: number}} args @returns {Job} */
function* shoot(body, { id }) {
  const { bot, guard } = body
  const entity = bot.entities[id]
  if (!entity) return { ended: 'gone' }
  body.quarry = id
  const track = new Track(body, entity)
  const first = aimAt(body, track, bot.entity.position)
  if ('ended' in first) return first
  const impatient = body.tick + OPENING_PATIENCE
  let drawn = 0
  try {
    for (; bot.entities[id] === entity && !isDead(bot, entity); yield) {
      track.follow()
      if (pressed(body)) return { ended: 'pressed' }
      const wary = body.tick < impatient
      if (body.wielding !== 'main') {
        if (wary && guard.shotDue < OPENING_TICKS) continue
        guard.rest(0)
        wield(body, 'main')
        drawn = body.tick + DRAW_TICKS
      }
      bot.lookAt(entity.position.offset(0, entity.height / 2, 0), true)
      if (body.tick >= drawn) {
        const { velocity, onGround } = bot.entity
        const steady = onGround && Math.hypot(velocity.x, velocity.z) < 0.02
        const aim = aimAt(body, track, bot.entity.position)
        if (steady && !('ended' in aim)) return yield* loose(body, entity, aim)
        if (body.tick >= drawn + AIM_PATIENCE) return 'ended' in aim ? aim : { ended: 'blocked' }
      }
      if (wary && guard.braced) easeOff(body)
    }
    return { ended: 'gone' }
  } finally {
    if (body.wielding === 'main') easeOff(body)
  }
}

/** Cells round about with a clear shot, the widest and then the nearest first. There may be no way to them. @param {Body} body @param {{id: number}} query */
function vantages(body, { id }) {
  const { bot, terrain } = body
  const entity = bot.entities[id]
  const here = bot.entity.position.floored()
  /** @type {import('../senses/scan').Cell[][]} */
  const [found, narrow] = [[], []]
  for (const radius of entity ? RINGS : []) {
    for (let bearing = 0; bearing < BEARINGS && found.length < VANTAGES; bearing++) {
      const angle = (2 * Math.PI * bearing) / BEARINGS
      const [x, z] = [here.x + Math.round(radius * Math.cos(angle)), here.z + Math.round(radius * Math.sin(angle))]
      /** @param {number} y */
      const stands = (y) =>
        [y, y + 1].every((level) => terrain.at(x, level, z).open && !terrain.at(x, level, z).water) &&
        !Number.isNaN(floorAt(terrain, x, y, z))
      const y = [0, 1, -1, 2, -2, 3, -3].map((rise) => here.y + rise).find(stands)
      if (y === undefined || Math.hypot(x - entity.position.x, z - entity.position.z) < 2 * TOO_NEAR) continue
      const aim = aimAt(body, new Track(body, entity), { x: x + 0.5, y, z: z + 0.5 })
      if (!('ended' in aim)) (aim.grazes ? narrow : found).push([x, y, z])
    }
  }
  return [...found, ...narrow].slice(0, VANTAGES)
}

module.exports = { shoot, vantages }
