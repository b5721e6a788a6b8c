const { Random } = require('../random')
const { MAX_Y } = require('../space')
const { Animal, NEWBORN_AGE } = require('./animal')
const { Chicken } = require('./chicken')
const { isClear } = require('./collision')
const { IronGolem } = require('./iron-golem')
const { Livestock, isLivestock } = require('./livestock')
const { Sheep, naturalColour } = require('./sheep')
const { Squid } = require('./squid')
const { isShunned } = require('./surroundings')
const { Villager } = require('./villager')
const { Wolf } = require('./wolf')

/** @import { Pos } from '../space' */
/** @import { Chunk } from '../terrain/chunk' */
/** @import { World } from '../world' */
/** @import { Mob } from './mob' */

const HERD_STREAM = 100
const HERD_CHANCE = 0.1
const BABY_CHANCE = 0.05
const TRIES_PER_ANIMAL = 4
const LEAST_LIGHT = 9
const FARM = { sheep: 12, pig: 10, chicken: 10, cow: 8 }
const TAIGA = { ...FARM, wolf: 8, rabbit: 4, fox: 8 }
/** Vanilla's weights, for the kinds that behave here much as they do there. @type {Record<string, Record<string, number> | undefined>} */
const HERDS = {
  plains: FARM,
  sunflower_plains: FARM,
  savanna: FARM,
  swamp: FARM,
  birch_forest: FARM,
  old_growth_birch_forest: FARM,
  dark_forest: FARM,
  windswept_forest: FARM,
  windswept_hills: FARM,
  forest: { ...FARM, wolf: 5 },
  flower_forest: { ...FARM, rabbit: 4 },
  jungle: { ...FARM, chicken: 20 },
  taiga: TAIGA,
  snowy_taiga: TAIGA,
  old_growth_pine_taiga: TAIGA,
  old_growth_spruce_taiga: TAIGA,
  grove: { wolf: 1, rabbit: 8, fox: 4 },
  meadow: { sheep: 2, rabbit: 2 },
  wooded_badlands: { wolf: 2 },
  desert: { rabbit: 4 },
  snowy_plains: { rabbit: 10 },
  ice_spikes: { rabbit: 10 },
  snowy_slopes: { rabbit: 4 },
}
const USUAL_HABITS = { size: 4, ground: /^grass_block$/ }
/** @type {Record<string, typeof USUAL_HABITS | undefined>} */
const HABITS = {
  wolf: { size: 4, ground: /^(grass_block|snow_block|coarse_dirt|podzol)$/ },
  fox: { size: 3, ground: /^(grass_block|snow_block|coarse_dirt|podzol)$/ },
  rabbit: { size: 3, ground: /^(grass_block|snow_block|sand)$/ },
}

/** An adult, not yet in the world. @param {World} world @param {string} type @param {Random} random @returns {Mob} */
function createAnimal(world, type, random) {
  if (type === 'villager' || type === 'wandering_trader') return new Villager(world, type)
  if (type === 'wolf') return new Wolf(world)
  if (type === 'iron_golem') return new IronGolem(world)
  if (type === 'chicken') return new Chicken(world)
  if (type === 'squid') return new Squid(world)
  if (type !== 'sheep') return isLivestock(type) ? new Livestock(world, type) : new Animal(world, type)
  const sheep = new Sheep(world)
  sheep.setFleece(naturalColour(random), false)
  return sheep
}

/** Gives a new chunk its animals, the same ones for the same seed. @param {World} world @param {Chunk} chunk */
function placeHerds(world, chunk) {
  const { states } = world
  const random = new Random(world.settings.seed, HERD_STREAM, chunk.x, chunk.z)
  while (random.chance(HERD_CHANCE)) {
    const weights = HERDS[chunk.column.biomeAt(8, MAX_Y, 8)]
    if (!weights) return
    const type = random.weighted(Object.entries(weights))
    const { size, ground } = HABITS[type] ?? USUAL_HABITS
    const [centreX, centreZ] = [chunk.x * 16 + random.between(4, 11), chunk.z * 16 + random.between(4, 11)]
    for (let placed = 0, tries = 0; placed < size && tries < size * TRIES_PER_ANIMAL; tries++) {
      const [x, z] = [centreX + random.between(-4, 4), centreZ + random.between(-4, 4)]
      const y = chunk.generator.groundAt(x, z) + 1
      const roomy = [y, y + 1].every((atY) => states.shapes[chunk.column.get(x, atY, z)].length === 0)
      if (!roomy || !ground.test(states.name(chunk.column.get(x, y - 1, z)))) continue
      const animal = createAnimal(world, type, random)
      if (random.chance(BABY_CHANCE)) animal.setAge(NEWBORN_AGE)
      animal.spawn({ x: x + 0.5, y, z: z + 0.5 })
      placed++
    }
  }
}

/** @param {World} world @param {number} x @param {number} y @param {number} z @returns {[string, number][]} */
const animalsAt = ({ level }, x, y, z) => Object.entries(HERDS[level.biomeAt(x, y, z)] ?? {})

/** Its kind of ground, room, and light, for which the open sky counts at any hour. @param {World} world @param {string} type @param {Pos} cell */
function suitsAnimal(world, type, cell) {
  const { level } = world
  const { x, y, z } = cell
  if (!(HABITS[type] ?? USUAL_HABITS).ground.test(level.nameAt({ x, y: y - 1, z }))) return false
  if (level.fluidAt(x, y, z) || isShunned(level.nameAt(cell)) || level.brightness(cell, 0) < LEAST_LIGHT) return false
  return isClear(world, [x, y, z, x + 1, y + world.tables.mobs[type].height, z + 1])
}

module.exports = { animalsAt, createAnimal, placeHerds, suitsAnimal }
