// What other servers and proxies do to a bot, and the embedded world never does.
const assert = require('node:assert/strict')
const { once } = require('node:events')
const net = require('node:net')
const { test } = require('node:test')
const { setImmediate: nextTurn } = require('node:timers/promises')
const { Body } = require('../../node_bridge/js/bot/body')
const { Client: Library } = require('minecraft-protocol')

const VERSION = '1.21.4'
const PACK = '0a1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d'
const data = require('minecraft-data')(VERSION)
const Column = require('prismarine-chunk')(VERSION)
const registries = data.loginPacket.dimensionCodec

async function until(condition) {
  for (const deadline = Date.now() + 20_000; !condition(); await nextTurn()) assert.ok(Date.now() < deadline, condition)
}

/** The library as the server, with a bot that has come as far as the configuration. */
async function configuring(t) {
  const server = new Library(true, VERSION)
  const listener = net.createServer((socket) => server.setSocket(socket)).listen(0, '127.0.0.1')
  await once(listener, 'listening')
  const address = { host: '127.0.0.1', port: listener.address().port }
  const body = new Body('Ada', { ...address, version: VERSION, auth: 'offline' }, () => {})
  body.joined.catch(() => {})
  t.after(() => [body.leave(), server.socket.destroy(), listener.close()])
  server.on('error', () => {})
  server.once('set_protocol', () => (server.state = 'login'))
  server.once('login_start', () => server.write('success', { uuid: body.client.uuid, username: 'Ada', properties: [] }))
  for (const ack of ['login_acknowledged', 'configuration_acknowledged']) {
    server.on(ack, () => (server.state = 'configuration'))
  }
  server.on('finish_configuration', () => (server.state = 'play'))
  await until(() => server.state === 'configuration')
  return { server, body }
}

async function enter(server, name) {
  await until(() => server.state === 'configuration')
  for (const registry of Object.values(registries)) server.write('registry_data', registry)
  server.write('finish_configuration', {})
  await until(() => server.state === 'play')
  const dimension = registries['minecraft:dimension_type'].entries.findIndex(({ key }) => key === name)
  server.write('login', { ...data.loginPacket, worldState: { ...data.loginPacket.worldState, dimension, name } })
}

async function caughtUp(server) {
  server.write('ping', { id: 1 })
  await once(server, 'pong')
}

/** Its lowest section holds too many states for a palette. */
function sendColumn(server, minY, worldHeight) {
  const column = new Column({ minY, worldHeight })
  for (let index = 0; index < 300; index++) {
    column.setBlockStateId({ x: index & 15, y: minY + (index >> 8), z: (index >> 4) & 15 }, 20_000 + index)
  }
  const heightmaps = { type: 'compound', value: {} }
  server.write('map_chunk', { x: 0, z: 0, heightmaps, chunkData: column.dump(), blockEntities: [], ...column.dumpLight() })
}

function summon(server, entityId) {
  const angles = { pitch: 0, yaw: 0, headPitch: 0 }
  const what = { entityId, objectUUID: PACK, type: data.entitiesByName.zombie.id, objectData: 0 }
  server.write('spawn_entity', { ...what, ...angles, x: 1, y: 2, z: 3, velocity: { x: 0, y: 0, z: 0 } })
}

test('a resource pack is answered by its own id, for which Paper waits', async (t) => {
  const { server } = await configuring(t)
  const answers = []
  server.on('resource_pack_receive', ({ uuid }) => answers.push(uuid))
  server.write('add_resource_pack', { uuid: PACK, url: '', hash: '', forced: true })
  await caughtUp(server)
  assert.deepEqual(answers, [PACK, PACK])
})

test('sent on to a world of another height, a bot reads its land and moves, and forgets the old monsters', async (t) => {
  const { server, body } = await configuring(t)
  await enter(server, 'minecraft:overworld')
  sendColumn(server, -64, 384)
  summon(server, 7)
  await caughtUp(server)
  assert.deepEqual([body.terrain.stateAt(11, -63, 2), body.monsters.size], [20_299, 1])

  server.write('start_configuration', {})
  await enter(server, 'minecraft:the_nether')
  await caughtUp(server)
  assert.deepEqual([body.terrain.stateAt(11, -63, 2), body.monsters.size], [-1, 0])

  sendColumn(server, 0, 256)
  server.write('block_change', { location: { x: 0, y: 0, z: 0 }, type: 25_000 })
  summon(server, 7)
  server.write('rel_entity_move', { entityId: 7, dX: 4096, dY: 0, dZ: 0, onGround: true })
  await caughtUp(server)
  assert.deepEqual([body.terrain.stateAt(11, 1, 2), body.terrain.stateAt(0, 0, 0)], [20_299, 25_000])
  assert.equal(body.bot.entities[7].position.x, 2)
})

test('in another world of the same type a bot forgets land and creatures, and it knows where beds explode', async (t) => {
  const { server, body } = await configuring(t)
  await enter(server, 'minecraft:overworld')
  sendColumn(server, -64, 384)
  summon(server, 7)
  body.trodden.add(1)
  const respawn = (type, name) => {
    const dimension = registries['minecraft:dimension_type'].entries.findIndex(({ key }) => key === `minecraft:${type}`)
    server.write('respawn', { worldState: { ...data.loginPacket.worldState, dimension, name }, copyMetadata: 3 })
    return caughtUp(server)
  }
  await respawn('overworld', 'plugin:mines')
  const { dimension, terrain, bot, trodden } = body
  assert.deepEqual([dimension.name, terrain.stateAt(11, -63, 2), bot.entities[7], trodden.size], ['plugin:mines', -1, undefined, 0])
  assert.equal(dimension.explodes('red_bed'), false)
  await respawn('the_end', 'plugin:lobby')
  assert.deepEqual([dimension.traits, dimension.explodes('red_bed')], [{ ceiling: false, days: false, beds: false }, true])
})

test('a bot that stands still ends every tick, and does not write at each', async (t) => {
  const { server, body } = await configuring(t)
  await enter(server, 'minecraft:overworld')
  await caughtUp(server)
  let ticks = 0
  server.on('tick_end', () => ticks++)
  const write = t.mock.method(body.socket, 'write')
  for (let tick = 0; tick < 42; tick++) {
    body.keys.beginTick()
    await nextTurn()
  }
  assert.equal(write.mock.callCount(), 2)
  await until(() => ticks === 42)
})
