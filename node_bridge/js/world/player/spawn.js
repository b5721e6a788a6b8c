const { createHash } = require('node:crypto')
const { isClear } = require('../entities/collision')
const { Random } = require('../random')
const { MAX_Y, cellOf, shifted } = require('../space')
const { Plains } = require('../terrain/plains')
const { startingY } = require('../terrain/spawn-point')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

const SPAWN_RADIUS = 10
/** Shares no factor with the size of the square, so it visits every place once. */
const SPAWN_STRIDE = 17
const PROTECTED_RADIUS = 16
const STANDING_BOX = [-0.3, 0, -0.3, 0.3, 1.8, 0.3]

/** @param {World} world @param {Pos} feet */
const hasRoomToStand = (world, feet) => isClear(world, shifted(STANDING_BOX, feet))

/** @param {World} world @param {Pos} feet */
function isDryWithRoom(world, feet) {
  const { x, y, z } = cellOf(feet)
  return hasRoomToStand(world, feet) && !world.level.fluidAt(x, y, z) && !world.level.fluidAt(x, y + 1, z)
}

/** Vanilla's rule: anywhere in the square that is not under water, on top of whatever is there. @param {World} world @param {Random} random */
function placeOnTop(world, random) {
  const { level, states } = world
  const side = 2 * SPAWN_RADIUS + 1
  const first = random.between(0, side ** 2 - 1)
  for (let tries = 0; tries < side ** 2; tries++) {
    const place = (first + tries * SPAWN_STRIDE) % side ** 2
    const x = level.spawn.x + (place % side) - SPAWN_RADIUS
    const z = level.spawn.z + Math.floor(place / side) - SPAWN_RADIUS
    const y = startingY(states, level.chunk(x >> 4, z >> 4).column, x, z)
    // The border round a save's land reaches the top of the world.
    if (y !== null && y <= MAX_Y && isDryWithRoom(world, { x: x + 0.5, y, z: z + 0.5 }))
      return { x: x + 0.5, y, z: z + 0.5 }
  }
}

/** The rule of `plains`: on the ground, never on a tree. @param {World} world @param {Random} random */
function placeOnGround(world, random) {
  const { spawn, generator } = world.level
  for (let tries = 0; tries < 100; tries++) {
    const [dx, dz] = [random.between(-SPAWN_RADIUS, SPAWN_RADIUS), random.between(-SPAWN_RADIUS, SPAWN_RADIUS)]
    const [x, z] = [spawn.x + dx, spawn.z + dz]
    const feet = { x: x + 0.5, y: generator.groundAt(x, z) + 1, z: z + 0.5 }
    const dry = !world.level.fluidAt(x, feet.y, z) && world.states.isCube(world.level.stateAt(x, feet.y - 1, z))
    if (Math.hypot(dx, dz) <= SPAWN_RADIUS && dry && hasRoomToStand(world, feet)) return feet
  }
}

/** Depends on the seed and the name, not on who logged in first. @param {World} world @param {string} name @returns {Pos} */
function findSpawn(world, name) {
  const { level, settings } = world
  const place = level.generator instanceof Plains ? placeOnGround : placeOnTop
  const found = !settings.flat && place(world, new Random(settings.seed, ...Buffer.from(name)))
  if (found) return found
  const feet = { x: level.spawn.x + 0.5, y: level.spawn.y, z: level.spawn.z + 0.5 }
  const fits = settings.flat ? hasRoomToStand : isDryWithRoom
  while (feet.y <= MAX_Y && !fits(world, feet)) feet.y++
  return feet
}

/** Spawn protection is off until somebody is an operator. @param {Player} player @param {Pos} pos */
function isProtected({ world: { level, operators, switches, dimension }, name }, { x, z }) {
  const radius = switches.set.spawn_protection || (operators.size > 0 ? PROTECTED_RADIUS : 0)
  if (radius === 0 || !dimension.natural || operators.has(name.toLowerCase())) return false
  return Math.max(Math.abs(x - level.spawn.x), Math.abs(z - level.spawn.z)) <= radius
}

/**
 * Clients are told the first eight bytes of the seed's SHA-256, and not the seed. They tell worlds apart by it, so
 * `natural` must not share it with the `plains` of the same seed.
 * @param {World['settings']} settings
 */
function hashed({ seed, terrain }) {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64LE(BigInt(seed))
  const hash = createHash('sha256').update(bytes)
  return (terrain === 'natural' ? hash.update(terrain) : hash).digest().readBigInt64LE()
}

/** The description of the dimension in the login and respawn packets. @param {Player} player */
function worldState(player, world = player.world) {
  const { name, natural, seaLevel } = world.dimension
  return {
    dimension: world.version.idIn('dimension_type', name),
    name: `minecraft:${name}`,
    hashedSeed: hashed(world.settings),
    gamemode: player.gameMode,
    previousGamemode: 255,
    isDebug: false,
    isFlat: natural && world.settings.flat,
    portalCooldown: player.portalWait.cooldown,
    seaLevel,
  }
}

module.exports = { findSpawn, hasRoomToStand, isProtected, worldState }
