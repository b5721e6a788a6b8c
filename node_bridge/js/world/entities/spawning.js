const { Random } = require('../random')
const { MIN_Y, cellOf, distance } = require('../space')
const { isClear } = require('./collision')
const { animalsAt, createAnimal, suitsAnimal } = require('./herds')
const { Mob } = require('./mob')
const { createMonster } = require('./monsters')
const { monstersAt } = require('./monsters/biomes')
const { localDifficulty } = require('./monsters/darkness')
const { isInSpawningRange, suitsMonster } = require('./monsters/ground')
const { GONE_BEYOND, Monster } = require('./monsters/monster')
const { Squid } = require('./squid')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/**
 * Mobs that spawn by the same rule, and share a cap.
 * @typedef {object} Category
 * @property {number} cap For one player's chunks.
 * @property {(world: World) => number} count
 * @property {(world: World, x: number, y: number, z: number) => [string, number][]} weightsAt
 * @property {(world: World, type: string, cell: Pos) => boolean} suits
 * @property {(world: World, type: string, cell: Pos) => void} place
 */

const TICKS_BETWEEN_MONSTERS = 5
const TICKS_BETWEEN_ANIMALS = 400
const CAP_RADIUS = 8
const CAP_CHUNKS = (2 * CAP_RADIUS + 1) ** 2
const KEEP_AWAY = 24
const PACK_SIZE = 4
const PACKS_PER_TRY = 3
const SLEEPLESS_TICKS = 72000
const TICKS_BETWEEN_PHANTOMS = 1800
const PHANTOM_DARKNESS = 5
const SEA_LEVEL = 63
const SQUID = { stream: 101, ticksBetween: 100, cap: 5, depth: 13, biomes: /(river|ocean)$/ }

/** @param {World} world @param {string} type @param {Pos} cell */
function placeMonster(world, type, { x, y, z }) {
  const monster = createMonster(world, type)
  monster.vary()
  monster.spawn({ x: x + 0.5, y, z: z + 0.5 })
}

/** @param {World} world @param {string} type @param {Pos} cell */
function placeAnimal(world, type, { x, y, z }) {
  createAnimal(world, type, world.random).spawn({ x: x + 0.5, y, z: z + 0.5 })
}

/**
 * @param {Player[]} players @param {number} radius Under 15, since a row of chunks is kept as bits.
 * @returns {number[]} The x and z in turn of the chunks that near to any of them, each once.
 */
function chunksAround(players, radius) {
  const found = []
  const side = 2 * radius + 1
  const wholeRow = (1 << side) - 1
  /** @type {{ west: number, north: number }[]} */
  const squares = []
  for (const player of players) {
    const west = (Math.floor(player.x) >> 4) - radius
    const north = (Math.floor(player.z) >> 4) - radius
    if (squares.some((other) => other.west === west && other.north === north)) continue
    for (let x = west; x < west + side; x++) {
      let taken = 0
      for (const other of squares) {
        const shift = other.north - north
        if (x < other.west || x >= other.west + side || Math.abs(shift) >= side) continue
        taken |= shift < 0 ? wholeRow >> -shift : wholeRow << shift
      }
      for (let dz = 0; dz < side; dz++) if (!(taken & (1 << dz))) found.push(x, north + dz)
    }
    squares.push({ west, north })
  }
  return found
}

/** Picks one height in a chunk, and scatters packs along it. @param {World} world @param {Category} category @param {number} chunkX @param {number} chunkZ @returns {number} How many appeared. */
function tryChunk(world, category, chunkX, chunkZ) {
  const { level, random, states } = world
  const startX = chunkX * 16 + random.between(0, 15)
  const startZ = chunkZ * 16 + random.between(0, 15)
  const y = random.between(MIN_Y, level.surfaceY(startX, startZ))
  if (states.isCube(level.stateAt(startX, y, startZ))) return 0
  const weights = category.weightsAt(world, startX, y, startZ)
  if (weights.length === 0) return 0
  let placed = 0
  for (let pack = 0; pack < PACKS_PER_TRY; pack++) {
    const type = random.weighted(weights)
    const cell = { x: startX, y, z: startZ }
    for (let member = 0; member < PACK_SIZE && placed < PACK_SIZE; member++) {
      cell.x += random.between(0, 5) - random.between(0, 5)
      cell.z += random.between(0, 5) - random.between(0, 5)
      if (distance(cell, level.spawn) <= KEEP_AWAY || !isInSpawningRange(world, cell, KEEP_AWAY)) continue
      if (!category.suits(world, type, cell)) continue
      category.place(world, type, cell)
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

/** Villagers, golems and squid are not among them. @param {World} world */
function countAnimals(world) {
  let count = 0
  for (const entity of world.entities.values()) {
    const animal =
      entity instanceof Mob && !(entity instanceof Monster) && !/^(villager|squid)$|_golem$/.test(entity.type)
    if (animal && world.level.isLoaded(cellOf(entity))) count++
  }
  return count
}

/** @type {Category} */
const MONSTERS = { cap: 70, count: cullAndCount, weightsAt: monstersAt, suits: suitsMonster, place: placeMonster }
/** @type {Category} */
const ANIMALS = { cap: 10, count: countAnimals, weightsAt: animalsAt, suits: suitsAnimal, place: placeAnimal }

/** @param {World} world @param {Category} category @param {Player[]} players */
function spawnPacks(world, category, players) {
  const count = category.count(world)
  let room = Math.floor((category.cap * (chunksAround(players, CAP_RADIUS).length / 2)) / CAP_CHUNKS) - count
  if (room <= 0) return
  const chunks = chunksAround(players, Math.min(CAP_RADIUS, world.settings.viewDistance))
  for (let tries = chunks.length / 2; tries > 0 && room > 0; tries--) {
    const at = 2 * world.random.between(0, chunks.length / 2 - 1)
    const x = chunks[at]
    const z = chunks[at + 1]
    if (world.level.chunk(x, z).ticking) room -= tryChunk(world, category, x, z)
  }
}

/** In the upper water of rivers and oceans, under a cap of their own. @param {World} world @param {Player[]} players */
function spawnSquid(world, players) {
  const { level } = world
  let room = Math.floor((SQUID.cap * (chunksAround(players, CAP_RADIUS).length / 2)) / CAP_CHUNKS)
  for (const entity of world.entities.values()) {
    if (!(entity instanceof Squid && entity.wild)) continue
    if (entity.chunk?.ticking) room--
    else entity.remove()
  }
  const random = new Random(world.settings.seed, SQUID.stream, world.age)
  const chunks = chunksAround(players, Math.min(CAP_RADIUS, world.settings.viewDistance))
  for (let tries = chunks.length / 2; tries > 0 && room > 0; tries--) {
    const at = 2 * random.between(0, chunks.length / 2 - 1)
    if (!level.chunk(chunks[at], chunks[at + 1]).ticking) continue
    const [x, z] = [chunks[at] * 16 + random.between(0, 15), chunks[at + 1] * 16 + random.between(0, 15)]
    const y = SEA_LEVEL - random.between(1, SQUID.depth)
    const deep = [y - 1, y, y + 1].every((atY) => level.nameAt({ x, y: atY, z }) === 'water')
    if (!deep || !SQUID.biomes.test(level.biomeAt(x, y, z))) continue
    if (distance({ x, y, z }, level.spawn) <= KEEP_AWAY || !isInSpawningRange(world, { x, y, z }, KEEP_AWAY)) continue
    for (let left = random.between(1, PACK_SIZE); left > 0 && room > 0; left--, room--) {
      Object.assign(new Squid(world), { wild: true }).spawn({ x: x + 0.5, y, z: z + 0.5 })
    }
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
  for (let left = random.between(1, 4); left > 0; left--) placeMonster(world, 'phantom', cell)
}

/** Brings monsters into the dark, animals to land that has few, squid to open water, and phantoms to the sleepless. @param {World} world */
function tickSpawning(world) {
  const { age, rules } = world
  if (age % TICKS_BETWEEN_MONSTERS !== 0 || !rules.doMobSpawning || world.settings.flat) return
  const players = [...world.players].filter((player) => !player.spectator)
  if (players.length === 0) return
  if (age % TICKS_BETWEEN_ANIMALS === 0 && world.settings.terrain !== 'plains') spawnPacks(world, ANIMALS, players)
  if (age % SQUID.ticksBetween === 0 && world.settings.terrain !== 'plains') spawnSquid(world, players)
  if (world.peaceful) return
  spawnPacks(world, MONSTERS, players)
  if (age % TICKS_BETWEEN_PHANTOMS !== 0 || !rules.doInsomnia || world.skyDarken < PHANTOM_DARKNESS) return
  for (const player of players) sendPhantoms(world, player)
}

module.exports = { tickSpawning }
