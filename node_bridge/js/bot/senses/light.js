// Block light, worked out from the blocks, since no light data is kept. In doubt a cell counts as darker than it is.

/** @typedef {import('./kinds').Kind} Kind */
/** @typedef {import('./scan').Cell} Cell */
/** `faces` has four bits for each side, one for each quarter that the block covers. @typedef {{opaque: boolean, glow: number, faces: number[]}} Optics */

const WHOLE = 15
/** Light enters their cells, but does not cross what they cover. */
const SHAPED = /(_slab|_stairs|^farmland|^dirt_path|^lectern|^stonecutter|^enchanting_table|^daylight_detector)$/
/** The axis and the direction of each side. `side ^ 1` is the opposite one. */
const SIDES = [0, 1, 2].flatMap((axis) => [-1, 1].map((way) => ({ axis, way })))
const UP = 3

/** @param {number[][]} boxes @param {{axis: number, way: number}} side */
function quarters(boxes, { axis, way }) {
  let bits = 0
  for (let quarter = 0; quarter < 4; quarter++) {
    const point = [0, 0, 0]
    point[axis] = 0.5 + way * 0.499
    point[(axis + 1) % 3] = quarter & 1 ? 0.75 : 0.25
    point[(axis + 2) % 3] = quarter & 2 ? 0.75 : 0.25
    if (boxes.some((box) => point.every((at, i) => box[i] < at && at < box[i + 3]))) bits |= 1 << quarter
  }
  return bits
}

/** @type {WeakMap<Kind, Optics>} */
const known = new WeakMap()

/** @param {import('./terrain').Terrain} terrain @param {Kind} kind @returns {Optics} */
function opticsOf(terrain, kind) {
  let optics = known.get(kind)
  if (!optics) {
    const { filterLight = WHOLE, emitLight = 0 } = terrain.bot.registry.blocksByName[kind.name] ?? {}
    const { lit, level } = kind.block?.getProperties() ?? {}
    const out = String(lit) === 'false' || (kind.name === 'sea_pickle' && !kind.water)
    const faces = SIDES.map((side) => (SHAPED.test(kind.name) ? quarters(kind.boxes, side) : 0))
    optics = { opaque: filterLight === WHOLE, glow: out ? 0 : kind.name === 'light' ? Number(level) : emitLight, faces }
    known.set(kind, optics)
  }
  return optics
}

/** A box of land, whose cells go by one number each. Its outermost layer is opaque, so no spreading leaves it. */
class LightBox {
  #spreads = 0

  /** @param {import('./terrain').Terrain} terrain @param {Cell} low @param {Cell} high */
  constructor(terrain, low, high) {
    this.low = low
    const [width, height, depth] = low.map((start, axis) => high[axis] - start + 1)
    this.strides = [1, width * depth, width]
    this.steps = SIDES.map(({ axis, way }) => this.strides[axis] * way)
    const size = width * height * depth
    /** For each cell, a bit for each side through which light leaves it. */
    this.exits = new Uint8Array(size)
    this.glow = new Uint8Array(size)
    this.reached = new Uint32Array(size)
    const rim = { opaque: true, glow: 0, faces: SIDES.map(() => 0) }
    const optics = Array(size).fill(rim)
    for (let y = low[1] + 1; y < high[1]; y++) {
      for (let z = low[2] + 1; z < high[2]; z++) {
        for (let x = low[0] + 1; x < high[0]; x++) optics[this.index(x, y, z)] = opticsOf(terrain, terrain.at(x, y, z))
      }
    }
    for (let index = 0; index < size; index++) {
      const { opaque, glow, faces } = optics[index]
      this.glow[index] = glow
      for (let side = 0; side < 6 && (glow || !opaque); side++) {
        const next = optics[index + this.steps[side]]
        if (!next.opaque && (faces[side] | next.faces[side ^ 1]) !== WHOLE) this.exits[index] |= 1 << side
      }
    }
  }

  /** @param {number} x @param {number} y @param {number} z */
  index(x, y, z) {
    return x - this.low[0] + (y - this.low[1]) * this.strides[1] + (z - this.low[2]) * this.strides[2]
  }

  /** @param {number} index @returns {Cell} */
  cell(index) {
    const [, layer, row] = this.strides
    const [left, bottom, back] = this.low
    return [left + (index % row), bottom + Math.floor(index / layer), back + Math.floor((index % layer) / row)]
  }

  /** The cells that light of that strength reaches from one, nearest first. @param {number} from @param {number} strength */
  spread(from, strength) {
    const { exits, steps, reached } = this
    const [cells, mark] = [[from], ++this.#spreads]
    reached[from] = mark
    for (let head = 0, level = strength; level > 1; level--) {
      for (const end = cells.length; head < end; head++) {
        const cell = cells[head]
        for (let side = 0; side < 6; side++) {
          const next = cell + steps[side]
          if (!(exits[cell] & (1 << side)) || reached[next] === mark) continue
          reached[next] = mark
          cells.push(next)
        }
      }
    }
    return cells
  }

  /** The level in each cell. */
  levels() {
    const { exits, steps } = this
    const levels = this.glow.slice()
    /** @type {number[][]} */
    const byLevel = Array.from({ length: WHOLE + 1 }, () => [])
    for (let index = 0; index < levels.length; index++) if (levels[index]) byLevel[levels[index]].push(index)
    for (let level = WHOLE; level > 1; level--) {
      for (const cell of byLevel[level]) {
        for (let side = 0; side < 6; side++) {
          const next = cell + steps[side]
          if (!(exits[cell] & (1 << side)) || levels[next] >= level - 1) continue
          levels[next] = level - 1
          byLevel[level - 1].push(next)
        }
      }
    }
    return levels
  }
}

module.exports = { LightBox, SIDES, UP, WHOLE, opticsOf, quarters }
