/** @import { Living } from './living' */

const FOR_EVER = -1
const SHOW_PARTICLES_AND_ICON = 6
const FATIGUE = [1, 0.3, 0.09, 0.0027, 0.00081]

/** Those whose duration commands count in ticks, not seconds. */
const INSTANT = new Set(['instant_health', 'instant_damage', 'saturation'])

/** @param {number} clock @param {number} period Halved for each level above the first. @param {number} level */
const due = (clock, period, level) => clock % Math.max(1, period >> (level - 1)) === 0

/** @param {Living} body @param {number} level */
const mend = (body, level) => body.heal(Math.max(0, 4 << (level - 1)))

/** @param {Living} body @param {number} level */
const wound = (body, level) => body.hurt('magic', Math.max(0, 6 << (level - 1)))

/** What each effect does on a tick. @type {Record<string, (body: Living, level: number, clock: number) => void>} */
const WORKINGS = {
  hunger: (body, level) => body.exhaust(0.005 * level),
  saturation: (body, level) => body.feed(level, 2 * level),
  instant_health: (body, level) => (body.undead ? wound(body, level) : mend(body, level)),
  instant_damage: (body, level) => (body.undead ? mend(body, level) : wound(body, level)),
  wither(body, level, clock) {
    if (due(clock, 40, level)) body.hurt('wither', 1)
  },
  regeneration(body, level, clock) {
    if (due(clock, 50, level)) body.heal(1)
  },
  poison(body, level, clock) {
    if (due(clock, 25, level) && body.health > 1) body.hurt('magic', 1)
  },
}

/** The status effects on one body. */
class Effects {
  /** @type {Map<string, { level: number, ticks: number }>} */
  active = new Map()

  /** @param {Living} body */
  constructor(body) {
    this.body = body
  }

  /** @param {string} name @returns {number} 0 without the effect. */
  level(name) {
    return this.active.get(name)?.level ?? 0
  }

  /** What Speed and Slowness multiply a mob's speed by. */
  get pace() {
    return this.active.size === 0 ? 1 : (1 + 0.2 * this.level('speed')) * Math.max(0, 1 - 0.15 * this.level('slowness'))
  }

  /** What Haste and Mining Fatigue multiply the speed of digging by. */
  get digging() {
    return (1 + 0.2 * this.level('haste')) * FATIGUE[Math.min(4, this.level('mining_fatigue'))]
  }

  /** What Strength and Weakness add to a blow. */
  get might() {
    return 3 * this.level('strength') - 4 * this.level('weakness')
  }

  /** @param {string} name @param {number} level From 1. @param {number} ticks @returns {boolean} False if it has as much already. */
  give(name, level, ticks) {
    if (this.body.undead && (name === 'poison' || name === 'regeneration')) return false
    const had = this.active.get(name)
    const longer = had && had.ticks !== FOR_EVER && (ticks === FOR_EVER || ticks > had.ticks)
    if (had && (had.level > level || (had.level === level && !longer))) return false
    this.active.set(name, { level, ticks })
    this.body.resting = false
    this.announce([name])
    return true
  }

  /** @param {string[]} [names] */
  announce(names = [...this.active.keys()]) {
    for (const [name, { level, ticks }] of this.active) {
      if (!names.includes(name)) continue
      this.#tell('entity_effect', name, { amplifier: level - 1, duration: ticks, flags: SHOW_PARTICLES_AND_ICON })
    }
  }

  save() {
    return [...this.active].map(([name, effect]) => ({ name, ...effect }))
  }

  /** @param {{ name: string, level: number, ticks: number }[]} saved */
  restore(saved) {
    this.active = new Map(saved.map(({ name, ...effect }) => [name, effect]))
  }

  /** @param {string} [name] All of them if left out. @returns {boolean} Whether there was any. */
  clear(name) {
    const ended = [...this.active.keys()].filter((active) => name === undefined || active === name)
    for (const effect of ended) {
      this.active.delete(effect)
      this.#tell('remove_entity_effect', effect, {})
    }
    return ended.length > 0
  }

  tick() {
    if (this.active.size === 0) return
    for (const [name, effect] of this.active) {
      WORKINGS[name]?.(this.body, effect.level, effect.ticks === FOR_EVER ? this.body.ticks : effect.ticks)
      if (effect.ticks !== FOR_EVER && --effect.ticks <= 0) this.clear(name)
    }
  }

  /** Only the affected player is told. @param {string} packet @param {string} name @param {object} fields */
  #tell(packet, name, fields) {
    const { world, id } = this.body
    const audience = [...world.players].filter((player) => player.id === id)
    world.broadcast(packet, { entityId: id, effectId: world.version.effects.get(name)?.id, ...fields }, audience)
  }
}

module.exports = { Effects, FOR_EVER, INSTANT }
