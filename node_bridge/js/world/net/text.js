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

const STYLE_FLAGS = ['bold', 'italic', 'underlined', 'strikethrough', 'obfuscated']

/** Text, translations and their style; no scores, selectors or click events. @param {any} json @returns {Text} */
function fromJson(json) {
  if (['string', 'number', 'boolean'].includes(typeof json)) return literal(String(json))
  const isList = Array.isArray(json)
  const key = typeof json?.translate === 'string' && json.translate
  if (isList ? json.length === 0 : !key && typeof json?.text !== 'string') throw new TypeError('no text or translate')
  const { value } = isList
    ? fromJson(json[0])
    : key
      ? translate(key, ...(json.with ?? []).map(fromJson))
      : literal(json.text)
  if (typeof json.color === 'string') value.color = { type: 'string', value: json.color }
  for (const flag of STYLE_FLAGS) if (flag in json) value[flag] = { type: 'byte', value: json[flag] ? 1 : 0 }
  /** @type {Text[]} */
  const more = (isList ? json.slice(1) : (json.extra ?? [])).map(fromJson)
  const parts = [...(value.extra?.value.value ?? []), ...more.map((part) => part.value)]
  if (parts.length > 0) value.extra = { type: 'list', value: { type: 'compound', value: parts } }
  return { type: 'compound', value }
}

module.exports = { fromJson, literal, translate }
