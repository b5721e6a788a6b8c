const SLAB_BYTES = 16384
/** Longer frames, such as chunks, wait as they are. */
const LONGEST_COPIED = 1024
/** Up to this length a loop copies faster than a call into V8 does. */
const LONGEST_LOOPED = 48

/** The bytes that wait for one socket. In a crowd they are hundreds of frames a tick, of a dozen bytes each. */
class Outbox {
  size = 0
  /** @type {Buffer[]} */
  #parts = []
  /** Never written twice, since the socket may still hold what was taken from it. */
  #slab = Buffer.alloc(0)
  #start = 0
  #end = 0

  /** @param {Buffer} frame */
  add(frame) {
    const { length } = frame
    this.size += length
    if (length > LONGEST_COPIED) {
      this.#cut()
      this.#parts.push(frame)
      return
    }
    if (this.#end + length > this.#slab.length) {
      this.#cut()
      this.#slab = Buffer.allocUnsafeSlow(SLAB_BYTES)
      this.#start = this.#end = 0
    }
    const slab = this.#slab
    const at = this.#end
    if (length > LONGEST_LOOPED) slab.set(frame, at)
    else for (let i = 0; i < length; i++) slab[at + i] = frame[i]
    this.#end = at + length
  }

  /** @returns {Buffer} All that was added since the last call, in order. */
  take() {
    this.#cut()
    const bytes = this.#parts.length === 1 ? this.#parts[0] : Buffer.concat(this.#parts, this.size)
    this.#parts = []
    this.size = 0
    return bytes
  }

  #cut() {
    if (this.#end > this.#start) this.#parts.push(this.#slab.subarray(this.#start, this.#end))
    this.#start = this.#end
  }
}

module.exports = { Outbox }
