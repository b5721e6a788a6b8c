// A saved item's wear, enchantments, name and pages, as any release since 1.18 wrote them.
const { componentsIn, isModelled } = require('../commands/item-data')
const { stackOf } = require('../stack')
const { count } = require('./losses')
const { nameAmong, plainName } = require('./names')

/** @import { Version } from '../data/version' */
/** @import { Losses } from './losses' */

const MOST_IN_A_STACK = 99
/** The data version of 1.21.5, since which a text is NBT and not JSON in a string. */
const TEXT_AS_NBT = 4325
/** The cost of a repair means nothing without an anvil. */
const NOT_MISSED = /^(RepairCost|resolved|generation|filtered_\w+|minecraft:repair_cost)$/
/** @type {Record<string, string>} */
const RENAMED = { 'minecraft:sweeping': 'minecraft:sweeping_edge' }

/** @param {unknown} number */
const whole = (number) => Math.max(0, Number(number) | 0)

/** @param {any} list */
const levelsOf = (list) =>
  Array.isArray(list) ? Object.fromEntries(list.map((each) => [RENAMED[each?.id] ?? each?.id, each?.lvl])) : undefined

/** Until 1.20.5 an item had a `tag` in place of components. What has no match keeps its old key. @param {string} item @param {any} tag */
function componentsOfTag(item, tag) {
  const { Damage, Enchantments, StoredEnchantments, Unbreakable, display, pages, title, author, ...rest } = tag
  const { Name, ...looks } = display ?? {}
  const book = { pages, title, author, generation: tag.generation }
  return {
    ...{ ...rest, ...looks, damage: Damage, custom_name: Name, unbreakable: Unbreakable || undefined },
    ...{ enchantments: levelsOf(Enchantments), stored_enchantments: levelsOf(StoredEnchantments) },
    [item === 'written_book' ? 'written_book_content' : 'writable_book_content']: pages && book,
  }
}

/** @param {Version} version @param {any} item @param {number} dataVersion @param {Losses} losses */
function stackIn(version, item, dataVersion, losses) {
  const amount = Math.min(MOST_IN_A_STACK, whole(item.count ?? item.Count ?? 1))
  const name = nameAmong(plainName(item.id), version.data.itemsByName)
  if (!name) count(losses.unknown_items, plainName(item.id), amount)
  if (!name || name === 'air' || amount === 0) return null
  const old = dataVersion < TEXT_AS_NBT
  const tags = Object.entries(item.components ?? componentsOfTag(name, item.tag ?? {}))
  const given = tags.filter(([key, tag]) => tag !== undefined && !NOT_MISSED.test(key))
  const kept = given.filter(([key, tag]) => {
    try {
      return (isModelled(key) || plainName(key) === 'damage') && componentsIn(version, { [key]: tag }, old)
    } catch {
      return false
    }
  })
  if (kept.length < given.length) count(losses.stripped_items, name, amount)
  const { damage, components } = componentsIn(version, Object.fromEntries(kept), old)
  return stackOf(name, amount, damage, components)
}

module.exports = { TEXT_AS_NBT, stackIn, whole }
