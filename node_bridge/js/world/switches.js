// Ways to make the world harder, or like another server. node_bridge/server/switches.py describes and checks them.

/**
 * @typedef {object} SwitchValues
 * @property {number} [latency]
 * @property {number} [jitter]
 * @property {number} [ticks_per_second]
 * @property {number} [withhold_window]
 * @property {number} [reject_click]
 * @property {number} [ignore_dig]
 * @property {number} [kick_at_click]
 * @property {number} [spawn_protection]
 * @property {string} [whitelist]
 * @property {number} [max_players]
 * @property {number} [connection_throttle]
 * @property {boolean} [lan_host]
 * @property {boolean} [signed_chat]
 * @property {boolean} [bare_registries]
 * @property {boolean} [trusted_clicks]
 * @property {boolean} [trusted_crafts]
 * @property {boolean} [slot_by_slot]
 * @property {boolean} [split_windows]
 * @property {boolean} [time_once]
 * @property {boolean} [system_chat]
 * @property {boolean} [cut_replies]
 * @property {boolean} [cookies]
 * @property {boolean} [code_of_conduct]
 * @property {'' | 'configuration' | 'play'} [transfer]
 * @property {'' | 'configuration' | 'play'} [dialog]
 * @property {boolean} [watched_keys]
 * @property {boolean} [newer_release]
 * @property {boolean} [single_crafts]
 * @property {boolean} [early_acks]
 * @property {boolean} [unexplained_harm]
 * @property {boolean} [ownerless_arrows]
 * @property {boolean} [poured_by_click]
 * @property {boolean} [silent_crossing]
 * @property {boolean} [silent_meals]
 * @property {boolean} [late_loot]
 * @property {boolean} [small_pickup_box]
 * @property {boolean} [instant_throws]
 * @property {boolean} [wrapped_time]
 * @property {number} [lose_answer]
 */

class Switches {
  /** What the `whitelist` command has changed, by name in lower case. @type {Map<string, boolean>} */
  whitelisted = new Map()
  /** A switch that is missing here is off. @type {SwitchValues} */
  set = {}
  /** @type {Map<string, number>} */
  #occasions = new Map()

  /** Changes some, and starts their counts afresh. @param {SwitchValues} values */
  flip(values) {
    Object.assign(this.set, values)
    for (const name of Object.keys(values)) this.#occasions.delete(name)
  }

  /** Counts an occasion for a switch that is set to N: true on every Nth. @param {keyof SwitchValues} name */
  every(name) {
    const nth = Number(this.set[name])
    return nth > 0 && this.#count(name) % nth === 0
  }

  /** Likewise, but true on the Nth alone. @param {keyof SwitchValues} name */
  once(name) {
    return this.#count(name) === this.set[name]
  }

  /** @param {string} name */
  #count(name) {
    const count = (this.#occasions.get(name) ?? 0) + 1
    this.#occasions.set(name, count)
    return count
  }
}

module.exports = { Switches }
