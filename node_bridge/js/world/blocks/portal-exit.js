// Where a portal leads: to the nearest one on the other side, or else to a new one.
const { MIN_Y, distance } = require('../space')
const { cellsOf, fillSheet, offset, sheetAt } = require('./portal')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Axis, Sheet } from './portal' */

const SITE_RADIUS = 16
/** With no ground to stand on, a portal is put in at this height or above. */
const LOWEST_FORCED = 70

/** Land that nobody has been near is not searched. @param {World} world @param {Pos} target @returns {Pos | undefined} */
function nearestPortal({ level, dimension, version }, target) {
  const radius = dimension.portalSearch
  const { minStateId, maxStateId } = version.data.blocksByName.nether_portal
  const found = []
  for (let chunkX = (target.x - radius) >> 4; chunkX <= (target.x + radius) >> 4; chunkX++) {
    for (let chunkZ = (target.z - radius) >> 4; chunkZ <= (target.z + radius) >> 4; chunkZ++) {
      for (const [index, section] of level.knownChunk(chunkX, chunkZ)?.column.sections.entries() ?? []) {
        if (typeof section === 'number') continue
        for (let state = minStateId; state <= maxStateId; state++) {
          for (let i = section.indexOf(state); i >= 0; i = section.indexOf(state, i + 1)) {
            found.push({
              x: chunkX * 16 + (i & 15),
              y: MIN_Y + index * 16 + (i >> 8),
              z: chunkZ * 16 + ((i >> 4) & 15),
            })
          }
        }
      }
    }
  }
  return found
    .filter(({ x, z }) => Math.max(Math.abs(x - target.x), Math.abs(z - target.z)) <= radius)
    .sort((a, b) => distance(a, target) - distance(b, target) || a.y - b.y)[0]
}

/** The nearest level ground with room for a frame, and if possible with room on both sides too. @param {World} world @param {Pos} target @param {Axis} axis */
function findSite({ level, states, tables, dimension }, target, axis) {
  /** @param {Pos} cell */
  const isFree = (cell) => !states.traits.fluid[level.get(cell)] && tables.blocks[level.nameAt(cell)]?.replaceable
  /** @param {Pos} cell */
  const isSolid = (cell) => states.isCube(level.get(cell))
  /** @param {Pos} pos @param {number} across */
  const hasRoom = (pos, across) =>
    cellsOf({ corner: offset(pos, axis, -1, -1, across), axis, width: 4, height: 5 }).every((cell) =>
      cell.y < pos.y ? isSolid(cell) : isFree(cell),
    )
  const sites = []
  for (let x = target.x - SITE_RADIUS; x <= target.x + SITE_RADIUS; x++) {
    for (let z = target.z - SITE_RADIUS; z <= target.z + SITE_RADIUS; z++) {
      for (let y = Math.min(dimension.portalTop - 4, level.surfaceY(x, z)); y > dimension.minY; y--) {
        const pos = { x, y, z }
        if (!isSolid(pos) && isSolid({ x, y: y - 1, z }) && hasRoom(pos, 0)) sites.push(pos)
      }
    }
  }
  sites.sort((a, b) => distance(a, target) - distance(b, target))
  return sites.find((pos) => hasRoom(pos, -1) && hasRoom(pos, 1)) ?? sites[0]
}

/** A ledge of obsidian with air above, whatever was there. @param {World} world @param {Pos} target @param {Axis} axis @returns {Pos} */
function forceSite({ level, states, dimension }, target, axis) {
  const y = Math.max(LOWEST_FORCED, Math.min(dimension.portalTop - 9, target.y))
  const site = offset({ ...target, y }, axis, -1)
  for (const across of [-1, 0, 1]) {
    for (const cell of cellsOf({ corner: offset(site, axis, 0, -1, across), axis, width: 2, height: 4 })) {
      level.set(cell, cell.y < y ? states.id('obsidian') : 0)
    }
  }
  return site
}

/** @param {World} world The far side. @param {Pos} target A cell. @param {Axis} axis For a new portal. @returns {Sheet} */
function exitNear(world, target, axis) {
  const known = nearestPortal(world, target)
  if (known) return sheetAt(world, known)
  const corner = findSite(world, target, axis) ?? forceSite(world, target, axis)
  for (const cell of cellsOf({ corner: offset(corner, axis, -1, -1), axis, width: 4, height: 5 })) {
    const inside = cell.y - corner.y >= 0 && cell.y - corner.y < 3 && [0, 1].includes(cell[axis] - corner[axis])
    if (!inside) world.level.set(cell, world.states.id('obsidian'))
  }
  const sheet = { corner, axis, width: 2, height: 3 }
  fillSheet(world, sheet)
  return sheet
}

module.exports = { exitNear }
