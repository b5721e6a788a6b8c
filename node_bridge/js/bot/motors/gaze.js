// An enderman attacks whoever looks it in the eye, which a level gaze does from 20 blocks. The bot looks down instead.
const { eyesOf } = require('../path/goals')

const SEEN_WITHIN = 64
const EYE_HEIGHT = 0.88
/** The game takes a look for a stare if its cosine is within 0.025 / distance of 1. This is twice that angle. */
const CONE = 0.1
/** A stare must last five ticks, so a throw may keep its aim this long. */
const GLANCE_TICKS = 3
const LOWERED = 0.1

class Gaze {
  #stared = 0

  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
  }

  /** Call it each tick, after the job has turned the head. */
  avert() {
    const { bot, threats } = this.body
    if (threats.shy.size === 0) return
    const { yaw, pitch } = bot.entity
    this.#stared = this.#stares(yaw, pitch) ? this.#stared + 1 : 0
    if (this.#stared <= (bot.getControlState('forward') ? 0 : GLANCE_TICKS)) return
    let lower = pitch
    while (lower > -Math.PI / 2 && this.#stares(yaw, lower)) lower = Math.max(-Math.PI / 2, lower - LOWERED)
    bot.look(yaw, lower, true)
  }

  /** @param {number} yaw @param {number} pitch */
  #stares(yaw, pitch) {
    const { bot, threats } = this.body
    const eyes = eyesOf(bot.entity.position)
    for (const { position, height } of threats.shy) {
      const [x, y, z] = [position.x - eyes.x, position.y + EYE_HEIGHT * height - eyes.y, position.z - eyes.z]
      const distance = Math.sqrt(x * x + y * y + z * z)
      const along = y * Math.sin(pitch) - (x * Math.sin(yaw) + z * Math.cos(yaw)) * Math.cos(pitch)
      if (distance <= SEEN_WITHIN && along > distance - CONE) return true
    }
    return false
  }
}

module.exports = { Gaze }
