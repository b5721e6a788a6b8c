// GDP, and who helped whom.
import { chart } from './chart.js'
import { colourOf } from './colours.js'
import { h } from './dom.js'
import { person } from './evidence.js'
import { bars, cite, disclosure, firstOf, nothing } from './parts.js'
import { capital, counted, goods, largest, whole } from './words.js'

const MOST_IN_RING = 16
const RING = 72

/** @param {import('./playback.js').Moment} moment */
export function gdp(moment) {
  const { total, by_source, by_resident, by_item } = moment.books.score.gdp
  if (!by_source.length) return nothing('Nothing of value has been made yet.')
  const cited = by_source.flatMap((share) => share.events.slice(-3))
  return [
    h(
      'p.total',
      null,
      cite(whole(total), 'The latest value added, of each source', cited),
      h('span.note', null, 'coins of value added'),
    ),
    chart(moment, 'gdp', 'GDP'),
    shareBars(by_source, capital),
    disclosure(
      'residents',
      'By resident',
      firstOf('GDP by resident', by_resident, 12, (shown) => shareBars(shown, person)),
    ),
    disclosure(
      'items',
      'By item',
      firstOf('GDP by item', by_item, 12, (shown) => shareBars(shown, capital)),
    ),
  ]
}

/** @param {Api.Share[]} shares @param {(name: string) => import('./dom.js').Content} labelOf */
function shareBars(shares, labelOf) {
  const most = largest(shares.map((share) => share.value))
  return bars(
    shares.map(({ name, value, events }) => ({
      key: name,
      label: labelOf(name),
      share: value / most,
      figure: cite(whole(value), `Value added: ${capital(name)}`, events),
    })),
  )
}

/** @param {import('./playback.js').Moment} moment */
export function help({ books, frame }) {
  const pairs = books.score.help.toSorted((a, b) => b.value - a.value)
  if (!pairs.length) return nothing('Nobody has handed anything to anybody yet.')
  const involved = new Set(pairs.flatMap((pair) => [pair.giver, pair.receiver]))
  const everybody = frame.residents.length <= MOST_IN_RING ? frame.residents.map((card) => card.name) : []
  const names = [...new Set([...everybody, ...involved])].slice(0, MOST_IN_RING)
  return [helpRing(names, pairs), firstOf('help given', pairs, 4, (shown) => h('ul.rows', null, shown.map(helpRow)))]
}

/** @param {Api.Help} pair */
function helpRow({ giver, receiver, items, value, jobs: done, events }) {
  return h(
    'li',
    { key: `${giver} ${receiver}` },
    h(
      'p.spread',
      null,
      h('span', null, person(giver), ' to ', person(receiver)),
      cite(counted(value, 'coin'), `${giver} to ${receiver}`, events),
    ),
    h('p.note', null, goods(items), done > 0 && ` · ${counted(done, 'job')}`),
  )
}

/** Arrows run from giver to receiver, in the giver's colour. @param {string[]} names @param {Api.Help[]} pairs */
function helpRing(names, pairs) {
  /** @param {string} name @param {number} radius */
  const seat = (name, radius) => {
    const angle = (2 * Math.PI * names.indexOf(name)) / names.length - (names.length > 2 ? Math.PI / 2 : Math.PI)
    return [radius * Math.cos(angle), radius * Math.sin(angle)]
  }
  const most = largest(pairs.map((pair) => pair.value))
  const arrows = pairs
    .filter(({ giver, receiver }) => names.includes(giver) && names.includes(receiver))
    .map(({ giver, receiver, value }) => {
      const [[x1, y1], [x2, y2]] = [seat(giver, RING), seat(receiver, RING)]
      // Bent to one side, so that help in return takes another line.
      const [cx, cy] = [(x1 + x2) * 0.22 + (y2 - y1) * 0.12, (y1 + y2) * 0.22 - (x2 - x1) * 0.12]
      const heading = Math.atan2(y2 - cy, x2 - cx)
      const [tx, ty] = [x2 - 14 * Math.cos(heading), y2 - 14 * Math.sin(heading)]
      return h(
        'g.arrow',
        { key: `${giver} ${receiver}`, vars: { colour: colourOf(giver) } },
        h('path.shaft', { d: `M${x1} ${y1}Q${cx} ${cy} ${tx} ${ty}`, 'stroke-width': 0.8 + 2.4 * (value / most) }),
        h('path', {
          d: 'M-1 -3.2L6 0L-1 3.2Z',
          transform: `translate(${tx} ${ty}) rotate(${(heading * 180) / Math.PI})`,
        }),
      )
    })
  const seats = names.map((name) => {
    const [[cx, cy], [x, y]] = [seat(name, RING), seat(name, RING + 13)]
    const anchor = Math.abs(x) < 5 ? 'middle' : x > 0 ? 'start' : 'end'
    return [h('circle', { cx, cy, r: 5.5, fill: colourOf(name) }), h('text', { x, y, 'text-anchor': anchor }, name)]
  })
  const label = 'Arrows from givers to receivers. The list below says the same.'
  return h('svg.ring', { viewBox: '-170 -96 340 192', role: 'img', 'aria-label': label }, arrows, seats)
}
