// Which part of the world the map shows. North is up, and `scale` is pixels to the block.

const SCALES = { least: 0.75, most: 40, fitted: 11 }
const FIT_MARGIN = 70

export class Camera {
  x = 0
  z = 0
  scale = 6
  width = 1
  height = 1

  /** @param {number} x @param {number} z */
  toScreen(x, z) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (z - this.z) * this.scale]
  }

  /** @param {number} left @param {number} top */
  toWorld(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.z + (top - this.height / 2) / this.scale]
  }

  /** @param {number[]} point on the screen @param {number} margin */
  sees([left, top], margin = 0) {
    return left >= margin && top >= margin && left <= this.width - margin && top <= this.height - margin
  }

  /** In pixels. @param {number} right @param {number} down */
  pan(right, down) {
    this.x += right / this.scale
    this.z += down / this.scale
  }

  /** What lies at `left` and `top` stays there. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    this.pan(left - this.width / 2, top - this.height / 2)
    this.scale = Math.max(SCALES.least, Math.min(SCALES.most, this.scale * factor))
    this.pan(this.width / 2 - left, this.height / 2 - top)
  }

  /** The view that holds all these positions. @param {number[][]} positions */
  framing(positions) {
    const [[x, wide], [z, tall]] = [0, 2].map((axis) => {
      const values = positions.map((position) => position[axis])
      const [low, high] = [Math.min(...values), Math.max(...values)]
      return [(low + high) / 2, high - low + 8]
    })
    const scale = Math.min((this.width - 2 * FIT_MARGIN) / wide, (this.height - 2 * FIT_MARGIN) / tall, SCALES.fitted)
    return { x, z, scale: Math.max(SCALES.least, scale) }
  }
}
