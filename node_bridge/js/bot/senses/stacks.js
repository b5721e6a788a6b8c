// What a bot makes of an item in a packet.
const { createHash } = require('node:crypto')
const nbt = require('prismarine-nbt')

/**
 * The fields of Python's `Stack`, without those that are as by default.
 * @typedef {object} Sensed
 * @property {string} item
 * @property {number} count
 * @property {number} [wear]
 * @property {number} [durability]
 * @property {boolean} [unbreakable]
 * @property {[string, number][]} [enchantments]
 * @property {string} [name]
 * @property {string} [author]
 * @property {string[]} [text]
 * @property {boolean} [filled]
 * @property {boolean} [unread]
 * @property {string} [variant]
 */

/** Players choose these texts. The limits are the game's for a book that is written in. */
const [LONGEST_NAME, LONGEST_PAGE, MOST_PAGES] = [50, 1024, 100]
/** Letters of a book that go with each snapshot. */
const OPENING = 1024
const MOST_ENCHANTMENTS = 16
const DEEPEST_TEXT = 16
const UNKNOWN = 'unknown_item_'
const SENSED = new Set(['damage', 'enchantments', 'stored_enchantments'])

/** @type {WeakMap<Sensed, string[]>} */
const wholeTexts = new WeakMap()

/** @param {Sensed} book */
const pagesOf = (book) => wholeTexts.get(book) ?? []

/** The words of a text component, without its styles. @param {any} part @returns {string} */
function words(part, depth = 0) {
  if (typeof part !== 'object' || part === null) return String(part ?? '')
  if (depth > DEEPEST_TEXT) return ''
  if (Array.isArray(part)) return part.map((each) => words(each, depth + 1)).join('')
  // A list of mixed types keeps each string under an empty key.
  return words(part.text ?? part[''] ?? part.fallback ?? part.translate, depth + 1) + words(part.extra, depth + 1)
}

/** Half of a pair of surrogates is not text to Python. @param {string} text @param {number} most */
const cut = (text, most) => text.slice(0, most).replace(/\p{Surrogate}/gu, '\ufffd')

/** @param {any} value */
const isNbt = (value) => typeof value?.type === 'string' && value.value !== undefined

/** A text component or a string, as plain text of bounded length. @param {any} text NBT, or a string @param {number} most */
const textOf = (text, most) => cut(words(isNbt(text) ? nbt.simplify(text) : text), most)

/** A mod's item has no name here, but it fills a slot. @param {any} registry @param {number} id @returns {string} */
const itemName = (registry, id) => registry.items[id]?.name ?? `${UNKNOWN}${id}`

/** @param {any} registry @param {string} item @returns {{ id: number, stackSize: number }} */
const itemFacts = (registry, item) =>
  registry.itemsByName[item] ?? { id: Number(item.slice(UNKNOWN.length)), stackSize: 1 }

/** Tells apart stacks that look alike and do not pile, such as two potions. @param {unknown} components */
const digest = (components) =>
  createHash('md5')
    .update(JSON.stringify(components, (_, value) => (typeof value === 'bigint' ? String(value) : value)))
    .digest('hex')
    .slice(0, 8)

/** @param {import('../body').Body} body @param {any} wire @returns {Sensed | null} */
function senseStack(body, wire) {
  if (!wire?.itemCount) return null
  const { registry } = body.bot
  /** @type {Sensed} */
  const stack = { item: itemName(registry, wire.itemId), count: wire.itemCount }
  if (wire.unread || !registry.items[wire.itemId]) stack.unread = true
  /** @type {{ type: string, data: any }[]} */
  const components = wire.components ?? []
  if (components.length === 0) return stack
  const has = Object.fromEntries(components.map(({ type, data }) => [type, data]))

  if (has.damage > 0) stack.wear = has.damage
  const durability = has.max_damage ?? registry.items[wire.itemId]?.maxDurability
  if (durability > 0 && 'unbreakable' in has) stack.unbreakable = true
  else if (durability > 0) stack.durability = durability
  // The server numbers enchantments, and a data pack can add some.
  const names = body.registries.get('minecraft:enchantment')
  const levels = [has.enchantments, has.stored_enchantments].flatMap((each) => each?.enchantments ?? [])
  if (levels.length > 0) {
    stack.enchantments = levels
      .slice(0, MOST_ENCHANTMENTS)
      .map(({ id, level }) => [cut(names?.[id] ?? registry.enchantments[id]?.name ?? 'unknown', LONGEST_NAME), level])
  }
  const signed = has.written_book_content
  if (signed || has.custom_name) stack.name = textOf(signed?.rawTitle || has.custom_name, LONGEST_NAME)
  if (signed) stack.author = textOf(signed.author, LONGEST_NAME)
  /** @type {{ content: unknown }[]} */
  const pages = (signed ?? has.writable_book_content)?.pages ?? []
  if (pages.length > 0) {
    const text = pages.slice(0, MOST_PAGES).map(({ content }) => textOf(content, LONGEST_PAGE))
    let letters = 0
    stack.text = text.filter((page) => {
      letters += page.length
      return letters <= OPENING
    })
    wholeTexts.set(stack, text)
  }
  const inside = (has.container ?? has.bundle_contents)?.contents ?? []
  if (inside.some((/** @type {any} */ each) => each && each.itemCount !== 0)) stack.filled = true
  const others = components.filter(({ type }) => !SENSED.has(type))
  if (others.length > 0) stack.variant = digest(others.sort((a, b) => (a.type < b.type ? -1 : 1)))
  return stack
}

/** Whether two stacks could be piled together. @param {Sensed | null} a @param {Sensed | null} b */
const alike = (a, b) =>
  a !== null &&
  b !== null &&
  a.item === b.item &&
  a.wear === b.wear &&
  a.variant === b.variant &&
  a.unread === b.unread &&
  String(a.enchantments) === String(b.enchantments)

module.exports = { alike, itemFacts, pagesOf, senseStack, textOf }
