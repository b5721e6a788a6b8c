// Mineflayer's own physics runs every tick. It asks for about sixty blocks each time, and gets them here cheaply.
// What it lacks of vanilla's rules for blocks is added here too, since a server sends back a move that it would not make.
const { Glimpse } = require('../senses/kinds')
const { HEIGHT, STEP_HEIGHT } = require('../senses/shapes')

/** @typedef {import('../senses/kinds').Kind} Kind */
/** @typedef {import('../senses/terrain').Terrain} Terrain */
/** @typedef {import('vec3').Vec3} Vec3 */

const HALF_WIDTH = 0.3
const HAIR = 1e-5
const JUMP_SPEED = Math.fround(0.42)
/** What gravity and drag make of a speed of zero, and of a climber's. */
const FALLING = -0.08 * 0.98
const CLIMBING = (0.2 - 0.08) * 0.98
const BOOTS_SLOT = 8
const SLOWING = new Set(['soul_sand', 'honey_block'])
/** The share of the speed that they leave each tick. */
const SLOWED = 0.4
const WIELDING = 0.2
const HONEY_JUMP = 0.5
/** A body inside moves by this share of its speed, and keeps none. The library knows only cobwebs. */
const IN_BUSH = { sideways: 0.8, up: 0.75 }
const IN_SNOW = { sideways: 0.9, up: 1.5 }
/** After a longer fall, powder snow stops a body once before it sinks. */
const SNOW_STOPS_FALL = 2.5
const SHAPES = { cube: [[0, 0, 0, 1, 1, 1]], packedSnow: [[0, 0, 0, 1, 0.9, 1]], deck: [[0, 0, 0, 1, 0.125, 1]] }

/** The world as prismarine-physics wants it. */
class Ground {
  /** Some shapes depend on the body: how high its feet are, how far it has fallen, and what it does and wears. */
  feet = 0
  fallen = 0
  sneaking = false

  /** @param {Terrain} terrain @param {() => boolean} snowshoes */
  constructor(terrain, snowshoes) {
    this.terrain = terrain
    this.snowshoes = snowshoes
    this.ladder = terrain.bot.registry.blocksByName.ladder.id
  }

  /** Physics keeps only watery blocks for later. For the rest, one object of each kind is moved about. @param {Vec3} point */
  getBlock(point) {
    const [x, y, z] = [Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)]
    const kind = this.terrain.at(x, y, z)
    const { block, glimpse, water } = kind
    if (kind.ladder || kind.sinks || kind.hinge) return this.#asMet(kind, point.floored())
    if (glimpse && (water || glimpse.isWaterlogged)) return new Glimpse(block, point.floored())
    glimpse?.position.set(x, y, z)
    return glimpse
  }

  /** A block as this body meets it. Whatever is climbed passes for a ladder. @param {Kind} kind @param {Vec3} cell */
  #asMet(kind, cell) {
    const glimpse = new Glimpse(kind.block, cell)
    if (kind.ladder || this.#continuesLadder(kind, cell)) glimpse.type = this.ladder
    const onTop = this.feet > cell.y + 1 - HAIR && !this.sneaking
    if (kind.scaffolding && !onTop) {
      const { bottom, distance } = kind.block.getProperties()
      const decked = String(bottom) === 'true' && Number(distance) > 0 && this.feet > cell.y - HAIR
      glimpse.shapes = decked ? SHAPES.deck : []
    } else if (kind.sinks && this.fallen > SNOW_STOPS_FALL) glimpse.shapes = SHAPES.packedSnow
    else if (kind.sinks && onTop && this.snowshoes()) glimpse.shapes = SHAPES.cube
    return glimpse
  }

  /** @param {Kind} kind @param {Vec3} cell */
  #continuesLadder({ hinge, door, block }, { x, y, z }) {
    if (!hinge || door || hinge.shut) return false
    const below = this.terrain.at(x, y - 1, z)
    return below.name === 'ladder' && below.block.getProperties().facing === block.getProperties().facing
  }
}

/** Calls `visit` for each cell that a body's box, grown by `margin`, is in. @param {Vec3} feet @param {number} margin @param {(x: number, y: number, z: number) => void} visit */
function eachCell(feet, margin, visit) {
  const reach = HALF_WIDTH + margin
  for (let x = Math.floor(feet.x - reach); x < feet.x + reach; x++) {
    for (let z = Math.floor(feet.z - reach); z < feet.z + reach; z++) {
      for (let y = Math.floor(feet.y); y < feet.y + HEIGHT; y++) visit(x, y, z)
    }
  }
}

/**
 * Vanilla tries each ledge's own height. The library tries only the highest step, and so cannot get onto a carpet
 * under a lintel.
 * @param {Terrain} terrain @param {Vec3} feet
 */
function lowestLedge(terrain, feet) {
  let lowest = STEP_HEIGHT
  eachCell(feet, 0.01, (x, y, z) => {
    const reach = HALF_WIDTH + 0.01
    for (const [left, , back, right, top, front] of terrain.at(x, y, z).boxes) {
      const [dx, dz, rise] = [feet.x - x, feet.z - z, y + top - feet.y]
      const touched = left < dx + reach && right > dx - reach && back < dz + reach && front > dz - reach
      if (touched && rise > HAIR) lowest = Math.min(lowest, rise + HAIR)
    }
  })
  return lowest
}

/** @param {Terrain} terrain @param {Vec3} feet @param {Kind} within */
function heldBy(terrain, feet, within) {
  let held = within.sinks ? IN_SNOW : null
  eachCell(feet, -HAIR, (x, y, z) => {
    const { harmful, name } = terrain.at(x, y, z)
    if (harmful && name === 'sweet_berry_bush') held = IN_BUSH
  })
  return held
}

/** One tick of the library's physics, with vanilla's rules for blocks round it. @param {Ground} ground @param {any} physics @param {Function} simulate @param {any} state */
function tick(ground, physics, simulate, state) {
  const { terrain } = ground
  const { pos, vel, control } = state
  /** @param {number} down */
  const under = (down) => terrain.at(Math.floor(pos.x), Math.floor(pos.y - down), Math.floor(pos.z))
  const within = under(0)
  const held = heldBy(terrain, pos, within)
  const honeyed = state.onGround && (within.sticky || under(0.5).sticky)
  ground.feet = pos.y
  ground.sneaking = control.sneak
  physics.stepHeight = state.isCollidedHorizontally && state.onGround ? lowestLedge(terrain, pos) : STEP_HEIGHT

  if ((held || honeyed) && state.onGround && control.jump && state.jumpTicks <= 1 && !state.isInWater) {
    vel.y = JUMP_SPEED * (honeyed ? HONEY_JUMP : 1)
    state.jumpTicks = physics.autojumpCooldown + 1 // So that the library does not jump as well.
  }
  // Sneaking stops a body on a ladder, but lets it down through scaffolding.
  const sinking = control.sneak && (within.scaffolding || under(HAIR).scaffolding)
  if (held || sinking) {
    const share = (held?.sideways ?? 1) * (sinking ? physics.sneakSpeed : 1)
    state.control = { ...control, forward: Number(control.forward) * share, sneak: control.sneak && !sinking }
    if (held) vel.set(vel.x * held.sideways, vel.y * held.up, vel.z * held.sideways)
  }

  simulate(state, ground)

  const now = under(0)
  const climbsSnow = now.sinks && (control.jump || state.isCollidedHorizontally) && ground.snowshoes()
  if (held) vel.set(0, climbsSnow ? CLIMBING : FALLING, 0)
  const floor = now.awkward || now.water ? now : under(0.5)
  if (floor.awkward && SLOWING.has(floor.name)) vel.set(vel.x * SLOWED, vel.y, vel.z * SLOWED)
  const caught = state.onGround || state.isInWater || state.isInWeb || held || now.ladder
  ground.fallen = caught ? 0 : ground.fallen + Math.max(0, ground.feet - pos.y)
  return state
}

/** The keys count for a fifth with a bow drawn or a shield raised. @param {Record<string, boolean>} control */
function wielding(control) {
  const slowed = ['forward', 'back', 'left', 'right'].map((key) => [key, Number(control[key]) * WIELDING])
  return { ...control, ...Object.fromEntries(slowed), sprint: false }
}

/** Call it once Mineflayer's plugins have loaded. @param {import('../body').Body} body */
function replacePhysics(body) {
  const { terrain, slots } = body
  const bot = /** @type {any} */ (terrain.bot)
  const ground = new Ground(terrain, () => slots.inventory[BOOTS_SLOT]?.item === 'leather_boots')
  const { physics } = bot
  const { simulatePlayer } = physics
  physics.simulatePlayer = (/** @type {any} */ state) => {
    if (body.seat?.carry(state)) return state
    if (body.wielding) state.control = wielding(state.control)
    return tick(ground, physics, simulatePlayer, state)
  }
  bot.blockAt = (/** @type {Vec3} */ point) => {
    const cell = point.floored()
    const { block } = terrain.at(cell.x, cell.y, cell.z)
    return block && new Glimpse(block, cell)
  }
}

module.exports = { replacePhysics }
