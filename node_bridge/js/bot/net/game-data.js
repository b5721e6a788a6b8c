// Makes the libraries remember what they would work out again and again. Load it before Mineflayer.

/** A registry stands for its version. @template T @param {(asked: any) => T} work @returns {(asked: any) => T} */
function remembering(work) {
  /** @type {Map<string, T>} */
  const known = new Map()
  return (asked) => {
    const key = asked?.version?.minecraftVersion ?? asked
    if (!known.has(key)) known.set(key, work(asked))
    return /** @type {T} */ (known.get(key))
  }
}

/** As Mineflayer finds it. @param {string} name */
function loaded(name) {
  const file = require.resolve(name, { paths: [require.resolve('mineflayer')] })
  require(file)
  return /** @type {NodeJS.Module} */ (require.cache[file])
}

// minecraft-data walks the list of all versions for each answer. The others make a new class for each bot, and code
// that meets the objects of many classes runs several times slower.
for (const name of [
  'minecraft-data',
  'prismarine-block',
  'prismarine-item',
  'prismarine-entity',
  'prismarine-windows',
]) {
  const library = loaded(name)
  library.exports = Object.assign(remembering(library.exports), library.exports)
}

// Physics calls `require` twice a tick.
const physics = loaded('prismarine-physics')
physics.require = remembering(physics.require.bind(physics))
