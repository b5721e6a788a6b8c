// Residents, creatures and deaths on the map. Those who stand together share one label, clear of the others.
import { colourOf } from './colours.js'

/** @typedef {{ card: Api.Card, at: number[], depth: number }} Marker */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

const OUTLINE = '#141a18'
const MARKER_FONT = '600 12px Inter, system-ui, sans-serif'
const HUDDLE = 34
const ROW = 17
const MOST_NAMED = 12
const LONGEST_NAME = 16
const MOST_LABELS = 16

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} radius @param {string} fill */
function disc(pen, [left, top], radius, fill, line = OUTLINE) {
  pen.beginPath()
  pen.arc(left, top, radius, 0, 2 * Math.PI)
  Object.assign(pen, { fillStyle: fill, strokeStyle: line, lineWidth: radius > 4 ? 2 : 1 })
  pen.fill()
  pen.stroke()
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {boolean} hostile @param {number} scale */
export function paintMob(pen, [left, top], hostile, scale) {
  const size = Math.max(2, Math.min(4, scale * 0.45))
  if (!hostile) return disc(pen, [left, top], size * 0.8, '#f7f2e6', '#141a18a0')
  pen.beginPath()
  for (const [dx, dy] of [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ])
    pen.lineTo(left + dx * (size + 2), top + dy * (size + 2))
  pen.closePath()
  Object.assign(pen, { fillStyle: '#ff4d4d', strokeStyle: OUTLINE, lineWidth: 1 })
  pen.fill()
  pen.stroke()
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} size */
function cross(pen, [left, top], size) {
  pen.beginPath()
  for (const side of [-size, size]) {
    pen.moveTo(left - side, top - size)
    pen.lineTo(left + side, top + size)
  }
  for (const [strokeStyle, lineWidth] of [
    [OUTLINE, size + 1],
    ['#fff', size / 2],
  ]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: 'round' }).stroke()
  }
}

/** @param {Marker[]} markers */
function huddles(markers) {
  /** @type {Marker[][]} */
  const groups = []
  for (const marker of markers) {
    const near = groups.find((group) =>
      group.some(({ at }) => Math.hypot(at[0] - marker.at[0], at[1] - marker.at[1]) < HUDDLE),
    )
    if (near) near.push(marker)
    else groups.push([marker])
  }
  return groups
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const wide = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left)
  const tall = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top)
  return Math.max(0, wide) * Math.max(0, tall)
}

/** @param {Marker[]} group @returns {Box} */
function boundsOf(group) {
  const [xs, ys] = [0, 1].map((axis) => group.map(({ at }) => at[axis]))
  const [left, top] = [Math.min(...xs) - 8, Math.min(...ys) - 8]
  return { left, top, width: Math.max(...xs) + 8 - left, height: Math.max(...ys) + 8 - top }
}

/**
 * The nearest place beside `anchor` that covers least.
 * @param {Box} anchor @param {number} width @param {number} height @param {Box[]} taken @param {Box} screen
 */
function placeLabel(anchor, width, height, taken, screen) {
  const gaps = height > 2 * ROW ? [34, 60, 110] : [4, 24, 56]
  const places = gaps.flatMap((gap) =>
    [
      [1, 0],
      [-1, 0],
      [0, -1],
      [0, 1],
      [1, -1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ].map(([dx, dy]) => {
      const left = anchor.left + (anchor.width - width) / 2 + dx * ((anchor.width + width) / 2 + gap)
      const top = anchor.top + (anchor.height - height) / 2 + dy * ((anchor.height + height) / 2 + gap)
      const box = { left: Math.round(left), top: Math.round(top), width, height }
      return {
        box,
        covered: taken.reduce((area, other) => area + overlap(box, other), width * height - overlap(box, screen)),
      }
    }),
  )
  return places.reduce((best, place) => (place.covered < best.covered ? place : best)).box
}

/** @param {Marker} marker */
function captionOf({ card: { name, state }, depth }) {
  const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name
  return state === 'alive' && depth ? `${short} ↓${depth}` : short
}

/**
 * Returns where each name was written.
 * @param {CanvasRenderingContext2D} pen @param {Marker[]} markers @param {Box} screen
 * @param {Box[]} covered by shelters and the map's own controls @param {string | null} followed
 */
export function paintResidents(pen, markers, screen, covered, followed) {
  Object.assign(pen, { font: MARKER_FONT, textBaseline: 'middle' })
  const groups = huddles(markers).sort((a, b) => b.length - a.length)
  const taken = [...covered, ...groups.map(boundsOf)]
  /** @type {(Box & { name: string })[]} */
  const names = []
  for (const [rank, group] of groups.entries()) {
    const leader = group.filter(({ card }) => card.name === followed)
    if (rank >= MOST_LABELS && !leader.length) continue
    const named = group.length > MOST_NAMED ? [...new Set([...leader, ...group])].slice(0, 3) : group
    const asleep = group.filter(({ card }) => card.state === 'asleep').length
    const footer = [
      named.length < group.length && `and ${group.length - named.length} more`,
      asleep && (group.length > 1 ? `${asleep} asleep` : 'asleep'),
    ]
      .filter(Boolean)
      .join(', ')
    const columns = named.length > 5 ? 2 : 1
    const rows = Math.ceil(named.length / columns)
    const indent = group.length > 1 ? 13 : 0
    const cell =
      Math.ceil(
        Math.max(
          ...named.map((marker) => pen.measureText(captionOf(marker)).width + indent),
          pen.measureText(footer).width / columns,
        ),
      ) + 7
    const anchor = boundsOf(group)
    const box = placeLabel(
      anchor,
      columns * cell + 7,
      (rows + (footer ? 1 : 0)) * ROW + (indent ? 8 : 3),
      taken,
      screen,
    )
    taken.push(box)
    paintPlate(pen, box, anchor)
    const first = box.top + (indent ? 4 : 2)
    for (const [index, marker] of named.entries()) {
      const { name, state } = marker.card
      const [left, top] = [box.left + 7 + Math.floor(index / rows) * cell, first + (index % rows) * ROW]
      if (indent && state === 'dead') cross(pen, [left + 4, top + ROW / 2], 3)
      else if (indent) disc(pen, [left + 4, top + ROW / 2], 4, colourOf(name))
      pen.fillStyle = state === 'dead' ? '#ffb4ab' : '#fff'
      pen.fillText(captionOf(marker), left + indent, top + ROW / 2)
      names.push({ name, left, top, width: cell, height: ROW })
    }
    pen.fillStyle = '#b9c4be'
    pen.fillText(footer, box.left + 7, first + (rows + 0.5) * ROW)
  }
  const isFollowed = (/** @type {Marker} */ { card }) => Number(card.name === followed)
  for (const { card, at } of markers.toSorted((a, b) => isFollowed(a) - isFollowed(b))) {
    if (card.state === 'dead') cross(pen, at, 4.5)
    else disc(pen, at, 5.5, card.state === 'away' ? '#9aa39e' : colourOf(card.name))
    if (card.name === followed) disc(pen, at, 11, '#0000', '#fff')
  }
  return names
}

/** @param {CanvasRenderingContext2D} pen @param {Box} box @param {Box} anchor */
function paintPlate(pen, { left, top, width, height }, anchor) {
  const [x, y] = [anchor.left + anchor.width / 2, anchor.top + anchor.height / 2]
  pen.beginPath()
  pen.moveTo(x, y)
  pen.lineTo(Math.max(left, Math.min(left + width, x)), Math.max(top, Math.min(top + height, y)))
  Object.assign(pen, { strokeStyle: '#ffffffd0', lineWidth: 1.25, fillStyle: '#141a18e0' }).stroke()
  pen.beginPath()
  pen.roundRect(left, top, width, height, 5)
  pen.fill()
}
