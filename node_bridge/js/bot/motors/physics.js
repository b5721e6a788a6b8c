// Mineflayer's own physics runs every tick. It asks for about sixty blocks each time, and gets them here cheaply.
const { Glimpse } = require('../senses/kinds')

/** @typedef {import('../senses/terrain').Terrain} Terrain */

/** The world as prismarine-physics wants it. */
class Ground {
  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain
  }

  /** Physics keeps only watery blocks for later. For the rest, one object of each kind is moved about. @param {import('vec3').Vec3} point */
  getBlock(point) {
    const [x, y, z] = [Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)]
    const { block, glimpse, water } = this.terrain.at(x, y, z)
    if (glimpse && (water || glimpse.isWaterlogged)) return new Glimpse(block, point.floored())
    glimpse?.position.set(x, y, z)
    return glimpse
  }
}

/** Call it once Mineflayer's plugins have loaded. @param {Terrain} terrain */
function speedUpPhysics(terrain) {
  const bot = /** @type {any} */ (terrain.bot)
  const ground = new Ground(terrain)
  const { simulatePlayer } = bot.physics
  bot.physics.simulatePlayer = (/** @type {object} */ state) => simulatePlayer(state, ground)
  bot.blockAt = (/** @type {import('vec3').Vec3} */ point) => {
    const cell = point.floored()
    const { block } = terrain.at(cell.x, cell.y, cell.z)
    return block && new Glimpse(block, cell)
  }
}

module.exports = { speedUpPhysics }
