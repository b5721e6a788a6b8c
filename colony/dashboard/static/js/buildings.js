// What the colony made, on the map: shelters with their roofs lifted, fields, furniture, and torchlight.
import { CROPS, LIGHTS } from './blocks.js'

/** @typedef {import('./camera.js').Camera} Lens */

/** @type {[RegExp, string][]} */
const FIXTURE_COLOURS = [
  [/_bed$/, '#c8625a'],
  [/chest|barrel/, '#e2a23b'],
  [/furnace|smoker/, '#55585e'],
  [/crafting_table/, '#9a6a36'],
]
const BURIED = 6
const TORCH_REACH = 9
const NIGHT_VEIL = '#0c1444b4'
const nightSheet = new OffscreenCanvas(1, 1)

/**
 * What was placed in view, and near enough to the surface to be shown.
 * @param {Lens} camera @param {import('./land.js').Land} land
 */
function inTheOpen(camera, land) {
  return [...land.placed.values()].filter(
    ({ at: [x, y, z] }) =>
      camera.sees(camera.toScreen(x, z), -TORCH_REACH * camera.scale) && y > (land.column(x, z)?.y ?? y) - BURIED,
  )
}

/** On the screen, walls included. @param {Lens} camera @param {import('./land.js').Land} land */
export function shelterBoxes(camera, land) {
  return [...land.rooms.values()].map(({ low, high }) => {
    const [left, top] = camera.toScreen(low[0] - 1, low[2] - 1)
    const [width, height] = [0, 2].map((axis) => (high[axis] - low[axis] + 3) * camera.scale)
    return { left, top, width, height }
  })
}

/** @param {CanvasRenderingContext2D} pen @param {Lens} camera @param {import('./land.js').Land} land */
export function paintBuildings(pen, camera, land) {
  const { scale } = camera
  for (const { left, top, width: wide, height: tall } of shelterBoxes(camera, land)) {
    pen.fillStyle = '#f3e3c0b0'
    pen.fillRect(left + scale, top + scale, wide - 2 * scale, tall - 2 * scale)
    for (const [colour, width] of /** @type {const} */ ([
      ['#2a2118', 4],
      ['#fff3d6', 2],
    ])) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: 'round' })
      pen.strokeRect(left, top, wide, tall)
    }
  }
  for (const { at, block } of inTheOpen(camera, land)) {
    const [left, top] = camera.toScreen(at[0], at[2])
    /** In parts of a block. @param {string} colour @param {number[]} box */
    const fill = (colour, ...[x, y, wide, tall]) => {
      pen.fillStyle = colour
      pen.fillRect(left + x * scale, top + y * scale, wide * scale, tall * scale)
    }
    const fixture = FIXTURE_COLOURS.find(([names]) => names.test(block))?.[1]
    if (fixture) {
      fill('#2a2118', 0.04, 0.04, 0.92, 0.92)
      fill(fixture, 0.14, 0.14, 0.72, 0.72)
    } else if (CROPS.test(block)) {
      fill('#68472c', 0, 0, 1, 1)
      for (const row of [0.12, 0.62]) fill('#dcc455', 0, row, 1, 0.28)
    } else if (LIGHTS.test(block)) {
      fill('#7a4a12', 0.22, 0.22, 0.56, 0.56)
      fill('#ffe27a', 0.32, 0.32, 0.36, 0.36)
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Lens} camera @param {import('./land.js').Land} land
 * @param {number} dark
 */
export function paintNight(pen, camera, land, dark) {
  if (!dark) return
  const sheet = Object.assign(nightSheet, {
    width: Math.ceil(camera.width),
    height: Math.ceil(camera.height),
  }).getContext('2d')
  if (!sheet) return
  sheet.fillStyle = NIGHT_VEIL
  sheet.fillRect(0, 0, camera.width, camera.height)
  const reach = TORCH_REACH * camera.scale
  const torches = inTheOpen(camera, land).filter(({ block }) => LIGHTS.test(block))
  // Each torch first lifts the veil, then warms what lies under it.
  for (const [operation, centre] of /** @type {const} */ ([
    ['destination-out', '#ff8a30e6'],
    ['source-over', '#ff8a3030'],
  ])) {
    sheet.globalCompositeOperation = operation
    for (const { at } of torches) {
      const [left, top] = camera.toScreen(at[0] + 0.5, at[2] + 0.5)
      const glow = sheet.createRadialGradient(left, top, 0, left, top, reach)
      glow.addColorStop(0, centre)
      glow.addColorStop(1, '#ff8a3000')
      sheet.fillStyle = glow
      sheet.fillRect(left - reach, top - reach, 2 * reach, 2 * reach)
    }
  }
  // Only where there is land: what nobody has seen keeps the page's own colour.
  pen.save()
  Object.assign(pen, { globalCompositeOperation: 'source-atop', globalAlpha: dark }).drawImage(nightSheet, 0, 0)
  pen.restore()
}
