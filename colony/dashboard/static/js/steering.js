// Moving the map by pointer, wheel and keys.

/**
 * @typedef {{ pan(right: number, down: number): void, zoom(factor: number, left?: number, top?: number): void, fit():
 *   void, pick(at: number[]): void, point(at: number[] | null): void }} Steered
 */

export const ZOOM_STEP = 1.5
const PAN_STEP = 60
const CLICK_SLACK = 5

/** @param {HTMLCanvasElement} canvas @param {Steered} map */
export function steer(canvas, map) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map()
  let travelled = 0
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId)
    fingers.set(event.pointerId, [event.offsetX, event.offsetY])
    travelled = 0
  })
  canvas.addEventListener('pointermove', ({ pointerId, offsetX: left, offsetY: top }) => {
    const before = fingers.get(pointerId)
    if (!before) return map.point([left, top])
    fingers.set(pointerId, [left, top])
    travelled += Math.hypot(left - before[0], top - before[1])
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1]
    if (other) {
      const [now, then] = [[left, top], before].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1)
      map.zoom(now / then, other[0], other[1])
    } else if (travelled > CLICK_SLACK) map.pan(before[0] - left, before[1] - top)
  })
  canvas.addEventListener('pointerup', (event) => {
    if (fingers.delete(event.pointerId) && travelled <= CLICK_SLACK) map.pick([event.offsetX, event.offsetY])
  })
  canvas.addEventListener('pointercancel', (event) => fingers.delete(event.pointerId))
  canvas.addEventListener('pointerleave', () => map.point(null))
  canvas.addEventListener('wheel', (event) => {
    // Until the map is chosen, the wheel scrolls the page past it.
    if (!event.ctrlKey && document.activeElement !== canvas) return
    event.preventDefault()
    map.zoom(ZOOM_STEP ** (-event.deltaY / 200), event.offsetX, event.offsetY)
  })
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => map.pan(-PAN_STEP, 0),
    ArrowRight: () => map.pan(PAN_STEP, 0),
    ArrowUp: () => map.pan(0, -PAN_STEP),
    ArrowDown: () => map.pan(0, PAN_STEP),
    '+': () => map.zoom(ZOOM_STEP),
    '=': () => map.zoom(ZOOM_STEP),
    '-': () => map.zoom(1 / ZOOM_STEP),
    0: () => map.fit(),
  }
  canvas.addEventListener('keydown', (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    keys[event.key]()
  })
}
