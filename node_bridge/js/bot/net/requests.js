// What a server may ask of a client outside the game itself: to keep a cookie, to move to another server, to accept
// its code of conduct, or to answer a dialog. The listeners serve every state in which the packet can come.
const { plainText } = require('../senses/news')
const { rewrite } = require('./quirks')

/** @typedef {import('../body').Body} Body */

/** Vanilla's limit. */
const LONGEST_COOKIE = 5120
const MOST_COOKIES = 256
/** A dialog may be a mere notice, after which the configuration goes on. Servers give up on a login after 30 s. */
const DIALOG_PATIENCE_MS = 20_000
/** A kick within this many ticks may be for the want of an answer. */
const DIALOG_RECENT = 2400

/** A server's words, fit for one line of a log. @param {string} text */
const quoted = (text) => JSON.stringify(text.replace(/\p{C}/gu, ' ').slice(0, 100))

/** As in the game, they last as long as the connection. @param {Body} body */
function keepCookies({ client }) {
  /** @type {Map<string, Buffer>} */
  const cookies = new Map()
  client.on('store_cookie', ({ key, value }) => {
    const fits = value.length <= LONGEST_COOKIE && (cookies.has(key) || cookies.size < MOST_COOKIES)
    if (fits) cookies.set(key, Buffer.from(value))
  })
  client.on('cookie_request', ({ cookie }) =>
    client.write('cookie_response', { key: cookie, value: cookies.get(cookie) }),
  )
}

/**
 * To follow would let a server point the bot, and its account, at any host that this machine can reach.
 * @param {Body} body @param {{host: string, port: number}} server
 */
function refuseTransfers(body, server) {
  body.client.on('transfer', ({ host, port }) => {
    const same = host.toLowerCase() === server.host.toLowerCase() && port === server.port
    const address = quoted(`${host.includes(':') ? `[${host}]` : host}:${port}`)
    body.leave(same ? 'the server told the bot to log in again' : `the server sent the bot to ${address}`)
  })
}

/** minecraft-protocol accepts by itself, but only the bot's owner can agree to terms. @param {Body} body */
function refuseCodeOfConduct(body) {
  rewrite(body, 'accept_code_of_conduct', () => body.leave('the server has a code of conduct'))
}

/** No button is ever pressed: one may accept terms or run a command. */
class Dialogs {
  /** @type {{ title: string, tick: number, blocking: boolean } | null} */
  #open = null
  /** @type {NodeJS.Timeout | undefined} */
  #timer

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    const { client } = body
    client.on('show_dialog', ({ dialog }) => this.#show(dialog))
    for (const event of ['clear_dialog', 'finish_configuration']) client.on(event, () => this.#close())
    client.on('end', () => clearTimeout(this.#timer))
  }

  /** @param {any} dialog In play, either `data` or the number of one in the registry. */
  #show(dialog) {
    const { bot, client, tick } = this.body
    const blocking = client.state === 'configuration'
    const component = (blocking ? dialog : dialog.data)?.value?.title
    const title = component ? quoted(plainText(bot, component)) : 'without a title'
    if (!blocking && title !== this.#open?.title) this.body.tell({ kind: 'dialog', title }, true)
    this.#open = { title, tick, blocking }
    if (blocking) this.#timer ??= setTimeout(() => this.body.leave('no button was pressed'), DIALOG_PATIENCE_MS)
  }

  #close() {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#open = null
  }

  /** Why the connection ended, with the dialog that may be behind it. @param {string} reason */
  explain(reason) {
    const open = this.#open
    if (open?.blocking) return `the server waits on a dialog, ${open.title}; ${reason}`
    const recent = open && this.body.tick - open.tick < DIALOG_RECENT && reason.startsWith('kicked')
    return recent ? `${reason} (after a dialog that the bot did not answer)` : reason
  }
}

module.exports = { Dialogs, keepCookies, refuseCodeOfConduct, refuseTransfers }
