// The lie of the land as a traveller sees it: one height for each column, kept after its chunk is out of sight.
const { Terrain } = require('./terrain')

const LAND = 0
const WATER = 1
/** Lava, cactus, a world's border or the void. */
const BARRED = 2
/** A column is `height * 4 + surface`, where the height is that of the feet's cell. */
const UNSEEN = 0x7fff
/** Farther land is looked at only when a plan comes to it. */
const SIGHT = 112
/** Under a ceiling, anything higher is a wall. */
const HIGHEST_HILL = 48
/** A walk finds its own way among trees. */
const TREE = /_(leaves|log)$|^(bamboo|cocoa|bee_nest|mangrove_roots|(red|brown)_mushroom_block|mushroom_stem)$/

/** @param {number} column */
const heightOf = (column) => column >> 2
/** @param {number} column */
const surfaceOf = (column) => column & 3

/** Under a ceiling, the first gap at or above the traveller's level. @param {Terrain} terrain @param {number} x @param {number} z */
function gapAbove(terrain, x, z) {
  const level = Math.floor(terrain.bot.entity.position.y)
  for (let y = level; y < level + HIGHEST_HILL; y++) {
    if (terrain.at(x, y, z).name === 'bedrock') break
    if (terrain.at(x, y, z).open && terrain.at(x, y + 1, z).open) return y
  }
  return Number.NEGATIVE_INFINITY
}

/** @param {Terrain} terrain @param {number} x @param {number} z */
function lookDown(terrain, x, z) {
  const chunk = terrain.columns.get(Terrain.key(x, z))
  if (!chunk) return UNSEEN
  let filled = chunk.sections.length
  while (filled > 0 && chunk.sections[filled - 1].data.value === 0) filled--
  const from = terrain.ceiling ? gapAbove(terrain, x, z) : chunk.minY + 16 * filled - 1
  for (let y = from; y >= chunk.minY; y--) {
    const { water, open, harmful, name, top } = terrain.at(x, y, z)
    if (water && open) return y * 4 + (name === 'bubble_column' ? BARRED : WATER)
    if (open || TREE.test(name)) continue
    return (y + Math.ceil(top)) * 4 + (harmful || name === 'barrier' ? BARRED : LAND)
  }
  return chunk.minY * 4 + BARRED
}

class Relief {
  /** @type {Map<number, Int16Array>} */
  #chunks = new Map()
  /** @type {Set<number>} */
  #whole = new Set()

  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain
  }

  /** @param {number} x @param {number} z */
  #chunk(x, z) {
    const key = Terrain.key(x, z)
    const known = this.#chunks.get(key)
    if (known) return known
    const chunk = new Int16Array(256).fill(UNSEEN)
    this.#chunks.set(key, chunk)
    return chunk
  }

  /** @param {number} x @param {number} z */
  at(x, z) {
    const chunk = this.#chunk(x, z)
    const index = ((z & 15) << 4) | (x & 15)
    if (chunk[index] === UNSEEN) chunk[index] = lookDown(this.terrain, x, z)
    return chunk[index]
  }

  /** Takes in all that is in sight. Otherwise land that was passed by would seem unseen, and so a way on. @param {{x: number, z: number}} here */
  lookAround(here) {
    for (let x = (here.x - SIGHT) & ~15; x <= here.x + SIGHT; x += 16) {
      for (let z = (here.z - SIGHT) & ~15; z <= here.z + SIGHT; z += 16) {
        const key = Terrain.key(x, z)
        if (!this.terrain.columns.has(key) || this.#whole.has(key)) continue
        this.#whole.add(key)
        const chunk = this.#chunk(x, z)
        for (let index = 0; index < 256; index++)
          chunk[index] = lookDown(this.terrain, x + (index & 15), z + (index >> 4))
      }
    }
  }

  /** Takes a chunk that the server will not send for a wall. @param {number} x @param {number} z */
  bar(x, z) {
    this.#chunk(x, z).fill(BARRED)
  }
}

module.exports = { BARRED, LAND, Relief, UNSEEN, WATER, heightOf, surfaceOf }
