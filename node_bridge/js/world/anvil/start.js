// Where and when play begins in a save, or why it cannot.
const { chunksIn, readDat } = require('./region')

/** @import { SaveFiles, Source } from './files' */
/** @import { Reading } from './land' */

/** Of 1.18, which gave the world its present height and chunks their present form. */
const OLDEST_DATA_VERSION = 2860
const DAY_TICKS = 24000
const SEARCHED_REGIONS = 8
const SEARCHED_CHUNKS = 40
const UPGRADE = 'Open it in Minecraft 1.18 or later, and visit the land that you want to play on.'

/** @param {string} message */
const refusal = (message) => Object.assign(new Error(message), { code: 'BAD_SAVE' })

/** The game too falls back on the copy that it made before. @param {SaveFiles} files @returns {any} An error if neither can be read. */
function readLevel(files) {
  const read = ['level.dat', 'level.dat_old']
    .filter((name) => files.has(name))
    .map((name) => {
      try {
        return readDat(files, name).Data ?? new Error('it has no data')
      } catch (error) {
        return error
      }
    })
  return read.find((level) => !(level instanceof Error)) ?? read[0]
}

/** Since 26.1 the clocks have a file of their own. @param {SaveFiles} files @param {any} level */
function timeOfDay(files, level) {
  let ticks = level?.DayTime
  try {
    ticks ??= readDat(files, 'world_clocks.dat').data['minecraft:overworld'].total_ticks
  } catch {
    return 0
  }
  return Array.isArray(ticks) ? (ticks[0] * 2 ** 32 + (ticks[1] >>> 0)) % DAY_TICKS || 0 : 0
}

/** Since 1.21.9 it is one compound. @param {any} level @returns {number[] | null} */
function spawnOf(level) {
  const { pos = [level?.SpawnX, 0, level?.SpawnZ], dimension = 'minecraft:overworld' } = level?.spawn ?? {}
  return dimension === 'minecraft:overworld' && [pos[0], pos[2]].every(Number.isInteger) ? [pos[0], pos[2]] : null
}

/**
 * Looks in the middle of what is written in the nearest regions, since unfinished chunks lie round the edge.
 * @param {SaveFiles} files @param {(x: number, z: number) => Reading} read @param {number[]} near X and z, in blocks.
 */
function advice(files, read, near) {
  /** @param {number[][]} points @param {number[]} to */
  const nearestFirst = (points, [x, z]) =>
    points.sort((a, b) => Math.hypot(a[0] - x, a[1] - z) - Math.hypot(b[0] - x, b[1] - z))
  const regions = Object.keys(files.files)
    .filter((name) => name.startsWith('region/r.'))
    .map((name) => name.split('.').slice(1, 3).map(Number))
  let [outdated, damage] = [false, '']
  nearestFirst(
    regions,
    near.map((n) => n / 512 - 0.5),
  )
  for (const [regionX, regionZ] of regions.slice(0, SEARCHED_REGIONS)) {
    const chunks = chunksIn(files, regionX, regionZ)
    const middle = [0, 1].map((axis) => chunks.reduce((sum, chunk) => sum + chunk[axis], 0) / chunks.length)
    const step = Math.ceil(chunks.length / SEARCHED_CHUNKS)
    for (const [x, z] of [
      ...nearestFirst(chunks, middle).filter((_, i) => i % step === 0),
      [regionX * 32, regionZ * 32],
    ]) {
      const reading = read(x, z)
      if (reading.decoded) return `There is finished land at --spawn ${x * 16 + 8},${z * 16 + 8}`
      outdated ||= Boolean(reading.outdated)
      damage ||= reading.damage ?? ''
    }
  }
  if (outdated) return `Its land is from before 1.18. ${UPGRADE}`
  return damage ? `Its land is damaged: ${damage}.` : 'No finished land was found in it.'
}

/**
 * @param {SaveFiles} files @param {Source} source @param {(x: number, z: number) => Reading} read Takes chunks.
 * @returns {{ spot: number[], dayTime: number }} The spot is x and z, or x, y and z, on finished land.
 */
function findStart(files, source, read) {
  const { path } = source
  const level = readLevel(files)
  const broken = level instanceof Error
  if (level && !broken && !(level.DataVersion >= OLDEST_DATA_VERSION)) {
    const name = /^[\w. -]{1,30}$/.exec(level.Version?.Name ?? '') ?? '1.8 or earlier'
    throw refusal(`${path} is a save of Minecraft ${name}, and only those of 1.18 or later can be read. ${UPGRADE}`)
  }
  const spot = source.spawn ?? spawnOf(level)
  if (!spot) {
    const why = broken ? `a damaged level.dat (${level.message})` : level ? 'no spawn in the overworld' : 'no level.dat'
    throw refusal(`${path} has ${why}, so give --spawn to say where to start. ${advice(files, read, [0, 0])}`)
  }
  const [x, z] = [spot[0], spot[spot.length - 1]].map(Math.floor)
  const { decoded, outdated, damage } = read(x >> 4, z >> 4)
  if (decoded) return { spot, dayTime: source.keepsTime ? Math.max(0, timeOfDay(files, level)) : 0 }
  const where = `The spawn at ${x},${z} in ${path}`
  const hint = advice(files, read, [x, z])
  const elsewhere = hint.includes('--spawn') ? hint : ''
  if (damage) throw refusal(`${where} is in a damaged chunk: ${damage}. ${elsewhere}`.trim())
  if (outdated) throw refusal(`${where} is on land from before 1.18, not yet upgraded. ${UPGRADE} ${elsewhere}`.trim())
  throw refusal(`${where} is outside the land that the game has finished. ${hint}`)
}

module.exports = { OLDEST_DATA_VERSION, findStart, refusal }
