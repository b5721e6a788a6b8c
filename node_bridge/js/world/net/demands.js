// The switches `cookies`, `code_of_conduct`, `dialog` and `transfer`: what servers ask of a client on its way in.
const nbt = require('prismarine-nbt')
const { literal } = require('./text')

/** @import { Connection } from './connection' */

const KEY = 'colony:ticket'
const TICKET = Buffer.from('admit one')
const DIALOG = nbt.comp({ type: nbt.string('minecraft:notice'), title: nbt.string('Accept the rules') })

class Demands {
  /** @type {{ expected: Buffer | undefined, proceed: () => void } | null} */
  #asked = null

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection
  }

  /** Makes those of the connection's phase. @param {() => void} [proceed] Called once they are met. */
  make(proceed = () => {}) {
    const { connection } = this
    const { phase, world } = connection
    if (!world.switches.set.cookies) return this.#divert(proceed)
    if (phase === 'configuration') connection.send('store_cookie', { key: KEY, value: TICKET })
    this.#asked = { expected: phase === 'login' ? undefined : TICKET, proceed }
    connection.send('cookie_request', { cookie: KEY })
  }

  /** @param {{ key: string, value?: Buffer }} cookie */
  answer({ key, value }) {
    const asked = this.#asked
    this.#asked = null
    if (asked && key === KEY && value?.toString('hex') === asked.expected?.toString('hex')) this.#divert(asked.proceed)
    else this.connection.kick(literal('Unexpected cookie'))
  }

  /** @param {() => void} proceed */
  #divert(proceed) {
    const { connection } = this
    const { phase, world, socket } = connection
    const { transfer, dialog, code_of_conduct } = world.switches.set
    if (transfer === phase) {
      // Another spelling of this world's own address, so that a client that obeys reaches nothing else.
      const host = `${socket.localFamily === 'IPv4' ? '::ffff:' : ''}${socket.localAddress}`
      return connection.send('transfer', { host, port: socket.localPort })
    }
    if (code_of_conduct && phase === 'configuration' && world.version.data.version['>=']('1.21.9')) {
      return connection.send('code_of_conduct', { contents: 'No bots.' })
    }
    if (dialog !== phase || world.version.data.version['<']('1.21.6')) return proceed()
    connection.send('show_dialog', { dialog: phase === 'play' ? { data: DIALOG } : DIALOG })
  }
}

module.exports = { Demands }
