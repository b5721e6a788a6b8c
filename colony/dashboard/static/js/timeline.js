// The time controls: play, the slider over days and nights, and the way back to the latest.
import { along, darkness, dayAndHour, dayOf, daysAndNights, hourOf, timeAt } from './clock.js'
import { byId, h, patch } from './dom.js'
import { playback } from './playback.js'

const slider = /** @type {HTMLInputElement} */ (byId('time'))
const speedChoice = /** @type {HTMLSelectElement} */ (byId('speed'))
const MOST_DAY_LABELS = 8
/** In ticks: ten minutes of the world's clock, and three hours. @type {Record<string, number>} */
const SLIDER_KEYS = { ArrowLeft: -167, ArrowDown: -167, ArrowRight: 167, ArrowUp: 167, PageDown: -3000, PageUp: 3000 }
let sliderHeld = false

export function wireTimeline() {
  slider.addEventListener('input', () => playback.seek(slider.valueAsNumber))
  // A panel with selected text would stay behind.
  slider.addEventListener('focus', () => getSelection()?.type === 'Range' && getSelection()?.removeAllRanges())
  slider.addEventListener('pointerdown', () => {
    sliderHeld = true
  })
  for (const release of ['pointerup', 'pointercancel']) {
    addEventListener(release, () => {
      sliderHeld = false
    })
  }
  slider.addEventListener('keydown', (event) => {
    if (event.key === ' ') togglePlay()
    else if (event.key in SLIDER_KEYS) playback.seek((playback.tick ?? Number(slider.max)) + SLIDER_KEYS[event.key])
    else return
    event.preventDefault()
  })
  speedChoice.addEventListener('change', () => {
    playback.speed = Number(speedChoice.value)
  })
  byId('play').addEventListener('click', togglePlay)
  byId('skip').addEventListener('click', (event) => {
    // Following the link would scroll, in vain, after controls that move with the window.
    event.preventDefault()
    byId('play').focus()
  })
  byId('latest').addEventListener('click', () => playback.seek())
}

/** Pausing a live run holds the page where it is, while the run goes on. */
function togglePlay() {
  if (playback.playing) playback.pause()
  else if (isLive()) playback.seek(Number(slider.max) - 1)
  else playback.play()
}

export const isLive = () =>
  playback.moment?.story.state === 'running' && playback.tick === undefined && !playback.trouble

/** @param {import('./playback.js').Moment} moment */
export function drawTimeline({ story, frame }) {
  const moving = playback.playing || isLive()
  if (!sliderHeld) {
    Object.assign(slider, { min: story.first_tick, max: story.last_tick, value: playback.tick ?? story.last_tick })
  }
  const time = playback.tick === undefined ? frame.time : timeAt(story, playback.tick)
  slider.setAttribute('aria-valuetext', dayAndHour(time))
  byId('play').setAttribute('aria-label', moving ? 'Pause' : 'Play')
  byId('latest').textContent = story.state === 'running' ? 'Live' : 'End'
  byId('latest').setAttribute('aria-pressed', String(playback.tick === undefined))
  patch(byId('now'), [
    h('b', null, `Day ${dayOf(time)}`),
    h('span', null, hourOf(time), darkness(time) > 0.3 && h('span', null, ' night')),
  ])
  patch(byId('bands'), [nightBands(story), dayLabels(story), milestones(story)])
}

/** @param {Api.Story} story */
export function nightBands(story) {
  return daysAndNights(story)
    .filter((span) => span.night)
    .map(({ from, to }) => h('i.night', { vars: { at: along(story, from), to: along(story, to) } }))
}

/** @param {Api.Story} story */
export function dayLabels(story) {
  const dawns = daysAndNights(story).filter((span, index, all) => span.day !== all[index - 1]?.day)
  const every = Math.ceil(dawns.length / MOST_DAY_LABELS)
  return dawns
    .filter(({ from }, index) => index % every === 0 && along(story, from) < 0.94)
    .map(({ from, day }) => h('span.dawn', { vars: { at: along(story, from) } }, h('span', null, 'Day '), day))
}

/** @param {Api.Story} story */
function milestones(story) {
  const climbs = story.series.filter((sample, index, all) => sample.stage > (all[index - 1]?.stage ?? 0))
  const deaths = story.marks.filter((line) => line.kind === 'death')
  return [
    climbs.map(({ tick, stage }) => h('b.climb', { vars: { at: along(story, tick) } }, stage)),
    deaths.map(({ tick }) => h('b.loss', { vars: { at: along(story, tick) } }, '✕')),
  ]
}
