// Onto the block ahead: up a stair or a slab at a walk, and otherwise with a jump.
const { STEP_HEIGHT, firstLedge } = require('../../senses/shapes')
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const stair = { level: false, gradual: true, make: steer, made: passing }

/** @type {import('.').Move} */
const stepUp = {
  level: false,
  towards(search, from, { x, z, feet, head }) {
    const ledge = feet.full || feet.tread === 0 ? 1 : firstLedge(feet.boxes, x - from.x, z - from.z)
    const gradual = from.y + ledge - from.floor <= STEP_HEIGHT && feet.tread - ledge <= STEP_HEIGHT && !feet.ladder
    const cost = gradual ? COSTS.stair : COSTS.stepUp
    search.consider(gradual ? stair : stepUp, from, x, from.y + 1, z, head, feet, from.y + 2, cost)
  },
  make: steer,
  made: passing,
}

module.exports = stepUp
