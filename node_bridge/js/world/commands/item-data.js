// An item's components as commands and saves spell them, which changed in 1.21.5.
const { Reader, fullId } = require('./reader')
const { byte, isCompound, numberIn, printTag, readTag } = require('./snbt')

/** @import { Components, Levels } from '../components' */
/** @import { Version } from '../data/version' */
/** @import { World } from '../world' */
/** @import { Compound, Tag } from './snbt' */

const HIGHEST_LEVEL = 255
const LONGEST_TITLE = 32
const MOST_PAGES = 100

/** @param {string} id */
const bare = (id) => id.replace(/^minecraft:/, '')

/** The words of a text component, without its styles. @param {any} component @returns {string} */
function wordsOf(component) {
  if (typeof component === 'string') return component
  if (Array.isArray(component)) return component.map(wordsOf).join('')
  // A list of mixed types keeps each string under an empty key.
  const own = component?.text ?? component?.[''] ?? component?.fallback ?? component?.translate
  if (typeof own !== 'string') throw new TypeError('Not a text component')
  return own + wordsOf(component.extra ?? [])
}

/** Before 1.21.5 a text is JSON in a string, where one bare word also passes. @param {unknown} tag @param {boolean} asJson */
function textIn(tag, asJson) {
  if (!asJson) return wordsOf(tag)
  if (typeof tag !== 'string') throw new TypeError('Not a string')
  return /^[\w.+-]*$/.test(tag) ? tag : wordsOf(JSON.parse(tag))
}

/** @param {string} text @param {Version} version */
const textData = (text, version) => (version.since('1.21.5') ? text : JSON.stringify(text))

/** A page or a title may come with a second form, for those who filter chat. @param {any} tag */
const unfiltered = (tag) => tag?.raw ?? tag

/** @param {any} tag @param {Version} version @param {boolean} old @returns {Levels | undefined} */
function levelsIn(tag, version, old) {
  const given = old && isCompound(tag) && tag.levels ? tag.levels : tag
  if (!isCompound(given)) throw new TypeError('Not a map')
  const levels = Object.entries(given).map(([id, value]) => {
    const level = numberIn(value) ?? 0
    if (version.idIn('enchantment', bare(id)) < 0) throw new RangeError(`Failed to get element ${fullId(id)}`)
    if (level < 1 || level > HIGHEST_LEVEL) throw new RangeError(`Value ${level} outside of range [1:${HIGHEST_LEVEL}]`)
    return [bare(id), level | 0]
  })
  return levels.length > 0 ? Object.fromEntries(levels) : undefined
}

/** @param {Levels} levels @param {Version} version */
function levelsData(levels, version) {
  const byId = Object.fromEntries(Object.entries(levels).map(([name, level]) => [fullId(name), level]))
  return version.since('1.21.5') ? byId : { levels: byId }
}

/** @param {any} book @returns {any[]} */
function pagesIn(book) {
  const pages = isCompound(book) ? (book.pages ?? []) : null
  if (!Array.isArray(pages)) throw new TypeError('Not a list')
  return pages.map(unfiltered)
}

/** @type {Record<string, { read: (tag: any, version: Version, old: boolean) => unknown, print: (value: any, version: Version) => Tag }>} */
const FORMS = {
  enchantments: { read: levelsIn, print: levelsData },
  stored_enchantments: { read: levelsIn, print: levelsData },
  custom_name: { read: (tag, _, old) => textIn(tag, old), print: textData },
  unbreakable: { read: () => true, print: () => ({}) },
  writable_book_content: {
    read(tag) {
      const pages = pagesIn(tag).map((page) => wordsOf(page))
      if (pages.length > MOST_PAGES) throw new RangeError('List is too long')
      return pages.length > 0 ? pages : undefined
    },
    print: (/** @type {string[]} */ pages) => ({ pages: pages.map((raw) => ({ raw })) }),
  },
  written_book_content: {
    read(tag, _, old) {
      const [title, author] = [unfiltered(tag.title), tag.author]
      if (typeof title !== 'string' || typeof author !== 'string') throw new TypeError('No key title or author')
      if (title.length > LONGEST_TITLE) throw new RangeError('String is too long')
      const pages = pagesIn(tag).map((page) => textIn(page, old))
      return { title, author, generation: numberIn(tag.generation) ?? 0, pages }
    },
    print: ({ title, author, generation, pages }, version) => ({
      pages: pages.map((/** @type {string} */ page) => ({ raw: textData(page, version) })),
      ...{ resolved: byte(true), author, generation: generation || undefined, title: { raw: title } },
    }),
  },
}

/** Whether this world has rules for it. @param {string} id */
const isModelled = (id) => Object.hasOwn(FORMS, bare(id))

/** Whether the game has it. @param {Version} version @param {string} id */
const isComponent = (version, id) =>
  Object.values(/** @type {any} */ (version.data.protocol).types.SlotComponentType[1].mappings).includes(bare(id))

/**
 * Throws if one is malformed.
 * @param {Version} version @param {Compound} tags By component. @param {boolean} [old] Spelt as before 1.21.5.
 * @returns {{ damage: number, components: Components | undefined }}
 */
function componentsIn(version, tags, old = !version.since('1.21.5')) {
  /** @type {Record<string, any>} */
  const components = {}
  let damage = 0
  for (const [id, tag] of Object.entries(tags)) {
    const key = bare(id)
    if (key === 'damage') {
      damage = numberIn(tag) ?? -1
      if (damage < 0) throw new RangeError('Value must be non-negative')
    } else if (isModelled(key)) {
      const value = FORMS[key].read(tag, version, old)
      if (value !== undefined) components[key] = value
    } else if (tag !== undefined) components.other = { ...components.other, [key]: printTag(tag) }
  }
  return { damage: damage | 0, components: Object.keys(components).length > 0 ? components : undefined }
}

/** As `data get` shows them. @param {World} world @param {Components} components @returns {Compound} */
function componentsData(world, { other = {}, ...modelled }) {
  return Object.fromEntries([
    ...Object.entries(modelled).map(([key, value]) => [fullId(key), FORMS[key].print(value, world.version)]),
    ...Object.entries(other).map(([key, text]) => [fullId(key), readTag(new Reader(world, text, null))]),
  ])
}

module.exports = { componentsData, componentsIn, isComponent, isModelled, textData, textIn }
