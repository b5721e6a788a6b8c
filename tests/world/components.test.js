// Enchantments, names, books and signs, from a command to a whole bot's senses, on both sides of each change of format.
const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { Body } = require('../../node_bridge/js/bot/body')
const { signs } = require('../../node_bridge/js/bot/senses/signs')
const { silkDrop } = require('../../node_bridge/js/world/blocks/silk-touch')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { Random } = require('../../node_bridge/js/world/random')
const { stackOf, wornBy } = require('../../node_bridge/js/world/stack')
const { findFrame } = require('../../node_bridge/js/world/net/frame')
const { chunkFrame } = require('../../node_bridge/js/world/terrain/chunk-packet')
const { Column } = require('../../node_bridge/js/world/terrain/column')
const { Stage, TABLES } = require('./stage')

async function joined(t, version) {
  const stage = await Stage.open(t, { version, tables: path.join(TABLES, '..', version) })
  const body = new Body('Ada', { host: '127.0.0.1', port: stage.world.port, version, auth: 'offline' }, () => {})
  t.after(() => body.leave())
  stage.bots.push(body.bot)
  let arrived = false
  body.joined.then(() => (arrived = true))
  while (!arrived) await stage.tick()
  const sensed = () => body.slots.inventory.filter(Boolean).map(({ variant, ...stack }) => stack)
  return { stage, body, sensed }
}

const SPELLINGS = {
  '1.21.4': {
    sword: `iron_sword[damage=4,custom_name='{"text":"St","extra":["ing"]}',enchantments={levels:{unbreaking:3}},rarity=epic]`,
    book: String.raw`written_book[written_book_content={title:"Log",author:"Bo",pages:['"a\\nb"',{raw:'{"text":"é"}'}]}]`,
    printed: /"minecraft:custom_name": "\\"Sting\\"", "minecraft:enchantments": \{levels: \{"minecraft:unbreaking": 3\}\}, "minecraft:rarity": "epic"/,
  },
  26.1: {
    sword: 'iron_sword[damage=4,custom_name={text:"St",extra:["ing"]},enchantments={unbreaking:3},rarity=epic]',
    book: String.raw`written_book[written_book_content={title:"Log",author:"Bo",pages:["a\nb",{raw:{text:"\u00e9"}}]}]`,
    printed: /"minecraft:custom_name": "Sting", "minecraft:enchantments": \{"minecraft:unbreaking": 3\}, "minecraft:rarity": "epic"/,
  },
}
const STING = { item: 'iron_sword', count: 1, wear: 4, durability: 250, enchantments: [['unbreaking', 3]], name: 'Sting' }

for (const [version, { sword, book, printed }] of Object.entries(SPELLINGS)) {
  test(`on ${version} an item keeps its components when it is thrown and picked up, and piles only with its like`, async (t) => {
    const { stage, body, sensed } = await joined(t, version)
    const given = [sword, book, 'enchanted_book[stored_enchantments={mending:1}]', 'dirt', 'dirt[custom_name=Home]', 'dirt[custom_name=Home]']
    for (const item of given) assert.match(await stage.run(`give Ada ${item}`), /^Gave/)
    await stage.tick()
    const all = [
      STING,
      { item: 'written_book', count: 1, name: 'Log', author: 'Bo', text: ['a\nb', 'é'] },
      { item: 'enchanted_book', count: 1, enchantments: [['mending', 1]] },
      { item: 'dirt', count: 1 },
      { item: 'dirt', count: 2, name: 'Home' },
    ]
    assert.deepEqual(sensed(), all)

    body.client.write('block_dig', { status: 4, location: { x: 0, y: 0, z: 0 }, face: 0, sequence: 0 })
    await stage.drain()
    await stage.tick(41)
    assert.match(await stage.run('data get entity @e[type=item,limit=1] Item'), printed)
    await stage.run(`tp @e[type=item] ${stage.world.inspect('Ada').position.join(' ')}`)
    await stage.tick(3)
    assert.deepEqual(sensed(), all)
    assert.match(await stage.run('data get entity Ada Inventory[{Slot:0b}]'), printed)

    assert.match(await stage.run('give Ada dirt[shiny=1]'), /^Unknown item component/)
    assert.match(await stage.run('give Ada bow[enchantments={speed:1}]'), /^Malformed/)
  })

  test(`on ${version} a sign is read from its chunk as vanilla sends it, and is forgotten with its block`, async (t) => {
    const { stage, body } = await joined(t, version)
    const [x, y, z] = stage.world.inspect('Ada').position.map(Math.floor)
    const seen = () => signs(body, { cell: [x, y, z], radius: 8 }).map(({ front }) => front[0])
    const spelt = (text) => (version === '1.21.4' ? JSON.stringify({ text }) : text)
    await stage.run(`setblock ${x + 2} ${y} ${z} oak_sign{front_text:{messages:[${['Old', '', '', ''].map((line) => JSON.stringify(spelt(line)))}]}}`)
    await stage.tick()
    assert.deepEqual(seen(), ['Old'])

    const column = new Column()
    column.set(x + 2, y, z, loadVersion(version).states.id('oak_sign'))
    const frame = chunkFrame(loadVersion(version), column, (x + 2) >> 4, z >> 4)
    const { params } = body.client.parse(frame.subarray(findFrame(frame, 0).start))
    const messages = { type: 'list', value: { type: 'string', value: ['New', '', '', ''].map(spelt) } }
    const nbtData = { type: 'compound', value: { front_text: { type: 'compound', value: { messages } } } }
    const blockEntities = [{ x: 0, y: 0, z: 0, type: 1 }, { x: (x + 2) & 15, y, z: z & 15, type: 7, nbtData }]
    const socket = [...stage.world.sockets].find(({ remotePort }) => remotePort === body.socket.localPort)
    socket.write(loadVersion(version).encode('play', 'map_chunk', { ...params, blockEntities }))
    await stage.drain()
    assert.deepEqual(seen(), ['New'])

    await stage.run(`setblock ${x + 2} ${y} ${z} air`)
    await stage.tick()
    assert.deepEqual(seen(), [])
  })
}

test('Unbreaking III spares a tool three uses in four, and armour three in ten', () => {
  const [stack, random] = [stackOf('shears', 1, 0, { enchantments: { unbreaking: 3 } }), new Random(1)]
  assert.ok(Math.abs(wornBy(stack, 4000, Infinity, random).damage - 1000) < 100)
  assert.ok(Math.abs(wornBy(stack, 4000, Infinity, random, true).damage - 2800) < 100)
})

const oracle = process.env.COLONY_VANILLA_DATA
test("Silk Touch gets what vanilla's loot tables give", { skip: !oracle }, () => {
  const { blocks } = JSON.parse(fs.readFileSync(path.join(oracle, 'drops-1.21.11.json')))
  for (const [name, { silk_touch, drops }] of Object.entries(blocks)) {
    const ours = silkDrop(name) ? [[[silkDrop(name), 1, 1]]] : drops
    assert.deepEqual(ours, silk_touch ?? drops, name)
  }
})
