// Crossing water by boat: where to set it down, getting in, rowing, getting out, and breaking it to carry it on.
const { Vec3 } = require('vec3')
const { eyesOf, gapTo } = require('../path/goals')
const { withinBudget } = require('../path/search-budget')
const { Course, Waters } = require('../path/waterway')
const { GLIDE, HALF_WIDTH } = require('./boat-physics')
const { turn } = require('./hands')
const { isBoat } = require('./seat')

/** @import { Body, Job } from '../body' */
/** @import { Spot } from '../path/waterway' */
/** @import { Point } from '../senses/terrain' */
/** @import { Hull, Keys } from './boat-physics' */

const PATIENCE = 40
/** Whoever has got out of a boat cannot get into one for 60 ticks. */
const BOARDING_TICKS = 80
const REACH = 3
/** To the middle of a boat whose side is within reach once it has settled. */
const LAUNCH_REACH = 3.3
/** A swimmer bobs, and so sets a boat down this far from where it meant to. */
const ASTRAY = 3
const SURFACE = 8 / 9
/** A fist is fully charged again by then. */
const BLOW_TICKS = 6
const MOST_BLOWS = 20
const LOOK_AHEAD = 14
/** Left to itself, a boat goes on, and turns on, for this many times its speed. */
const COAST = GLIDE.afloat / (1 - GLIDE.afloat)
const STALL_TICKS = 80
const COURSES = 3

/** A boat is set on whatever the look meets first, even grass. @param {Body['terrain']} terrain @param {Point} from @param {Point} to */
function onlyAirBetween(terrain, from, to) {
  for (let share = 0; share < 0.99; share += 0.02) {
    const [x, y, z] = [
      from.x + (to.x - from.x) * share,
      from.y + (to.y - from.y) * share,
      from.z + (to.z - from.z) * share,
    ]
    const { name, water, top } = terrain.at(Math.floor(x), Math.floor(y), Math.floor(z))
    if (!name.endsWith('air') && !(water && top === 0)) return false
  }
  return true
}

/** A point on the water, within reach and with room for a boat, as near to a column as can be. @param {Body} body @param {Spot} towards */
function slipway({ bot, terrain }, towards) {
  const eyes = eyesOf(bot.entity.position)
  const here = bot.entity.position.floored()
  const near = Object.values(bot.entities).filter(
    ({ name, position }) => name !== 'item' && position.distanceTo(bot.entity.position) < 8,
  )
  const points = []
  for (let level = here.y - 2; level <= here.y + 1; level++) {
    const [waters, y] = [new Waters(terrain, level), level + SURFACE]
    for (let x = here.x - 3; x <= here.x + 4; x += 0.25) {
      for (let z = here.z - 3; z <= here.z + 4; z += 0.25) {
        if (y > eyes.y - 0.2 || Math.hypot(x - eyes.x, y - eyes.y, z - eyes.z) > LAUNCH_REACH) continue
        /** @param {import('prismarine-entity').Entity} other */
        const inTheWay = ({ position, width }) =>
          Math.max(Math.abs(position.x - x), Math.abs(position.z - z)) < HALF_WIDTH + width / 2 + 0.3
        if (waters.fits(x, z) && !near.some(inTheWay)) points.push({ x, y, z })
      }
    }
  }
  /** @param {Spot} point */
  const toGo = ({ x, z }) => Math.hypot(towards.x - x, towards.z - z)
  const point = points.sort((a, b) => toGo(a) - toGo(b)).find((each) => onlyAirBetween(terrain, eyes, each))
  if (!point) return null
  const [dx, dy, dz] = [point.x - eyes.x, point.y - eyes.y, point.z - eyes.z]
  const look = { yaw: Math.atan2(-dx, -dz), pitch: Math.atan2(dy, Math.hypot(dx, dz)) }
  return { ...look, point: [point.x, point.y, point.z], others: near.filter(isBoat).map(({ id }) => id) }
}

/**
 * The empty boat nearest to a point, but for the `others`.
 * @param {Body} body @param {{point: [number, number, number], others: number[]}} args @returns {Job}
 */
function* find_boat(body, { point, others }) {
  /** @param {import('prismarine-entity').Entity} entity */
  const off = ({ position }) => position.distanceTo(new Vec3(...point))
  const find = () =>
    Object.values(body.bot.entities)
      .filter((entity) => isBoat(entity) && !body.seat.occupied.has(entity) && off(entity) < ASTRAY)
      .filter(({ id }) => !others.includes(id))
      .sort((a, b) => off(a) - off(b))[0]
  yield* body.until(find, PATIENCE)
  return { id: find()?.id ?? null }
}

/** @param {Body} body @param {{id: number}} args @returns {Job} */
function* board(body, { id }) {
  const { bot, seat } = body
  const deadline = body.tick + BOARDING_TICKS
  while (!seat.vehicle && bot.entities[id] && !seat.occupied.has(bot.entities[id]) && body.tick < deadline) {
    bot.lookAt(bot.entities[id].position, true)
    body.client.write('use_entity', { target: id, mouse: 0, hand: 0, sneaking: false })
    yield* body.until(() => seat.vehicle, 10)
  }
  // The body moves to the seat with the next tick.
  yield
  return { confirmed: seat.vehicle?.id === id }
}

/** The keys that take a boat to a point, allowing for its drift and its spin. @param {Hull} hull @param {Spot} to @param {boolean} stops there @returns {Keys} */
function keysFor({ position, velocity, yaw, spin }, to, stops) {
  const [dx, dz] = [to.x - position[0], to.z - position[2]]
  const distance = Math.hypot(dx, dz) || 1
  const drift = (velocity[0] * dz - velocity[2] * dx) / distance
  const heading = ((Math.atan2(-dx, dz) + Math.atan(3 * drift)) * 180) / Math.PI
  const off = ((((heading - yaw + 180) % 360) + 360) % 360) - 180
  const miss = off - spin * COAST
  const coasts = stops && (COAST * (velocity[0] * dx + velocity[2] * dz)) / distance > distance
  return { forward: Math.abs(off) < 30 && !coasts, left: miss < -6, right: miss > 6 }
}

/** @param {Body} body @param {Hull} hull @param {Waters} waters @param {Spot[]} way @param {boolean} stops at its end @returns {Job<boolean>} */
function* steerAlong(body, hull, waters, way, stops) {
  /** @param {Spot} spot */
  const gap = ({ x, z }) => Math.hypot(x - hull.position[0], z - hull.position[2])
  /** @param {Spot} spot */
  const inLine = (spot) => {
    const [[x, , z], steps] = [hull.position, Math.ceil(2 * gap(spot))]
    for (let step = 1; step < steps; step++) {
      const share = step / steps
      if (!waters.fits(x + (spot.x - x) * share, z + (spot.z - z) * share, HALF_WIDTH + (step > 2 ? 0.25 : -0.01)))
        return false
    }
    return true
  }
  const last = way.length - 1
  for (let index = 0, since = body.tick; body.seat.hull === hull && body.tick < since + STALL_TICKS; yield) {
    if (index === last && gap(way[last]) < (stops ? 0.6 : 3)) return true
    while (index < last && (gap(way[index]) < 0.6 || (gap(way[index + 1]) < LOOK_AHEAD && inLine(way[index + 1])))) {
      ;[index, since] = [index + 1, body.tick]
    }
    body.seat.keys = keysFor(hull, way[index], stops || index < last)
    body.bot.look(Math.PI - (hull.yaw * Math.PI) / 180, 0, true)
  }
  return false
}

/**
 * Rows to a column, or as near as the water leads. One who `lands` may stop at a bank, and without a column, the nearest.
 * @param {Body} body @param {{to: Spot | null, lands: boolean}} args @returns {Job}
 */
function* row(body, { to, lands }) {
  for (let tries = 0; tries < COURSES; tries++) {
    const { hull } = body.seat
    if (!body.seat.vehicle || !hull) break
    const [x, y, z] = hull.position
    const waters = new Waters(body.terrain, Math.floor(y))
    const course = new Course(waters, { x, z }, to, lands)
    yield* withinBudget(course, false)
    const { way, end } = course
    if (way.length === 0) break
    if (!end && !to) return { ended: 'open_water' }
    if (!(yield* steerAlong(body, hull, waters, way, lands))) continue
    if (lands) yield* body.until(() => Math.hypot(hull.velocity[0], hull.velocity[2]) < 0.03, PATIENCE)
    const [dx, dz] = end?.bank ? [end.bank.x + 0.5 - hull.position[0], end.bank.z + 0.5 - hull.position[2]] : [0, 0]
    // A rider gets out on the side that it faces.
    if (end?.bank) yield* turn(body, { yaw: Math.atan2(-dx, -dz), pitch: 0 })
    return { ended: end ? 'arrived' : 'short' }
  }
  return { ended: 'short' }
}

/** @param {Body} body @returns {Job} */
function* disembark(body) {
  try {
    body.bot.setControlState('sneak', true)
    yield* body.until(() => !body.seat.vehicle, PATIENCE)
  } finally {
    body.bot.setControlState('sneak', false)
  }
  yield* body.roundTrips.roundTrip()
  return { confirmed: !body.seat.vehicle }
}

/** With what is in the hand. One that somebody sits in, or that has a chest, is left alone. @param {Body} body @param {{id: number}} args @returns {Job} */
function* break_boat(body, { id }) {
  const { bot } = body
  const boat = bot.entities[id]
  if (!boat || !isBoat(boat) || boat.name?.includes('_chest_')) return { confirmed: false }
  const gone = () => bot.entities[id] !== boat
  for (let blows = 0; blows < MOST_BLOWS && !gone() && !body.seat.occupied.has(boat); blows++) {
    if (gapTo(bot, boat, eyesOf(bot.entity.position)) <= REACH) {
      bot.lookAt(boat.position, true)
      body.client.write('use_entity', { target: id, mouse: 1, sneaking: false })
      bot.swingArm('right')
    }
    yield* body.until(gone, BLOW_TICKS)
  }
  return { confirmed: gone() }
}

module.exports = { jobs: { board, break_boat, disembark, find_boat, row }, slipway }
