// The embedded world's account of what happened: in a file, and the latest of it at hand for the audit.
const fs = require('node:fs')

/** @typedef {{seq: number, tick: number, kind: string, player?: string, entity?: number}} Entry */

const RECENT_ENTRIES = 50000
/** Longer than any built-in action may last. One that began before this is unaudited. */
const RECENT_TICKS = 36000
const TAIL_BYTES = 65536
const MOST_BACKLOG = 64e6

class Journal {
  /** @type {Entry[]} */
  #recent = []
  /** The `seq` of the last entry that is no longer at hand. */
  #forgotten = -1
  #file
  /** What a full disk would not take yet. @type {Buffer[]} */
  #backlog = []
  #waiting = 0

  /** @param {string | null} path */
  constructor(path) {
    this.#file = path ? fs.openSync(path, 'a+') : null
  }

  /** Drops a last line that a kill tore. @returns {number} The `seq` of the last entry, or 0. */
  mend() {
    if (this.#file === null) return 0
    const { size } = fs.fstatSync(this.#file)
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES))
    fs.readSync(this.#file, tail, 0, tail.length, size - tail.length)
    const whole = tail.subarray(0, tail.lastIndexOf('\n') + 1)
    if (whole.length < tail.length) fs.ftruncateSync(this.#file, size - tail.length + whole.length)
    return Number([...whole.toString().matchAll(/^\{"seq":(\d+)/gm)].at(-1)?.[1] ?? 0)
  }

  /** @param {Entry} entry */
  add(entry) {
    // An entry that cannot even wait shows as a gap in `seq`.
    if (this.#file !== null && this.#waiting < MOST_BACKLOG) {
      const line = Buffer.from(`${JSON.stringify(entry)}\n`)
      this.#backlog.push(line)
      this.#waiting += line.length
    }
    this.#write()
    if (this.#recent.push(entry) > 2 * RECENT_ENTRIES || entry.tick - this.#recent[0].tick > 1.25 * RECENT_TICKS) {
      this.#recent = this.#recent.slice(-RECENT_ENTRIES).filter(({ tick }) => entry.tick - tick <= RECENT_TICKS)
      this.#forgotten = this.#recent[0].seq - 1
    }
  }

  #write() {
    const backlog = this.#backlog
    try {
      while (this.#file !== null && backlog.length > 0) {
        const written = fs.writeSync(this.#file, backlog[0])
        this.#waiting -= written
        if (written < backlog[0].length) backlog[0] = backlog[0].subarray(written)
        else backlog.shift()
      }
    } catch {
      // The game must not end for want of its record. The next entry tries again.
    }
  }

  /** The `seq` of the latest entry. */
  get mark() {
    return this.#recent.at(-1)?.seq ?? -1
  }

  /** Whether every entry since the mark is still at hand. @param {number} mark */
  reaches(mark) {
    return mark >= this.#forgotten
  }

  /** @param {number} mark */
  since(mark) {
    return this.#recent.slice(this.#recent.findLastIndex((entry) => entry.seq <= mark) + 1)
  }

  /** @param {number} entity */
  about(entity) {
    return this.#recent.filter((entry) => entry.entity === entity)
  }

  close() {
    this.#write()
    if (this.#file !== null) fs.closeSync(this.#file)
    this.#file = null
  }
}

module.exports = { Journal }
