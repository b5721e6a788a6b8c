const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at } = require('./stage')

test('a saved world comes back with its land, containers, creatures and players', async (t) => {
  const first = await Stage.open(t)
  const [ada] = [await first.join('Ada'), await first.join('Bo', '30 64 0')]
  await first.run(
    'setblock 1 64 0 red_bed[part=foot,facing=east]',
    'setblock 2 64 0 red_bed[part=head,facing=east]',
    'setblock 5 64 5 furnace{Items:[{Slot:0b,id:"beef",count:2},{Slot:1b,id:"coal"}]}',
    'summon sheep 9 64 9 {Color:14,NoAI:1}',
    'summon creeper 40 64 40 {Health:7,NoAI:1}',
    'give Ada stone_axe[damage=9]',
    'gamerule playersSleepingPercentage 101',
    'time set 14000',
    'kill Bo',
  )
  await first.use(ada, at(1, 64, 0))
  await first.tick(150)
  assert.ok(await first.has('2 64 0 red_bed[occupied=true]'))

  const snapshot = JSON.parse(JSON.stringify(first.world.snapshot()))
  const second = await Stage.open(t, { snapshot, seed: 99, terrain: 'plains' })
  await second.join('Ada')
  for (const question of [
    'seed',
    'time query daytime',
    'time query gametime',
    'gamerule playersSleepingPercentage',
    'data get block 5 64 5',
    'data get entity @n[type=sheep]',
    'data get entity @n[type=creeper] Health',
    'data get entity Ada Inventory',
  ]) {
    const answer = await first.run(question)
    assert.doesNotMatch(answer, /No entity|HERE/)
    assert.equal(await second.run(question), answer)
  }
  assert.ok((await second.has('1 64 0 red_bed[occupied=false]')) && (await second.has('2 64 0 red_bed[occupied=false]')))
  second.connect('Bo')
  await second.ticksUntil(() => second.world.inspect('Bo'))
  assert.equal(second.world.inspect('Bo').alive, false)
})
