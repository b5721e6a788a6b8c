// Ticks count what ran. Time is the world's clock, which jumps when a night is slept through.

export const DAY = 24000
const DUSK = 12000
const DARK = 13000
const TWILIGHT = 23000

/**
 * The last of a list, ordered by tick, that is not after `tick`.
 * @template T
 * @param {T[]} list @param {number} tick @param {(entry: T) => number} tickOf
 * @returns {T | undefined}
 */
export function lastBy(list, tick, tickOf) {
  let [low, high] = [0, list.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (tickOf(list[middle]) <= tick) low = middle + 1
    else high = middle
  }
  return list[low - 1]
}

/** @param {Api.Story} story @param {number} tick */
export function timeAt({ clock }, tick) {
  const [since, time] = lastBy(clock, tick, ([at]) => at) ?? clock[0] ?? [0, 0]
  return Math.max(0, time + tick - since)
}

/** @param {number} time */
export const dayOf = (time) => Math.floor(time / DAY) + 1

/** A day begins at dawn, which the game calls 06:00. @param {number} time */
export function hourOf(time) {
  const minutes = Math.floor((((time + 6000) % DAY) * 1440) / DAY)
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':')
}

/** @param {number} time */
export const dayAndHour = (time) => `Day ${dayOf(time)}, ${hourOf(time)}`

/** From 0 by day to 1 by night. @param {number} time */
export function darkness(time) {
  const hour = time % DAY
  return Math.max(0, Math.min(1, (hour - DUSK) / (DARK - DUSK), (DAY - hour) / (DAY - TWILIGHT)))
}

/** The run cut at each dawn and dusk. @param {Api.Story} story */
export function daysAndNights(story) {
  /** @type {{ from: number, to: number, day: number, night: boolean }[]} */
  const spans = []
  const jumps = story.clock.map(([tick]) => tick)
  for (let from = story.first_tick, next = 0; from < story.last_tick; ) {
    while (jumps[next] <= from) next++
    const time = timeAt(story, from)
    const to = Math.min(story.last_tick, from + DUSK - (time % DUSK), jumps[next] ?? Infinity)
    const span = { from, to, day: dayOf(time), night: time % DAY >= DUSK }
    const last = spans.at(-1)
    if (last?.day === span.day && last.night === span.night) last.to = to
    else spans.push(span)
    from = to
  }
  return spans
}

/** Where a tick lies in the run, from 0 to 1. @param {Api.Story} story @param {number} tick */
export function along(story, tick) {
  return Math.max(0, Math.min(1, (tick - story.first_tick) / Math.max(1, story.last_tick - story.first_tick)))
}
