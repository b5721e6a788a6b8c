// The job board.
import { h } from './dom.js'
import { person } from './evidence.js'
import { badge, cite, firstOf, nothing } from './parts.js'
import { goods, spaced } from './words.js'

const JOB_TONES = { open: 'warn', accepted: 'warn', delivered: 'good', cancelled: '' }

/** @param {import('./playback.js').Moment} moment */
export function jobBoard({ books }) {
  if (!books.jobs.length) return nothing('Nobody has asked for anything yet.')
  return firstOf('jobs', books.jobs, 7, (shown) => h('ul.rows', null, shown.map(jobRow)))
}

/** @param {Api.Job} job */
function jobRow({ id, state, requester, worker, item, count, delivered, rewards, step, events }) {
  const wanted = `${count} ${spaced(item)}`
  return h(
    'li',
    { key: id },
    h(
      'p.spread',
      null,
      h('span', null, h('b', null, wanted), ' for ', person(requester)),
      h(
        'span.figure',
        null,
        badge(state, JOB_TONES[state]),
        ' ',
        cite(`${delivered} / ${count}`, `Job ${id}: ${wanted}`, events),
      ),
    ),
    h(
      'p.note',
      null,
      [`Job ${id}`, worker && `taken by ${worker}`, goods(rewards) && `reward ${goods(rewards)}`]
        .filter(Boolean)
        .join(' · '),
    ),
    step && h('p.step', null, step),
  )
}
