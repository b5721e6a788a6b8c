// The keys that take a body to a point, which most moves share.
const { STEP_HEIGHT } = require('../senses/shapes')
const { afloat, grounded } = require('./ground')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./moves').Leg} Leg */

/** On the ground a body slides on for this many times its speed once it lets go. */
const SLIDE = 2.2
/** @type {Record<string, number | undefined>} */
const SLIPPERY = { ice: 9.2, packed_ice: 9.2, frosted_ice: 9.2, blue_ice: 10, slime_block: 3.7 }
const DRIFT_AFLOAT = 5
/** While it drops a block. */
const GLIDE = 7
/** Between two points of a safe path there is no need to be able to stop. */
const IN_PASSING = 3.5
const ON_THE_MARK = 0.12
/** How far above a vine's end a body keeps its feet while it moves across, since it slides that much in a tick. */
const HOLD_ON = 0.19
const NO_SPRINT_FOOD = 6
/** How much harder a body pushes along a wall that it meets in water than into it. */
const ALONG_THE_WALL = 8

/** @param {Body} body */
function slideOf(body) {
  if (afloat(body)) return DRIFT_AFLOAT
  const { x, y, z } = body.bot.entity.position
  return SLIPPERY[body.terrain.at(Math.floor(x), Math.floor(y - 1), Math.floor(z)).name] ?? SLIDE
}

/** From where the body would slide to rest to where it should. @param {Body} body @param {Leg} leg */
function miss(body, { to, step, wary, last }) {
  const { position, velocity } = body.bot.entity
  const falling = wary && position.y - step.floor > 0.5
  const slide = Math.min(Math.max(slideOf(body), falling ? GLIDE : 0), wary || last ? 10 : IN_PASSING)
  return { dx: to.x - position.x - velocity.x * slide, dz: to.z - position.z - velocity.z * slide }
}

/**
 * The yaw to push at. A current can hold a body against a corner that it would slide round on land.
 * @param {Body} body @param {number} dx @param {number} dz
 */
function heading({ bot }, dx, dz) {
  const { isCollidedHorizontally, isInWater, velocity } = /** @type {any} */ (bot.entity)
  if (!isCollidedHorizontally || !isInWater) return Math.atan2(-dx, -dz)
  // A wall has taken all the speed across it.
  const along = (/** @type {number} */ way, /** @type {number} */ speed) =>
    speed !== 0 && Math.abs(way) > ON_THE_MARK ? way * ALONG_THE_WALL : way
  return Math.atan2(-along(dx, velocity.x), -along(dz, velocity.z))
}

/** Whether to press the jump key, which also climbs. @param {Body} body @param {Leg} leg */
function mustRise({ bot, terrain }, { to, step }) {
  const { position, isCollidedHorizontally, onGround } = /** @type {any} */ (bot.entity)
  const { x, y, z } = position
  // At the foot of a vine, a carpet or a lily pad is stepped onto.
  if (terrain.at(Math.floor(x), Math.floor(y), Math.floor(z)).ladder) {
    const below = terrain.at(Math.floor(x), step.y - 1, Math.floor(z))
    const atItsEnd = below.open && !below.ladder && !below.water && step.from?.y === step.y
    if (to.y - y > (onGround ? STEP_HEIGHT : atItsEnd ? -HOLD_ON : 0)) return true
  }
  if (isCollidedHorizontally && (step.crest - y > STEP_HEIGHT || to.y - y > STEP_HEIGHT)) return true
  return !step.move.gradual && to.y - y > STEP_HEIGHT && Math.hypot(to.x - x, to.z - z) < 1.3
}

/** Pushes for one tick, and jumps if the point is close by and above. @param {Body} body @param {Leg} leg */
function steer(body, leg, sprint = false) {
  const { bot } = body
  bot.setControlState('sprint', sprint && !leg.wary && bot.food > NO_SPRINT_FOOD && slideOf(body) === SLIDE)
  const { dx, dz } = miss(body, leg)
  const { position, onGround } = bot.entity
  // Short of the mark is not near enough while a rim still holds the body over a hole.
  const short = dx * (leg.to.x - position.x) + dz * (leg.to.z - position.z) > 0
  const onRim = short && onGround && position.y - leg.step.floor > STEP_HEIGHT
  const pushing = onRim || Math.hypot(dx, dz) > ON_THE_MARK
  if (pushing) bot.look(heading(body, dx, dz), 0, true)
  bot.setControlState('forward', pushing)
  bot.setControlState('jump', mustRise(body, leg) || (afloat(body) && position.y < leg.to.y + 0.9))
}

/** @param {Body} body @param {Leg} leg */
const levelWith = (body, { step }) => Math.abs(body.bot.entity.position.y - step.floor) < (afloat(body) ? 1.1 : 0.6)

/** Whether the body is near enough to go on to the next move. @param {Body} body @param {Leg} leg */
function passing(body, leg) {
  const { position } = body.bot.entity
  return levelWith(body, leg) && Math.hypot(leg.to.x - position.x, leg.to.z - position.z) < leg.within
}

/** Whether it has come to rest on the point. @param {Body} body @param {Leg} leg */
function resting(body, leg) {
  const { velocity } = body.bot.entity
  const { dx, dz } = miss(body, leg)
  // A current lets nobody rest.
  const slow = Math.hypot(velocity.x, velocity.z) * (afloat(body) ? 1.5 : slideOf(body)) < 0.066
  const still = slow && Math.hypot(dx, dz) <= ON_THE_MARK
  return still && levelWith(body, leg) && grounded(body)
}

module.exports = { NO_SPRINT_FOOD, passing, resting, steer }
