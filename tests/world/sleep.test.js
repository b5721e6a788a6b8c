const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at } = require('./stage')

const bedAt = (z) => ['foot', 'head'].map((part, i) => `setblock ${2 + i} 64 ${z} red_bed[facing=east,part=${part}]`)

test('a bed refuses in the action bar, in the order that vanilla checks', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada', '-0.6 64 0'), await stage.join('Bo')]
  const bar = []
  ada.on('actionBar', ({ translate }) => bar.push(translate))
  await stage.run(...bedAt(0), 'setblock 3 65 0 stone', 'time set 12541')
  await stage.use(ada, at(2, 64, 0))
  await stage.move(ada, -0.5, 64, 0.5)
  await stage.use(ada, at(2, 64, 0))
  await stage.run('setblock 3 65 0 air')
  await stage.use(ada, at(2, 64, 0))
  await stage.tick()
  await stage.use(bo, at(2, 64, 0))
  await stage.use(ada, at(3, 64, 0))
  assert.deepEqual(
    bar.map((key) => key.split('.').pop()),
    ['too_far_away', 'obstructed', 'no_sleep', 'players_sleeping', 'occupied'],
  )
})

test('the night passes once everyone has slept 100 ticks', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo')]
  await stage.run(...bedAt(0), ...bedAt(1), 'time set 13000')
  await ada.sleep(ada.blockAt(at(2, 64, 0)))
  await stage.tick(150)
  assert.equal(await stage.data('Ada', 'SleepTimer'), '100s')
  await stage.use(bo, at(2, 64, 1))
  await stage.tick(100)
  assert.equal(await stage.ticksUntil(() => stage.noted('night_skipped').length), 1)
  assert.equal(await stage.run('time query daytime'), 'The time is 0')
  assert.deepEqual([ada.isSleeping, bo.isSleeping, stage.world.inspect('Ada').position[1]], [false, false, 64])
  assert.ok(await stage.has('3 64 0 red_bed[occupied=false]'))
})

test('a sleeper wakes by choice, by a blow, when the bed goes and at dawn', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const alarms = [
    () => ada.wake(),
    () => stage.run('damage Ada 1'),
    () => stage.run('setblock 2 64 0 air'),
    () => stage.run('time set 23459'),
  ]
  for (const alarm of alarms) {
    await stage.run(...bedAt(0), 'time set 13000', 'tp Ada 0 64 0')
    await stage.use(ada, at(2, 64, 0))
    assert.ok(ada.isSleeping)
    await alarm()
    await stage.tick()
  }
  assert.deepEqual(
    stage.noted('woke').map(({ reason }) => reason),
    ['left_bed', 'hurt', 'bed_gone', 'morning'],
  )
})
