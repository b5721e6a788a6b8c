// The drawer with the events behind a figure, each of which may open into what `colony why` says of it.
import { dayAndHour, timeAt } from './clock.js'
import { colourOf } from './colours.js'
import { byId, h, patch } from './dom.js'
import { playback } from './playback.js'
import { Refusal, source } from './source.js'
import { counted, spaced, sum, whole } from './words.js'

/** `explain` is an event to open at once. @typedef {import('./source.js').Question & { explain?: number }} Citation */

const EVIDENCE_LINES = 100
const drawer = /** @type {HTMLDialogElement} */ (byId('evidence'))
let openings = 0

drawer.addEventListener('click', (event) => event.target === drawer && drawer.close())

/** @param {string | null} name */
export function person(name) {
  return name && h('bdi.person', { vars: { colour: colourOf(name) } }, name)
}

/** @param {number} tick */
export function when(tick) {
  return playback.moment ? dayAndHour(timeAt(playback.moment.story, tick)) : ''
}

/** @param {unknown} error */
function excuse(error) {
  return error instanceof Refusal
    ? error.message
    : 'The server does not answer. "colony watch RUN" serves the run again.'
}

/** @param {string} title @param {Citation} citation */
export async function showEvidence(title, { explain, ...question }) {
  const opening = ++openings
  /** @param {import('./dom.js').Content} content */
  const show = (content) => opening === openings && patch(byId('evidence-body'), h('div', { key: opening }, content))
  getSelection()?.removeAllRanges()
  byId('evidence-h').textContent = title
  show(h('p.empty', null, 'Reading the ledger…'))
  drawer.showModal()
  try {
    const asked = question.seqs ? question : { until: playback.moment?.frame.seq, limit: EVIDENCE_LINES, ...question }
    const { lines, total } = await source.events(asked)
    /** @type {Map<number, string>} */
    const whys = new Map()
    /** @param {number} seq */
    const toggle = async (seq) => {
      getSelection()?.removeAllRanges()
      if (!whys.delete(seq)) whys.set(seq, await source.why(seq).then((why) => why.text, excuse))
      draw()
    }
    const first = lines.filter((line) => line.seq === explain)
    const rest = lines.filter((line) => line.seq !== explain).reverse()
    const draw = () =>
      show([
        h('p.note', null, coverage(sum(lines.map((line) => line.times)), total, question)),
        h(
          'ol.events',
          null,
          [...first, ...rest].map((line) => eventRow(line, whys.get(line.seq), toggle)),
        ),
      ])
    if (first[0]?.why) await toggle(first[0].seq)
    else draw()
  } catch (error) {
    show(h('p.notice', { role: 'alert' }, excuse(error)))
  }
}

/** @param {number} shown @param {number} total @param {import('./source.js').Question} question */
function coverage(shown, total, { seqs }) {
  const part = shown < total ? `${whole(shown)} of ` : ''
  const thinned = source.isReport && (part || !seqs) ? ' A report keeps only part of a long ledger.' : ''
  if (!total) return `No such event so far.${thinned}`
  const sampled = seqs && total > 1 ? ' A figure with many events behind it cites only some.' : ''
  return `${part}${counted(total, 'event')}.${sampled}${thinned}`
}

/** @param {Api.Line} line @param {string | undefined} why @param {(seq: number) => void} toggle */
function eventRow(line, why, toggle) {
  const visit = () => {
    drawer.close()
    playback.seek(line.tick)
    playback.follow(line.actor)
    byId('map').focus()
  }
  return h(
    'li',
    { key: line.seq },
    h('p.meta', null, person(line.actor), h('span', null, `${spaced(line.kind)} · ${when(line.tick)} · #${line.seq}`)),
    h('p.said', null, h('bdi', null, line.text), line.times > 1 && h('span.badge', null, `×${whole(line.times)}`)),
    h(
      'p.actions',
      null,
      line.why && h('button.link', { key: 'why', 'aria-expanded': !!why, onclick: () => toggle(line.seq) }, 'Why'),
      h('button.link', { onclick: visit }, 'Show on the map'),
    ),
    why && h('pre', { tabindex: 0, role: 'region', 'aria-label': `colony why, event ${line.seq}` }, why),
  )
}
