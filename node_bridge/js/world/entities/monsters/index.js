const { Creeper } = require('./creeper')
const { Phantom } = require('./phantom')
const { Skeleton } = require('./skeleton')
const { Spider } = require('./spider')
const { Zombie } = require('./zombie')

/** @import { World } from '../../world' */
/** @import { Monster } from './monster' */

/** @type {Record<string, new (world: World) => Monster>} */
const MONSTERS = { creeper: Creeper, phantom: Phantom, skeleton: Skeleton, spider: Spider, zombie: Zombie }

module.exports = { MONSTERS }
