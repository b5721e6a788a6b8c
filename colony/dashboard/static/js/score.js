// The Civilization Score: the ladder, the pillars and the verdict.
import { dayAndHour } from './clock.js'
import { h } from './dom.js'
import { badge, bar, cite, disclosure, mark, table } from './parts.js'
import { capital, hundredths, largest, percent, tenths, whole } from './words.js'

const BASIS_TONES = { measured: 'good', proxy: 'warn' }

/** @param {import('./playback.js').Moment} moment */
export function ladder({ books: { score } }) {
  return h(
    'ol.ladder',
    null,
    score.stages.map((stage) => rung(stage, score.progress)),
  )
}

/** @param {Api.StageResult} stage @param {number} progress */
function rung({ number, name, status, criteria, time }, progress) {
  const state = {
    met: time === null ? 'met' : dayAndHour(time),
    next: `next · ${percent(progress)} met`,
    later: `${criteria.filter((criterion) => criterion.met).length} of ${criteria.length} in hand`,
  }[status]
  const head = [
    h('span.number', null, number),
    h('b', null, name),
    h('span.note', null, status === 'met' && '✓ ', state),
  ]
  const needs = h('ul.criteria', null, criteria.map(criterionRow))
  return h(
    'li',
    { key: number, class: status, 'aria-current': status === 'next' ? 'step' : null },
    status === 'next' ? [h('div.summary', null, head), h('div.inner', null, needs)] : disclosure('stage', head, needs),
  )
}

/** @param {Api.Criterion} criterion */
function criterionRow({ key, label, have, need, met, share, events }) {
  return h(
    'li',
    { key },
    mark(met, met ? 'Met' : 'Missing'),
    h('span', null, capital(label)),
    cite(`${whole(have)} / ${whole(need)}`, label, events),
    bar(share, met ? '' : 'warn'),
  )
}

/** @param {import('./playback.js').Moment} moment */
export function pillars({ books: { score } }) {
  const most = largest(score.pillars.map((pillar) => pillar.weighted))
  const rows = score.pillars.map(({ key, name, weight, weighted, metrics }) =>
    disclosure(
      key,
      [
        h('span', null, name, ' ', h('span.note', null, `×${weight.toFixed(1)}`)),
        bar(weighted / most),
        h('span.figure', null, weighted.toFixed(1)),
      ],
      table(['Metric', 'Value', 'Points'], metrics.map(metricRow)),
    ),
  )
  const formula = `${whole(score.stage * 1000)} for the stage + ${tenths(score.score - score.stage * 1000)} from the pillars.`
  return [h('div.pillars', null, rows), h('p.note', null, `${formula} ${rules(score)}`)]
}

/** @param {Api.Score} score */
function rules({ rules_version, recorded }) {
  if (!recorded) return `Rules version ${rules_version}.`
  const figures =
    recorded.score === null ? '' : `, where it ended on ${hundredths(recorded.score)} (stage ${recorded.stage})`
  return `Scored by rules version ${rules_version}. It was played under version ${recorded.rules_version}${figures}.`
}

/** @param {Api.Metric} metric @returns {[string, ...import('./dom.js').Content[]]} */
function metricRow({ key, label, basis, value, unit, points, events }) {
  const figure = [cite(hundredths(value), label, events), ' ', h('span.note', null, unit)]
  return [key, [label, ' ', badge(basis, BASIS_TONES[basis])], figure, points.toFixed(1)]
}

/** @param {import('./playback.js').Moment} moment */
export function verdict({ books: { score } }) {
  const { headline, reasons, checks } = score.verdict
  return [
    h('p.lead', null, headline),
    reasons.map((reason) => h('p.note', null, reason)),
    table(['Check', 'Found', 'Limit'], checks.map(checkRow)),
  ]
}

/** @param {Api.Check} check @returns {[string, ...import('./dom.js').Content[]]} */
function checkRow({ key, label, count, of, share, limit, passed, events }) {
  const allowed = limit ? percent(limit) : 0
  // With neither a whole nor a limit it is a plain count, which is always measured.
  if (share === null && !count && (of !== null || limit)) {
    return [key, [h('span.mark', null, '–'), label], h('span.note', null, 'not measured'), allowed]
  }
  const found = share === null || !limit ? whole(count) : percent(share)
  const title = of === null ? label : `${label}: ${whole(count)} of ${whole(of)}`
  return [key, [mark(passed, passed ? 'Passed' : 'Failed'), label], cite(found, title, events), allowed]
}
