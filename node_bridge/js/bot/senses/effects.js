// The bot's own status effects. Mineflayer's physics reads jump boost, levitation and slow falling from its own record
// of them, which it never clears. Speed and slowness reach it only as the `movement_speed` attribute.

const FOR_EVER = -1
const KEEPS_ATTRIBUTES = 0x01
const USUAL_SPEED = 0.1
/** The physics adds its own, under an older id. */
const SPRINTING = 'minecraft:sprinting'

/** The game's name for one of minecraft-data's. @param {string} name */
const gameName = (name) => (name === 'BadLuck' ? 'unluck' : name.replace(/\B[A-Z]/g, '_$&').toLowerCase())

class Effects {
  /** By name, with the tick at which each ends. @type {Map<string, {level: number, ends: number | null}>} */
  #active = new Map()
  /** Walking speed, as a multiple of the usual. */
  pace = 1

  /** Call it once Mineflayer's plugins have loaded. @param {import('../body').Body} body */
  follow(body) {
    const { client } = body
    const bot = /** @type {any} */ (body.bot)
    /** @param {number} id */
    const nameOf = (id) => gameName(bot.registry.effects[id]?.name ?? 'unknown')
    /** A server tells of effects at login before it tells the time. @type {{ends: number | null}[]} */
    const early = []
    body.clock.onStart = (age) => {
      for (const effect of early.splice(0)) effect.ends &&= effect.ends + age
    }
    client.on('entity_effect', ({ entityId, effectId, amplifier, duration }) => {
      if (entityId !== bot.entity.id) return
      const effect = { level: amplifier + 1, ends: duration === FOR_EVER ? null : body.tick + duration }
      if (body.reported.age < 0) early.push(effect)
      this.#active.set(nameOf(effectId), effect)
    })
    client.on('remove_entity_effect', ({ entityId, effectId }) => {
      if (entityId === bot.entity.id) this.#active.delete(nameOf(effectId))
    })
    // Mineflayer files the attribute as `generic.movement_speed`, and its physics looks for `minecraft:movement_speed`.
    client.on('entity_update_attributes', ({ entityId, properties }) => {
      const speed = entityId === bot.entity.id && properties.find(isSpeed)
      if (!speed) return
      const modifiers = speed.modifiers.filter((/** @type {{uuid: string}} */ { uuid }) => uuid !== SPRINTING)
      const value = Math.max(0, modified(speed.value, modifiers))
      bot.entity.attributes[bot.physics.movementSpeedAttribute] = { value, modifiers: [] }
      this.pace = Math.round((100 * value) / USUAL_SPEED) / 100
    })
    // After a death or a change of dimension, the server tells again of those that are left.
    for (const packet of ['login', 'respawn']) {
      client.on(packet, ({ copyMetadata }) => {
        this.#active.clear()
        bot.entity.effects = {}
        if (copyMetadata & KEEPS_ATTRIBUTES) return
        bot.entity.attributes = {}
        this.pace = 1
      })
    }
  }

  /** 0 without the effect. @param {string} name */
  level(name) {
    return this.#active.get(name)?.level ?? 0
  }

  /** As Python's `StatusEffect`. @param {number} tick */
  describe(tick) {
    return [...this.#active].map(([name, { level, ends }]) => ({
      name,
      level,
      seconds: ends === null ? null : Math.max(0, Math.ceil((ends - tick) / 20)),
    }))
  }
}

/** @param {{key: unknown}} attribute */
const isSpeed = ({ key }) => /[.:]movement_speed$/.test(String(key))

/** The three operations add, add a share of the sum, and multiply. @param {number} base @param {{operation: number, amount: number}[]} modifiers */
function modified(base, modifiers) {
  const totals = [base, 1, 1]
  for (const { operation, amount } of modifiers) totals[operation] += operation === 2 ? totals[2] * amount : amount
  return totals[0] * totals[1] * totals[2]
}

module.exports = { Effects }
