/** What of a save could not be brought along, in the chunks read so far. Plain JSON, under the ledger's names. */
const noLosses = () => ({
  /** @type {Record<string, number>} */
  unknown_blocks: {},
  /** What each unknown block became. @type {Record<string, string>} */
  stand_ins: {},
  /** @type {Record<string, number>} */
  unknown_items: {},
  /** Those that had contents, lore or the like. @type {Record<string, number>} */
  stripped_items: {},
  /** In chunks. @type {Record<string, number>} */
  unknown_biomes: {},
  /** @type {Record<string, number>} */
  entities_left_out: {},
  /** Those with something in them, that this world cannot open. @type {Record<string, number>} */
  closed_containers: {},
  loot_containers: 0,
  outdated_chunks: 0,
  /** Chunks, by file and cause. @type {Record<string, number>} */
  damaged: {},
})

/** @typedef {ReturnType<typeof noLosses>} Losses */

/** @param {Record<string, number>} counts @param {string} name */
function count(counts, name, more = 1) {
  counts[name] = (Object.hasOwn(counts, name) ? counts[name] : 0) + more
}

module.exports = { count, noLosses }
