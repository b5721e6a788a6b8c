// The top of the page: which run this is, and the three questions that it must answer.
import { CROPS } from './blocks.js'
import { DAY, timeAt } from './clock.js'
import { h } from './dom.js'
import { badge, cite } from './parts.js'
import { playback } from './playback.js'
import { Refusal, source } from './source.js'
import { isLive } from './timeline.js'
import { counted, spaced, sum, tenths, whole } from './words.js'

/** @typedef {import('./playback.js').Moment} Shot */

const ENGINE_CHECKS = ['engine_faults', 'false_successes']
const VERDICT_TITLES = {
  informative: ['The result is the model’s own', 'good'],
  assisted: ['It had outside help', 'warn'],
  confounded: ['Not a fair test', 'bad'],
  no_model: ['No model was tested', ''],
}

/** @param {Shot} moment */
export function masthead({ story }) {
  const { manifest } = story
  const minds = manifest && [
    ...new Set(Object.entries(manifest.minds).map(([who, mind]) => manifest.models[who] ?? mind)),
  ]
  const facts = manifest && [
    manifest.scenario !== story.name && manifest.scenario,
    minds?.join(', '),
    manifest.seed !== null && `seed ${manifest.seed}`,
    manifest.terrain && `${manifest.terrain} land`,
    `${manifest.server} ${manifest.mc_version}`,
  ]
  const state = source.isReport ? 'Report' : playback.trouble ? 'Offline' : isLive() ? 'Live' : 'Replay'
  return [
    h('h1', null, h('span', null, 'colony-bridge'), ' ', h('bdi', null, story.name)),
    badge(state, { Live: 'good live', Offline: 'warn', Replay: '', Report: '' }[state]),
    h('p', null, facts?.filter(Boolean).join(' · ')),
  ]
}

export function notice() {
  const { trouble, moment } = playback
  if (trouble instanceof Refusal) return h('p.notice', null, trouble.message)
  if (!trouble) return null
  const gone = moment?.story.ended ? 'The run has ended, and its server is gone.' : 'The server went away.'
  const shown = moment ? ' This is the last that it sent.' : ''
  return h('p.notice', null, `${gone}${shown} `, h('code', null, 'colony watch RUN'), ' replays the run.')
}

/** @param {Shot} moment */
export function answers(moment) {
  return [lifeAnswer(moment), buildAnswer(moment), blameAnswer(moment)]
}

/** @param {string} question @param {import('./dom.js').Content[]} parts the answer, a picture of it, and the detail */
function answer(question, ...[headline, picture, detail]) {
  return h(
    'div.answer',
    null,
    h('h2', null, question),
    h('p.headline', null, headline),
    picture,
    h('p.detail', null, detail),
  )
}

/** @param {Shot} moment */
function lifeAnswer({ story, frame }) {
  const question = 'How long did it live?'
  const { residents } = frame
  if (!residents.length) return answer(question, 'Nobody has joined', null, 'The ledger holds no resident so far.')
  const dead = residents.filter((card) => card.state === 'dead')
  const alive = residents.length - dead.length
  const lastDeath = story.marks.findLast((line) => line.kind === 'death' && line.seq <= frame.seq)
  const days =
    ((alive || !lastDeath ? frame.time : timeAt(story, lastDeath.tick)) - timeAt(story, story.first_tick)) / DAY
  const span =
    days < 0.95
      ? counted(Math.max(0, Math.round(days * 24)), 'hour')
      : `${tenths(days)} ${tenths(days) === '1' ? 'day' : 'days'}`
  const dots = residents.map((card) => h('i', { class: card.state }))
  return answer(
    question,
    [
      span,
      h(
        'span.aside',
        null,
        cite(`${alive} of ${residents.length} alive`, 'Arrivals and deaths', { kind: 'joined,death' }),
      ),
    ],
    h('div.heads', { 'aria-hidden': true }, dots),
    [
      lastDeath
        ? [
            cite(counted(dead.length, 'death'), 'Deaths', { kind: 'death', explain: lastDeath.seq }),
            ', the latest: ',
            h('bdi', null, lastDeath.text.replace(/\.$/, '')),
            '. ',
          ]
        : 'Nobody has died. ',
      playback.tick === undefined && h('span.line', null, ending(story)),
    ],
  )
}

/** @param {Api.Story} story */
function ending({ state, ended, manifest }) {
  const goal = manifest?.goal ? ` Goal: ${manifest.goal}` : ''
  if (state === 'running') return `The run is going on.${goal}`
  return ended ? `The run ended: ${spaced(ended.why)}.${goal}` : 'The ledger stops without an ending.'
}

/** @param {Shot} moment */
function buildAnswer({ books: { score } }) {
  const [lack, ...lacks] = score.missing
  const next = score.stages.find((stage) => stage.status === 'next')
  const met = score.stages.filter((stage) => stage.status === 'met').flatMap((stage) => stage.seq ?? [])
  const rungs = score.stages.map((stage) => h('i', { class: stage.status, title: `${stage.number} ${stage.name}` }))
  return answer(
    'What did it build?',
    [
      score.stage_name,
      h('span.aside', null, `stage ${score.stage} · `, cite(`score ${whole(score.score)}`, 'What met each stage', met)),
    ],
    h('div.rungs', { 'aria-hidden': true }, rungs),
    [
      h('span.line', null, standing()),
      next && lack
        ? [h('a', { href: '#score' }, `To reach ${next.name}`), `: ${lack}`, lacks.length > 0 && ', and more', '.']
        : !next && 'Every stage is met.',
    ],
  )
}

/** What residents placed and still stands. */
function standing() {
  const { rooms, placed } = playback.land
  if (!placed.size) return 'Nothing built so far.'
  const crops = [...placed.values()].filter(({ block }) => CROPS.test(block)).length
  return [
    rooms.size > 0 && [
      cite(counted(rooms.size, 'shelter'), 'Shelters', [...rooms.values()].map((room) => room.seq).slice(0, 100)),
      ', ',
    ],
    crops > 0 && `${counted(crops, 'crop')} sown, `,
    cite(counted(placed.size - crops, 'block'), 'Blocks placed and broken', { kind: 'block' }),
    ' standing.',
  ]
}

/** @param {Shot} moment */
function blameAnswer({ books: { score, failures } }) {
  const { kind, reasons, checks } = score.verdict
  const engineFailed = checks.some((check) => ENGINE_CHECKS.includes(check.key) && !check.passed)
  const [title, tone] = engineFailed ? ['The engine held it back', 'bad'] : VERDICT_TITLES[kind]
  // Without a model, the first reason only says so.
  const grounds = kind === 'no_model' ? reasons.slice(1) : reasons
  const plain = kind === 'no_model' ? 'The scripted mind played, as a baseline.' : 'Nothing measured got in its way.'
  const ownTools = failures.groups.some((group) => group.fault === 'tool') ? ['tool'] : []
  const faults = ['mind', 'world', 'engine', ...ownTools].map((fault) => {
    const groups = failures.groups.filter((group) => group.fault === fault)
    const seqs = groups.flatMap((group) => group.events).slice(0, 60)
    return { fault, seqs, count: sum(groups.map((group) => group.count)) }
  })
  const shares = faults.map(({ fault, count }) =>
    h('i', { class: `by-${fault}`, vars: { share: count / (failures.actions || 1) } }),
  )
  const blamed = faults.map(({ fault, count, seqs }) =>
    h(
      'span.blamed',
      { class: `by-${fault}` },
      cite(`${whole(count)} ${fault}`, `Failures by fault of the ${fault}`, seqs),
    ),
  )
  return answer(
    'The model or the engine?',
    h('span', { class: tone }, title),
    h('div.split', { 'aria-hidden': true }, shares),
    [
      h('span.line', null, grounds.slice(0, 2).join(' ') || plain),
      'Faults in ',
      cite(counted(failures.actions, 'action'), 'Actions', { kind: 'action' }),
      ': ',
      blamed,
    ],
  )
}
