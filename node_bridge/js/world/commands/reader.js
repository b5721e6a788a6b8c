const { Phrase } = require('./phrase')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** A command that vanilla would refuse. */
class CommandError extends Error {
  /** @param {Phrase} phrase @param {string} [excerpt] The part of the line that is wrong, as a second line of the reply. */
  constructor(phrase, excerpt = '') {
    super(phrase + excerpt)
    this.phrase = phrase
    this.excerpt = excerpt
  }
}

const CONTEXT_CHARACTERS = 10
const INT_LIMIT = 2 ** 31 - 1

/** @type {Record<string, string>} */
const ESCAPES = { b: '\b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t' }

/** @param {string} code What follows a backslash. */
const unescaped = (code) =>
  code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code)

/** A cursor over one command line, whose errors read as vanilla's do. */
class Reader {
  cursor = 0

  /** @param {World} world @param {string} line @param {Player | null} player Who typed it; null for the console. */
  constructor(world, line, player) {
    this.world = world
    this.line = line
    this.player = player
    /** Where it was typed. `execute in` changes `world`. */
    this.home = world
  }

  get sender() {
    return this.player?.name ?? 'Rcon'
  }

  /** What `~` and distances count from. The console stands at the world spawn. @returns {Pos} */
  get origin() {
    const { x, y, z } = this.player ?? this.home.level.spawn
    const scale = this.home.dimension.scale / this.world.dimension.scale
    return { x: x * scale, y, z: z * scale }
  }

  get more() {
    return this.cursor < this.line.length
  }

  get next() {
    return this.line.charAt(this.cursor)
  }

  /** @param {string} key @param {...unknown} args */
  say(key, ...args) {
    return new Phrase(this.world.version, key, args)
  }

  /** For a well-formed command that cannot be carried out. @param {string} key @param {...unknown} args */
  failure(key, ...args) {
    return new CommandError(this.say(key, ...args))
  }

  /** For a line that does not parse. @param {number} at @param {string} key @param {...unknown} args */
  mistake(at, key, ...args) {
    const excerpt = (at > CONTEXT_CHARACTERS ? '...' : '') + this.line.slice(Math.max(0, at - CONTEXT_CHARACTERS))
    return new CommandError(this.say(key, ...args), excerpt + this.say('command.context.here'))
  }

  /** @param {RegExp} pattern Anchored with `^`. @returns {string} What it matched at the cursor, now passed. */
  match(pattern) {
    const text = pattern.exec(this.line.slice(this.cursor))?.[0] ?? ''
    this.cursor += text.length
    return text
  }

  /** @param {string} text @returns {boolean} Whether it came next, and was passed. */
  skip(text) {
    const found = this.line.startsWith(text, this.cursor)
    if (found) this.cursor += text.length
    return found
  }

  skipSpaces() {
    this.match(/^\s*/)
  }

  /** Passes a symbol and the spaces round it. @param {string} symbol */
  expect(symbol) {
    this.skipSpaces()
    if (!this.skip(symbol)) throw this.mistake(this.cursor, 'parsing.expected', symbol)
    this.skipSpaces()
  }

  /** Reads entries with commas between, up to a closing bracket. @param {string} close @param {() => void} readEntry */
  entries(close, readEntry) {
    this.skipSpaces()
    while (this.more && this.next !== close) {
      readEntry()
      this.skipSpaces()
      if (!this.skip(',')) break
      this.skipSpaces()
    }
    if (!this.skip(close)) throw this.mistake(this.cursor, 'parsing.expected', close)
  }

  /** Moves on to the next argument, which must be there. @returns {this} */
  arg() {
    if (this.more && !this.skip(' ')) throw this.mistake(this.cursor, 'command.expected.separator')
    if (!this.more) throw this.mistake(this.cursor, 'command.unknown.command')
    return this
  }

  /** Every command calls this before it changes anything. */
  end() {
    if (!this.more) return
    throw this.mistake(this.cursor, this.skip(' ') ? 'command.unknown.argument' : 'command.expected.separator')
  }

  /** @template {string} T @param {readonly T[]} choices @returns {T} */
  keyword(choices) {
    const start = this.cursor
    const word = this.match(/^\S*/)
    const choice = choices.find((candidate) => candidate === word)
    if (choice === undefined)
      throw this.mistake(start, start === 0 ? 'command.unknown.command' : 'command.unknown.argument')
    return choice
  }

  /** A bare word, or text in quotes. @returns {string} */
  string() {
    if (this.next !== '"' && this.next !== "'") return this.match(/^[\w.+-]*/)
    const quoted = this.match(/^(["'])(?:\\.|(?!\1)[^\\])*\1/)
    if (!quoted) throw this.mistake(this.line.length, 'parsing.quote.expected.end')
    // From 1.21.5 SNBT has escapes for control characters.
    const escapes = this.world.version.since('1.21.5') ? /\\(x[\da-f]{2}|u[\da-f]{4}|.)/gi : null
    return quoted.slice(1, -1).replace(escapes ?? /\\(.)/g, (_, code) => (escapes ? unescaped(code) : code))
  }

  /** @returns {string} An id, without the `minecraft:` that it may have had. */
  id() {
    return this.match(/^[a-z0-9_:/.-]*/).replace(/^minecraft:/, '')
  }

  /** An id that must be in a registry. @param {string} registry @param {(name: string) => boolean} has */
  member(registry, has) {
    const name = this.id()
    if (has(name)) return name
    throw this.mistake(this.cursor, 'argument.resource.not_found', fullId(name), `minecraft:${registry}`)
  }

  rest() {
    return this.match(/^.*/s)
  }

  boolean() {
    const start = this.cursor
    const word = this.string()
    if (word !== 'true' && word !== 'false')
      throw this.mistake(start, `parsing.bool.${word ? 'invalid' : 'expected'}`, word)
    return word === 'true'
  }

  /** @param {number} [low] @param {number} [high] */
  integer(low = -INT_LIMIT - 1, high = INT_LIMIT) {
    const start = this.cursor
    const text = this.match(/^[\d.-]*/)
    const value = Number(text)
    if (!/^-?\d+$/.test(text) || value !== (value | 0)) {
      throw this.mistake(start, `parsing.int.${text ? 'invalid' : 'expected'}`, text)
    }
    if (value < low) throw this.mistake(start, 'argument.integer.low', low, value)
    if (value > high) throw this.mistake(start, 'argument.integer.big', high, value)
    return value
  }

  /** @param {'double' | 'float'} [kind] Which word an error uses. */
  decimal(kind = 'double') {
    const start = this.cursor
    const text = this.match(/^[\d.-]*/)
    if (text && Number.isFinite(Number(text))) return Number(text)
    throw this.mistake(start, `parsing.${kind}.${text ? 'invalid' : 'expected'}`, text)
  }
}

/** @param {string} name */
const fullId = (name) => (name.includes(':') ? name : `minecraft:${name}`)

module.exports = { CommandError, Reader, fullId }
