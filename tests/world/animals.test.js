const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, heard, seen } = require('./stage')

const WOOL_BYTE = 17
const drops = (bot) => new Set(seen(bot, 'item').map((item) => item.getDroppedItem().name))

test('a blow scales with its charge, and a second within 10 ticks counts for nothing', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada stone_sword', 'summon cow 2 64 0 {NoAI:1b}')
  const [cow] = seen(ada, 'cow')
  const healthAfter = async (ticks) => {
    await stage.tick(ticks)
    ada.attack(cow)
    return Number.parseFloat(await stage.data('@e[type=cow,limit=1]', 'Health'))
  }
  assert.equal(await healthAfter(13), 5)
  assert.equal(await healthAfter(9), 5)
  assert.equal((await healthAfter(1)).toFixed(4), (5 - 5 * (0.2 + 0.8 * (1.5 / 12.5) ** 2)).toFixed(4))
  assert.equal(heard(ada, 'damage_event')[0].sourceCauseId, ada.entity.id + 1)
})

test('entities are in reach under 6, players too, and attacking an item kicks', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo', '6.81 64 0')]
  await stage.tick(5)
  ada.attack(ada.players.Bo.entity)
  await stage.move(bo, 6.79, 64, 0.5)
  assert.equal(stage.refusal, 'out_of_reach')
  await stage.tick(5)
  ada.attack(ada.players.Bo.entity)
  await stage.run('summon item 3 64 0 {Item:{id:"stick"}}')
  assert.deepEqual([bo.health, heard(bo, 'entity_velocity')[0].velocity], [19, { x: 3200, y: 3200, z: 0 }])
  ada.attack(seen(ada, 'item')[0])
  await stage.drain()
  assert.match(ada.kickedFor, /invalid_entity_attacked/)
})

test('a sheep drops its own colour and is gone 20 ticks after death; a lamb drops nothing', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('summon sheep 4 64 0 {Age:-1000}', 'kill @e[type=sheep]')
  await stage.tick(20)
  assert.deepEqual(drops(ada), new Set())
  await stage.run('summon sheep 4 64 0 {Color:12b,Health:1f,NoAI:1b}')
  const [sheep] = seen(ada, 'sheep')
  assert.equal(sheep.metadata[WOOL_BYTE], 12)
  ada.attack(sheep)
  assert.equal(await stage.ticksUntil(() => !sheep.isValid), 20)
  assert.deepEqual(heard(ada, 'entity_status').at(-1), { entityId: sheep.id, entityStatus: 3 })
  assert.deepEqual([drops(ada), stage.noted('killed')[0].entity], [new Set(['brown_wool', 'mutton']), sheep.id])
})

test('shears take 1 to 3 wool, once', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada shears', 'summon sheep 4 64 0 {Color:15b,NoAI:1b}')
  const [sheep] = seen(ada, 'sheep')
  ada.useOn(sheep)
  ada.useOn(sheep)
  await stage.drain()
  assert.deepEqual([drops(ada), sheep.metadata[WOOL_BYTE], stage.refusal], [new Set(['black_wool']), 0x1f, 'no_wool'])
  assert.ok(seen(ada, 'item').length <= 3)
  await stage.run('kill @e[type=!player]')
  assert.deepEqual(drops(ada), new Set(['mutton']))
})

test('animals stroll and climb steps near a player, run when hit, and stand still without AI', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run(
    'setblock 5 63 5 air',
    'summon chicken 5 63 5',
    'summon cow -3 66 0 {NoAI:1b}',
    'summon sheep 40 64 40',
  )
  await stage.tick(600)
  assert.ok(seen(ada, 'chicken')[0].position.y >= 64)
  assert.equal(await stage.data('@e[type=cow,limit=1]', 'Pos'), '[-2.5d, 66.0d, 0.5d]')
  assert.equal(await stage.data('@e[type=sheep,limit=1]', 'Pos'), '[40.5d, 64.0d, 40.5d]')

  await stage.run('summon pig 2 64 0')
  const [pig] = seen(ada, 'pig')
  ada.attack(pig)
  let travelled = 0
  for (let ticks = 0; ticks < 40; ticks++) {
    const from = pig.position.clone()
    await stage.tick()
    travelled += pig.position.xzDistanceTo(from)
  }
  assert.ok(travelled > 5, `${travelled} blocks in 2 s`)
})

test('sheep are 82% white, 5% each black, gray and light gray, and 3% brown', async (t) => {
  const stage = await Stage.open(t)
  for (let i = 0; i < 2000; i++) await stage.console.ask(2, 'summon sheep')
  for (const [colour, percent] of [
    [0, 81.8],
    [15, 5],
    [7, 5],
    [8, 5],
    [12, 3],
    [14, 0],
  ]) {
    const share = (await stage.count(`@e[nbt={Color:${colour}b}]`)) / 20
    assert.ok(Math.abs(share - percent) < 2, `colour ${colour}: ${share}%`)
  }
})

test('a shorn sheep eats the grass under it and grows its wool again', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('summon sheep 5 64 0 {Sheared:1b}')
  const [sheep] = seen(ada, 'sheep')
  await stage.ticksUntil(() => sheep.metadata[WOOL_BYTE] === 0, 8000)
  assert.equal(
    ada.findBlocks({ matching: ada.registry.blocksByName.dirt.id, point: sheep.position, maxDistance: 1.5 })[0].y,
    63,
  )
})

test('a calf that grows up in the corner of a pen is moved clear of the fence', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill 4 64 0 8 64 4 oak_fence', 'fill 5 64 1 7 64 3 air', 'summon cow 4.85 64 0.85 {Age:-2}')
  await stage.tick(8)
  const { x, z } = seen(ada, 'cow')[0].position
  assert.ok(x - 0.45 > 4.62 && z - 0.45 > 0.62, `it is at ${x}, ${z}`)
})

test('a squid swims about in water, and on land suffocates and drops ink', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill 4 58 -5 14 63 5 water', 'summon squid 9 60 0', 'summon squid -4 64 0')
  await stage.tick(300)
  assert.equal(seen(ada, 'squid').length, 2)
  await stage.tick(130)
  const [swimmer, ...others] = seen(ada, 'squid')
  assert.deepEqual([others, drops(ada)], [[], new Set(['ink_sac'])])
  assert.ok(swimmer.position.x > 4 && swimmer.position.y < 64.5)
  assert.ok(Math.hypot(swimmer.position.x - 9.5, swimmer.position.z - 0.5) > 0.5)
})
