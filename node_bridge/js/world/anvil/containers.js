// The contents of a save's chests, barrels and furnaces.
const { containerFor } = require('../blocks/containers')
const { Furnace, INPUT } = require('../blocks/furnace')
const { keyOf } = require('../space')
const { stackOf } = require('../stack')
const { count } = require('./losses')
const { nameAmong, plainName } = require('./names')

/** @import { Container } from '../blocks/container' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Losses } from './losses' */

const MOST_IN_A_STACK = 99
/** Wear is kept, and the cost of a repair means nothing without an anvil. */
const NOT_MISSED = /^(Damage|RepairCost|minecraft:(damage|repair_cost))$/

/** @param {unknown} list @returns {any[]} */
const entriesOf = (list) => (Array.isArray(list) ? list.filter(Boolean) : [])
/** @param {unknown} number */
const whole = (number) => Math.max(0, Number(number) | 0)

/** Until 1.20.5 an item had `Count` and `tag`. Since, it has `count` and `components`. @param {World} world @param {any} item @param {Losses} losses */
function stackIn({ version }, item, losses) {
  const amount = Math.min(MOST_IN_A_STACK, whole(item.count ?? item.Count ?? 1))
  const name = nameAmong(plainName(item.id), version.data.itemsByName)
  if (!name) count(losses.unknown_items, plainName(item.id), amount)
  if (!name || name === 'air' || amount === 0) return null
  const details = Object.keys(item.components ?? item.tag ?? {})
  if (details.some((key) => !NOT_MISSED.test(key))) count(losses.stripped_items, name, amount)
  return stackOf(name, amount, whole(item.components?.['minecraft:damage'] ?? item.tag?.Damage))
}

/** @param {Container} container @param {any} tag @param {Losses} losses */
function fill(container, tag, losses) {
  const { world, slots } = container
  // The game rolls a loot table when the chest is first opened. This world has none of them.
  if (tag.LootTable) losses.loot_containers++
  for (const item of entriesOf(tag.Items)) {
    if (whole(item.Slot) < slots.length) slots[whole(item.Slot)] = stackIn(world, item, losses)
  }
  if (!(container instanceof Furnace)) return
  // The gauges were renamed in 1.21.4.
  const burnLeft = whole(tag.lit_time_remaining ?? tag.BurnTime)
  const cookTotal = world.tables.cooked(container.kind, slots[INPUT])?.ticks ?? 0
  const gauges = [
    burnLeft,
    whole(tag.lit_total_time ?? burnLeft),
    whole(tag.cooking_time_spent ?? tag.CookTime),
    cookTotal,
  ]
  container.restore({ slots, gauges })
}

/**
 * Gives each of these cells its container, if its block has one and the level has none there yet.
 * @param {World} world @param {{ pos: Pos, block: string }[]} cells @param {unknown} blockEntities @param {Losses} losses
 */
function addContainers(world, cells, blockEntities, losses) {
  const tags = new Map(entriesOf(blockEntities).map((tag) => [keyOf(tag), tag]))
  const { containers } = world.level
  for (const { pos, block } of cells) {
    const container = !containers.has(keyOf(pos)) && containerFor(world, pos, block)
    if (!container) continue
    fill(container, tags.get(keyOf(pos)) ?? {}, losses)
    containers.set(keyOf(pos), container)
  }
  for (const [key, tag] of tags) {
    if (!containers.has(key) && entriesOf(tag.Items).length > 0) count(losses.closed_containers, plainName(tag.id))
  }
}

module.exports = { addContainers, entriesOf, stackIn }
