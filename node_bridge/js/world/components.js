// What an item carries besides its wear, and the form that it has in packets.
const { literal } = require('./net/text')

/** @import { Version } from './data/version' */

/** @typedef {Record<string, number>} Levels By the enchantment's name. */
/** @typedef {{ title: string, author: string, generation: number, pages: string[] }} SignedBook */

/**
 * Plain JSON, under the game's names. Texts have lost their styles.
 * @typedef {object} Components
 * @property {Levels} [enchantments]
 * @property {Levels} [stored_enchantments] Those of an enchanted book.
 * @property {string} [custom_name]
 * @property {true} [unbreakable]
 * @property {string[]} [writable_book_content]
 * @property {SignedBook} [written_book_content]
 * @property {Record<string, string>} [other] Those that this world has no rule for, as SNBT. Clients are not sent them.
 */

/** The tooltip's flag is written only before 1.21.5. @param {Levels} levels @param {Version} version */
function levelsToWire(levels, version) {
  const known = Object.entries(levels).map(([name, level]) => ({ id: version.idIn('enchantment', name), level }))
  return { enchantments: known.filter(({ id }) => id >= 0), showTooltip: true, showInTooltip: true }
}

/** @type {Record<string, (value: any, version: Version) => unknown>} */
const TO_WIRE = {
  enchantments: levelsToWire,
  stored_enchantments: levelsToWire,
  custom_name: literal,
  unbreakable: () => true,
  writable_book_content: (/** @type {string[]} */ pages) => ({ pages: pages.map((content) => ({ content })) }),
  written_book_content: (/** @type {SignedBook} */ { title, author, generation, pages }) => ({
    ...{ rawTitle: title, author, generation, resolved: true },
    pages: pages.map((page) => ({ content: literal(page) })),
  }),
}

/** @param {Version} version @param {Components} components @returns {{ type: string, data: unknown }[]} */
const componentsToWire = (version, components) =>
  Object.entries(components).flatMap(([type, value]) =>
    type in TO_WIRE ? [{ type, data: TO_WIRE[type](value, version) }] : [],
  )

module.exports = { componentsToWire }
