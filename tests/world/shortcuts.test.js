// A bot's own ways with moves, chunks and physics, against plain Mineflayer that is sent the same bytes.
const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { Body } = require('../../node_bridge/js/bot/body')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { Random } = require('../../node_bridge/js/world/random')
const { Stage, TABLES, at } = require('./stage')
const gameData = require('minecraft-data')
const { createSerializer } = require('minecraft-protocol')
const { createFramer } = require('minecraft-protocol/src/transforms/framing')
const { PlayerState } = require('prismarine-physics')

/** Each version that is not played, and the one that is and has the same packets. */
const ALIKE = { '1.21.6': '1.21.5', '1.21.8': '1.21.5', '1.21.9': '1.21.5', '1.21.11': '26.1' }
const MOVES = ['rel_entity_move', 'entity_move_look', 'entity_look', 'entity_head_rotation', 'sync_entity_position']
const AWKWARD =
  'water lava bubble_column kelp ladder vine oak_trapdoor oak_slab oak_stairs oak_fence cobweb slime_block ice stone'
const [X, Z] = [-40, 30]

/** Two of our bots, so that they share what they can, and a plain one. */
async function joined(t, name) {
  const version = loadVersion(name)
  const stage = await Stage.open(t, { version: name, tables: path.join(TABLES, '..', name) })
  const server = { host: '127.0.0.1', port: stage.world.port, version: name, auth: 'offline' }
  const [ada, bo] = ['Ada', 'Bo'].map((username) => new Body(username, server, () => {}))
  t.after(() => [ada.leave(), bo.leave()])
  stage.bots.push(ada.bot, bo.bot)
  let arrived = false
  Promise.all([ada.joined, bo.joined]).then(() => (arrived = true))
  while (!arrived) await stage.tick()
  const plain = await stage.join('Plain', undefined, { version: name })
  const errors = []
  ada.bot.on('error', (error) => errors.push(error))
  async function send(packets, bots = [ada.bot, bo.bot, plain]) {
    const bytes = Buffer.concat(packets.map((packet) => (Buffer.isBuffer(packet) ? packet : version.encode('play', ...packet))))
    for (const { _client } of bots) {
      ;[...stage.world.sockets].find(({ remotePort }) => remotePort === _client.socket.localPort).write(bytes)
    }
    await stage.drain()
    assert.deepEqual(errors, [])
  }
  const random = new Random(7)
  const upTo = (limit) => Math.floor(random.next() * limit)
  return { ada, bo, plain, send, random, upTo, data: version.data }
}

/** Written by prismarine-chunk, with height maps and light. `stateAt` is given the height above the floor. */
function chunkPacket(plain, stateAt, levels) {
  const column = new (require('prismarine-chunk')(plain.registry))()
  for (let index = 0; index < 4096 * levels; index++) {
    column.setBlockStateId(at(index & 15, (index >> 8) - 64, (index >> 4) & 15), stateAt(index >> 8))
  }
  column.setSkyLight(at(1, 1, 1), 9)
  const longs = Array(37).fill([1, 2])
  const heightmaps = plain.registry.version['<']('1.21.5')
    ? { type: 'compound', value: { MOTION_BLOCKING: { type: 'longArray', value: longs } } }
    : [1, 4].map((type) => ({ type, data: longs }))
  const params = { x: X, z: Z, heightmaps, chunkData: column.dump(), blockEntities: [], ...column.dumpLight() }
  const serializer = createSerializer({ state: 'play', isServer: true, version: plain.version })
  const framer = createFramer()
  framer.write(serializer.createPacketBuffer({ name: 'map_chunk', params }))
  return framer.read()
}

function differences(body, plain, levels) {
  let count = 0
  for (let index = -256; index < 4096 * (levels + 1); index++) {
    const cell = at(16 * X + (index & 15), (index >> 8) - 64, 16 * Z + ((index >> 4) & 15))
    count += Number(body.terrain.stateAt(cell.x, cell.y, cell.z) !== plain.world.getBlockStateId(cell))
  }
  return count
}

for (const name of ['1.21.4', '1.21.5', '26.1']) {
  test(name, async (t) => {
    const { ada, bo, plain, send, random, upTo, data } = await joined(t, name)
    const states = data.blocksArray.at(-1).maxStateId

    await t.test('any moves leave a creature as Mineflayer would', async () => {
      const ids = [100, 300, 20_000, 2 ** 31 - 1]
      const fields = ['position', 'velocity', 'yaw', 'pitch', 'headYaw']
      // As plain data: in a checkout with packages of its own, the two bots' vectors are of different classes.
      const moved = (bot) => structuredClone(ids.map((id) => fields.map((key) => bot.entities[id]?.[key])))
      const signed = (bits) => upTo(2 ** bits) - 2 ** (bits - 1)
      for (let round = 0; round < 60; round++) {
        const packets = Array.from({ length: 8 }, () => {
          const packet = MOVES[upTo(MOVES.length)]
          const angle = () => (packet === 'sync_entity_position' ? random.around(400) : signed(8))
          const far = Object.fromEntries(['x', 'y', 'z', 'dx', 'dy', 'dz'].map((key) => [key, random.around(1e4)]))
          const near = { dX: signed(16), dY: signed(16), dZ: signed(16), yaw: angle(), pitch: angle(), headYaw: signed(8) }
          return [packet, { entityId: ids[upTo(ids.length)], ...far, ...near, onGround: random.chance(0.5) }]
        })
        await send(packets)
        assert.deepEqual(moved(ada.bot), moved(plain))
      }
    })

    await t.test('chunks and their changes read the same, and a change told to one bot does not reach another', async () => {
      const KINDS = [1, 2, 16, 17, 100, 4000]
      const palettes = KINDS.map((kinds) => Array.from({ length: kinds }, () => upTo(states)))
      await send([chunkPacket(plain, (height) => palettes[height >> 4][upTo(KINDS[height >> 4])], KINDS.length)])
      const sections = (body) => body.bot.world.getColumn(X, Z).sections
      assert.ok(sections(ada).every((section, level) => section === sections(bo)[level]))
      assert.equal(differences(ada, plain, KINDS.length), 0)

      const changes = Array.from({ length: 200 }, () => {
        const y = upTo(KINDS.length + 1) - 4
        const records = Array.from({ length: upTo(20) }, () => upTo(states) * 4096 + upTo(4096))
        const location = { x: 16 * X + upTo(16), y: 16 * y + upTo(16), z: 16 * Z + upTo(16) }
        return random.chance(0.5)
          ? ['block_change', { location, type: upTo(states) }]
          : ['multi_block_change', { chunkCoordinates: { x: X, y, z: Z }, records }]
      })
      await send(changes, [ada.bot])
      assert.equal(differences(bo, plain, KINDS.length), 0)
      assert.ok(differences(ada, plain, KINDS.length) > 500)
      await send(changes, [bo.bot, plain])
      assert.deepEqual([ada, bo].map((body) => differences(body, plain, KINDS.length)), [0, 0])
    })

    await t.test('physics ends each tick in the same state, among awkward blocks', async () => {
      const blocks = AWKWARD.split(' ').map((block) => data.blocksByName[block])
      const some = ({ minStateId, maxStateId }) => minStateId + upTo(maxStateId - minStateId + 1)
      await send([chunkPacket(plain, () => (random.chance(0.6) ? 0 : some(blocks[upTo(blocks.length)])), 1)])
      plain.physics.playerHalfWidth = ada.bot.physics.playerHalfWidth
      const world = { getBlock: (point) => plain.blockAt(point, false) }
      const met = new Set()
      for (let round = 0; round < 100; round++) {
        const position = at(16 * X + 16 * random.next(), -60 + 10 * random.next(), 16 * Z + 16 * random.next())
        const keys = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak']
        const control = Object.fromEntries(keys.map((key) => [key, random.chance(0.4)]))
        const yaw = 7 * random.next()
        const start = () => Object.assign(new PlayerState(plain, control), { pos: position.clone(), vel: at(0, 0, 0), yaw })
        const [ours, theirs] = [start(), start()]
        for (let tick = 0; tick < 8; tick++) {
          assert.deepEqual(ada.bot.physics.simulatePlayer(ours), plain.physics.simulatePlayer(theirs, world))
          for (const [key, value] of Object.entries(ours)) if (value === true) met.add(key)
        }
      }
      for (const key of ['isInWater', 'isInLava', 'isInWeb', 'onGround', 'isCollidedHorizontally']) assert.ok(met.has(key), key)
    })
  })
}

test('the other versions lay these packets out as one of those does', () => {
  const layout = (version) => {
    const { types } = gameData(version).protocol.play.toClient
    const [x, z, heightmaps, data] = types.packet_map_chunk[1]
    const heights = heightmaps.type[1].type[1].map(({ type }) => (type[0] === 'mapper' ? type[1].type : type))
    return [x, z, heights, data, ...[...MOVES, 'block_change', 'multi_block_change'].map((name) => types[`packet_${name}`])]
  }
  for (const [version, played] of Object.entries(ALIKE)) assert.deepEqual(layout(version), layout(played), version)
})
