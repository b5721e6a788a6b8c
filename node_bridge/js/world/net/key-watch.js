// The switch `watched_keys`: two checks of the kind that anti-cheat plugins make, which a game client always passes.

const WALKING = 0.15
/** A blow carries nobody so far. */
const MOST_STEPS_WITHOUT_KEYS = 10

class KeyWatch {
  #movesLeft = 1
  #steering = false
  #steps = 0
  #last = { x: 0, z: 0 }

  /** @param {string} name @param {any} packet @returns {string | undefined} What is wrong with it. */
  objection(name, packet) {
    if (name === 'tick_end') this.#movesLeft = 1
    if (name === 'teleport_confirm') this.#movesLeft++
    const { inputs } = packet ?? {}
    if (inputs) this.#steering = inputs.forward || inputs.backward || inputs.left || inputs.right
    if (name !== 'position' && name !== 'position_look') return
    const walked = Math.hypot(packet.x - this.#last.x, packet.z - this.#last.z) > WALKING
    this.#last = packet
    this.#steps = walked && !this.#steering ? this.#steps + 1 : 0
    if (--this.#movesLeft < 0) return 'Moved twice in one tick'
    if (this.#steps > MOST_STEPS_WITHOUT_KEYS) return 'Walked with no key held'
  }
}

module.exports = { KeyWatch }
