/** @import { Player } from './player' */

/** What a client was last told of its health and hunger. */
class Vitals {
  /** @type {{ health: number, food: number, saturated: boolean } | null} */
  #told = null

  /** Vanilla reports saturation only along with health or food, or when it runs out. @param {Player} player */
  sync(player) {
    const { food, saturation } = player.hunger
    const { health } = player
    const saturated = saturation > 0
    const told = this.#told
    if (told?.health === health && told.food === food && told.saturated === saturated) return
    player.send('update_health', { health, food, foodSaturation: saturation })
    this.#told = { health, food, saturated }
  }
}

module.exports = { Vitals }
