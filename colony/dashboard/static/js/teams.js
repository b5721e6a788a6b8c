// Each team's own score, and who wins.
import { h } from './dom.js'
import { mark, table } from './parts.js'
import { whole } from './words.js'

/** @param {import('./playback.js').Moment} moment */
export function teams({ books: { contest } }) {
  if (!contest) return null
  const { winner, by, over } = contest
  const result = winner
    ? [h('bdi', null, winner), ` ${over ? 'won' : 'is ahead'}, by ${by === 'goal' ? 'its goal' : 'score'}.`]
    : over
      ? 'It was a draw.'
      : 'No team is ahead.'
  return [
    h('h3', null, 'Teams'),
    h('p.lead', null, result),
    table(['Team', 'Alive', 'Stage', 'Score'], contest.teams.map(teamRow)),
  ]
}

/** @param {Api.TeamScore} team @returns {[string, ...import('./dom.js').Content[]]} */
function teamRow({ name, founders, alive, stage, score, goal, goal_met }) {
  const about = [
    h('b', null, h('bdi', null, name)),
    ' ',
    h('span.note', null, founders.join(', ')),
    goal && h('div', null, mark(goal_met, goal_met ? 'Met' : 'Not met'), h('bdi', null, goal)),
  ]
  return [name, about, whole(alive), whole(stage), whole(score)]
}
