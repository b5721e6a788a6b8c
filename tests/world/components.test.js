// Enchantments, names, books and signs, from a command to a whole bot's senses, on both sides of each change of format.
const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { Body } = require('../../node_bridge/js/bot/body')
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
}
