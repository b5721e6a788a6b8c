// Figures and names as people read them.

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 })
const TENTHS = new Intl.NumberFormat('en', { maximumFractionDigits: 1 })
const HUNDREDTHS = new Intl.NumberFormat('en', { maximumFractionDigits: 2 })

/** @param {number} value */
export const whole = (value) => WHOLE.format(value)
/** @param {number} value */
export const tenths = (value) => TENTHS.format(value)
/** @param {number} value */
export const hundredths = (value) => HUNDREDTHS.format(value)
/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.001 ? '<0.1%' : `${tenths(share * 100)}%`)
/** @param {number} usd */
export const dollars = (usd) => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`
/** @param {number} count @param {string} one @param {string} many */
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`
/** @param {string} name */
export const spaced = (name) => name.replaceAll('_', ' ')
/** @param {string} name */
export const capital = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase())
/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0)
/** @param {number[]} values @param {number} floor */
export const largest = (values, floor = 1) => values.reduce((most, value) => Math.max(most, value), floor)
/** @param {Record<string, number>} counts */
export const ranked = (counts) => Object.entries(counts).sort(([a, m], [b, n]) => n - m || a.localeCompare(b))

/** A call for goods loses its punctuation: "collect 3 oak log". Any other stays as it was made. @param {string} call */
export function plainCall(call) {
  const [, tool, what, count] = /^(\w+)\((?:\w+='([\w ]+)')?(?:, count=(\d+))?\)$/.exec(call) ?? []
  if (tool) return spaced([tool, count, what].filter(Boolean).join(' '))
  return call.replace(/^wait\(seconds=([\d.]+)\)$/, 'wait $1 s')
}

/** @param {Record<string, number>} items */
export function goods(items) {
  return ranked(items)
    .map(([item, count]) => `${whole(count)} ${spaced(item)}`)
    .join(', ')
}
