const { createHash } = require('node:crypto')
const { join, leave } = require('../player/joining')
const { formatUuid } = require('../random')
const { isThrottled, maxPlayers, objection } = require('./admission')
const { Demands } = require('./demands')
const { keyRequest, secretOf } = require('./encryption')
const { KeyWatch } = require('./key-watch')
const { handlePlayPacket } = require('./play')
const { literal, translate } = require('./text')

/** @import { Connection } from './connection' */

const WANTS_STATUS = 1
/** For the switch `newer_release`. */
const NEWER = { name: '26.2', protocol: 776 }

/** @param {string} name */
const offlineUuid = (name) => formatUuid(createHash('md5').update(`OfflinePlayer:${name}`).digest(), 3)

/** Leads a new connection to the server list's status, or through an offline login into play. @param {Connection} connection */
function greet(connection) {
  const { world } = connection
  const { version } = world
  const demands = new Demands(connection)
  const keyWatch = new KeyWatch()
  let username = ''
  let awaitsKey = false

  function admit() {
    const why = objection(world, username)
    if (why) connection.kick(why)
    else demands.make(() => connection.send('success', { uuid: offlineUuid(username), username, properties: [] }))
  }

  /** @type {Record<string, (packet: any) => void>} */
  const steps = {
    'handshaking set_protocol'({ nextState, protocolVersion }) {
      connection.phase = nextState === WANTS_STATUS ? 'status' : 'login'
      if (nextState === WANTS_STATUS) return
      if (isThrottled(world)) {
        connection.kick(literal('Connection throttled! Please wait before reconnecting.'))
      } else if (protocolVersion !== version.data.version.version) {
        connection.kick(translate('multiplayer.disconnect.incompatible', version.name))
      }
    },
    'status ping_start'() {
      const status = {
        version: world.switches.set.newer_release
          ? NEWER
          : { name: version.name, protocol: version.data.version.version },
        players: { max: maxPlayers(world), online: world.online.size },
        description: 'colony-bridge embedded world',
      }
      connection.send('server_info', { response: JSON.stringify(status) })
    },
    'status ping'({ time }) {
      connection.send('ping', { time })
      connection.end()
    },
    'login login_start'(packet) {
      if (username) throw new Error('Unexpected hello packet')
      if (!/^[!-~]{1,16}$/.test(packet.username)) throw new Error('Invalid characters in username')
      username = packet.username
      awaitsKey = Boolean(world.switches.set.lan_host)
      if (awaitsKey) connection.send('encryption_begin', keyRequest())
      else admit()
    },
    // A LAN host now asks Mojang about the name, and lets it in whatever the answer.
    'login encryption_begin'(packet) {
      if (!awaitsKey) throw new Error('Unexpected key packet')
      awaitsKey = false
      connection.encrypt(secretOf(packet))
      admit()
    },
    'login cookie_response': (cookie) => demands.answer(cookie),
    'configuration cookie_response': (cookie) => demands.answer(cookie),
    'configuration accept_code_of_conduct': () => connection.send('finish_configuration', {}),
    'login login_acknowledged'() {
      if (!username || awaitsKey) throw new Error('Unexpected login acknowledgement packet')
      connection.phase = 'configuration'
      connection.send('feature_flags', { features: ['minecraft:vanilla'] })
      connection.send('select_known_packs', { packs: [{ namespace: 'minecraft', id: 'core', version: version.name }] })
    },
    'configuration select_known_packs'() {
      if (world.switches.set.bare_registries) {
        for (const { id, entries } of Object.values(version.registries)) {
          connection.send('registry_data', { id, entries: entries.map(({ key }) => ({ key })) })
        }
      } else connection.write(version.registryFrames)
      demands.make(() => connection.send('finish_configuration', {}))
    },
    'configuration finish_configuration'() {
      connection.phase = 'play'
      const why = objection(world, username)
      if (why) return connection.kick(why)
      world.playerNamed(username)?.connection.kick(translate('multiplayer.disconnect.duplicate_login'))
      const player = join(connection, username, offlineUuid(username))
      connection.player = player
      connection.onPacket = (name, packet) => {
        const fault = world.switches.set.watched_keys && keyWatch.objection(name, packet)
        if (fault) connection.kick(literal(fault))
        else if (name === 'cookie_response') demands.answer(packet)
        else handlePlayPacket(player, name, packet)
      }
      connection.onEnd = () => leave(player)
      demands.make()
    },
  }

  connection.onPacket = (name, packet) => {
    const step = steps[`${connection.phase} ${name}`]
    if (step) step(packet)
    else if (connection.phase !== 'configuration') throw new Error(`Unexpected packet ${name}`)
  }
}

module.exports = { greet }
