// Claims against facts: help and pledges, food, and each diary beside what the ledger has for its day.
import { h } from './dom.js'
import { person } from './evidence.js'
import { badge, bars, cite, disclosure, firstOf, mark, nothing, table } from './parts.js'
import { capital, counted, goods, largest, spaced, sum, whole } from './words.js'

const HELP_STEPS = /** @type {const} */ ([
  ['promised', 'Promised', 'plain'],
  ['attempted', 'Attempted', 'plain'],
  ['delivered', 'Delivered', ''],
])

/** @param {Api.Amount} amount @param {string} title */
const citedAmount = ({ count, events }, title) => cite(whole(count), title, events)

/** @param {boolean} balanced @param {string} yes @param {string} no */
const balance = (balanced, yes, no) =>
  h('p.note', null, mark(balanced, balanced ? 'Balanced' : 'Unbalanced'), balanced ? yes : no)

/** @param {import('./playback.js').Moment} moment */
export function promises({ books }) {
  const { help: given, pledges } = books.accounts
  const most = largest(
    HELP_STEPS.map(([step]) => given[step].count),
    0,
  )
  if (!most && !pledges.pledged.count) return nothing('No help has been promised or tried yet.')
  /** @param {Api.HelpPair} pair @returns {[string, ...import('./dom.js').Content[]]} */
  const pairRow = (pair) => [
    `${pair.helper} ${pair.receiver}`,
    [person(pair.helper), ' to ', person(pair.receiver) ?? 'nobody there'],
    ...HELP_STEPS.map(([step, label]) => citedAmount(pair[step], `${label} by ${pair.helper}`)),
  ]
  const pledged = /** @type {const} */ (['pledged', 'paid', 'released', 'held']).map((fate, index) => [
    ['Rewards: ', '; of those ', ', ', ', '][index],
    citedAmount(pledges[fate], `Rewards ${fate}`),
    ` ${fate}`,
  ])
  return [
    bars(
      HELP_STEPS.map(([key, label, tone]) => ({
        key,
        label,
        tone,
        share: given[key].count / (most || 1),
        figure: citedAmount(given[key], `Help ${key}`),
      })),
    ),
    h(
      'p.note',
      null,
      'In items. ',
      given.promised.count > 0 && [citedAmount(given.kept, 'Promises kept'), ' of those promised were brought.'],
    ),
    pledges.pledged.count > 0 && [
      h('p.note', null, pledged, '.'),
      balance(pledges.balanced, 'Every pledge is accounted for.', 'The pledges do not add up.'),
    ],
    disclosure('pairs', 'By pair', table(['Pair', ...HELP_STEPS.map(([, label]) => label)], given.pairs.map(pairRow))),
  ]
}

/** @param {import('./playback.js').Moment} moment */
export function foodAccount({ books }) {
  const { existed, eaten, cooked, sources, fates, eaters, balanced } = books.accounts.food
  if (!existed && balanced) return nothing('The colony has had no food yet.')
  /** @param {Api.FoodLine[]} lines */
  const lineBars = (lines) =>
    bars(
      lines
        .filter((line) => line.count)
        .map((line) => ({
          key: line.key,
          label: capital(line.label),
          share: line.count / (existed || 1),
          tone:
            line.key === 'eaten' ? '' : ['missing', 'appeared', 'lost_with_dead'].includes(line.key) ? 'bad' : 'plain',
          figure: citedAmount(line, `${capital(line.label)}: ${goods(line.items)}`),
        })),
    )
  const most = largest(Object.values(eaters).map((amount) => amount.count))
  const meals = Object.entries(eaters).map(([name, amount]) => ({
    key: name,
    label: person(name),
    share: amount.count / most,
    figure: citedAmount(amount, `Eaten by ${name}`),
  }))
  return [
    h(
      'p',
      null,
      cite(
        counted(existed, 'piece'),
        'Where food came from',
        sources.flatMap((line) => line.events),
      ),
      ' existed, ',
      citedAmount(cooked, 'Cooked'),
      ' cooked, ',
      cite(whole(eaten), 'Eaten', { kind: 'ate' }),
      ' eaten.',
    ),
    lineBars(fates),
    balance(balanced, 'Every piece is accounted for.', 'Some food is not accounted for.'),
    disclosure('sources', 'Where it came from', lineBars(sources)),
    disclosure('eaters', 'Who ate', bars(meals)),
  ]
}

/** Entries that the ledger contradicts come first. @param {import('./playback.js').Moment} moment */
export function diaries({ books }) {
  const { entries, checked, mismatches, pages } = books.accounts.diaries
  if (!entries) return nothing('No diary has been written yet. Residents write at nightfall.')
  /** @param {Api.DiaryPage} page */
  const doubted = (page) => Number(page.claims.some((claim) => claim.mismatch))
  const ordered = pages.toSorted((a, b) => doubted(b) - doubted(a) || b.event - a.event)
  return [
    h(
      'p.note',
      null,
      cite(counted(entries, 'entry', 'entries'), 'Diaries', { kind: 'diary' }),
      ', ',
      cite(counted(checked.count, 'claim'), 'Claims checked', checked.events),
      ' checked, ',
      h(
        'span',
        { class: mismatches.count > 0 && 'bad' },
        cite(counted(mismatches.count, 'mismatch', 'mismatches'), 'Mismatches', mismatches.events),
      ),
      '.',
    ),
    firstOf('diaries', ordered, 4, (shown) => h('ul.rows', null, shown.map(diaryPage))),
  ]
}

/** @param {Api.DiaryPage} page */
function diaryPage({ event, resident, day, author, text, claims, deeds }) {
  const wrong = claims.filter((claim) => claim.mismatch)
  const standing = wrong.length
    ? badge(counted(wrong.length, 'mismatch', 'mismatches'), 'bad')
    : claims.length
      ? badge(`${counted(claims.length, 'claim')} borne out`, 'good')
      : badge('nothing to check')
  const recorded = [...Map.groupBy(deeds, (deed) => deed.verb)].map(([verb, done]) => [
    h(
      'dt',
      null,
      cite(
        `${capital(verb)} ${whole(sum(done.map((deed) => deed.count)))}`,
        `${resident} ${verb}, day ${day}`,
        done.flatMap((deed) => deed.events).slice(0, 200),
      ),
    ),
    h('dd', null, done.map(({ count, item, to }) => `${count} ${spaced(item)}${to ? ` to ${to}` : ''}`).join(', ')),
  ])
  return h(
    'li',
    { key: event },
    h(
      'p.spread',
      null,
      h(
        'span',
        null,
        person(resident),
        h('span.note', null, ` day ${day} · ${author === 'facts' ? 'from the facts' : author}`),
      ),
      standing,
    ),
    h(
      'div.entry',
      null,
      h('p.diary', null, h('bdi', null, text)),
      deeds.length
        ? h('dl', null, recorded)
        : h('p.note', null, 'The ledger has nothing given, made or eaten that day.'),
    ),
    wrong.map(({ words, claimed, recorded: found, events }) =>
      h(
        'p.mismatch.bad',
        null,
        mark(false, 'Mismatch'),
        '“',
        h('bdi', null, words),
        `”: ${whole(claimed)} claimed, `,
        cite(`${whole(found)} in the ledger`, `${resident}, day ${day}`, [event, ...events]),
      ),
    ),
  )
}
