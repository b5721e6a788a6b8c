// Physics asks minecraft-data for its version every tick, and each answer walks the list of all versions: an eighth
// of a colony's time. Loading this before Mineflayer makes it remember.
const lookUp = require('minecraft-data')

/** @type {Map<string, unknown>} */
const known = new Map()
const entry = /** @type {NodeJS.Module} */ (require.cache[require.resolve('minecraft-data')])
entry.exports = Object.assign((/** @type {string} */ version) => {
  if (!known.has(version)) known.set(version, lookUp(version))
  return known.get(version)
}, lookUp)
