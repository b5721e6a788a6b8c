// What failed. Each line opens into what `colony why` says of it.
import { h } from './dom.js'
import { person, when } from './evidence.js'
import { badge, cite, firstOf, nothing } from './parts.js'
import { counted, spaced, whole } from './words.js'

/** @param {import('./playback.js').Moment} moment */
export function failureList({ books }) {
  const { actions, failures, groups, deaths, starvations, disconnections, undecided } = books.failures
  const mishaps = [
    ...deaths.map((mention) => mishapRow('death', mention)),
    ...disconnections.map((mention) => mishapRow('disconnected', mention)),
    ...starvations.map((mention) => mishapRow('starving', mention)),
    ...undecided.map(({ why, count, example }) => mishapRow(`no decision: ${spaced(why)} ×${whole(count)}`, example)),
  ]
  if (!groups.length && !mishaps.length) return nothing(`None of ${counted(actions, 'action')} has failed.`)
  return [
    h(
      'p.note',
      null,
      `${whole(failures)} of ${counted(actions, 'action')} failed. Failures of one tool with one code are folded.`,
    ),
    firstOf('mishaps', mishaps, 3, (shown) => h('ul.rows', { key: 'mishaps' }, shown)),
    firstOf('failures', groups, 6, (shown) => h('ul.rows', { key: 'groups' }, shown.map(groupRow))),
  ]
}

/** @param {string} kind @param {Api.Mention} mention */
function mishapRow(kind, { event, tick, who, text }) {
  const why = cite('Why', `${who}: ${kind}`, { seqs: [event], explain: event })
  return h(
    'li',
    { key: event },
    h('p.spread', null, h('span', null, person(who), ' ', badge(kind, kind === 'death' ? 'bad' : 'warn')), why),
    h('p.note', null, `${when(tick)}: `, h('bdi', null, text)),
  )
}

/** @param {Api.Group} group */
function groupRow({ tool, code, fault, count, calls, example, events }) {
  const title = `${tool}: ${spaced(code)}`
  const seqs = [...new Set([example.event, ...events])]
  return h(
    'li',
    { key: `${tool} ${code} ${fault}` },
    h(
      'p.spread',
      null,
      h(
        'span',
        null,
        h('b', null, title),
        ' ',
        fault && h('span.blamed.note', { class: `by-${fault}` }, `${fault}’s fault`),
      ),
      cite(`${whole(count)} of ${counted(calls, 'call')}`, title, { seqs, explain: example.event }),
    ),
    h('p.note', null, h('bdi', null, example.who), ': ', h('bdi', null, example.text)),
  )
}
