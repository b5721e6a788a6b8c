// The bots' protocol client against minecraft-protocol's own, over real sockets.
const assert = require('node:assert/strict')
const crypto = require('node:crypto')
const { once } = require('node:events')
const net = require('node:net')
const { test } = require('node:test')
const { setImmediate: nextTurn } = require('node:timers/promises')
const { Client: Library } = require('minecraft-protocol')
const { Body } = require('../../node_bridge/js/bot/body')
const { Client } = require('../../node_bridge/js/bot/net/client')
const { Random } = require('../../node_bridge/js/world/random')

const VERSION = '1.21.4'
const SECRET = Buffer.from('sixteen bytes ok')

async function until(condition) {
  for (const deadline = Date.now() + 20_000; !condition(); await nextTurn()) assert.ok(Date.now() < deadline, condition)
}

/** The library as the server. What it writes reaches the client in pieces of random length. */
async function connected(t, Kind, { threshold, encrypted } = {}) {
  const listener = net.createServer({ noDelay: true }).listen(0, '127.0.0.1')
  await once(listener, 'listening')
  const socket = net.connect(listener.address().port, '127.0.0.1')
  const [far] = await once(listener, 'connection')
  t.after(() => [socket.destroy(), far.destroy(), listener.close()])
  const random = new Random(1)
  const push = socket.push.bind(socket)
  socket.push = (bytes) => {
    if (bytes === null) return push(null)
    for (let at = 0; at < bytes.length; ) push(bytes.subarray(at, (at += 1 + Math.floor(random.next() ** 4 * 900))))
    return true
  }
  const [server, client] = [new Library(true, VERSION), new Kind(false, VERSION)]
  server.setSocket(far)
  client.setSocket(socket)
  for (const end of [server, client]) {
    end.state = 'play'
    if (encrypted) end.setEncryption(SECRET)
    if (threshold !== undefined) end.compressionThreshold = threshold
    end.heard = []
    end.errors = []
    end.on('packet', (params, { name }) => end.heard.push([name, params]))
    end.on('error', (error) => end.errors.push(error.message))
  }
  return { server, client, far }
}

/** Both ways, with lengths on either side of the thresholds and of each width of a length. */
async function conversation(t, Kind, options) {
  const { server, client } = await connected(t, Kind, options)
  const random = new Random(2)
  const payload = (size) => ({ channel: 'a:b', data: Buffer.from(Array.from({ length: size }, () => random.next() * 4)) })
  const sizes = [0, 1, 120, 121, 122, 123, 250, 251, 252, 16377, 16378, 16379, 70_000]
  for (const size of sizes) {
    server.write('custom_payload', payload(size))
    server.writeBundle([['update_health', { health: size % 20, food: 3, foodSaturation: 0.5 }], ['ping', { id: size }]])
    server.writeRaw(Buffer.from([0xff, 0x01]))
    client.write('custom_payload', payload(size))
    client.write('position', { x: size, y: -0.5, z: 1e7, flags: { onGround: true } })
  }
  await until(() => client.heard.length === 6 * sizes.length && server.heard.length === 2 * sizes.length)
  return { incoming: client.heard, outgoing: server.heard, errors: [...client.errors, ...server.errors] }
}

for (const options of [{}, { threshold: 256 }, { threshold: 0, encrypted: true }, { encrypted: true }]) {
  test(`with ${JSON.stringify(options)}, it hears and says what the library does`, async (t) => {
    const ours = await conversation(t, Client, options)
    assert.deepEqual(ours, await conversation(t, Library, options))
    assert.deepEqual(ours.errors, [])
  })
}

test('a bundle is held back until its end has come', async (t) => {
  const { server, client, far } = await connected(t, Client)
  server.write('bundle_delimiter', {})
  server.write('ping', { id: 1 })
  await until(() => far.bytesWritten === 8 && client.socket.bytesRead === 8)
  assert.deepEqual(client.heard, [])
  server.write('bundle_delimiter', {})
  await until(() => client.heard.length === 3)
})

test('a packet that will not inflate, or a listener that throws, costs only that packet', async (t) => {
  const { server, client, far } = await connected(t, Client, { threshold: 256 })
  client.once('ping', () => assert.fail('a bug'))
  far.write(Buffer.from([4, 9, 1, 2, 3]))
  for (const id of [1, 2]) server.write('ping', { id })
  await until(() => client.heard.length === 2)
  assert.deepEqual(client.errors, ['incorrect header check', 'a bug'])
})

test('a listener that throws does not cost the rest of a bundle', async (t) => {
  const { server, client } = await connected(t, Client)
  client.once('ping', () => assert.fail('a bug'))
  server.writeBundle([1, 2].map((id) => ['ping', { id }]))
  server.write('ping', { id: 3 })
  await until(() => client.heard.at(-1)?.[1]?.id === 3)
  assert.deepEqual(client.heard.flatMap(([, params]) => params?.id ?? []), [1, 2, 3])
  assert.deepEqual(client.errors, ['a bug'])
})

test('a length that no packet can have ends the connection', async (t) => {
  const { client, far } = await connected(t, Client)
  far.write(Buffer.from([0xff, 0xff, 0xff, 0x7f]))
  await until(() => client.ended)
  assert.deepEqual(client.errors, ['The server sent something that is not a packet.'])
})

test('what was written just before the end still arrives, and nothing after it', async (t) => {
  const { server, client } = await connected(t, Client)
  client.write('pong', { id: 1 })
  client.end()
  client.write('pong', { id: 2 })
  await until(() => server.ended)
  assert.deepEqual(server.heard, [['pong', { id: 1 }]])
})

test('a whole bot logs in through encryption and compression, which begin between two packets', async (t) => {
  const { publicKey, privateKey } = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 })
  const server = new Library(true, VERSION)
  const listener = net.createServer((socket) => server.setSocket(socket)).listen(0, '127.0.0.1')
  await once(listener, 'listening')
  // Offline, a bot answers the challenge without asking Mojang.
  const body = new Body('Ada', { host: '127.0.0.1', port: listener.address().port, version: VERSION, auth: 'offline' }, () => {})
  body.joined.catch(() => {})
  t.after(() => [body.leave(), server.socket.destroy(), listener.close()])
  server.on('error', () => {})
  server.once('set_protocol', () => (server.state = 'login'))
  server.once('login_start', () => {
    const key = publicKey.export({ type: 'spki', format: 'der' })
    server.write('encryption_begin', { serverId: '', publicKey: key, verifyToken: SECRET, shouldAuthenticate: false })
  })
  server.once('encryption_begin', ({ sharedSecret }) => {
    const padded = crypto.privateDecrypt({ key: privateKey, padding: crypto.constants.RSA_NO_PADDING }, sharedSecret)
    server.setEncryption(padded.subarray(-16))
    server.socket.cork()
    server.write('compress', { threshold: 16 })
    server.compressionThreshold = 16
    server.write('success', { uuid: body.client.uuid, username: 'Ada', properties: [] })
    setImmediate(() => server.socket.uncork())
  })
  server.once('login_acknowledged', () => {
    server.state = 'configuration'
    server.write('finish_configuration', {})
  })
  server.once('finish_configuration', () => {
    server.state = 'play'
    server.write('ping', { id: 77 })
  })
  let answer
  server.once('pong', ({ id }) => (answer = id))
  await until(() => answer)
  assert.equal(answer, 77)
})
