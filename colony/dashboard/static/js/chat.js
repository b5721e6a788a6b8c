// What residents said.
import { h } from './dom.js'
import { person, when } from './evidence.js'
import { badge, cite, firstOf, nothing } from './parts.js'
import { counted, whole } from './words.js'

/** @param {import('./playback.js').Moment} moment */
export function chatLog({ chat }) {
  if (!chat.lines.length) return nothing('Nobody has spoken yet.')
  return [
    h('p.note', null, cite(counted(chat.total, 'line'), 'Chat', { kind: 'speech' }), ' so far. Talk earns no score.'),
    firstOf('chat', chat.lines.toReversed(), 7, (shown) => h('ul.rows', null, shown.map(chatRow))),
  ]
}

/** @param {Api.Line} line */
function chatRow({ seq, tick, actor, to, text, times }) {
  return h(
    'li',
    { key: seq },
    h('p.spread', null, h('span', null, person(actor), to && [' to ', person(to)]), h('span.note', null, when(tick))),
    h('p.said', null, h('bdi', null, text), times > 1 && badge(`×${whole(times)}`)),
  )
}
