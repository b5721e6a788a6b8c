// Acknowledging signed chat. Ada is corrected, and Bo is plain Mineflayer.
const assert = require('node:assert/strict')
const { generateKeyPairSync } = require('node:crypto')
const path = require('node:path')
const { test } = require('node:test')
const { acknowledgeChat } = require('../../node_bridge/js/bot/net/seen-chat')
const { LastSeen } = require('../../node_bridge/js/world/net/last-seen')
const { Stage, TABLES, heard } = require('./stage')

const INVALID = /chat_validation_failed/

/** As operators, whom no burst of lines gets kicked. */
async function pair(t, version) {
  const stage = await Stage.open(t, { version, tables: path.join(TABLES, '..', version), switches: { signed_chat: true } })
  const [ada, bo] = [await stage.join('Ada', null, { version }), await stage.join('Bo', null, { version })]
  acknowledgeChat({ client: ada._client })
  const begin = ada._client.listeners('login').at(-1)
  begin()
  await stage.run('op Ada', 'op Bo')
  async function say(bot, line, times = 1) {
    for (let i = 0; i < times; i++) {
      bot.chat(line)
      await stage.drain()
    }
  }
  return { stage, ada, bo, say, begin }
}

for (const version of ['1.21.4', '1.21.11']) {
  test(`on ${version} a line after a whisper gets only a plain bot kicked`, async (t) => {
    const { stage, ada, bo, say } = await pair(t, version)
    await say(ada, 'hello')
    await say(bo, 'hello')
    await say(ada, '/tell Bo psst')
    await say(ada, 'aloud')
    await say(bo, '/tell Ada psst')
    assert.equal(bo.kickedFor, undefined)
    await say(bo, 'too late')
    assert.match(bo.kickedFor, INVALID)
    await say(ada, '/tell Ada a note, which comes twice')
    await say(ada, 'still here')
    assert.equal(ada.kickedFor, undefined)
    assert.deepEqual(stage.noted('chat').flatMap(({ text, to }) => (to ? [] : text)), ['hello', 'hello', 'aloud', 'still here'])
    assert.ok(heard(ada, 'player_chat').every(({ signature }) => signature.length === 256))
  })
}

for (const [version, checksummed] of [['1.21.4', false], ['1.21.11', true]]) {
  test(`on ${version} a plain bot is ${checksummed ? '' : 'not '}kicked past 20 signed lines`, async (t) => {
    const { ada, bo, say } = await pair(t, version)
    await say(bo, 'the library and the world agree on these checksums', 21)
    assert.equal(bo.kickedFor, undefined)
    await say(ada, 'on and on', 70)
    await say(bo, 'and now')
    assert.equal(INVALID.test(bo.kickedFor), checksummed)
    assert.equal(ada.kickedFor, undefined)
  })
}

test('on 1.21.11 only a corrected bot can always write a signed command', async (t) => {
  const { stage, ada, bo, say } = await pair(t, '1.21.11')
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 })
  for (const { _client } of [ada, bo]) Object.assign(_client, { profileKeys: { private: privateKey }, _session: {} })
  const errors = []
  bo.removeAllListeners('error').on('error', (error) => errors.push(error.message))
  for (let i = 0; i < 12; i++) await say(ada, `/tell Bo ${i}`)
  assert.equal(stage.noted('chat').length, 12)
  for (let i = 0; i < 8 && errors.length === 0; i++) await say(bo, `/tell Ada ${i}`)
  assert.match(errors[0], /<= 127/)
  assert.equal(ada.kickedFor, undefined)
})

test('a deleted line keeps the count, and the next server behind a proxy starts it afresh', async (t) => {
  const { ada, bo, say, begin } = await pair(t, '1.21.4')
  await say(bo, 'regrettable', 2)
  ada._client.emit('hide_message', { id: 0, signature: heard(ada, 'player_chat')[0].signature })
  await say(ada, 'never mind')
  assert.equal(ada.kickedFor, undefined)
  begin()
  const written = []
  ada._client.serializer.write = ({ params }) => written.push(params)
  ada.chat('hello again')
  assert.deepEqual([written[0].offset, written[0].acknowledged], [0, Buffer.alloc(3)])
})

test('the world refuses each wrong account that vanilla does', () => {
  const bits = (number) => Buffer.from([number, number >> 8, number >> 16])
  const [NEWEST, BOTH] = [bits(1 << 19), bits(3 << 18)]
  function afterTwoLines() {
    const seen = new LastSeen()
    for (const byte of [1, 2, 2]) seen.add(Buffer.from([byte]))
    return seen
  }
  // The lines hash to 32 and 33, and the list to 31 * (31 + 32) + 33, whose lowest byte is 194, or -62.
  for (const sum of [0, 194, -62]) assert.ok(afterTwoLines().update(2, BOTH, sum))
  assert.ok(afterTwoLines().update(2, NEWEST))
  for (const wrong of [[2, BOTH, 193], [3, BOTH], [-1, bits(0)], [1, BOTH], [2, bits(1 << 20)]]) {
    assert.equal(afterTwoLines().update(...wrong), false, String(wrong))
  }
  const seen = afterTwoLines()
  assert.deepEqual([seen.update(2, BOTH), seen.update(0, NEWEST)], [true, false])
  const deaf = new LastSeen()
  assert.equal(Array.from({ length: 5000 }, (_, i) => deaf.add(Buffer.from(String(i)))).indexOf(false), 4076)
})
