// A player who presses no key sinks. Whatever job is running, or none, a bot in deep water or lava swims up.

/** @typedef {import('../body').Body} Body */

/** Deeper than any sea. */
const DEEPEST = 128

/** Whether the bot is in up to its chest, with air above to rise to. @param {Body} body */
function sinking({ bot, terrain }) {
  const { isInWater, isInLava, position } = /** @type {any} */ (bot.entity)
  if (isInLava) return true
  if (!isInWater) return false
  const [x, chest, z] = [Math.floor(position.x), Math.floor(position.y + 1), Math.floor(position.z)]
  let y = chest
  while (y < chest + DEEPEST && terrain.at(x, y, z).water) y++
  // Under a lid it is better to stand, since digging afloat takes five times as long.
  return y > chest && !terrain.at(x, y, z).full
}

class Treading {
  #jumping = false

  /** @param {Body} body */
  constructor(body) {
    this.body = body
  }

  /** Lets a job take its step, and holds the jump key afterwards if the job did not. @param {() => void} step */
  around(step) {
    const { bot } = this.body
    if (this.#jumping) bot.setControlState('jump', false)
    step()
    this.#jumping = sinking(this.body) && !bot.getControlState('jump')
    if (this.#jumping) bot.setControlState('jump', true)
  }
}

module.exports = { Treading }
