// Mineflayer's own test/externalTests (commit b5478b0) can be run against the world too, from outside this repository.
// Those that were: bed, chat, consume, crafting, digAndBuild, digWaterSpeed, furnace, gamemode, heldItem,
// heldItemChanged, rain, spawnEvent, time and useChests.
// 1. Link their `lib` to that of our Mineflayer, and put our node_modules on NODE_PATH.
// 2. In place of their jar, start a superflat, creative world that is not hardcore, with doMobSpawning off. Tick it
//    every 50 ms and make up late ticks, since `furnace` waits by the wall clock.
// 3. Join as `flatbot`, op it, and give their `testCommon` plugin a `writeServer` that sends to RCON.
// 4. Call `resetState()` before each case, announce it in chat, and allow it 90 s.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const net = require('node:net')
const path = require('node:path')
const { setImmediate: nextTurn } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { startWorld } = require('../../node_bridge/js/world')

const TABLES = path.join(__dirname, '../../recipes/data/1.21.4')
const PASSWORD = 'stage'

/** @param {number} x @param {number} y @param {number} z */
const at = (x, y, z) => new Vec3(x, y, z)

/** @param {number} id @param {number} type @param {string} body */
function rconFrame(id, type, body) {
  const frame = Buffer.alloc(Buffer.byteLength(body) + 14)
  frame.writeInt32LE(frame.length - 4, 0)
  frame.writeInt32LE(id, 4)
  frame.writeInt32LE(type, 8)
  frame.write(body, 12)
  return frame
}

/** @param {number} port */
async function openRcon(port) {
  const socket = net.connect({ port, host: '127.0.0.1', noDelay: true })
  await once(socket, 'connect')
  /** For replies of one frame. @param {number} type @param {string} body */
  async function ask(type, body) {
    socket.write(rconFrame(7, type, body))
    const [reply] = await once(socket, 'data')
    return { id: reply.readInt32LE(4), text: reply.toString('utf8', 12, reply.length - 2) }
  }
  return { socket, ask }
}

/** A world whose clock the test turns, with plain Mineflayer bots and a console, all over real sockets. */
class Stage {
  journal = []
  bots = []

  /** @param {import('node:test').TestContext} t @param {object} [options] For `startWorld`. */
  static async open(t, options) {
    const stage = new Stage()
    const onJournal = (entry) => stage.journal.push(entry)
    const usual = { terrain: 'flat', seed: 1, tables: TABLES, rconPassword: PASSWORD, viewDistance: 2, onJournal }
    stage.world = await startWorld({ ...usual, ...options })
    stage.console = await openRcon(stage.world.rconPort)
    t.after(async () => {
      stage.console.socket.destroy()
      await stage.world.close()
    })
    await stage.console.ask(3, PASSWORD)
    return stage
  }

  /** Starts a login. The bot keeps every packet that it gets in `heard`. @param {string} username @param {object} [options] */
  connect(username, options) {
    const usual = { host: '127.0.0.1', port: this.world.port, version: '1.21.4', physicsEnabled: false, respawn: false }
    const bot = mineflayer.createBot({ ...usual, username, logErrors: false, connect: () => {}, ...options })
    // Mineflayer loads its plugins on a timer, and a login within one process can outrun it.
    bot.once('inject_allowed', () => bot._client.setSocket(net.connect(this.world.port, '127.0.0.1')))
    bot.heard = []
    bot.lines = []
    bot._client.on('packet', (params, { name }) => bot.heard.push({ name, params }))
    bot.on('messagestr', (line) => bot.lines.push(line))
    bot.on('kicked', (reason) => {
      bot.kickedFor = JSON.stringify(reason)
    })
    // A closing world resets the socket under a bot that is still writing.
    bot.on('error', (error) => assert.match(String(error.code), /ECONNRESET|EPIPE/, error))
    this.bots.push(bot)
    return bot
  }

  /** Unless the options turn physics on, the bot moves only by `move`. @param {string} name @param {string} [where] @param {object} [options] */
  async join(name, where, options) {
    const bot = this.connect(name, options)
    await once(bot, 'spawn')
    if (!options?.physicsEnabled) {
      // Mineflayer repeats its position on wall time, which would race with the moves that a test makes.
      const write = bot._client.write.bind(bot._client)
      bot.send = write
      bot._client.write = (packet, params) =>
        /^(position|position_look|look|flying)$/.test(packet) || write(packet, params)
    }
    await this.drain()
    if (where) await this.run(`tp ${name} ${where}`)
    if (bot.send) await this.move(bot, ...this.world.inspect(name).position)
    return bot
  }

  /** Waits until every byte written by either side has been read and handled. */
  async drain() {
    const deadline = Date.now() + 20_000
    for (let calm = 0; calm < 3; ) {
      assert.ok(Date.now() < deadline, 'The sockets never drained')
      await nextTurn()
      const settled = this.bots.every(({ _client: { socket } }) => {
        if (!socket || socket.destroyed) return true
        const far = [...this.world.sockets].find(({ remotePort }) => remotePort === socket.localPort)
        return far?.bytesRead === socket.bytesWritten && far.bytesWritten === socket.bytesRead
      })
      calm = settled ? calm + 1 : 0
    }
  }

  /** @param {number} [count] */
  async tick(count = 1) {
    await this.drain()
    for (let done = 1; done <= count; done++) {
      this.world.tick()
      if (done % 100 === 0 || done === count) await this.drain()
    }
  }

  /** @param {() => unknown} condition @param {number} [most] @returns {Promise<number>} The ticks that it took. */
  async ticksUntil(condition, most = 400) {
    for (let ticks = 0; ticks <= most; ticks++) {
      await this.drain()
      if (condition()) return ticks
      this.world.tick()
    }
    assert.fail(`Not within ${most} ticks: ${condition}`)
  }

  /** @param {...string} commands @returns {Promise<string>} The last one's reply. */
  async run(...commands) {
    let reply = ''
    for (const command of commands) {
      await this.drain()
      reply = (await this.console.ask(2, command)).text
    }
    await this.drain()
    return reply
  }

  /** @param {string} target @param {string} field @returns {Promise<string>} */
  async data(target, field) {
    return (await this.run(`data get entity ${target} ${field}`)).split('entity data: ').pop()
  }

  /** @param {string} cellAndBlock */
  async has(cellAndBlock) {
    return (await this.run(`execute if block ${cellAndBlock}`)) === 'Test passed'
  }

  /** @param {string} selector */
  async count(selector) {
    return Number(/\d+/.exec(await this.run(`execute if entity ${selector}`))?.[0] ?? 0)
  }

  /** @param {string} kind */
  noted(kind) {
    return this.journal.filter((entry) => entry.kind === kind)
  }

  /** Why the last refusal happened. */
  get refusal() {
    return this.noted('refused').at(-1)?.why
  }

  /** Sends one packet and waits for all that follows from it. */
  async send(bot, name, params) {
    bot.send(name, params)
    await this.drain()
  }

  move(bot, x, y, z, onGround = true) {
    bot.entity.position.set(x, y, z)
    bot.entity.onGround = onGround
    return this.send(bot, 'position', { x, y, z, flags: { onGround } })
  }

  /** @param {number} status 0 starts, 2 finishes, 3 and 4 drop the held item. */
  dig(bot, status, location = at(0, 0, 0)) {
    return this.send(bot, 'block_dig', { status, location, face: 1, sequence: 0 })
  }

  /** A right click on a block, by default on its top. */
  use(bot, location, direction = 1, sequence = 0) {
    const cursor = { cursorX: 0.5, cursorY: 0.5, cursorZ: 0.5 }
    return this.send(bot, 'block_place', { hand: 0, location, direction, ...cursor, sequence })
  }

  /** A click that predicts nothing, with a stale state id unless one is given. */
  click(bot, slot, mouseButton = 0, mode = 0, claims = {}) {
    const nothing = { stateId: -1, changedSlots: [], cursorItem: { itemCount: 0 } }
    return this.send(bot, 'window_click', {
      windowId: bot.currentWindow?.id ?? 0,
      slot,
      mouseButton,
      mode,
      ...nothing,
      ...claims,
    })
  }

  /** @param {string} name */
  carried(name) {
    return this.world.inspect(name).inventory
  }
}

/** The packets of one kind that a bot has had. @param {string} name */
const heard = (bot, name) => bot.heard.filter((packet) => packet.name === name).map(({ params }) => params)

/** The entities of one kind that a bot knows of. @param {string} name */
const seen = (bot, name) =>
  Object.values(bot.entities).filter((entity) => entity.name === name && entity !== bot.entity)

module.exports = { Stage, TABLES, at, heard, openRcon, rconFrame, seen }
