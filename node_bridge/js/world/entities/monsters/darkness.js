/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */

/** From this light up, spiders are calm and the undead can catch fire. */
const BRIGHT = 12
const MOON_PHASES = [1, 0.75, 0.5, 0.25, 0, 0.25, 0.5, 0.75]

/** Rolls vanilla's three tests of light. @param {World} world @param {Pos} cell */
function isDarkEnough({ level, random, skyDarken }, { x, y, z }) {
  const brightest = Math.min(random.between(0, 31), random.between(0, 7) + skyDarken)
  if (level.seesSky(x, y, z) ? brightest < 15 : level.skyLight(x, y, z) > brightest) return false
  return level.blockLight(x, y, z) === 0
}

/** On hard: 2.25 for three days, then growing with the world's age and the moon. @param {World} world */
function localDifficulty({ dayTime }) {
  const ageing = Math.max(0, Math.min(1, (dayTime - 72000) / 1440000)) / 4
  return 3 * (0.75 + ageing + Math.min(ageing, MOON_PHASES[Math.floor(dayTime / 24000) & 7] / 4))
}

module.exports = { BRIGHT, isDarkEnough, localDifficulty }
