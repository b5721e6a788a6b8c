// Where to point a bow so that the arrow meets a creature, and whether anything else is in its way.
const { marksOf } = require('../senses/marks')
const { isPenned } = require('../senses/pens')
const { DRAG, GRAVITY, flight } = require('../senses/shots')
const { isDead, metadata, size } = require('../senses/snapshot')
const { speciesOf } = require('../senses/species')

/** @import { Entity } from 'prismarine-entity' */
/** @import { Body } from '../body' */
/** @import { Point, Terrain } from '../senses/terrain' */
/** @typedef {{yaw: number, pitch: number, ticks: number, grazes?: boolean}} Aim grazes: a low arrow would hit a block */
/** @typedef {{ended: 'far' | 'blocked' | 'bystander', who?: string}} NoShot */

const SPEED = 3
const MUZZLE = 1.52
const FARTHEST = 36
const LONGEST_SHOT = 30
/** The most by which a bow's arrow strays, in radians, with a little to spare. */
const SPREAD = 0.02
/** Shares of the target's height, the best first. */
const MARKS = [0.55, 0.75, 0.9]
/** Kept clear around an arrow's way, and more for each tick in which somebody could walk into it. */
const BERTH = { least: 0.8, perTick: 0.2, most: 3.5 }
/** Servers tell of a mob's moves every 3 ticks. */
const [STILL_AFTER, SPAN] = [4, 5]
const UNHARMED =
  /^(item|experience_orb|arrow|spectral_arrow|trident|falling_block|area_effect_cloud|marker|\w+_display)$/

/** Where a creature has lately been, and so where it will be. */
class Track {
  /** One for each move that the server told of. @type {(Point & {tick: number})[]} */
  #marks = []

  /** @param {Body} body @param {Entity} entity */
  constructor(body, entity) {
    this.body = body
    this.entity = entity
    this.last = entity.position.clone()
  }

  /** Call it each tick. */
  follow() {
    const { position } = this.entity
    if (!position.equals(this.last)) this.#marks.push({ ...position, tick: this.body.tick })
    this.last = position.clone()
  }

  /** @returns {(ticks: number) => Point} Where its feet will be so many ticks after a shot. A flier keeps to its curve. */
  foresee() {
    const { tick, roundTrips } = this.body
    /** @param {{tick: number} | undefined} mark */
    const before = (mark) => mark && this.#marks.findLast((each) => each.tick <= mark.tick - SPAN)
    const now = this.#marks.at(-1)
    const then = before(now)
    if (!now || !then || tick - now.tick > STILL_AFTER || now.tick - then.tick > 3 * SPAN) return () => this.last
    const span = now.tick - then.tick
    const flies = speciesOf(this.entity).moves === 'flies'
    const speed = Math.hypot(now.x - then.x, now.z - then.z) / span
    const heading = Math.atan2(now.z - then.z, now.x - then.x)
    const first = flies && before(then)
    const turned = first ? heading - Math.atan2(then.z - first.z, then.x - first.x) : 0
    const turn = first ? Math.atan2(Math.sin(turned), Math.cos(turned)) / ((now.tick - first.tick) / 2) : 0
    return (ticks) => {
      const ahead = tick - now.tick + roundTrips.lag + ticks + 0.5
      const chord = turn ? (2 * Math.sin((turn * ahead) / 2)) / turn : ahead
      const way = heading + (turn * (span + ahead)) / 2
      const y = now.y + (flies ? ((now.y - then.y) / span) * ahead : 0)
      return { x: now.x + speed * chord * Math.cos(way), y, z: now.z + speed * chord * Math.sin(way) }
    }
  }
}

/**
 * The flattest shot. For each time of flight one velocity reaches the mark; the first that a bow can give is taken.
 * @param {Point} from @param {(ticks: number) => Point} markAt @returns {Aim | null}
 */
function solve(from, markAt) {
  for (let ticks = 0.05; ticks <= LONGEST_SHOT; ticks += 0.05) {
    const mark = markAt(ticks)
    const carried = (1 - DRAG ** ticks) / (1 - DRAG)
    const sag = Math.max(0, (GRAVITY * (ticks - carried)) / (1 - DRAG))
    const [x, y, z] = [mark.x - from.x, mark.y - from.y + sag, mark.z - from.z]
    if (Math.hypot(x, y, z) > SPEED * carried) continue
    return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)), ticks }
  }
  return null
}

/** Whether a block stops an arrow there, or water slows it. @param {Terrain} terrain @param {Point} point */
function stops(terrain, { x, y, z }) {
  const [cx, cy, cz] = [Math.floor(x), Math.floor(y), Math.floor(z)]
  const { boxes, water } = terrain.at(cx, cy, cz)
  const within = [x - cx, y - cy, z - cz]
  // Thin things count as thicker than the step between two points.
  /** @param {number[]} box */
  const holds = (box) => within.every((n, axis) => n >= box[axis] - 0.1 && n <= box[axis + 3] + 0.1)
  return water || boxes.some(holds) || (terrain.at(cx, cy - 1, cz).top > 1 && within[1] < 0.5)
}

/** Until a block stops the arrow. @param {Terrain} terrain @param {Point} from @param {number} yaw @param {number} pitch */
function* course(terrain, from, yaw, pitch) {
  const level = SPEED * Math.cos(pitch)
  const velocity = { x: -Math.sin(yaw) * level, y: SPEED * Math.sin(pitch), z: -Math.cos(yaw) * level }
  for (const point of flight(from, velocity, 15)) {
    yield point
    if (stops(terrain, point)) return
  }
}

/** @param {Terrain} terrain @param {Point} from @param {Aim} aim @param {number} short The ticks that the target's own width saves. */
function arrives(terrain, from, { yaw, pitch, ticks }, short) {
  for (const point of course(terrain, from, yaw, pitch)) if (point.ticks >= ticks - short) return true
  return false
}

/** A monster that is an enemy already, or another of the target's kind, if it is nobody's. @param {Body} body @param {Entity} other @param {Entity} target */
function mayBeHit(body, other, target) {
  const { bot } = body
  if (UNHARMED.test(other.name ?? '') || isDead(bot, other)) return true
  if (other.username) return bot.players[other.username]?.gamemode === 3
  if (marksOf(other, (key) => metadata(bot, other, key)).length > 0) return false
  const { monster, provokedBy } = speciesOf(other)
  if (monster) return other.name === target.name || provokedBy.includes('sight') || body.threats.provoked(other)
  return other.name === target.name && !metadata(bot, other, 'baby') && !isPenned(body, other)
}

/** Whoever an arrow could hit on its way, or after a miss. @param {Body} body @param {Entity} target @param {Point} from @param {Aim} aim */
function bystander(body, target, from, { yaw, pitch }) {
  const { bot, terrain } = body
  /** @param {Entity} other */
  const ahead = ({ position }) => (from.x - position.x) * Math.sin(yaw) + (from.z - position.z) * Math.cos(yaw) > -0.3
  const others = Object.values(bot.entities).filter(
    (other) => other !== bot.entity && other !== target && ahead(other) && !mayBeHit(body, other, target),
  )
  if (others.length === 0) return null
  for (const [aside, up] of [0, SPREAD, -SPREAD].flatMap((aside) => [0, SPREAD].map((up) => [aside, up]))) {
    for (const { x, y, z, ticks } of course(terrain, from, yaw + aside, pitch + up)) {
      const berth = Math.min(BERTH.most, BERTH.least + BERTH.perTick * ticks)
      const near = others.find(({ position, width, height }) => {
        const level = y > position.y - 2 * BERTH.least && y < position.y + height + 2 * BERTH.least
        return level && Math.hypot(x - position.x, z - position.z) < berth + width / 2
      })
      if (near) return near
    }
  }
  return null
}

/** @param {Body} body @param {Track} track @param {Point} feet of the archer @returns {Aim | NoShot} */
function aimAt(body, track, feet) {
  const { entity } = track
  const from = { x: feet.x, y: feet.y + MUZZLE, z: feet.z }
  const { x, y, z } = entity.position
  if (Math.hypot(x - feet.x, y - feet.y, z - feet.z) > FARTHEST) return { ended: 'far' }
  const { width, height } = size(body.bot, entity)
  const feetAt = track.foresee()
  /** @param {number} share @returns {(ticks: number) => Point} */
  const markAt = (share) => (ticks) => {
    const { x, y, z } = feetAt(ticks)
    return { x, y: y + share * height, z }
  }
  /** @param {Aim} aim */
  const clear = (aim, dip = 0) => arrives(body.terrain, from, { ...aim, pitch: aim.pitch - dip }, width / 2 / SPEED)
  const aims = MARKS.flatMap((share) => solve(from, markAt(share)) ?? []).filter((aim) => clear(aim))
  if (aims.length === 0) return { ended: 'blocked' }
  const aim = aims.find((each) => clear(each, SPREAD / 2)) ?? { ...aims[aims.length - 1], grazes: true }
  const other = bystander(body, entity, from, aim)
  return other ? { ended: 'bystander', who: other.username ?? `the ${other.name}` } : aim
}

module.exports = { Track, aimAt }
