// The land and what stands on it, at any tick: every change is kept with a way to take it back.

/** @typedef {{ block: string, y: number, water: number }} Column */
/**
 * `picture` is dropped whenever it is out of date.
 * @typedef {{ columns: Column[], picture: ImageBitmap | null }} Chunk
 */
/** @typedef {{ tick: number, apply: () => () => void }} Change */

export const SIDE = 16
const AREA = SIDE * SIDE

/** @param {Api.Tile} tile @returns {Promise<Column[]>} */
async function unpack({ data, palette, base }) {
  const { writable, readable } = new DecompressionStream('deflate')
  const [writer, reader] = [writable.getWriter(), readable.getReader()]
  writer.write(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)))
  writer.close()
  const raw = new Uint8Array(3 * AREA)
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    raw.set(part.value, filled)
    filled += part.value.length
  }
  return Array.from({ length: AREA }, (_, i) => ({
    block: palette[raw[i]],
    y: base + raw[AREA + i],
    water: raw[2 * AREA + i],
  }))
}

/**
 * Sets or deletes an entry, and returns how to undo that.
 * @template T
 * @param {Map<string, T>} map @param {string} key @param {T | undefined} value
 * @returns {() => void}
 */
function exchange(map, key, value) {
  const before = map.get(key)
  if (value === undefined) map.delete(key)
  else map.set(key, value)
  return () => exchange(map, key, before)
}

export class Land {
  lastSeq = 0
  /** By "x,z" of the chunk. @type {Map<string, Chunk>} */
  chunks = new Map()
  /** What residents placed, and still stands. @type {Map<string, { at: number[], block: string }>} */
  placed = new Map()
  /** @type {Map<string, Api.Enclosure>} */
  rooms = new Map()
  /** @type {Change[]} */
  #changes = []
  /** One for each change that is applied. @type {(() => void)[]} */
  #undo = []

  /** @param {Api.Terrain} terrain */
  async learn({ tiles, patches, changes, enclosures, last_seq }) {
    const unpacked = await Promise.all(tiles.map(unpack))
    for (const [index, { chunk }] of tiles.entries()) {
      if (this.chunks.has(`${chunk}`)) continue
      this.chunks.set(`${chunk}`, { columns: unpacked[index], picture: null })
      for (const edge of [0, SIDE - 1]) this.#smudge(chunk[0] * SIDE + edge, chunk[1] * SIDE + edge)
    }
    /** @type {Change[]} */
    const fresh = [
      ...patches.map(([tick, x, z, block, y, water]) => ({ tick, apply: () => this.#put(x, z, { block, y, water }) })),
      ...changes.map(([tick, at, block]) => ({
        tick,
        apply: () => exchange(this.placed, `${at}`, block ? { at, block } : undefined),
      })),
      ...enclosures.map((room) => ({
        tick: room.tick,
        apply: () => exchange(this.rooms, `${room.at}`, room.enclosed && room.built ? room : undefined),
      })),
    ]
    this.#changes = this.#changes.concat(fresh.sort((a, b) => a.tick - b.tick))
    this.lastSeq = last_seq
  }

  /** @param {number} tick */
  goTo(tick) {
    while (this.#changes[this.#undo.length - 1]?.tick > tick) this.#undo.pop()?.()
    while (this.#changes[this.#undo.length]?.tick <= tick) this.#undo.push(this.#changes[this.#undo.length].apply())
  }

  /** @param {number} x @param {number} z */
  column(x, z) {
    return this.#chunkAt(x, z)?.columns[(Math.floor(z) & 15) * SIDE + (Math.floor(x) & 15)]
  }

  /** @param {number} x @param {number} z */
  #chunkAt(x, z) {
    return this.chunks.get(`${Math.floor(x / SIDE)},${Math.floor(z / SIDE)}`)
  }

  /** @param {number} x @param {number} z @param {Column} column @returns {() => void} */
  #put(x, z, column) {
    const [chunk, before] = [this.#chunkAt(x, z), this.column(x, z)]
    if (!chunk || !before) return () => {}
    chunk.columns[(z & 15) * SIDE + (x & 15)] = column
    this.#smudge(x, z)
    return () => this.#put(x, z, before)
  }

  /** A column shades its neighbours, which may lie in other chunks. @param {number} x @param {number} z */
  #smudge(x, z) {
    for (const dx of [-1, 1]) {
      for (const dz of [-1, 1]) {
        const chunk = this.#chunkAt(x + dx, z + dz)
        if (chunk) chunk.picture = null
      }
    }
  }
}
