// What the models were paid.
import { h } from './dom.js'
import { person } from './evidence.js'
import { cite, disclosure, nothing, table } from './parts.js'
import { counted, dollars, whole } from './words.js'

/** @param {import('./playback.js').Moment} moment */
export function cost({ books: { cost: spent } }) {
  const { total, by_model, by_resident } = spent
  if (!total.requests) return nothing('Nothing: no model was called.')
  /** @param {Api.Spent} part */
  const price = (part) => (part.unpriced === part.requests ? 'unpriced' : dollars(part.cost_usd))
  /** @param {string} head @param {Record<string, Api.Spent>} parts */
  const breakdown = (head, parts) =>
    table(
      [head, 'Requests', 'Tokens', 'Cost'],
      Object.entries(parts).map(([name, part]) => {
        const actor = head === 'Resident' ? name : undefined
        const requests = cite(whole(part.requests), `Requests: ${name}`, { kind: 'usage', actor })
        return [name, actor ? person(actor) : name, requests, whole(part.tokens), price(part)]
      }),
    )
  return [
    h(
      'p.total',
      null,
      cite(price(total), 'Requests to models', { kind: 'usage' }),
      h('span.note', null, counted(total.tokens, 'token')),
    ),
    total.unpriced > 0 && h('p.note', null, `No price is known for ${counted(total.unpriced, 'request')}.`),
    breakdown('Model', by_model),
    disclosure('residents', 'By resident', breakdown('Resident', by_resident)),
  ]
}
