const { MIN_Y, cellOf, distance } = require('../space')
const { isClear } = require('./collision')
const { MONSTERS } = require('./monsters')
const { localDifficulty } = require('./monsters/darkness')
const { canSpawnAt } = require('./monsters/ground')
const { GONE_BEYOND, Monster } = require('./monsters/monster')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const TICKS_BETWEEN_ROUNDS = 5
const CAP = 70
const CAP_RADIUS = 8
const CAP_CHUNKS = (2 * CAP_RADIUS + 1) ** 2
const KEEP_AWAY = 24
const PACK_SIZE = 4
const PACKS_PER_TRY = 3
const WEIGHTS = Object.entries({ zombie: 100, skeleton: 100, creeper: 100, spider: 100 })
const SLEEPLESS_TICKS = 72000
const TICKS_BETWEEN_PHANTOMS = 1800
const PHANTOM_DARKNESS = 5
const SEA_LEVEL = 63

/** @param {World} world @param {string} type @param {Pos} cell */
function place(world, type, { x, y, z }) {
  const monster = new MONSTERS[type](world)
  monster.vary()
  monster.spawn({ x: x + 0.5, y, z: z + 0.5 })
}

/** @param {Player[]} players @param {number} radius @returns {number[][]} The chunks that near to any of them, each once. */
function chunksAround(players, radius) {
  const found = []
  /** @type {number[][]} */
  const centres = []
  for (const player of players) {
    const [atX, atZ] = [Math.floor(player.x / 16), Math.floor(player.z / 16)]
    if (centres.some(([x, z]) => x === atX && z === atZ)) continue
    for (let x = atX - radius; x <= atX + radius; x++) {
      for (let z = atZ - radius; z <= atZ + radius; z++) {
        if (!centres.some((c) => Math.abs(c[0] - x) <= radius && Math.abs(c[1] - z) <= radius)) found.push([x, z])
      }
    }
    centres.push([atX, atZ])
  }
  return found
}

/** Picks one height in a chunk, and scatters packs along it. @param {World} world @param {number} chunkX @param {number} chunkZ @returns {number} How many appeared. */
function tryChunk(world, chunkX, chunkZ) {
  const { level, random, states } = world
  const [startX, startZ] = [chunkX * 16 + random.between(0, 15), chunkZ * 16 + random.between(0, 15)]
  const y = random.between(MIN_Y, level.surfaceY(startX, startZ))
  if (states.isCube(level.stateAt(startX, y, startZ))) return 0
  let placed = 0
  for (let pack = 0; pack < PACKS_PER_TRY; pack++) {
    const type = random.weighted(WEIGHTS)
    const cell = { x: startX, y, z: startZ }
    for (let member = 0; member < PACK_SIZE && placed < PACK_SIZE; member++) {
      cell.x += random.between(0, 5) - random.between(0, 5)
      cell.z += random.between(0, 5) - random.between(0, 5)
      if (distance(cell, level.spawn) <= KEEP_AWAY || !canSpawnAt(world, type, cell, KEEP_AWAY)) continue
      place(world, type, cell)
      placed++
    }
  }
  return placed
}

/** Those in chunks that have stopped cannot despawn by themselves. @param {World} world @returns {number} How many count towards the cap. */
function cullAndCount(world) {
  let count = 0
  for (const entity of world.entities.values()) {
    if (!(entity instanceof Monster) || entity.persistent) continue
    if (entity.chunk?.ticking) count++
    else if (!entity.nearestPlayer(GONE_BEYOND)) entity.remove()
  }
  return count
}

/** @param {World} world @param {Player[]} players */
function spawnPacks(world, players) {
  const count = cullAndCount(world)
  let room = Math.floor((CAP * chunksAround(players, CAP_RADIUS).length) / CAP_CHUNKS) - count
  if (room <= 0) return
  const chunks = chunksAround(players, Math.min(CAP_RADIUS, world.settings.viewDistance))
  for (let tries = chunks.length; tries > 0 && room > 0; tries--) {
    const [x, z] = chunks[world.random.between(0, chunks.length - 1)]
    if (world.level.chunk(x, z).ticking) room -= tryChunk(world, x, z)
  }
}

/** @param {World} world @param {Player} player */
function sendPhantoms(world, player) {
  const { level, random } = world
  const { x, y, z } = cellOf(player)
  if (y < SEA_LEVEL || !level.seesSky(x, y, z) || localDifficulty(world) <= random.next() * 3) return
  if (random.next() * player.ticksSinceRest < SLEEPLESS_TICKS) return
  const cell = { x: x + random.between(-10, 10), y: y + random.between(20, 34), z: z + random.between(-10, 10) }
  if (!isClear(world, [cell.x, cell.y, cell.z, cell.x + 1, cell.y + 1, cell.z + 1])) return
  for (let left = random.between(1, 4); left > 0; left--) place(world, 'phantom', cell)
}

/** Brings monsters into the dark, and phantoms to the sleepless. @param {World} world */
function tickSpawning(world) {
  const { age, rules } = world
  if (age % TICKS_BETWEEN_ROUNDS !== 0 || !rules.doMobSpawning || world.settings.flat) return
  const players = [...world.players].filter((player) => !player.spectator)
  if (players.length === 0) return
  spawnPacks(world, players)
  if (age % TICKS_BETWEEN_PHANTOMS !== 0 || !rules.doInsomnia || world.skyDarken < PHANTOM_DARKNESS) return
  for (const player of players) sendPhantoms(world, player)
}

module.exports = { tickSpawning }
