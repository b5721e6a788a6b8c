/** @import { Reader } from './reader' */

/** A number with a type other than int. */
class Typed {
  /** @param {number} value @param {string} suffix One of b, s, L, f and d. */
  constructor(value, suffix) {
    this.value = value
    this.suffix = suffix
  }
}

/** @typedef {string | number | Typed | TagList | Compound} Tag */
/** @typedef {Tag[]} TagList */
/** @typedef {{ [key: string]: Tag | undefined }} Compound */

/** @param {number | boolean} value */
const byte = (value) => new Typed(Number(value), 'b')
/** @param {number} value */
const short = (value) => new Typed(value, 's')
/** @param {number} value */
const float = (value) => new Typed(value, 'f')
/** @param {number} value */
const double = (value) => new Typed(value, 'd')

/** @param {Tag | undefined} tag @returns {tag is Compound} */
const isCompound = (tag) => typeof tag === 'object' && !Array.isArray(tag) && !(tag instanceof Typed)

/** @param {Tag | undefined} tag @returns {number | undefined} */
function numberIn(tag) {
  if (tag instanceof Typed) return tag.value
  return typeof tag === 'number' ? tag : undefined
}

/** @param {Reader} reader @returns {Tag} */
function readTag(reader) {
  if (reader.next === '{') return readCompound(reader)
  if (reader.match(/^\[([BIL];)?/)) {
    /** @type {Tag[]} */
    const list = []
    reader.entries(']', () => list.push(readTag(reader)))
    return list
  }
  if (reader.next === '"' || reader.next === "'") return reader.string()
  const word = reader.string()
  if (!word) throw reader.mistake(reader.cursor, 'argument.nbt.expected.value')
  if (word === 'true' || word === 'false') return byte(word === 'true')
  const [, digits, suffix] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([bslfd]?)$/.exec(word.toLowerCase()) ?? []
  if (!Number.isFinite(Number(digits))) return word
  if (suffix) return new Typed(Number(digits), suffix === 'l' ? 'L' : suffix)
  return digits.includes('.') ? double(Number(digits)) : Number(digits)
}

/** @param {Reader} reader @returns {Compound} */
function readCompound(reader) {
  /** @type {Compound} */
  const compound = Object.create(null)
  reader.expect('{')
  reader.entries('}', () => {
    const key = reader.string()
    if (!key) throw reader.mistake(reader.cursor, 'argument.nbt.expected.key')
    reader.expect(':')
    compound[key] = readTag(reader)
  })
  return compound
}

/** As Java prints a float or a double: the shortest digits that give it back. @param {number} value @param {boolean} [single] */
function javaDecimal(value, single = false) {
  let shortest = value
  for (let digits = 9; single && digits > 0; digits--) {
    const candidate = Number(value.toPrecision(digits))
    if (Math.fround(candidate) === Math.fround(value)) shortest = candidate
  }
  const plain = shortest === 0 || (Math.abs(shortest) >= 1e-3 && Math.abs(shortest) < 1e7)
  const [mantissa, exponent] = (plain ? String(shortest) : shortest.toExponential()).split('e')
  return (mantissa.includes('.') ? mantissa : `${mantissa}.0`) + (exponent ? `E${Number(exponent)}` : '')
}

/** @param {Tag} tag @returns {string} As `data get` prints it. */
function printTag(tag) {
  if (typeof tag === 'string') return JSON.stringify(tag)
  if (typeof tag === 'number') return String(tag)
  if (Array.isArray(tag)) return `[${tag.map(printTag).join(', ')}]`
  if (tag instanceof Typed)
    return ('fd'.includes(tag.suffix) ? javaDecimal(tag.value, tag.suffix === 'f') : tag.value) + tag.suffix
  const fields = Object.entries(tag).flatMap(([key, value]) =>
    value === undefined ? [] : [`${/^[\w.+-]+$/.test(key) ? key : JSON.stringify(key)}: ${printTag(value)}`],
  )
  return `{${fields.join(', ')}}`
}

/** Whether a tag has everything that a pattern has. @param {Tag | undefined} tag @param {Tag | undefined} pattern @returns {boolean} */
function contains(tag, pattern) {
  if (isCompound(pattern))
    return isCompound(tag) && Object.keys(pattern).every((key) => contains(tag[key], pattern[key]))
  if (Array.isArray(pattern)) {
    if (!Array.isArray(tag)) return false
    return pattern.length === 0
      ? tag.length === 0
      : pattern.every((wanted) => tag.some((entry) => contains(entry, wanted)))
  }
  return tag !== undefined && pattern !== undefined && printTag(tag) === printTag(pattern)
}

module.exports = {
  byte,
  contains,
  double,
  float,
  isCompound,
  javaDecimal,
  numberIn,
  printTag,
  readCompound,
  readTag,
  short,
}
