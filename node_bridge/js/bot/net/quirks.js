// What differs between game versions, and what Mineflayer has wrong in some of them. The rest of the bot is written for
// 1.21.4 and asks no version. Faults of the data (dig speeds, foods) are corrected in the recipe tables instead.

/** @typedef {import('../body').Body} Body */
/** @typedef {(name: string, params: any) => void} Write */
/** @typedef {{ from?: string, before?: string, correct: (body: Body) => void }} Quirk */

/** Asked for 1.21.7, minecraft-data answers with 1.21, which has another protocol. @type {Record<string, string>} */
const SAME_PROTOCOL = { '1.21.7': '1.21.8', '1.21.10': '1.21.9' }
/** In the numbers of 1.21.5, which Mineflayer goes on sending. */
const ACTIONS = ['start_sneaking', 'stop_sneaking', 'stop_sleeping', 'start_sprinting', 'stop_sprinting']
const HANDS = ['main_hand', 'off_hand']
const ATTACK = 1

/** @param {Body} body @param {string} packet @param {(params: any, write: Write) => void} instead */
function rewrite({ client }, packet, instead) {
  const write = client.write.bind(client)
  client.write = (name, params) => (name === packet ? instead(params, write) : write(name, params))
}

/** @type {Record<string, Quirk>} */
const QUIRKS = {
  /** The game's width is a 32-bit float. With 0.3 a bot stands a hair inside walls, and servers undo its steps. */
  hitbox: {
    correct({ bot }) {
      Object.assign(bot.physics, { playerHalfWidth: Math.fround(0.6) / 2 })
    },
  },

  /** Mineflayer hands over an object, which is written as zeros. Paper holds the login until its own pack is answered. */
  packId: {
    correct(body) {
      rewrite(body, 'resource_pack_receive', (params, write) =>
        write('resource_pack_receive', { ...params, uuid: String(params.uuid) }),
      )
    },
  },

  /**
   * Mineflayer takes a change of dimension for a death, and soon sends no more moves, until it is told its health. A game
   * client needs no such word, so not every server sends one.
   */
  aliveAfterCrossing: {
    correct({ bot, client }) {
      client.on('position', () => {
        const { health, food, foodSaturation } = bot
        if (health > 0 && 'isAlive' in bot && !bot.isAlive)
          client.emit('update_health', { health, food, foodSaturation })
      })
    },
  },

  /** Mineflayer reports sneaking as an input, which these servers heed only from a rider. */
  sneakIsAnAction: {
    before: '1.21.6',
    correct(body) {
      let sneaking = false
      rewrite(body, 'player_input', (params, write) => {
        write('player_input', params)
        if (params.inputs.shift === sneaking) return
        sneaking = params.inputs.shift
        const actionId = params.inputs.shift ? 'start_sneaking' : 'stop_sneaking'
        write('entity_action', { entityId: body.bot.entity.id, actionId, jumpBoost: 0 })
      })
    },
  },

  /** Sneaking left the list, so the old number for a sprint is a horse's jump, and that for waking ends a sprint. */
  actionsRenumbered: {
    from: '1.21.6',
    correct(body) {
      rewrite(body, 'entity_action', (params, write) =>
        write('entity_action', { ...params, actionId: ACTIONS[params.actionId] ?? params.actionId }),
      )
    },
  },

  /** Mineflayer still divides by 8,000, so that nothing knocks a bot back. */
  velocityInBlocks: {
    from: '1.21.9',
    correct({ client }) {
      for (const packet of ['entity_velocity', 'spawn_entity']) {
        client.prependListener(packet, ({ velocity }) => {
          for (const axis of 'xyz') velocity[axis] *= 8000
        })
      }
    },
  },

  attackHasItsOwnPacket: {
    from: '26.1',
    correct(body) {
      rewrite(body, 'use_entity', ({ target, mouse, hand, sneaking }, write) => {
        if (mouse === ATTACK) return write('attack', { entityId: target })
        const location = { x: 0, y: (body.bot.entities[target]?.height ?? 0) / 2, z: 0 }
        write('use_entity', { target, hand: HANDS[hand], location, sneaking })
      })
    },
  },

  /**
   * The time of day comes only when it is set. Mineflayer runs it on by its own physics, which stops in bed and does not
   * slow with the server. Here it follows the server's age.
   */
  clockRunsOn: {
    from: '26.1',
    correct({ client }) {
      /** @type {Map<number, { age: number, totalTicks: number, rate: number }>} */
      const clocks = new Map()
      client.prependListener('update_time', (packet) => {
        const age = Number(packet.age)
        for (const { id, totalTicks, rate } of packet.clockUpdates) {
          clocks.set(id, { age, totalTicks: Number(totalTicks), rate })
        }
        // Mineflayer would look for a clock of the dimension's own, and the Nether has none. The first is the overworld's.
        const set = clocks.get(0) ?? { age, totalTicks: 0, rate: 0 }
        const time = [0, set.totalTicks + Math.floor((age - set.age) * set.rate)]
        Object.assign(packet, { clockUpdates: undefined, time, tickDayTime: set.rate > 0 })
      })
    },
  },
}

/** The name under which Mineflayer knows a release. @param {string} version */
const knownAs = (version) => SAME_PROTOCOL[version] ?? version

/** Call it once Mineflayer's plugins have loaded. @param {Body} body */
function correctQuirks(body) {
  const { version } = body.bot.registry
  for (const { from, before, correct } of Object.values(QUIRKS)) {
    if ((!from || version['>='](from)) && (!before || version['<'](before))) correct(body)
  }
}

module.exports = { correctQuirks, knownAs, rewrite }
