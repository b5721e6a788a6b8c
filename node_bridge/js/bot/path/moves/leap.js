// Over a gap of up to three, to the same level or one lower. Each leap is first run through the bot's own physics,
// and made only if that lands well, whatever the ice, the ceiling or a potion does to it.
const { COSTS } = require('../costs')
const { landing } = require('../obstacles/falling')
const { NO_SPRINT_FOOD, passing, steer } = require('../steering')

/** @typedef {import('../search').Step} Step */
/** @typedef {{pos: import('vec3').Vec3, vel: import('vec3').Vec3, onGround: boolean}} Motion */

const WIDEST = 3
/** A wider gap takes a sprint. */
const WIDEST_AT_A_WALK = 2
/** From the middle of a block. A body stands until 0.8. */
const TAKE_OFF = 0.45
const LONGEST_TICKS = 40
/** From the middle of the block that it comes to rest on. */
const WELL_ON = 0.5

/** The keys for one tick of a leap; null once it is over. @param {Motion} motion @param {Step} from @param {Step} step */
function keysFor({ pos, vel, onGround }, from, step) {
  const length = Math.abs(step.x - from.x) + Math.abs(step.z - from.z)
  const along = ((pos.x - from.x - 0.5) * (step.x - from.x) + (pos.z - from.z - 0.5) * (step.z - from.z)) / length
  const landed = onGround && along > 1
  if (landed && Math.hypot(vel.x, vel.z) < 0.03) return null
  // Aimed at where it would come to rest, so that it brakes in the air rather than overshoot.
  const ticksOn = onGround ? 2 : 4
  const dx = step.x + 0.5 - pos.x - vel.x * ticksOn
  const dz = step.z + 0.5 - pos.z - vel.z * ticksOn
  const forward = Math.hypot(dx, dz) > 0.12
  const sprint = length - 1 > WIDEST_AT_A_WALK && along < length - 1
  return { yaw: Math.atan2(-dx, -dz), forward, sprint, jump: onGround && !landed && along >= TAKE_OFF }
}

/** @param {import('../../body').Body} body @param {Step} from @param {Step} step */
function wouldLand({ bot, effects }, from, step) {
  const { position, velocity, attributes } = /** @type {any} */ (bot.entity)
  const state = { pos: position.clone(), vel: velocity.clone(), onGround: true, jumpTicks: 0, pitch: 0, attributes }
  const [jumpBoost, slowFalling, levitation] = ['jump_boost', 'slow_falling', 'levitation'].map((name) =>
    effects.level(name),
  )
  Object.assign(state, { jumpBoost, slowFalling, levitation })
  for (let ticks = 0; ticks < LONGEST_TICKS && state.pos.y > step.floor - 0.5; ticks++) {
    const keys = keysFor(state, from, step)
    if (!keys) return Math.max(Math.abs(state.pos.x - step.x - 0.5), Math.abs(state.pos.z - step.z - 0.5)) < WELL_ON
    const control = { ...keys, back: false, left: false, right: false, sneak: false }
    const physics = /** @type {any} */ (bot.physics)
    physics.simulatePlayer(Object.assign(state, { yaw: keys.yaw, control }))
  }
  return false
}

/** @type {import('./work').WorkMove} */
const leap = {
  level: false,
  offer(search, from, sides) {
    const { terrain } = search
    const { y } = from
    /** @param {number} x @param {number} z */
    const airy = (x, z) => [0, 1, 2].every((up) => terrain.at(x, y + up, z).open && !terrain.at(x, y + up, z).water)
    if (!search.firm(from) || search.onPlaced(from)) return
    for (const side of sides) {
      if (side.below.top > 0 || side.below.water || !airy(from.x, from.z)) continue
      let [x, z, deadly] = [side.x, side.z, false]
      for (let gap = 1; gap <= WIDEST && airy(x, z) && terrain.at(x, y - 1, z).top === 0; gap++) {
        deadly ||= landing(terrain, x, y, z).harm > search.healthLeft(from)
        // One blow in mid-air is a miss.
        if (deadly && search.shunned.length > 0) break
        if (gap > WIDEST_AT_A_WALK && (deadly || search.allowance.food <= NO_SPRINT_FOOD)) break
        x += side.x - from.x
        z += side.z - from.z
        const level = terrain.at(x, y - 1, z).open ? y - 1 : y
        const below = terrain.at(x, level - 1, z)
        if (below.tread < 0.8 || below.name === 'farmland' || !airy(x, z)) continue
        search.consider(leap, from, x, level, z, terrain.at(x, level, z), below, y + 1, COSTS.leap(gap, deadly))
      }
    }
  },
  *perform(body, step, from) {
    const { bot } = body
    const wide = Math.abs(step.x - from.x) + Math.abs(step.z - from.z) - 1 > WIDEST_AT_A_WALK
    if ((wide && bot.food <= NO_SPRINT_FOOD) || !wouldLand(body, from, step)) return false
    for (let ticks = 0; ticks < LONGEST_TICKS; ticks++) {
      const { position, velocity, onGround } = bot.entity
      const keys = keysFor({ pos: position, vel: velocity, onGround }, from, step)
      if (!keys) break
      bot.look(keys.yaw, 0, true)
      for (const key of /** @type {const} */ (['forward', 'sprint', 'jump'])) bot.setControlState(key, keys[key])
      yield
    }
    bot.clearControlStates()
    return Math.abs(bot.entity.position.y - step.floor) < 0.5
  },
  make: steer,
  made: passing,
}

module.exports = leap
