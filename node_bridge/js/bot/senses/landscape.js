// The biome, and the lie of the land as far as it can be seen from where the bot stands.
const { eyesOf } = require('../path/goals')
const { Terrain } = require('./terrain')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */
/** @typedef {'water' | 'lava' | 'cliff' | 'drop'} Feature */

const WITHIN = 24
const STRIDE = 2
/** Ground that rises or falls this much in a stride is a cliff or a drop. */
const STEEP = 6
const RAYS = Array.from({ length: 16 }, (_, turn) => [Math.cos((turn * Math.PI) / 8), Math.sin((turn * Math.PI) / 8)])

/** By the numbers that this server gave its biomes. @param {Body} body */
function biomeHere({ bot, terrain, registries }) {
  const { x, y, z } = bot.entity.position.floored()
  const column = terrain.columns.get(Terrain.key(x, z))
  if (!column) return null
  const height = Math.min(Math.max(0, y - column.minY), 16 * column.biomes.length - 1)
  const id = column.biomes[height >> 4].get({ x: (x & 15) >> 2, y: (height & 15) >> 2, z: (z & 15) >> 2 })
  return registries.get('minecraft:worldgen/biome')?.[id] ?? null
}

/** Trees are looked past. @param {import('./terrain').Kind} kind */
const isSurface = ({ roof, water, name }) => roof || water || name === 'lava'

/** The first cell over the surface, no farther than `STEEP` from `y`. @param {Terrain} terrain @param {Cell} cell */
function surfaceNear(terrain, [x, y, z]) {
  let level = y
  while (level < y + STEEP && isSurface(terrain.at(x, level, z))) level++
  while (level > y - STEEP && !isSurface(terrain.at(x, level - 1, z))) level--
  return level
}

/** The nearest of each feature that is in sight, found by following the ground outwards. @param {Body} body */
function landscape(body) {
  const { bot, terrain } = body
  const { position } = bot.entity
  const eyes = eyesOf(position)
  const feet = position.floored()
  const outdoors = !terrain.ceiling && terrain.cover(feet.x, feet.y, feet.z) === 0
  /** @type {Partial<Record<Feature, Cell>>} */
  const features = {}
  /** The height that each ray has come to; null once it has ended. @type {(number | null)[]} */
  const levels = RAYS.map(() => feet.y)
  for (let out = STRIDE; out <= WITHIN; out += STRIDE) {
    RAYS.forEach(([dx, dz], ray) => {
      const was = levels[ray]
      if (was === null) return
      const [x, z] = [Math.floor(position.x + out * dx), Math.floor(position.z + out * dz)]
      const y = surfaceNear(terrain, [x, was, z])
      const { block, water, name } = terrain.at(x, y - 1, z)
      const steep = Math.abs(y - was) >= STEEP
      levels[ray] = steep || !block ? null : y
      if (!block || (steep && y > was && !outdoors)) return
      const feature = steep ? (y > was ? 'cliff' : 'drop') : water ? 'water' : name === 'lava' ? 'lava' : null
      if (!feature || features[feature]) return
      // A cliff is seen by the air before it, and a drop by the air over it.
      const back = feature === 'cliff' ? out - STRIDE : out
      const seen = { x: position.x + back * dx, y: (steep ? was : y) + 0.5, z: position.z + back * dz }
      if (terrain.clearLine(eyes, seen)) features[feature] = [x, steep ? was : y - 1, z]
    })
  }
  return { biome: biomeHere(body), features }
}

module.exports = { landscape }
