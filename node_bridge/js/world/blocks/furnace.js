const { alike, resized, stackOf } = require('../stack')
const { Container } = require('./container')

/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */

const FURNACES = ['furnace', 'smoker', 'blast_furnace']
const INPUT = 0
const FUEL = 1
const OUTPUT = 2
const USUAL_COOK_TICKS = 200

/** A furnace, smoker or blast furnace. */
class Furnace extends Container {
  burnLeft = 0
  burnTotal = 0
  cooked = 0
  cookTotal = 0
  /** @type {Stack | null} */
  #lastInput = null

  /** @param {World} world @param {Pos} pos @param {string} kind */
  constructor(world, pos, kind) {
    super(world, pos, kind, 3)
  }

  /** The window's four properties, in the protocol's order. */
  get gauges() {
    return [this.burnLeft, this.burnTotal, this.cooked, this.cookTotal]
  }

  save() {
    return { ...super.save(), gauges: this.gauges }
  }

  /** @param {Record<string, any>} saved */
  restore(saved) {
    super.restore(saved)
    ;[this.burnLeft, this.burnTotal, this.cooked, this.cookTotal] = saved.gauges
    this.#lastInput = this.slots[INPUT]
  }

  tick() {
    const { slots, world } = this
    const { tables, level, states } = world
    const wasLit = this.burnLeft > 0
    if (wasLit) this.burnLeft--

    const [input, fuel, output] = slots
    const recipe = tables.cooked(this.kind, input)
    if (input !== this.#lastInput && !alike(input, this.#lastInput)) {
      this.cooked = 0
      this.cookTotal = recipe?.ticks ?? USUAL_COOK_TICKS
    }
    const fits = !output || (output.name === recipe?.result && output.count < tables.item(output).stack)
    if (this.burnLeft === 0 && fuel && recipe && fits) this.#light(fuel)

    if (this.burnLeft > 0 && input && recipe && fits) {
      if (++this.cooked >= this.cookTotal) {
        this.cooked = 0
        slots[INPUT] = resized(input, input.count - 1)
        slots[OUTPUT] = stackOf(recipe.result, (output?.count ?? 0) + 1)
      }
    } else {
      this.cooked = this.burnLeft > 0 || (input && fuel) ? 0 : Math.max(0, this.cooked - 2)
    }
    this.#lastInput = slots[INPUT]

    const lit = this.burnLeft > 0
    if (lit !== wasLit) level.set(this.pos, states.with(level.get(this.pos), { lit: String(lit) }))
  }

  /** @param {Stack} fuel */
  #light(fuel) {
    const { fuel: ticks, remainder } = this.world.tables.item(fuel)
    if (!ticks) return
    this.burnTotal = this.kind === 'furnace' ? ticks : Math.floor(ticks / 2)
    this.burnLeft = this.burnTotal
    this.slots[FUEL] = resized(fuel, fuel.count - 1) ?? (remainder ? stackOf(remainder) : null)
  }
}

module.exports = { FUEL, FURNACES, Furnace, INPUT, OUTPUT }
