// One figure over the whole run. What lies after the moment shown is faint.
import { along } from './clock.js'
import { h } from './dom.js'
import { playback } from './playback.js'
import { dayLabels, nightBands } from './timeline.js'
import { largest, whole } from './words.js'

/** The next of 1, 2, 5, 10, 20… @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)))
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
}

/** @param {import('./playback.js').Moment} moment @param {'score' | 'gdp'} field @param {string} name */
export function chart({ story, books }, field, name) {
  const peak = largest(story.series.map((sample) => sample[field]))
  const step = roundStep(peak / 5)
  const levels = Array.from({ length: Math.ceil(peak / step) + 1 }, (_, index) => index * step)
  const top = largest(levels)
  /** @param {Api.Story['series']} samples */
  const steps = (samples) =>
    `M0 100${samples.map((s) => `H${(along(story, s.tick) * 100).toFixed(2)}V${(100 - (s[field] / top) * 100).toFixed(2)}`).join('')}`
  const past = story.series.filter((sample) => sample.tick <= books.tick)
  const now = along(story, playback.tick ?? story.last_tick)
  const trace = `${steps(past)}H${now * 100}`
  /** @param {MouseEvent} event */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect()
    playback.seek(story.first_tick + ((clientX - left) / width) * (story.last_tick - story.first_tick))
  }
  return h(
    'div.chart',
    { role: 'img', 'aria-label': `${name} over time: ${whole(past.at(-1)?.[field] ?? 0)} by now`, onclick },
    nightBands(story),
    levels.map((level) => h('span.level', { key: level, vars: { at: level / top } }, h('span', null, whole(level)))),
    dayLabels(story),
    h(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': true },
      h('path.future', { d: steps(story.series) }),
      h('path.area', { d: `${trace}V100Z` }),
      h('path.trace', { d: trace }),
    ),
    h('b.point', { vars: { at: now, up: (past.at(-1)?.[field] ?? 0) / top } }),
  )
}
