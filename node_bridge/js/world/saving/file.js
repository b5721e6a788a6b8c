// A saved world is one file of gzipped JSON, whose checksum gives away any damage.
const fs = require('node:fs')
const zlib = require('node:zlib')

/** @import { Snapshot } from './snapshot' */

/** Only changes to the land are saved, so a seed must go on giving the same land to a save of this format. */
const FORMAT_VERSION = 1

/** The file is the old save or the new one, whenever the process dies. @param {string} path @param {Snapshot} snapshot */
function writeSave(path, snapshot) {
  const bytes = zlib.gzipSync(JSON.stringify({ formatVersion: FORMAT_VERSION, ...snapshot }), { level: 1 })
  const draft = `${path}.tmp`
  try {
    fs.writeFileSync(draft, bytes, { flush: true })
    fs.renameSync(draft, path)
  } catch (error) {
    fs.rm(draft, () => {})
    throw unusable(`Cannot write ${path}`, error)
  }
}

/** @param {string} path @returns {Snapshot} */
function readSave(path) {
  try {
    const saved = JSON.parse(zlib.gunzipSync(fs.readFileSync(path)).toString())
    if (saved.formatVersion === FORMAT_VERSION) return saved
    if (!(saved.formatVersion > FORMAT_VERSION)) throw new RangeError('it names no format')
    throw new RangeError(`it has format ${saved.formatVersion}, which needs a newer colony-bridge`)
  } catch (error) {
    throw unusable(`Cannot read the saved world ${path}`, error)
  }
}

/** @param {string} what @param {any} cause */
const unusable = (what, cause) => Object.assign(new Error(`${what}: ${cause.message}.`), { code: 'BAD_SAVE' })

module.exports = { FORMAT_VERSION, readSave, writeSave }
