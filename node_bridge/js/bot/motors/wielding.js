// Holding the use button down, which draws a bow or raises a shield, and letting it go.
const { Vec3 } = require('vec3')

/** @import { Body } from '../body' */

const HAND = { main: 0, off: 1 }
const RELEASE = 5

/** In the game's degrees. @param {{yaw: number, pitch: number}} look */
const degrees = ({ yaw, pitch }) => ({ yaw: 180 - (yaw * 180) / Math.PI, pitch: (-pitch * 180) / Math.PI })

/** @param {Body} body @param {keyof HAND} hand */
function wield(body, hand) {
  const { yaw, pitch } = degrees(body.bot.entity)
  body.client.write('use_item', { hand: HAND[hand], sequence: ++body.sequence, rotation: { x: yaw, y: pitch } })
  body.wielding = hand
}

/** @param {Body} body */
function release(body) {
  body.client.write('block_dig', { status: RELEASE, location: new Vec3(0, 0, 0), face: 0, sequence: 0 })
  body.wielding = null
}

/** Letting go of a bow would shoot it. A change of hand does not. @param {Body} body */
function easeOff(body) {
  const { hand } = body.slots
  for (const slotId of [(hand + 1) % 9, hand]) body.client.write('held_item_slot', { slotId })
  body.wielding = null
}

module.exports = { degrees, easeOff, release, wield }
