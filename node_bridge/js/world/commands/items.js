const { ARMOUR_SLOTS, OFF_HAND } = require('../player/inventory')
const { Player } = require('../player/player')
const { giveOrToss } = require('../player/tossing')
const { resized, withCount } = require('../stack')
const { readItem } = require('./arguments')
const { describeTargets, readEntities, readPlayers, readSelfOr } = require('./selector')

/** @import { Stack } from '../stack' */
/** @import { Reader } from './reader' */

const MOST_STACKS_GIVEN = 100
const MAIN_HAND = -1

/** @param {string} prefix @param {number} count @param {number} first @returns {[string, number][]} */
const numbered = (prefix, count, first) => Array.from({ length: count }, (_, i) => [`${prefix}.${i}`, first + i])

/** @type {ReadonlyMap<string, number>} */
const SLOT_NAMES = new Map([
  ...numbered('container', 36, 0),
  ...numbered('hotbar', 9, 0),
  ...numbered('inventory', 27, 9),
  ...Object.entries({ weapon: MAIN_HAND, 'weapon.mainhand': MAIN_HAND, 'weapon.offhand': OFF_HAND }),
  ...Object.entries(ARMOUR_SLOTS).map(([part, slot]) => /** @type {[string, number]} */ ([`armor.${part}`, slot])),
])

/** @param {Reader} reader @param {Stack} stack */
const labelOf = (reader, stack) =>
  `[${stack.components?.custom_name ?? reader.world.version.data.itemsByName[stack.name].displayName}]`

/** @param {Reader} reader */
function give(reader) {
  const players = readPlayers(reader.arg())
  const item = readItem(reader.arg())
  const count = reader.more ? reader.arg().integer(1) : 1
  reader.end()
  const size = reader.world.tables.item(item).stack
  const most = size * MOST_STACKS_GIVEN
  if (count > most) throw reader.failure('commands.give.failed.toomanyitems', most, labelOf(reader, item))
  for (const player of item.name === 'air' ? [] : players) {
    for (let left = count; left > 0; left -= size) {
      const overflow = giveOrToss(player, withCount(item, Math.min(left, size)))
      if (overflow) overflow.pickupDelay = 0
    }
  }
  const [form, who] = describeTargets(players)
  return reader.say(`commands.give.success.${form}`, count, labelOf(reader, item), who)
}

/** With a maximum of 0 it only counts. @param {Reader} reader */
function clear(reader) {
  const players = readSelfOr(reader, readPlayers, 'player')
  const name = reader.more && !reader.arg().skip('*') ? readItem(reader).name : null
  const most = reader.more ? reader.arg().integer(0) : Infinity
  reader.end()

  let total = 0
  for (const { inventory, inventoryWindow, window } of players) {
    let found = 0
    /** @param {Stack | null} stack @returns {Stack | null} What stays. */
    const sift = (stack) => {
      if (!stack || (name && stack.name !== name)) return stack
      const count = most === 0 ? stack.count : Math.min(stack.count, most - found)
      found += count
      return most === 0 || count === 0 ? stack : resized(stack, stack.count - count)
    }
    for (const store of [inventory.slots, inventoryWindow.grid]) store.splice(0, Infinity, ...store.map(sift))
    window.cursor = sift(window.cursor)
    inventoryWindow.refresh()
    total += found
  }
  const [form, who] = describeTargets(players)
  if (total === 0) throw reader.failure(`clear.failed.${form}`, who)
  return reader.say(`commands.clear.${most === 0 ? 'test' : 'success'}.${form}`, total, who)
}

/** @param {Reader} reader */
function item(reader) {
  reader.arg().keyword(['replace'])
  reader.arg().keyword(['entity'])
  const targets = readEntities(reader.arg())
  const slotName = reader.arg().string()
  const slot = SLOT_NAMES.get(slotName)
  if (slot === undefined) throw reader.mistake(reader.cursor, 'slot.unknown', slotName)
  reader.arg().keyword(['with'])
  const one = readItem(reader.arg())
  const count = reader.more ? reader.arg().integer(1, 99) : 1
  reader.end()
  const facts = reader.world.tables.item(one)
  if (count > facts.stack) throw reader.failure('arguments.item.overstacked', `minecraft:${one.name}`, facts.stack)

  const stack = one.name === 'air' ? null : resized(one, count)
  const wearable =
    !stack || !slotName.startsWith('armor.') || slotName === 'armor.head' || slotName === `armor.${facts.wear}`
  const players = wearable ? targets.filter((target) => target instanceof Player) : []
  const label = labelOf(reader, one)
  if (players.length === 0) throw reader.failure('commands.item.target.no_changed.known_item', label, slotName)
  for (const { inventory } of players) inventory.slots[slot === MAIN_HAND ? inventory.selected : slot] = stack
  const [form, who] = describeTargets(players)
  return reader.say(`commands.item.entity.set.success.${form}`, who, label)
}

module.exports = { clear, give, item }
