// The one place where a bot's packets can be overheard.

/** @typedef {(way: 'in' | 'out', name: string, params: any) => void} Listener */

const LONGEST_GIST = 240
const LONGEST_LIST = 12

/** @param {string} _ @param {any} value */
function shorten(_, value) {
  if (typeof value === 'bigint') return Number(value)
  if (typeof value === 'number') return Math.round(value * 1000) / 1000
  if (value?.type === 'Buffer') return `${value.data.length} bytes`
  if (!Array.isArray(value) || value.length <= LONGEST_LIST) return value
  return [...value.slice(0, LONGEST_LIST), `${value.length - LONGEST_LIST} more`]
}

/** A packet's fields on one short line. @param {object} params */
function gist(params) {
  const line = JSON.stringify(params ?? {}, shorten)
  return line.length > LONGEST_GIST ? `${line.slice(0, LONGEST_GIST - 3)}...` : line
}

/** It hears only the play state, so nothing of a login or its keys. */
class Tap {
  /** @type {Listener | null} */
  #listener = null

  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
    const { client } = body
    const write = client.write.bind(client)
    client.write = (name, params) => {
      if (client.state === 'play') this.#listener?.('out', name, params)
      write(name, params)
    }
  }

  /** @param {unknown} params @param {{name: string, state: string}} about */
  #overhear = (params, { name, state }) => {
    if (state === 'play') this.#listener?.('in', name, params)
  }

  /**
   * Tells Python of each packet whose `way:name` has a word of `only` and none of `without`.
   * @param {{only: string[], without: string[]}} filter
   */
  trace({ only, without }) {
    const { client } = this.body
    client.off('packet', this.#overhear)
    this.#listener = null
    if (only.length === 0) return
    // `packet` comes before the event by name, on which Mineflayer acts. While it is listened to, all is parsed.
    client.on('packet', this.#overhear)
    this.#listener = (way, name, params) => {
      const has = (/** @type {string} */ word) => `${way}:${name}`.includes(word)
      if (only.some(has) && !without.some(has)) this.body.tell({ kind: 'packet', way, name, gist: gist(params) }, false)
    }
  }
}

module.exports = { Tap }
