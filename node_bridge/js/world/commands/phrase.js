const { translate } = require('../net/text')

/** @import { Version } from '../data/version' */
/** @import { Text } from '../net/text' */

/** One line of a command's feedback. The console reads it in English; a player's client translates it. */
class Phrase {
  /** @param {Version} version @param {string} key @param {unknown[]} args */
  constructor(version, key, args) {
    this.version = version
    this.key = key
    this.args = args
  }

  /** @returns {Text} */
  get text() {
    return translate(this.key, ...this.args.map((arg) => (arg instanceof Phrase ? arg.text : String(arg))))
  }

  toString() {
    return this.version.english(this.key, ...this.args)
  }
}

module.exports = { Phrase }
