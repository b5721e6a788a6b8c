// The small pieces that panels are made of.
import { h } from './dom.js'
import { showEvidence } from './evidence.js'
import { playback } from './playback.js'
import { whole } from './words.js'

/** @typedef {import('./dom.js').Content} Shown */

/** @type {Map<string, number>} */
const unfolded = new Map()
const UNFOLD_STEP = 100

/**
 * A figure that leads to the events behind it, if there are any.
 * @param {Shown} figure @param {string} title @param {import('./evidence.js').Citation | number[]} behind
 */
export function cite(figure, title, behind) {
  const citation = Array.isArray(behind) ? { seqs: [...new Set(behind)] } : behind
  if (citation.seqs?.length === 0) return h('span.figure', null, figure)
  const onclick = () => showEvidence(title, citation)
  return h('button.figure', { title: `Events: ${title}`, 'aria-haspopup': 'dialog', onclick }, figure)
}

/** It only repeats a figure beside it. @param {number} share @param {string} [tone] */
export function bar(share, tone) {
  return h('span.bar', { class: tone, 'aria-hidden': true, vars: { share: Math.max(0, Math.min(1, share)) } })
}

/** @param {Shown} text @param {string} [tone] */
export const badge = (text, tone) => h('span.badge', { class: tone }, text)
/** @param {string} text */
export const nothing = (text) => h('p.empty', null, text)

/** A tick or a cross. @param {boolean} good @param {string} label */
export function mark(good, label) {
  return h('span.mark', { class: good ? 'good' : 'bad', role: 'img', 'aria-label': label }, good ? '✓' : '✕')
}

/**
 * The first few of a list, and a button for more.
 * @template T @param {string} name @param {T[]} list @param {number} few @param {(shown: T[]) => Shown} draw
 * @returns {Shown}
 */
export function firstOf(name, list, few, draw) {
  const limit = unfolded.get(name) ?? few
  const hidden = list.length - limit
  const onclick = () => {
    unfolded.set(name, hidden > 0 ? limit + UNFOLD_STEP : few)
    getSelection()?.removeAllRanges()
    playback.changed()
  }
  const label = hidden > 0 ? `Show ${whole(Math.min(hidden, UNFOLD_STEP))} more` : 'Show fewer'
  return [
    draw(list.slice(0, limit)),
    list.length > few && h('button.link.more', { key: name, 'aria-label': `${label}: ${name}`, onclick }, label),
  ]
}

/** The first cell of a row names it. @param {string[]} heads @param {[key: string, ...cells: Shown[]][]} rows */
export function table(heads, rows) {
  const head = heads.map((text) => h('th', { scope: 'col' }, text))
  const body = rows.map(([key, name, ...cells]) =>
    h('tr', { key }, h('th', { scope: 'row' }, name), ...cells.map((cell) => h('td', null, cell))),
  )
  return h('table', null, h('thead', null, h('tr', null, head)), h('tbody', null, body))
}

/** @param {{ key: string, label: Shown, share: number, figure: Shown, tone?: string }[]} rows */
export function bars(rows) {
  const row = (/** @type {(typeof rows)[0]} */ { key, label, share, figure, tone }) =>
    h('li', { key }, h('span', null, label), bar(share, tone), figure)
  return h('ul.bars', null, rows.map(row))
}

/** @param {string} key @param {Shown} summary @param {Shown[]} body */
export function disclosure(key, summary, ...body) {
  return h('details', { key }, h('summary', null, summary), h('div.inner', null, body))
}
