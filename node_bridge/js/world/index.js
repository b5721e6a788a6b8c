const net = require('node:net')
const { beginIn } = require('./anvil/arrival')
const { consoleCommand } = require('./commands')
const { loadTables } = require('./data/tables')
const { loadVersion } = require('./data/version')
const { DIMENSIONS, OVERWORLD } = require('./dimensions')
const { Connection } = require('./net/connection')
const { greet } = require('./net/login')
const { serveRcon } = require('./net/rcon')
const { translate } = require('./net/text')
const { OFF_HAND } = require('./player/inventory')
const { restoreSnapshot, takeSnapshot } = require('./saving/snapshot')
const { GENERATORS } = require('./terrain/generators')
const { blockDetail, vicinity } = require('./vicinity')
const { darkFloors } = require('./dark-floors')
const { writings } = require('./player/writing')
const { World } = require('./world')

/** @import { Snapshot } from './saving/snapshot' */
/** @import { Vicinity } from './vicinity' */
/** @import { JournalEntry } from './world' */

/**
 * @typedef {object} Options
 * @property {string} tables Absolute path of the folder with the data tables.
 * @property {string} [host]
 * @property {number} [port] 0 takes any free port.
 * @property {number} [rconPort] 0 takes any free port.
 * @property {string} [rconPassword] Without one, every RCON login is refused.
 * @property {string} [version]
 * @property {number} [seed]
 * @property {import('./terrain/generators').Terrain} [terrain]
 * @property {import('./anvil/files').Source | null} [source] A Minecraft save, in place of the terrain.
 * @property {boolean} [hardcore] Without it, the dead respawn as they were.
 * @property {'survival' | 'creative'} [gameMode] For new players.
 * @property {number} [viewDistance] In chunks.
 * @property {number} [maxPlayers]
 * @property {boolean} [realTime] It will be ticked without pause, so onlookers can be told of a deed with the next tick.
 * @property {import('./switches').SwitchValues} [switches]
 * @property {(entry: JournalEntry) => void} [onJournal]
 * @property {Snapshot} [snapshot] A game to go on with. Its seed and terrain count.
 * @property {number} [journalSeq] With a snapshot, the last `seq` that the journal holds, if it ran on beyond it.
 */

/**
 * @typedef {object} Inspection
 * @property {[number, number, number]} position
 * @property {string} dimension
 * @property {Record<string, number>} inventory Totals over all 41 slots.
 * @property {string | null} held
 * @property {string[]} worn From head to feet.
 * @property {number} health
 * @property {number} food
 * @property {boolean} sleeping
 * @property {boolean} alive
 */

/**
 * @typedef {object} RunningWorld
 * @property {number} port
 * @property {number} rconPort
 * @property {number} age Game ticks so far.
 * @property {Set<net.Socket>} sockets The open game sockets.
 * @property {import('./switches').Switches} switches
 * @property {() => void} tick
 * @property {(text: string) => string} command Runs one as the console.
 * @property {(name: string) => Inspection | null} inspect
 * @property {(name: string) => boolean} hasPlayed
 * @property {(name: string, radius: number) => Vicinity | null} vicinity
 * @property {(name: string, cell: number[] | null) => ReturnType<typeof writings>} writings
 * @property {(cell: number[], dimension?: string) => string} blockAt
 * @property {(cell: number[], state: Record<string, string>, dimension: string) => import('./vicinity').BlockDetail} blockDetail
 * @property {(centre: number[], radius: number, height: number, dimension: string) => number[][]} darkFloors
 * @property {() => Record<string, number>} census How much it holds.
 * @property {() => import('./anvil/losses').Losses | undefined} losses Of a Minecraft save.
 * @property {() => Snapshot} snapshot
 * @property {() => Promise<void>} close
 */

/**
 * Starts a server, by default hardcore survival. It has no clock of its own: game time passes only in `tick()`.
 * @param {Options} options
 * @returns {Promise<RunningWorld>}
 */
async function startWorld(options) {
  const { host = '127.0.0.1', port = 0, rconPort = 0, rconPassword = '', version = '1.21.4' } = options
  const { viewDistance = 5, maxPlayers = 200, onJournal, snapshot, journalSeq = 0 } = options
  const { seed = 0, terrain = 'natural' } = snapshot ?? options
  const { hardcore = true, gameMode = 'survival', realTime = false } = options
  if (gameMode !== 'survival' && gameMode !== 'creative') throw new RangeError(`Unknown game mode: ${gameMode}`)
  if (!Number.isInteger(seed)) throw new RangeError(`The seed must be an integer, not ${seed}`)
  if (!Object.hasOwn(GENERATORS, terrain)) throw new RangeError(`Unknown terrain: ${terrain}`)
  if (!Number.isInteger(viewDistance) || viewDistance < 2 || viewDistance > 32) {
    throw new RangeError(`The view distance must be from 2 to 32 chunks, not ${viewDistance}`)
  }
  // Blocks are saved by number, and each version numbers them anew.
  if (snapshot && snapshot.version !== version) {
    const message = `The saved world is of Minecraft ${snapshot.version}, and cannot be opened as ${version}.`
    throw Object.assign(new Error(message), { code: 'BAD_SAVE' })
  }
  const land = { seed, terrain, flat: terrain === 'flat' || terrain === 'superflat' }
  const source = options.source
    ? { ...options.source, spawn: snapshot?.source?.spot ?? options.source.spawn }
    : undefined
  const settings = { ...land, source, hardcore, gameMode, viewDistance, maxPlayers, realTime, onJournal }
  const world = new World(loadVersion(version), loadTables(options.tables), settings)
  world.switches.flip(options.switches ?? {})
  if (snapshot) {
    restoreSnapshot(world, snapshot)
    world.lastJournalSeq = Math.max(world.lastJournalSeq, journalSeq)
    world.record('resumed', { saved_seq: snapshot.lastJournalSeq })
  } else if (world.level.imported) {
    beginIn(world, world.level.imported)
  }

  /** @type {Set<net.Socket>} */
  const sockets = new Set()
  /** @type {Set<net.Socket>} */
  const consoles = new Set()
  const game = net.createServer({ noDelay: true }, (socket) => {
    keepWhileOpen(sockets, socket)
    greet(new Connection(world, socket))
  })
  const rcon = net.createServer({ noDelay: true }, (socket) => {
    keepWhileOpen(consoles, socket)
    serveRcon(world, socket, rconPassword)
  })

  async function close() {
    const stopped = [game, rcon].map((server) => new Promise((resolve) => server.close(resolve)))
    for (const connection of world.connections) connection.kick(translate('multiplayer.disconnect.server_shutdown'))
    for (const socket of [...sockets, ...consoles]) socket.destroy()
    sockets.clear()
    await Promise.all(stopped)
  }

  try {
    return {
      port: await listen(game, host, port),
      rconPort: await listen(rcon, host, rconPort),
      sockets,
      switches: world.switches,
      get age() {
        return world.age
      },
      tick: () => world.tick(),
      command(text) {
        const answer = consoleCommand(world, text)
        world.settle()
        return answer
      },
      inspect: (name) => inspect(world, name),
      hasPlayed: (name) => world.absent.has(name),
      vicinity: (name, radius) => vicinity(world, name, radius),
      writings(name, cell) {
        const player = world.playerNamed(name)
        return player ? writings(player, cell && { x: cell[0], y: cell[1], z: cell[2] }) : []
      },
      blockAt: ([x, y, z], dimension = '') =>
        world.in(DIMENSIONS.get(dimension) ?? OVERWORLD).level.nameAt({ x, y, z }),
      blockDetail: ([x, y, z], state, dimension) =>
        blockDetail(world.in(DIMENSIONS.get(dimension) ?? OVERWORLD), { x, y, z }, state),
      darkFloors: ([x, y, z], radius, height, dimension) =>
        darkFloors(world.in(DIMENSIONS.get(dimension) ?? OVERWORLD), { x, y, z }, radius, height),
      census: () => ({ entities: world.entities.size, ...world.level.census() }),
      losses: () => world.level.imported?.losses,
      snapshot: () => takeSnapshot(world),
      close,
    }
  } catch (error) {
    await close()
    throw error
  }
}

/** @param {Set<net.Socket>} open @param {net.Socket} socket */
function keepWhileOpen(open, socket) {
  open.add(socket)
  socket.on('close', () => open.delete(socket))
  socket.on('error', () => socket.destroy())
}

/** @param {net.Server} server @param {string} host @param {number} port @returns {Promise<number>} */
function listen(server, host, port) {
  return new Promise((resolve, reject) => {
    server.on('error', reject)
    server.listen(port, host, () => resolve(/** @type {net.AddressInfo} */ (server.address()).port))
  })
}

/** @param {World} world @param {string} name @returns {Inspection | null} */
function inspect(world, name) {
  const player = world.playerNamed(name)
  if (!player) return null
  /** @type {Record<string, number>} */
  const inventory = {}
  for (const stack of player.inventory.slots) {
    if (stack) inventory[stack.name] = (inventory[stack.name] ?? 0) + stack.count
  }
  return {
    position: [player.x, player.y, player.z],
    dimension: player.world.dimension.name,
    inventory,
    held: player.inventory.held?.name ?? null,
    worn: [...player.inventory.worn, player.inventory.slots[OFF_HAND]].flatMap((stack) => (stack ? [stack.name] : [])),
    health: player.health,
    food: player.hunger.food,
    sleeping: player.bed !== null,
    alive: player.alive && !player.hasDied,
  }
}

module.exports = { startWorld }
