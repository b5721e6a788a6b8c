// The keys that take a body to a point, which most moves share.
const { afloat, grounded } = require('./ground')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./moves').Leg} Leg */

/** On the ground a body slides on for this many times its speed once it lets go. */
const SLIDE = 2.2
/** And this many if it drops a block on the way. */
const GLIDE = 7
const ON_THE_MARK = 0.12
const NO_SPRINT_FOOD = 6

/** From where the body would slide to rest to where it should. @param {Body} body @param {Leg} leg */
function miss({ bot }, { to, step, wary }) {
  const { position, velocity } = bot.entity
  const slide = wary && position.y - step.floor > 0.5 ? GLIDE : SLIDE
  return { dx: to.x - position.x - velocity.x * slide, dz: to.z - position.z - velocity.z * slide }
}

/** Pushes for one tick, and jumps if the point is close by and above. @param {Body} body @param {Leg} leg */
function steer(body, leg, sprint = false) {
  const { bot } = body
  const { position } = bot.entity
  const { to } = leg
  bot.setControlState('sprint', sprint && !leg.wary && bot.food > NO_SPRINT_FOOD && !afloat(body))
  const { dx, dz } = miss(body, leg)
  const pushing = Math.hypot(dx, dz) > ON_THE_MARK
  if (pushing) bot.look(Math.atan2(-dx, -dz), 0, true)
  bot.setControlState('forward', pushing)
  const climb = to.y - position.y > 0.6 && Math.hypot(to.x - position.x, to.z - position.z) < 1.3
  bot.setControlState('jump', climb || afloat(body))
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
  const still = Math.hypot(dx, dz) <= ON_THE_MARK && Math.hypot(velocity.x, velocity.z) < 0.03
  return still && levelWith(body, leg) && grounded(body)
}

module.exports = { passing, resting, steer }
