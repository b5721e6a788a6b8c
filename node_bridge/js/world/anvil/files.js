// The files of a Minecraft save, in a folder or a zip. Each is opened for one read, read-only and without a lock, so
// the game can go on writing. Python has listed them, and nothing is ever unpacked to disk.
const fs = require('node:fs')
const zlib = require('node:zlib')

/** @typedef {{ offset: number, packed: number, deflated: boolean }} Member `offset` is of its header in the zip. */

/**
 * @typedef {object} Source
 * @property {string} path Of the save, or of its zip.
 * @property {Record<string, string | Member>} files By names such as `level.dat` and `region/r.0.0.mca`.
 * @property {number[] | null} spawn X and z, or x, y and z, in place of the save's own.
 * @property {boolean} keepsTime The day goes on from the save's hour, and not from dawn.
 */

const MEGABYTE = 2 ** 20
/** Region files of 30 MB are rare. */
const LARGEST_FILE = 256 * MEGABYTE
const KEPT_BYTES = 96 * MEGABYTE
const ZIP_HEADER = 30

/** Short at the end of the file. @param {string} path @param {number} offset @param {number} length */
function readRange(path, offset, length) {
  const file = fs.openSync(path, 'r')
  try {
    const bytes = Buffer.alloc(Math.max(0, Math.min(length, fs.fstatSync(file).size - offset)))
    return bytes.subarray(0, fs.readSync(file, bytes, 0, bytes.length, offset))
  } finally {
    fs.closeSync(file)
  }
}

class SaveFiles {
  /** Members that were unpacked or could not be, the latest last. @type {Map<Member, Buffer | Error>} */
  #unpacked = new Map()

  /** @param {Source} source */
  constructor({ path, files }) {
    this.path = path
    this.files = files
  }

  /** @param {string} name */
  has(name) {
    return Object.hasOwn(this.files, name)
  }

  /** Short at the end of the file. @param {string} name @returns {Buffer} */
  read(name, offset = 0, length = LARGEST_FILE) {
    if (!this.has(name)) throw new Error(`${name} is missing`)
    const file = this.files[name]
    if (typeof file === 'string') return readRange(file, offset, length)
    const bytes = this.#unpacked.get(file) ?? this.#unpack(file)
    this.#unpacked.delete(file)
    let kept = 0
    for (const [other, held] of [...this.#unpacked].reverse()) {
      if (held instanceof Error) continue
      kept += held.length
      if (kept > KEPT_BYTES) this.#unpacked.delete(other)
    }
    this.#unpacked.set(file, bytes)
    if (bytes instanceof Error) throw bytes
    return bytes.subarray(offset, offset + length)
  }

  /** @param {Member} member @returns {Buffer | Error} */
  #unpack({ offset, packed, deflated }) {
    const tooLarge = new Error(`it unpacks to more than ${LARGEST_FILE / MEGABYTE} MB`)
    if (packed > LARGEST_FILE) return tooLarge
    try {
      const header = readRange(this.path, offset, ZIP_HEADER)
      const bytes = readRange(
        this.path,
        offset + ZIP_HEADER + header.readUInt16LE(26) + header.readUInt16LE(28),
        packed,
      )
      return deflated ? zlib.inflateRawSync(bytes, { maxOutputLength: LARGEST_FILE }) : bytes
    } catch (/** @type {any} */ error) {
      return error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : new Error(`the zip is damaged: ${error.message}`)
    }
  }
}

module.exports = { SaveFiles }
