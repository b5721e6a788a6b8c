// The words on signs, the only block entities that a bot keeps. They are held on their column, and go with it.
const nbt = require('prismarine-nbt')
const { textOf } = require('./stacks')
const { Terrain } = require('./terrain')

/** @typedef {import('./scan').Cell} Cell */

/** The game's limit for a line that a player writes. */
const LONGEST_LINE = 384
const LINES = 4
const MOST_TOLD = 64

/** Data that is no sign's is ignored. @param {Terrain} terrain @param {Cell} cell @param {any} tag As NBT. */
function noteSign(terrain, cell, tag) {
  const column = tag?.value?.front_text && terrain.columns.get(Terrain.key(cell[0], cell[2]))
  if (!column) return
  const asJson = terrain.bot.registry.version['<']('1.21.5')
  /** @param {any} message */
  const lineOf = (message) => {
    try {
      return textOf(asJson ? JSON.parse(message) : message, LONGEST_LINE)
    } catch {
      return textOf(message, LONGEST_LINE)
    }
  }
  /** @param {any} side */
  const linesOf = (side) => (Array.isArray(side?.messages) ? side.messages.slice(0, LINES).map(lineOf) : [])
  const { front_text, back_text } = nbt.simplify(tag)
  column.signs ??= new Map()
  column.signs.set(String(cell), { at: cell, front: linesOf(front_text), back: linesOf(back_text) })
}

/** @param {Terrain} terrain @param {number} chunkX @param {number} chunkZ @param {{ x: number, y: number, z: number, nbtData: unknown }[]} blockEntities */
function noteSigns(terrain, chunkX, chunkZ, blockEntities) {
  for (const { x, y, z, nbtData } of blockEntities) noteSign(terrain, [16 * chunkX + x, y, 16 * chunkZ + z], nbtData)
}

/** Those within a radius of a cell that the bot can see, nearest to the bot first. @param {import('../body').Body} body @param {{ cell: Cell, radius: number }} args */
function signs({ bot, terrain }, { cell: [x, y, z], radius }) {
  const eyes = bot.entity.position.offset(0, 1.62, 0)
  const found = []
  for (let chunkX = (x - radius) >> 4; chunkX <= (x + radius) >> 4; chunkX++) {
    for (let chunkZ = (z - radius) >> 4; chunkZ <= (z + radius) >> 4; chunkZ++) {
      for (const sign of terrain.columns.get(Terrain.key(16 * chunkX, 16 * chunkZ))?.signs?.values() ?? []) {
        const [atX, atY, atZ] = sign.at
        const middle = { x: atX + 0.5, y: atY + 0.5, z: atZ + 0.5 }
        const stands =
          Math.hypot(atX - x, atY - y, atZ - z) <= radius && terrain.at(atX, atY, atZ).name.endsWith('_sign')
        const distance = Math.hypot(middle.x - eyes.x, middle.y - eyes.y, middle.z - eyes.z)
        if (stands && terrain.clearLine(eyes, middle)) found.push({ ...sign, distance })
      }
    }
  }
  return found.sort((a, b) => a.distance - b.distance).slice(0, MOST_TOLD)
}

module.exports = { noteSign, noteSigns, signs }
