// The contents of a save's chests, barrels and furnaces, and the words on its signs.
const { containerFor } = require('../blocks/containers')
const { Furnace, INPUT } = require('../blocks/furnace')
const { Sign } = require('../blocks/sign')
const { keyOf } = require('../space')
const { TEXT_AS_NBT, stackIn, whole } = require('./items')
const { count } = require('./losses')
const { plainName } = require('./names')

/** @import { Container } from '../blocks/container' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Losses } from './losses' */

/** @param {unknown} list @returns {any[]} */
const entriesOf = (list) => (Array.isArray(list) ? list.filter(Boolean) : [])

/** @param {Container} container @param {any} tag @param {number} dataVersion @param {Losses} losses */
function fill(container, tag, dataVersion, losses) {
  const { world, slots } = container
  if (container instanceof Sign) container.load(tag, dataVersion < TEXT_AS_NBT)
  // The game rolls a loot table when the chest is first opened. This world has none of them.
  if (tag.LootTable) losses.loot_containers++
  for (const item of entriesOf(tag.Items)) {
    if (whole(item.Slot) < slots.length) slots[whole(item.Slot)] = stackIn(world.version, item, dataVersion, losses)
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
 * @param {World} world @param {{ pos: Pos, block: string }[]} cells @param {unknown} blockEntities
 * @param {number} dataVersion @param {Losses} losses
 */
function addContainers(world, cells, blockEntities, dataVersion, losses) {
  const tags = new Map(entriesOf(blockEntities).map((tag) => [keyOf(tag), tag]))
  const { containers } = world.level
  for (const { pos, block } of cells) {
    const container = !containers.has(keyOf(pos)) && containerFor(world, pos, block)
    if (!container) continue
    fill(container, tags.get(keyOf(pos)) ?? {}, dataVersion, losses)
    containers.set(keyOf(pos), container)
  }
  for (const [key, tag] of tags) {
    if (!containers.has(key) && entriesOf(tag.Items).length > 0) count(losses.closed_containers, plainName(tag.id))
  }
}

module.exports = { addContainers, entriesOf }
