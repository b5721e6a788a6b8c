// Items with a component that Mineflayer cannot read, sent to a whole bot over the world's own socket.
const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { Body } = require('../../node_bridge/js/bot/body')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { findFrame, writeVarInt } = require('../../node_bridge/js/world/net/frame')
const { Random } = require('../../node_bridge/js/world/random')
const { stackOf, toWire } = require('../../node_bridge/js/world/stack')
const { Stage, TABLES } = require('./stage')

const version = loadVersion('1.21.11')
const MARK = 123
/** One added component, `damage`, of that value. */
const MARKED = Buffer.from([1, 0, 3, MARK]).toString('latin1')
const ODDITIES = {
  'an unknown component': [0xfe, 0x01, 0x0a, 0x08, 0x00, 0x01, 0x61, 0x00, 0x01, 0x62, 0x00],
  'a known component that has grown': [3, 5, 0x7f, 0x7f],
  'a known component that is now another': [0, 0x63, 0x01],
}
const wire = (name, count = 1, damage = 0) => toWire(version, name ? stackOf(name, count, damage) : null)

async function joined(t) {
  const stage = await Stage.open(t, { version: version.name, tables: path.join(TABLES, '..', version.name) })
  const news = []
  const server = { host: '127.0.0.1', port: stage.world.port, version: version.name, auth: 'offline' }
  const body = new Body('Ada', server, (event) => event.kind === 'unreadable' && news.push(event))
  t.after(() => body.leave())
  stage.bots.push(body.bot)
  let arrived = false
  body.joined.then(() => (arrived = true))
  while (!arrived) await stage.tick()

  async function send(name, params, oddity) {
    const frame = version.encode('play', name, params)
    const text = frame.subarray(findFrame(frame, 0).start).toString('latin1')
    const spoilt = text.replaceAll(MARKED, () => Buffer.from([1, 0, ...oddity]).toString('latin1'))
    const socket = [...stage.world.sockets].find(({ remotePort }) => remotePort === body.socket.localPort)
    const length = Buffer.alloc(3)
    socket.write(Buffer.concat([length.subarray(0, writeVarInt(length, spoilt.length, 0)), Buffer.from(spoilt, 'latin1')]))
    await stage.drain()
  }
  const sendInventory = (stacks, oddity) => {
    const items = Array.from({ length: 46 }, (_, slot) => stacks[slot] ?? wire(null))
    return send('window_items', { windowId: 0, stateId: 1, items, carriedItem: wire(null) }, oddity)
  }
  const held = () => body.slots.inventory.flatMap((stack, slot) => (stack ? `${slot}: ${stack.count} ${stack.item}` : []))
  return { stage, body, send, sendInventory, held, told: () => news.map(({ packet, salvaged }) => [packet, salvaged]) }
}

for (const [what, oddity] of Object.entries(ODDITIES)) {
  test(`${what} costs no item, is reported once, and leaves the bot listening`, async (t) => {
    const { stage, send, sendInventory, held, told } = await joined(t)
    const odd = wire('iron_sword', 1, MARK)
    await sendInventory({ 9: wire('bread', 5), 12: odd, 20: wire('stone_axe', 1, 7), 44: wire('dirt', 64) }, oddity)
    assert.deepEqual(held(), ['9: 5 bread', '12: 1 iron_sword', '20: 1 stone_axe', '44: 64 dirt'])
    await sendInventory({}, oddity)
    for (const slot of [10, 11]) await send('set_slot', { windowId: 0, stateId: 2, slot, item: odd }, oddity)
    await stage.run('give Ada apple 2')
    await stage.tick()
    assert.deepEqual(held(), ['10: 1 iron_sword', '11: 1 iron_sword', '36: 2 apple'])
    assert.deepEqual(told(), [['window_items', true], ['set_slot', true]])
  })
}

test('a slot that can be read two ways counts as empty, and nothing is made up', async (t) => {
  const { sendInventory, held } = await joined(t)
  const looksLikeStone = [0xfe, 0x01, 9, 1, 0]
  await sendInventory({ 12: wire('iron_sword', 1, MARK), 30: wire('bread', 5) }, looksLikeStone)
  assert.deepEqual(held(), ['12: 1 iron_sword', '30: 5 bread'])
})

test('whatever bytes a few such items hold, no slot shows what is not in it', async (t) => {
  const { sendInventory, held } = await joined(t)
  const random = new Random(5)
  const upTo = (limit) => Math.floor(random.next() * limit)
  let [sent, seen] = [0, 0]
  for (let round = 0; round < 200; round++) {
    const stacks = {}
    for (let i = 0; i < 15; i++) stacks[upTo(46)] = wire(['bread', 'stone', 'oak_log'][upTo(3)], 1 + upTo(64))
    for (let i = upTo(3); i >= 0; i--) stacks[upTo(46)] = wire('iron_sword', 1, MARK)
    const truth = Object.entries(stacks).map(([slot, { itemCount, itemId }]) => `${slot}: ${itemCount} ${version.data.items[itemId].name}`)
    await sendInventory({}, [])
    await sendInventory(stacks, [0xfe, 0x01, ...Array.from({ length: 1 + upTo(30) }, () => upTo(4) && upTo(128))])
    assert.deepEqual(held().filter((slot) => !truth.includes(slot)), [], `round ${round}`)
    sent += truth.length
    seen += held().length
  }
  t.diagnostic(`${seen} of ${sent} stacks were read`)
  assert.ok(seen > 0.6 * sent)
})

test('a packet of which nothing can be saved is skipped and reported', async (t) => {
  const { stage, body, send, held, told } = await joined(t)
  const metadata = [{ key: 8, type: 'item_stack', value: wire('iron_sword', 1, MARK) }]
  await send('entity_metadata', { entityId: body.bot.entity.id, metadata }, [0, 0x63, 0x01])
  await stage.run('give Ada apple 2')
  await stage.tick()
  assert.deepEqual([held(), told()], [['36: 2 apple'], [['entity_metadata', false]]])
})

const UNKNOWN = ODDITIES['an unknown component']
const chestOf = async ({ send }, stacks, oddity) => {
  const items = Array.from({ length: 63 }, (_, slot) => stacks[slot] ?? wire(null))
  await send('open_window', { windowId: 1, inventoryType: 2, windowTitle: { type: 'string', value: 'Chest' } }, [])
  await send('window_items', { windowId: 1, stateId: 1, items, carriedItem: wire(null) }, oddity)
}

test("a mod's item fills its slot, with or without a component of its own, and the other stacks keep what they carry", async (t) => {
  const errors = t.mock.method(console, 'error', () => {})
  const bot = await joined(t)
  const sting = toWire(version, stackOf('iron_sword', 1, 7, { custom_name: 'Sting', enchantments: { smite: 2 } }))
  for (const damage of [0, MARK]) {
    const cog = { ...wire('stone', 3, damage), itemId: 9000 }
    await chestOf(bot, { 0: wire('bread', 5), 1: cog, 2: sting, 62: wire('dirt', 64) }, UNKNOWN)
    const [bread, unknown, sword] = bot.body.slots.window.slots
    assert.deepEqual([bread, unknown], [{ item: 'bread', count: 5 }, { item: 'unknown_item_9000', count: 3, unread: true }])
    assert.deepEqual([sword.name, sword.wear, sword.enchantments, sword.unread], ['Sting', 7, [['smite', 2]], undefined])
    assert.deepEqual(bot.held(), ['44: 64 dirt'])
    await bot.send('set_slot', { windowId: 1, stateId: 2, slot: 5, item: cog }, UNKNOWN)
    assert.deepEqual(bot.body.slots.window.slots[5], unknown)
  }
  assert.deepEqual(errors.mock.calls.map((call) => call.arguments), [])
})

test('a known item with an unknown component is marked, so that it is not taken for a plain one', async (t) => {
  const bot = await joined(t)
  await chestOf(bot, { 0: wire('iron_sword', 1, MARK), 1: wire('iron_sword') }, UNKNOWN)
  assert.deepEqual(bot.body.slots.window.slots.slice(0, 2).map(({ unread }) => unread), [true, undefined])
})

test('a window too tangled to work out still opens, and what is in doubt does not pass for empty', async (t) => {
  const bot = await joined(t)
  await bot.sendInventory({ 44: wire('dirt', 64) }, [])
  const odd = Object.fromEntries(Array.from({ length: 26 }, (_, i) => [i + 1, wire('iron_sword', 1, MARK)]))
  await chestOf(bot, { 0: wire('bread', 5), ...odd, 62: wire('dirt', 64) }, [0xfe, 0x01, ...new Array(300).fill(1)])
  const [bread, ...rest] = bot.body.slots.window.slots
  assert.deepEqual([bread.item, rest.filter((stack) => stack?.unread).length, bot.held()], ['bread', 26, ['44: 64 dirt']])
})

test('a carried stack beside one that cannot be read stays known', async (t) => {
  const { sendInventory, held } = await joined(t)
  await sendInventory({ 13: wire('bread', 5) }, [])
  await sendInventory({ 12: wire('iron_sword', 1, MARK), 13: wire('bread', 5) }, [0xfe, 0x01, 0x7f])
  assert.deepEqual(held(), ['12: 1 iron_sword', '13: 5 bread'])
})
