// A saved world is one file of gzipped JSON, whose checksum gives away any damage.
const fs = require('node:fs')
const zlib = require('node:zlib')
const { DIMENSIONS } = require('../dimensions')

/** @import { Snapshot } from './snapshot' */

const FORMAT_VERSION = 2
/** Only changes to the land are saved, so a seed must go on giving the same land to a save that names this number. */
const LAND_VERSION = 1
const RENAME_TRIES = 20
const RENAME_PAUSE_MS = 50

/** The file is the old save or the new one, whenever the process dies. @param {string} path @param {Snapshot} snapshot */
function writeSave(path, snapshot) {
  const saved = { formatVersion: FORMAT_VERSION, landVersion: LAND_VERSION, ...snapshot }
  const bytes = zlib.gzipSync(JSON.stringify(saved), { level: 1 })
  const draft = `${path}.tmp`
  try {
    fs.writeFileSync(draft, bytes, { flush: true })
    rename(draft, path)
  } catch (error) {
    fs.rm(draft, () => {})
    throw unusable(`Cannot write ${path}`, error)
  }
}

/** Windows refuses while a virus scanner has the file open. @param {string} from @param {string} to */
function rename(from, to) {
  for (let tries = 1; ; tries++) {
    try {
      return fs.renameSync(from, to)
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error)
      const held = process.platform === 'win32' && (code === 'EPERM' || code === 'EACCES' || code === 'EBUSY')
      if (tries === RENAME_TRIES || !held) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS)
    }
  }
}

/** @param {string} path @returns {Snapshot} */
function readSave(path) {
  try {
    const saved = upgraded(JSON.parse(zlib.gunzipSync(fs.readFileSync(path)).toString()))
    const needsNewer = (/** @type {string} */ what) =>
      new RangeError(`it has ${what}, which needs a newer colony-bridge`)
    if (saved.formatVersion > FORMAT_VERSION) throw needsNewer(`format ${saved.formatVersion}`)
    if (saved.formatVersion !== FORMAT_VERSION) throw new RangeError('it names no format')
    if (saved.landVersion > LAND_VERSION) throw needsNewer(`land of version ${saved.landVersion}`)
    // Opening it would lose that dimension at the next save.
    const other = Object.keys(saved.dimensions).find((name) => !DIMENSIONS.has(name))
    if (other) throw needsNewer(`the dimension ${JSON.stringify(other)}`)
    return saved
  } catch (error) {
    throw unusable(`Cannot read the saved world ${path}`, error)
  }
}

/** Format 1 had one dimension, and its `natural` is the land called `plains`. @param {any} saved */
function upgraded(saved) {
  if (saved.formatVersion !== 1) return saved
  const { level, entities, ...rest } = saved
  const terrain = saved.terrain === 'natural' ? 'plains' : saved.terrain
  return { ...rest, terrain, formatVersion: 2, landVersion: 1, dimensions: { overworld: { level, entities } } }
}

/** @param {string} what @param {any} cause */
const unusable = (what, cause) => Object.assign(new Error(`${what}: ${cause.message}.`), { code: 'BAD_SAVE' })

module.exports = { LAND_VERSION, readSave, writeSave }
