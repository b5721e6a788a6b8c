const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { Stage, TABLES, heard, seen } = require('./stage')

const SADDLE = '{id:"minecraft:saddle",count:1}'
const FORMS = {
  '1.21.4': { name: `'"Rex"'`, saddle: `SaddleItem:${SADDLE}`, horseFlags: 0x06, saddleSlots: [] },
  '1.21.5': { name: '"Rex"', saddle: `equipment:{saddle:${SADDLE}}`, horseFlags: 0x02, saddleSlots: [7] },
}

const read = (bot, kind, key) => seen(bot, kind)[0].metadata[bot.registry.entitiesByName[kind].metadataKeys.indexOf(key)]

for (const [version, form] of Object.entries(FORMS)) {
  test(`on ${version} a plain bot is sent the marks of creatures that came out of a save`, async (t) => {
    const options = { version, tables: path.join(TABLES, '..', version) }
    const first = await Stage.open(t, options)
    await first.run(
      `summon wolf 2 64 0 {Owner:[I;1,2,3,-1],CustomName:${form.name}}`,
      `summon horse 2 64 4 {Tame:1b,${form.saddle}}`,
      'setblock 6 64 6 oak_fence',
      'summon villager 5 64 5 {leash:[I;6,64,6]}',
    )
    const stage = await Stage.open(t, { ...options, snapshot: JSON.parse(JSON.stringify(first.world.snapshot())) })
    const ada = await stage.join('Ada', undefined, { version })
    assert.equal(read(ada, 'wolf', 'flags'), 0x04)
    assert.equal(read(ada, 'wolf', 'owneruuid'), '00000001-0000-0002-0000-0003ffffffff')
    assert.equal(read(ada, 'wolf', 'custom_name').value.text.value, 'Rex')
    assert.equal(read(ada, 'horse', 'flags'), form.horseFlags)
    const slots = heard(ada, 'entity_equipment').flatMap(({ equipments }) => equipments.map(({ slot }) => slot))
    assert.deepEqual(slots, form.saddleSlots)
    const knots = seen(ada, 'leash_knot').map(({ id }) => ({ entityId: seen(ada, 'villager')[0].id, vehicleId: id }))
    assert.deepEqual([knots.length, heard(ada, 'attach_entity')], [1, knots])
  })
}

test('peaceful takes the monsters away, unless the world is hardcore', async (t) => {
  for (const hardcore of [true, false]) {
    const stage = await Stage.open(t, { hardcore })
    const ada = await stage.join('Ada')
    await stage.run('summon creeper 9 64 9 {NoAI:1b}', 'difficulty peaceful')
    await stage.tick(2)
    assert.equal(await stage.count('@e[type=creeper]'), Number(hardcore))
    assert.equal(heard(ada, 'difficulty').at(-1).difficulty, hardcore ? 'hard' : 'peaceful')
  }
})
