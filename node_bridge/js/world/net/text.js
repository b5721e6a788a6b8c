/** @typedef {{ type: 'compound', value: Record<string, { type: string, value: any }> }} Text A chat component, as NBT. */

/** @param {string} text @returns {Text} */
const literal = (text) => ({ type: 'compound', value: { text: { type: 'string', value: text } } })

/** @param {string} key @param {...(string | number | Text)} args @returns {Text} */
function translate(key, ...args) {
  /** @type {Text['value']} */
  const value = { translate: { type: 'string', value: key } }
  if (args.length > 0) {
    const parts = args.map((arg) => (typeof arg === 'object' ? arg : literal(String(arg))).value)
    value.with = { type: 'list', value: { type: 'compound', value: parts } }
  }
  return { type: 'compound', value }
}

module.exports = { literal, translate }
