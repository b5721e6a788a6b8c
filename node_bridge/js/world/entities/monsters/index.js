const { Creeper } = require('./creeper')
const { Drowned } = require('./drowned')
const { Monster } = require('./monster')
const { Phantom } = require('./phantom')
const { Skeleton } = require('./skeleton')
const { Spider } = require('./spider')
const { Witch } = require('./witch')
const { Zombie } = require('./zombie')

/** @import { World } from '../../world' */

/** @type {Record<string, (new (world: World, type: string) => Monster) | undefined>} */
const CLASSES = {
  ...{ creeper: Creeper, drowned: Drowned, phantom: Phantom, witch: Witch, spider: Spider, cave_spider: Spider },
  ...{ skeleton: Skeleton, stray: Skeleton, bogged: Skeleton, zombie: Zombie, husk: Zombie, zombie_villager: Zombie },
}

/** Any other kind only walks and strikes, with its speed, damage and range. @type {Record<string, number[] | undefined>} */
const PLAIN = {
  enderman: [0.3, 7, 64],
  hoglin: [0.3, 6, 16],
  piglin: [0.35, 5, 16],
  piglin_brute: [0.35, 7, 12],
  ravager: [0.3, 12, 32],
  silverfish: [0.25, 1, 16],
  vindicator: [0.35, 5, 12],
  warden: [0.3, 30, 24],
  zoglin: [0.3, 6, 16],
  zombified_piglin: [0.23, 5, 35],
}
const USUAL = [0.25, 2, 16]

/** Not yet in the world. @param {World} world @param {string} type @returns {Monster} */
function createMonster(world, type) {
  const Kind = CLASSES[type]
  if (Kind) return new Kind(world, type)
  const [speed, damage, range] = PLAIN[type] ?? USUAL
  const monster = new Monster(world, type, { speed, damage, range })
  monster.neutral = type === 'enderman' || type === 'zombified_piglin'
  return monster
}

module.exports = { createMonster }
