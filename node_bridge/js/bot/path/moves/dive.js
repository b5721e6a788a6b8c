// Straight down through water. It also makes any other move that ends with the head under.
const { COSTS } = require('../costs')
const { STRAIGHT } = require('../ground')
const { steer } = require('../steering')

/** Farther than this from a goal, nobody dives for it. */
const NEAR_GOAL = 20

/** @param {import('../search').Search} search @param {import('../search').Step} step */
const nearSunkenGoal = ({ goal }, step) => goal.stay !== undefined && goal.distance(step) < NEAR_GOAL

/** Whether something solid is beside the head or the feet: a passage opens in a wall, or under its foot. @param {import('../../senses/terrain').Terrain} terrain @param {import('../search').Step} step */
const byWall = (terrain, { x, y, z }) =>
  STRAIGHT.some(({ dx, dz }) => !terrain.at(x + dx, y, z + dz).open || !terrain.at(x + dx, y + 1, z + dz).open)

/** @type {import('.').Move} */
const dive = {
  level: false,
  around(search, from) {
    const { terrain } = search
    const { x, y, z } = from
    const below = terrain.at(x, y - 1, z)
    // Bubbles either lift a diver or do not let go.
    if (!below.water || below.name === 'bubble_column' || search.goal.hasty) return
    if (!nearSunkenGoal(search, from) && !byWall(terrain, from)) return
    search.consider(dive, from, x, y - 1, z, below, terrain.at(x, y - 2, z), y, COSTS.swimDown)
  },
  make(body, leg) {
    const { x, y, z, floor } = leg.step
    body.treading.dive()
    steer(body, leg)
    body.treading.swimToDepth(floor, !body.terrain.at(x, y - 1, z).open)
  },
  made({ bot }, { to, step }) {
    const { x, y, z } = bot.entity.position
    return Math.abs(y - step.floor) < 0.4 && Math.hypot(to.x - x, to.z - z) < 0.4
  },
}

module.exports = { dive, nearSunkenGoal }
