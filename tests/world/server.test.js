const assert = require('node:assert/strict')
const { once } = require('node:events')
const net = require('node:net')
const { test } = require('node:test')
const { ping } = require('minecraft-protocol')
const { startWorld } = require('../../node_bridge/js/world')
const { Stage, TABLES, at, heard, openRcon, rconFrame, seen } = require('./stage')

test('a login completes, with the nearest chunks, while the clock stands still', async (t) => {
  const stage = await Stage.open(t, { viewDistance: 3 })
  const ada = await stage.join('Ada')
  assert.equal(stage.world.age, 0)
  assert.deepEqual(stage.world.inspect('Ada'), {
    position: [0.5, 64, 0.5],
    dimension: 'overworld',
    inventory: {},
    held: null,
    worn: [],
    health: 20,
    food: 20,
    sleeping: false,
    alive: true,
  })
  assert.equal(stage.world.inspect('Bo'), null)
  assert.equal(heard(ada, 'login')[0].isHardcore, true)
  assert.equal(heard(ada, 'map_chunk').length, 25)
  const layers = [64, 63, 62, 60, 59, -63, -64].map((y) => ada.blockAt(at(-30, y, 40)).name)
  assert.deepEqual(layers, ['air', 'grass_block', 'dirt', 'dirt', 'stone', 'stone', 'bedrock'])
  assert.equal(ada.blockAt(at(0, 64, 0)).skyLight, 15)
  await stage.tick(20)
  assert.equal(heard(ada, 'map_chunk').length, 49)
  assert.equal(ada.time.timeOfDay, 20)
})

test('chunks and their entities are unloaded behind a player, and edits are still there on return', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 3 64 3 stone', 'summon cow 5 64 5', 'tp Ada 200 64 0')
  assert.deepEqual([ada.blockAt(at(3, 64, 3)), seen(ada, 'cow').length], [null, 0])
  await stage.run('tp Ada 0 64 0')
  assert.deepEqual([ada.blockAt(at(3, 64, 3)).name, seen(ada, 'cow').length], ['stone', 1])
  assert.equal(ada.blockAt(at(19, 64, 3)).name, 'air')
})

test('a section arrives intact at every palette size', async (t) => {
  const stage = await Stage.open(t)
  const blocks = require('minecraft-data')('1.21.4').blocksArray.filter(({ boundingBox }) => boundingBox === 'block')
  const names = blocks
    .map(({ name }) => name)
    .filter((name) => !/_(door|bed|carpet)$|ladder|dripleaf|pitcher|cactus|lily_pad|cake/.test(name))
  const cell = (section, i) => at(i % 16, 80 + section * 16 + (i >> 8), (i >> 4) % 16)
  const sizes = [20, 70, 270]
  for (const [section, size] of sizes.entries()) {
    for (let i = 0; i < size; i++)
      await stage.console.ask(2, `setblock ${cell(section, i).toArray().join(' ')} ${names[i]}`)
  }
  const ada = await stage.join('Ada')
  for (const [section, size] of sizes.entries()) {
    const got = Array.from({ length: size }, (_, i) => ada.blockAt(cell(section, i)).name)
    assert.deepEqual(got, names.slice(0, size))
  }
})

test('a taken port is reported, and nothing is left listening', async (t) => {
  const stage = await Stage.open(t)
  const spare = await startWorld({ tables: TABLES })
  await spare.close()
  const clash = { tables: TABLES, port: spare.port, rconPort: stage.world.port }
  await assert.rejects(startWorld(clash), { code: 'EADDRINUSE', port: stage.world.port })
  await (await startWorld({ tables: TABLES, port: spare.port })).close()
})

test('the server list gets the version and the head count', async (t) => {
  const stage = await Stage.open(t)
  const { version, players } = await ping({ host: '127.0.0.1', port: stage.world.port, version: '1.21.4' })
  assert.deepEqual([version.name, players], ['1.21.4', { max: 200, online: 0 }])
})

test('a full server refuses a newcomer, and a second login takes over from the first', async (t) => {
  const stage = await Stage.open(t, { maxPlayers: 1 })
  const first = await stage.join('Ada', '4 64 4')
  await stage.run('give Ada bread 3')
  assert.match((await once(stage.connect('Bo'), 'kicked'))[0], /server_full/)
  const second = await stage.join('Ada')
  assert.match(first.kickedFor, /duplicate_login/)
  assert.deepEqual([second.inventory.items()[0].count, second.entity.position], [3, at(4.5, 64, 4.5)])
})

test('a keep-alive left unanswered for 300 ticks disconnects', async (t) => {
  const stage = await Stage.open(t)
  const mute = await stage.join('Mute', undefined, { keepAlive: false })
  await stage.join('Ada')
  await stage.tick(599)
  assert.equal(mute.kickedFor, undefined)
  await stage.tick()
  assert.match(mute.kickedFor, /disconnect.timeout/)
  assert.deepEqual(
    stage.noted('left').map(({ player }) => player),
    ['Mute'],
  )
})

test('malformed packets end only the connection that sent them', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  for (const bytes of [[0xff, 0xff, 0xff, 0xff], [2, 0x7f, 0], [1, 0], [0]]) {
    const socket = net.connect(stage.world.port, '127.0.0.1')
    socket.resume().write(Buffer.from(bytes))
    await once(socket, 'close')
  }
  const [bo, cy, di] = [await stage.join('Bo'), await stage.join('Cy'), await stage.join('Di')]
  await stage.move(bo, Number.NaN, 64, 0)
  await stage.click(cy, 0, 0, 99)
  di._client.writeRaw(Buffer.from([0x1c, 1]))
  await stage.tick()
  assert.match(bo.kickedFor, /invalid_player_movement/)
  assert.match(cy.kickedFor, /Internal Exception/)
  assert.match(di.kickedFor, /Internal Exception/)
  assert.deepEqual(Object.keys(ada.players), ['Ada'])
})

test('RCON needs the password, and hangs up on two requests in one write', async (t) => {
  const stage = await Stage.open(t)
  const { socket, ask } = await openRcon(stage.world.rconPort)
  assert.equal((await ask(3, 'wrong')).id, -1)
  assert.equal((await ask(2, 'seed')).id, -1)
  assert.deepEqual(stage.noted('command'), [])
  assert.equal((await stage.console.ask(0, '')).text, 'Unknown request 0')
  socket.write(Buffer.concat([rconFrame(1, 2, 'seed'), rconFrame(2, 2, 'seed')]))
  await once(socket, 'close')
})

test('players see one another move and change hands', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo')]
  await stage.run('give Bo stone_axe', 'item replace entity Bo armor.head with iron_helmet')
  await stage.move(bo, 2.25, 64, 1.5)
  await stage.tick(2)
  const { position, heldItem, equipment } = ada.players.Bo.entity
  assert.deepEqual([position, heldItem.name, equipment[5].name], [at(2.25, 64, 1.5), 'stone_axe', 'iron_helmet'])
  assert.deepEqual(stage.world.inspect('Bo').worn, ['iron_helmet'])
})

test('chat is relayed as text, and a whisper reaches only its target', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo, cy] = [await stage.join('Ada'), await stage.join('Bo'), await stage.join('Cy')]
  ada.chat('{"text":"%s"}')
  ada.whisper('Bo', 'psst')
  ada.chat('/give Ada diamond')
  await stage.run('say dusk')
  assert.deepEqual(bo.lines.slice(-3), ['<Ada> {"text":"%s"}', 'Ada whispers to you: psst', '[Rcon] dusk'])
  assert.deepEqual(cy.lines, ['<Ada> {"text":"%s"}', '[Rcon] dusk'])
  assert.deepEqual(
    stage.noted('chat').map(({ to }) => to),
    [undefined, 'Bo'],
  )
  assert.deepEqual(stage.carried('Ada'), {})
})

test('the tenth line of a burst kicks, and so does a section sign', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo')]
  for (let line = 0; line < 9; line++) ada.chat('hello')
  await stage.drain()
  assert.equal(ada.kickedFor, undefined)
  ada.chat('hello')
  bo.chat('§cred')
  await stage.drain()
  assert.match(ada.kickedFor, /disconnect.spam/)
  assert.match(bo.kickedFor, /illegal_characters/)
})
