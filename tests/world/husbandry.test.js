const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, heard, seen } = require('./stage')

const touch = (stage, bot, { id }) => stage.send(bot, 'use_entity', { target: id, mouse: 0, hand: 0, sneaking: false })
const useRod = (stage, bot, pitch) => stage.send(bot, 'use_item', { hand: 0, sequence: 0, rotation: { x: -90, y: pitch } })

test('two that are fed have a calf, also across a save, and then take no food for five minutes', async (t) => {
  const first = await Stage.open(t)
  let ada = await first.join('Ada')
  await first.run('summon cow 2 64 0', 'summon cow 2 64 1', 'summon pig 0 64 2', 'give Ada wheat 9')
  for (const animal of [...seen(ada, 'cow'), ...seen(ada, 'cow'), ...seen(ada, 'pig')]) await touch(first, ada, animal)
  assert.equal(first.carried('Ada').wheat, 7)
  assert.equal(heard(ada, 'entity_status').filter(({ entityStatus }) => entityStatus === 18).length, 2)

  const stage = await Stage.open(t, { snapshot: JSON.parse(JSON.stringify(first.world.snapshot())) })
  ada = await stage.join('Ada')
  const parents = seen(ada, 'cow')
  assert.ok((await stage.ticksUntil(() => seen(ada, 'cow').length === 3)) >= 55)
  assert.deepEqual(
    stage.noted('bred').map(({ player, mob }) => [player, mob]),
    [['Ada', 'cow']],
  )
  await stage.tick(5900)
  await touch(stage, ada, parents[0])
  assert.deepEqual([stage.refusal, stage.carried('Ada').wheat], ['not_hungry', 7])
  await stage.tick(101)
  await touch(stage, ada, parents[0])
  assert.equal(stage.carried('Ada').wheat, 6)
})

test('food draws an animal to 2.5 blocks, and a lead snaps beyond 10', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('summon sheep 9 64 0', 'give Ada wheat')
  const [sheep] = seen(ada, 'sheep')
  await stage.tick(120)
  const gap = sheep.position.distanceTo(ada.entity.position)
  assert.ok(gap > 1.5 && gap < 2.5, String(gap))
  await stage.run('clear Ada', 'give Ada lead')
  await touch(stage, ada, sheep)
  await stage.run('tp Ada -6 64 0')
  await stage.tick(80)
  assert.ok(sheep.position.x < -2 && seen(ada, 'item').length === 0)
  await stage.run('tp Ada -16 64 0')
  await stage.tick(2)
  assert.deepEqual(
    heard(ada, 'attach_entity').map(({ vehicleId }) => vehicleId),
    [ada.entity.id, 0],
  )
  assert.equal(seen(ada, 'item')[0].getDroppedItem().name, 'lead')
})

test('a rod catches only during a bite, and wears by 1 for a catch, 2 on land and 5 on a creature', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill 3 62 -3 12 63 3 water', 'give Ada fishing_rod')
  const wearAfter = async (pitch, wait) => {
    await useRod(stage, ada, pitch)
    await wait()
    await useRod(stage, ada, pitch)
    return ada.heldItem.durabilityUsed ?? 0
  }
  assert.equal(await wearAfter(10, () => stage.tick(100)), 0)
  assert.equal(await wearAfter(80, () => stage.tick(20)), 2)
  assert.equal(stage.noted('fished').length, 0)
  assert.equal(await wearAfter(10, () => stage.ticksUntil(() => seen(ada, 'fishing_bobber')[0].metadata[9], 720)), 3)
  await stage.tick(25)
  assert.equal(stage.noted('picked_up')[0].entity, stage.noted('fished')[0].entity)
  await stage.run('summon cow 2 64 0 {NoAI:1b}')
  assert.equal(await wearAfter(10, () => stage.tick(5)), 8)
})

test('cane stops at three, a stem bears one fruit at a time, and dark oak needs four saplings', async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada')
  await stage.run(
    ...['setblock 4 63 0 water', 'setblock 3 64 0 sugar_cane', 'setblock 0 64 4 sweet_berry_bush'],
    ...['setblock 6 63 0 farmland[moisture=7]', 'setblock 6 64 0 melon_stem'],
    ...['fill -12 64 -12 -11 64 -11 dark_oak_sapling', 'setblock -12 64 12 dark_oak_sapling'],
    'gamerule randomTickSpeed 2000',
  )
  await stage.tick(400)
  await stage.run('gamerule randomTickSpeed 0')
  const wanted = ['3 66 0 sugar_cane', '3 67 0 air', '0 64 4 sweet_berry_bush[age=3]', '6 64 0 attached_melon_stem']
  for (const each of [...wanted, '-11 66 -11 dark_oak_log', '-12 64 12 dark_oak_sapling'])
    assert.ok(await stage.has(each), each)
  assert.match(await stage.run('fill 5 64 -1 7 64 1 air replace melon'), /filled 1 /)
  await stage.tick(2)
  assert.ok(await stage.has('6 64 0 melon_stem[age=7]'))
})

test('a hen lays her first egg after five to ten minutes', async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada')
  await stage.run('summon chicken 8 64 0 {NoAI:1b}')
  await stage.tick(5999)
  assert.equal(await stage.count('@e[type=item]'), 0)
  await stage.tick(6000)
  assert.match(await stage.data('@e[type=item,limit=1]', 'Item'), /minecraft:egg/)
})
