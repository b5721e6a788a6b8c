// The world's short cuts in reading, writing and sending packets.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const minecraftData = require('minecraft-data')
const { Codec } = require('../../node_bridge/js/world/net/codec')
const { findFrame, varIntSize, writeVarInt } = require('../../node_bridge/js/world/net/frame')
const { Outbox } = require('../../node_bridge/js/world/net/outbox')
const { Random } = require('../../node_bridge/js/world/random')
const { Stage, at, heard } = require('./stage')

/** Bodies that minecraft-protocol can read, with what it reads. Small bytes make lengths and tags that fit. */
function* readable(proto, ids, random) {
  for (const id of ids) {
    for (let tries = 0; tries < 4; tries++) {
      const bytes = Buffer.from(Array.from({ length: 200 }, () => (random.chance(tries / 4) ? random.between(1, 3) : 0)))
      writeVarInt(bytes, id, 0)
      const parsed = attempt(() => proto.parsePacketBuffer('packet', bytes))
      if (parsed) yield { body: bytes.subarray(0, parsed.metadata.size), packet: parsed.data }
    }
  }
}

function attempt(work) {
  try {
    return work()
  } catch {
    return null
  }
}

for (const version of ['1.21.4', '1.21.5', '1.21.6', '1.21.8', '1.21.9', '1.21.11', '26.1']) {
  test(`on ${version} packets are read and written as minecraft-protocol would`, (t) => {
    // It skips a byte before a registry entry that is given in full, which the world never does.
    t.mock.method(Buffer, 'allocUnsafe', (size) => Buffer.alloc(size))
    const codec = new Codec(minecraftData(version), 'play')
    const random = new Random(1)
    const [read, written] = [new Set(), new Set()]
    for (const { body, packet } of readable(codec.reader, Array(200).keys(), random)) {
      if (typeof packet.name !== 'string') {
        assert.throws(() => codec.decode(body), /Failed to decode/)
        continue
      }
      assert.deepEqual(codec.decode(body), packet)
      read.add(packet.name)
    }
    for (const { packet } of readable(codec.writer, Array(200).keys(), random)) {
      const expected = typeof packet.name === 'string' && attempt(() => codec.writer.createPacketBuffer('packet', packet))
      if (!expected) continue
      const frame = codec.encode(packet.name, packet.params)
      assert.deepEqual(findFrame(frame, 0), { start: varIntSize(expected.length), end: frame.length })
      assert.deepEqual(frame.subarray(-expected.length), expected, packet.name)
      written.add(packet.name)
    }
    assert.ok(read.size > 0.9 * codec.read.size && written.size > 0.9 * codec.sent.size, `${read.size}, ${written.size}`)
  })
}

test('frames of any length leave in order, and what has left is never written over', () => {
  const [outbox, random] = [new Outbox(), new Random(2)]
  const [added, taken] = [[], []]
  for (let i = 0; i < 3000; i++) {
    const frame = Buffer.alloc(random.between(1, random.chance(0.9) ? 60 : 3000), i)
    added.push(frame)
    outbox.add(frame)
    if (random.chance(0.05)) taken.push(outbox.take())
  }
  assert.ok(Buffer.concat([...taken, outbox.take()]).equals(Buffer.concat(added)))
})

test('in real time a player is answered at once, and onlookers hear with the next tick', async (t) => {
  const stage = await Stage.open(t, { realTime: true })
  const [ada, bo] = [await stage.join('Ada', '0.5 64 0.5'), await stage.join('Bo', '4.5 64 0.5')]
  await stage.run('setblock 1 64 0 poppy')
  await stage.send(ada, 'arm_animation', { hand: 0 })
  await stage.dig(ada, 0, at(1, 64, 0))
  await stage.move(bo, 4.6, 64, 0.5)
  const view = (bot) => [bot.blockAt(at(1, 64, 0)).name, heard(bot, 'animation').length]
  assert.deepEqual([view(ada), view(bo)], [['air', 0], ['poppy', 0]])
  await stage.tick()
  assert.deepEqual(view(bo), ['air', 1])
})

test('in real time a keep-alive goes out every 15 seconds, however few ticks they held', async (t) => {
  const stage = await Stage.open(t, { realTime: true })
  let now = Date.now()
  t.mock.method(Date, 'now', () => now)
  const ada = await stage.join('Ada')
  const counts = []
  for (const seconds of [14, 1, 14, 1]) {
    now += seconds * 1000
    await stage.tick()
    counts.push(heard(ada, 'keep_alive').length)
  }
  assert.deepEqual(counts, [0, 1, 1, 2])
})
