const { Random } = require('../random')
const { Animal, NEWBORN_AGE } = require('./animal')
const { IronGolem } = require('./iron-golem')
const { Sheep, naturalColour } = require('./sheep')
const { Wolf } = require('./wolf')

/** @import { Chunk } from '../terrain/chunk' */
/** @import { World } from '../world' */
/** @import { Mob } from './mob' */

const HERD_STREAM = 100
const HERD_CHANCE = 0.1
const HERD_SIZE = 4
const BABY_CHANCE = 0.05
const TRIES_PER_ANIMAL = 4
const PLAINS_WEIGHTS = Object.entries({ sheep: 12, pig: 10, chicken: 10, cow: 8 })

/** An adult, not yet in the world. @param {World} world @param {string} type @param {Random} random @returns {Mob} */
function createAnimal(world, type, random) {
  if (type === 'wolf') return new Wolf(world)
  if (type === 'iron_golem') return new IronGolem(world)
  if (type !== 'sheep') return new Animal(world, type)
  const sheep = new Sheep(world)
  sheep.setFleece(naturalColour(random), false)
  return sheep
}

/** Gives a new chunk its animals, the same ones for the same seed. @param {World} world @param {Chunk} chunk */
function placeHerds(world, chunk) {
  const { states } = world
  const random = new Random(world.settings.seed, HERD_STREAM, chunk.x, chunk.z)
  while (random.chance(HERD_CHANCE)) {
    const type = random.weighted(PLAINS_WEIGHTS)
    const [centreX, centreZ] = [chunk.x * 16 + random.between(4, 11), chunk.z * 16 + random.between(4, 11)]
    for (let placed = 0, tries = 0; placed < HERD_SIZE && tries < HERD_SIZE * TRIES_PER_ANIMAL; tries++) {
      const [x, z] = [centreX + random.between(-4, 4), centreZ + random.between(-4, 4)]
      const y = chunk.generator.groundAt(x, z) + 1
      const roomy = [y, y + 1].every((atY) => states.shapes[chunk.column.get(x, atY, z)].length === 0)
      if (!roomy || states.name(chunk.column.get(x, y - 1, z)) !== 'grass_block') continue
      const animal = createAnimal(world, type, random)
      if (random.chance(BABY_CHANCE)) animal.setAge(NEWBORN_AGE)
      animal.spawn({ x: x + 0.5, y, z: z + 0.5 })
      placed++
    }
  }
}

module.exports = { createAnimal, placeHerds }
