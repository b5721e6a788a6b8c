// Paints the land, lit from the north-west.
import { tintOf } from './blocks.js'
import { SIDE } from './land.js'

const TEXELS = 4
const SEA_LEVEL = 63

/** From -1 to 1, and the same for the same place. @param {number} x @param {number} z */
function grain(x, z) {
  const mixed = Math.imul(Math.imul(x, 374761393) ^ Math.imul(z, 668265263), 1274126177)
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >> 24) / 128
}

/**
 * @param {import('./land.js').Land} land @param {import('./land.js').Column[]} columns @param {number} west
 * @param {number} north @param {number} texels to the block
 */
function paintChunk(land, columns, west, north, texels) {
  const size = SIDE * texels
  const image = new ImageData(size, size)
  for (const [index, { block, y, water }] of columns.entries()) {
    const [i, j] = [index % SIDE, Math.floor(index / SIDE)]
    /** How far a neighbour rises above this column. @param {number} di @param {number} dj */
    const rise = (di, dj) => {
      const inside = ((i + di) | (j + dj)) >>> 4 === 0
      const other = inside ? columns[index + dj * SIDE + di] : land.column(west + i + di, north + j + dj)
      return other ? Math.max(-3, Math.min(3, other.y + other.water - y - water)) : 0
    }
    const [left, above] = [rise(-1, 0), rise(0, -1)]
    const slope = water ? 0 : (rise(1, 0) + rise(0, 1) - left - above) * 0.018
    const altitude = water ? 0 : Math.max(-0.3, Math.min(0.16, (y - SEA_LEVEL - 4) * 0.009))
    const rough = water ? 0.006 : block.endsWith('leaves') ? 0.07 : 0.02
    const tint = tintOf(block, water)
    for (let texel = 0; texel < texels * texels; texel++) {
      const [u, v] = [texel % texels, Math.floor(texel / texels)]
      const [px, pz] = [i * texels + u, j * texels + v]
      const shadow = left > u || above > v ? -0.055 * (1 + Math.max(left, above)) * Math.sqrt(texels / TEXELS) : 0
      const rim = (u === 0 && left < 0) || (v === 0 && above < 0) ? 0.07 : 0
      const light = 1 + slope + altitude + (shadow || rim) + rough * grain(west * texels + px, north * texels + pz)
      const at = (pz * size + px) * 4
      for (let channel = 0; channel < 3; channel++) image.data[at + channel] = tint[channel] * light
      image.data[at + 3] = 255
    }
  }
  const canvas = new OffscreenCanvas(size, size)
  canvas.getContext('2d')?.putImageData(image, 0, 0)
  return canvas.transferToImageBitmap()
}

/**
 * @param {CanvasRenderingContext2D} pen @param {import('./camera.js').Camera} camera
 * @param {import('./land.js').Land} land
 */
export function paintLand(pen, camera, land) {
  const [[west, north], [east, south]] = [camera.toWorld(0, 0), camera.toWorld(camera.width, camera.height)]
  /** Edges on whole pixels leave no seams. @param {number} length */
  const snap = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio
  // From afar there are thousands of chunks in view, and no room for detail.
  const texels = camera.scale < 2 ? 1 : TEXELS
  pen.imageSmoothingEnabled = camera.scale * devicePixelRatio < TEXELS
  for (let z = Math.floor(north / SIDE); z * SIDE < south; z++) {
    for (let x = Math.floor(west / SIDE); x * SIDE < east; x++) {
      const chunk = land.chunks.get(`${x},${z}`)
      if (!chunk) continue
      if (!chunk.picture || chunk.picture.width < SIDE * texels) {
        chunk.picture = paintChunk(land, chunk.columns, x * SIDE, z * SIDE, texels)
      }
      const [left, top] = camera.toScreen(x * SIDE, z * SIDE).map(snap)
      const [right, bottom] = camera.toScreen((x + 1) * SIDE, (z + 1) * SIDE).map(snap)
      pen.drawImage(chunk.picture, left, top, right - left, bottom - top)
    }
  }
}
