// Residents: a line each beside the map, and a card each below.
import { h } from './dom.js'
import { person } from './evidence.js'
import { badge, bar, cite, firstOf, nothing } from './parts.js'
import { playback } from './playback.js'
import { plainCall, ranked, spaced, tenths, whole } from './words.js'

const FULL = 20
const LOW = 6
/** @type {Record<string, string>} */
const STATE_TONES = { dead: 'bad', away: 'warn', done: 'good', failed: 'bad', refused: 'warn', partial: 'warn' }

/** @param {import('./playback.js').Moment} moment */
export function roster({ frame }) {
  if (!frame.residents.length) return nothing('Nobody has joined yet.')
  return h('ul', null, frame.residents.map(rosterRow))
}

/** @param {Api.Card} card */
function rosterRow({ name, state, dimension, health, food, doing, reason, leader }) {
  const followed = playback.followed === name
  const why = reason && (state === 'alive' || state === 'asleep')
  const vitals = h(
    'span.vitals',
    {
      role: 'img',
      'aria-label': `Health ${tenths(health)}, food ${food}`,
      title: `Health ${tenths(health)}, food ${food}`,
    },
    bar(health / FULL, 'health'),
    bar(food / FULL, 'food'),
  )
  const button = h(
    'button',
    {
      class: state,
      'aria-pressed': followed,
      title: 'Follow on the map',
      onclick: () => playback.follow(followed ? null : name),
    },
    h(
      'span',
      null,
      person(name),
      ' ',
      state !== 'alive' && badge(state, STATE_TONES[state]),
      leader && badge('leader'),
      dimension !== 'overworld' && badge(`in ${spaced(dimension)}`),
      followed && badge('following', 'good'),
    ),
    h(
      'span.doing',
      null,
      h('bdi', null, plainCall(doing) || 'No decision yet'),
      why && [' · ', h('bdi.note', null, reason)],
    ),
    state !== 'dead' && vitals,
  )
  return h('li', { key: name }, button)
}

/** @param {import('./playback.js').Moment} moment */
export function cards({ frame, books }) {
  if (!frame.residents.length) return nothing('Nobody has joined yet.')
  const trades = new Map(books.score.profiles.map(({ name, main }) => [name, main]))
  return firstOf('residents', frame.residents, matchMedia('(width < 40rem)').matches ? 3 : 12, (shown) =>
    h(
      'div.cards',
      null,
      shown.map((card) => residentCard(card, trades.get(card.name))),
    ),
  )
}

/** @param {Api.Card} card @param {string | null | undefined} trade */
function residentCard(card, trade) {
  const { name, state, doing, reason, status, outcome, diary, seqs } = card
  /** @param {import('./dom.js').Content} figure @param {string} title @param {string} kind @param {number} [explain] */
  const own = (figure, title, kind, explain) => cite(figure, `${name}: ${title}`, { kind, actor: name, explain })
  /** @param {string} label @param {'health' | 'food'} vital */
  const gauge = (label, vital) =>
    h(
      'p.gauge',
      { class: card[vital] <= LOW && 'bad' },
      label,
      bar(card[vital] / FULL, vital),
      own(tenths(card[vital]), 'health and food', 'vitals,hurt,ate'),
    )
  /** @param {string} label @param {import('./dom.js').Content[]} body */
  const part = (label, ...body) => h('div', { key: label }, body)
  const held = ranked(card.inventory).map(([item, count]) =>
    h('li', { key: item }, h('b', null, whole(count)), ` ${spaced(item)}`),
  )
  const dead = state === 'dead'
  return h(
    'article.panel.card',
    { key: name, class: state, 'aria-label': name },
    h(
      'h3.spread',
      null,
      person(name),
      state === 'alive' ? trade && badge(spaced(trade)) : badge(state, STATE_TONES[state]),
    ),
    !dead && h('div', null, gauge('Health', 'health'), gauge('Food', 'food')),
    part(
      'doing',
      h(
        'h4',
        null,
        dead ? own('Death', 'death', 'death', seqs.death) : own('Doing', 'decisions', 'decision'),
        !dead && card.source && ` · ${card.source}`,
      ),
      h('p.call', null, h('bdi', null, doing || 'No decision yet')),
      !dead && reason && h('p.note.reason', null, h('bdi', null, reason)),
    ),
    !dead &&
      status &&
      part(
        'last',
        h('h4', null, own('Last action', 'actions', 'action'), ' ', badge(status, STATE_TONES[status])),
        h('p.note.outcome', null, h('bdi', null, outcome)),
      ),
    part(
      'holds',
      h('h4', null, own('Inventory', 'inventory', 'items')),
      held.length ? h('ul.chips', null, held) : h('p.note', null, 'Empty'),
    ),
    part(
      'diary',
      h('h4', null, own('Diary', 'diary', 'diary')),
      diary ? h('p.diary', null, h('bdi', null, diary)) : h('p.note', null, 'No entry yet'),
    ),
  )
}
