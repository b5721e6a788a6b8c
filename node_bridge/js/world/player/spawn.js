const { createHash } = require('node:crypto')
const { isClear } = require('../entities/collision')
const { Random } = require('../random')
const { MAX_Y, shifted } = require('../space')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

const SPAWN_RADIUS = 10
const PROTECTED_RADIUS = 16
const STANDING_BOX = [-0.3, 0, -0.3, 0.3, 1.8, 0.3]

/** @param {World} world @param {Pos} feet */
const hasRoomToStand = (world, feet) => isClear(world, shifted(STANDING_BOX, feet))

/** Depends on the seed and the name, not on who logged in first. @param {World} world @param {string} name @returns {Pos} */
function findSpawn(world, name) {
  const { spawn, generator } = world.level
  const random = new Random(world.settings.seed, ...Buffer.from(name))
  for (let tries = world.settings.flat ? 0 : 100; tries > 0; tries--) {
    const [dx, dz] = [random.between(-SPAWN_RADIUS, SPAWN_RADIUS), random.between(-SPAWN_RADIUS, SPAWN_RADIUS)]
    const [x, z] = [spawn.x + dx, spawn.z + dz]
    const feet = { x: x + 0.5, y: generator.groundAt(x, z) + 1, z: z + 0.5 }
    const dry = !world.level.fluidAt(x, feet.y, z) && world.states.isCube(world.level.stateAt(x, feet.y - 1, z))
    if (Math.hypot(dx, dz) <= SPAWN_RADIUS && dry && hasRoomToStand(world, feet)) return feet
  }
  const feet = { x: spawn.x + 0.5, y: spawn.y, z: spawn.z + 0.5 }
  while (feet.y <= MAX_Y && !hasRoomToStand(world, feet)) feet.y++
  return feet
}

/** Spawn protection is off until somebody is an operator. @param {Player} player @param {Pos} pos */
function isProtected({ world: { level, operators, switches, dimension }, name }, { x, z }) {
  const radius = switches.set.spawn_protection || (operators.size > 0 ? PROTECTED_RADIUS : 0)
  if (radius === 0 || !dimension.natural || operators.has(name.toLowerCase())) return false
  return Math.max(Math.abs(x - level.spawn.x), Math.abs(z - level.spawn.z)) <= radius
}

/** Clients are told the first eight bytes of the seed's SHA-256, and not the seed. @param {number} seed */
function hashed(seed) {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64LE(BigInt(seed))
  return createHash('sha256').update(bytes).digest().readBigInt64LE()
}

/** The description of the dimension in the login and respawn packets. @param {Player} player */
function worldState(player, world = player.world) {
  const { name, natural, seaLevel } = world.dimension
  return {
    dimension: world.version.idIn('dimension_type', name),
    name: `minecraft:${name}`,
    hashedSeed: hashed(world.settings.seed),
    gamemode: player.gameMode,
    previousGamemode: 255,
    isDebug: false,
    isFlat: natural && world.settings.flat,
    portalCooldown: player.portalWait.cooldown,
    seaLevel,
  }
}

module.exports = { findSpawn, hasRoomToStand, isProtected, worldState }
