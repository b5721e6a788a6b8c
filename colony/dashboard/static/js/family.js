// The family tree: a row for each generation, and a line from each parent to each child.
import { colourOf } from './colours.js'
import { h } from './dom.js'
import { person, when } from './evidence.js'
import { cite } from './parts.js'

/** In pixels. */
const TREE = { column: 156, row: 120, card: 64 }

/** Nothing until somebody is born. @param {import('./playback.js').Moment} moment */
export function familyTree({ frame }) {
  if (!frame.residents.some((card) => card.birth)) return null
  const rows = generationsOf(frame.residents)
  const columns = Math.max(...rows.map((row) => row.length))
  const spots = new Map(
    rows.flatMap((row, depth) =>
      row.map((card, n) => [card.name, { x: ((n + 0.5) * columns * TREE.column) / row.length, y: depth * TREE.row }]),
    ),
  )
  const size = { width: columns * TREE.column, height: (rows.length - 1) * TREE.row + TREE.card }
  const lines = frame.residents.flatMap(({ name, birth }) =>
    (birth?.parents ?? []).map((parent) => {
      const [from, to] = [spots.get(parent), spots.get(name)]
      if (!from || !to) return null
      const bend = to.y - (TREE.row - TREE.card) / 2
      const d = `M${from.x} ${from.y + TREE.card}C${from.x} ${bend} ${to.x} ${bend} ${to.x} ${to.y}`
      return h('path', { key: `${parent} ${name}`, d, stroke: colourOf(parent) })
    }),
  )
  const tree = h(
    'div.tree',
    { vars: { ...size, column: TREE.column, card: TREE.card } },
    h('svg', { ...size, 'aria-hidden': true }, lines),
    rows.map((row, depth) =>
      h(
        'ul',
        { 'aria-label': depth ? `Generation ${depth}` : 'Founders' },
        row.map((card) => relative(card, spots.get(card.name))),
      ),
    ),
  )
  const scroller = h('div.sideways', { tabindex: 0, role: 'group', 'aria-label': 'Family tree' }, tree)
  return h('div.panel', null, h('h3', null, 'Family tree'), scroller)
}

/** Partners stand side by side, and children beneath their parents. @param {Api.Card[]} residents */
function generationsOf(residents) {
  const couples = residents.flatMap((card) => card.birth?.parents ?? [])
  /** From 0 at the left to 1 at the right. @type {Map<string, number>} */
  const across = new Map()
  /** @param {Api.Card} card */
  const rank = ({ name, birth }) => {
    if (!birth) return couples.includes(name) ? couples.indexOf(name) : couples.length
    return birth.parents.reduce((total, parent) => total + (across.get(parent) ?? 0.5), 0)
  }
  const last = Math.max(...residents.map((card) => card.birth?.generation ?? 0))
  return Array.from({ length: last + 1 }, (_, depth) => {
    const row = residents.filter((card) => (card.birth?.generation ?? 0) === depth).sort((a, b) => rank(a) - rank(b))
    for (const [n, card] of row.entries()) across.set(card.name, (n + 0.5) / row.length)
    return row
  })
}

/** @param {Api.Card} card @param {{ x: number, y: number } | undefined} spot */
function relative({ name, birth, death, seqs }, spot) {
  const parents = birth?.parents.join(' and ')
  return h(
    'li',
    { key: name, class: death && 'dead', vars: spot, title: parents ? `${name}, child of ${parents}` : name },
    h('p', null, person(name)),
    h(
      'p.note',
      null,
      birth ? cite(`Born: ${when(birth.tick)}`, `${name}, child of ${parents}`, [seqs.born]) : 'Founder',
    ),
    death &&
      h(
        'p.note',
        null,
        cite(`${death.of_age ? 'Old age' : 'Died'}: ${when(death.tick)}`, `${name}'s death`, [seqs.death]),
      ),
  )
}
