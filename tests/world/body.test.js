const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { Stage, at, heard, seen } = require('./stage')

/** Leaves Ada with this much food and no saturation. */
async function starveTo(stage, food) {
  await stage.run('effect give Ada hunger 100 255')
  await stage.ticksUntil(() => stage.world.inspect('Ada').food <= food)
  await stage.run('effect clear Ada')
}

const gaps = (entries) => entries.slice(1).map(({ tick }, i) => tick - entries[i].tick)

test('a move too fast, or through a wall, is undone', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill 0 64 2 0 65 2 stone')
  for (const [x, z, why] of [
    [10.6, 0.5, 'too_fast'],
    [0.5, 3.5, 'into_block'],
    [0.5, 1.8, 'into_block'],
  ]) {
    await stage.tick()
    await stage.move(ada, x, 64, z)
    assert.deepEqual([stage.noted('refused').pop().why, ada.entity.position], [why, at(0.5, 64, 0.5)])
  }
  await stage.tick()
  await stage.move(ada, 10.4, 64, 0.5)
  assert.deepEqual(stage.world.inspect('Ada').position, [10.4, 64, 0.5])
})

test("Mineflayer's rounding walks it into a wall at z = 2, and vanilla's half width cures that", async (t) => {
  const stage = await Stage.open(t)
  await stage.run('fill -1 64 1 1 65 1 stone')
  for (const [name, halfWidth] of [
    ['Plain', 0.3],
    ['Cured', Math.fround(0.6) / 2],
  ]) {
    const bot = await stage.join(name, `0 64 ${2 + halfWidth} 180 0`, { physicsEnabled: true })
    bot.physics.playerHalfWidth = halfWidth
    bot.setControlState('forward', true)
    await bot.waitForTicks(4)
  }
  assert.deepEqual(new Set(stage.noted('refused').map(({ player }) => player)), new Set(['Plain']))
})

test('moves are ignored until a teleport is confirmed', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  ada._client.write = () => {}
  await stage.run('tp Ada 5 64 5')
  await stage.move(ada, 6, 64, 5.5)
  assert.deepEqual(stage.world.inspect('Ada').position, [5.5, 64, 5.5])
})

test('a client that never says it has loaded is ignored and unhurt for 60 ticks', async (t) => {
  const stage = await Stage.open(t)
  const ada = stage.connect('Ada')
  const write = ada._client.write.bind(ada._client)
  ada._client.write = (name, params) => name === 'player_loaded' || write(name, params)
  await once(ada, 'spawn')
  await stage.tick(59)
  assert.match(await stage.run('damage Ada 1'), /invulnerable/)
  await stage.tick()
  assert.match(await stage.run('damage Ada 1'), /Applied/)
})

test('hovering for over 80 ticks kicks', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0 70 0')
  assert.equal(await stage.ticksUntil(() => ada.kickedFor), 81)
})

test('a fall costs 1 health for each block beyond 3, rounded up', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  for (const height of [3, 3.5, 8]) {
    await stage.run(`tp Ada 0 ${64 + height} 0`)
    await stage.move(ada, 0.5, 65, 0.5, false)
    await stage.move(ada, 0.5, 64, 0.5)
    assert.equal(ada.health, stage.world.inspect('Ada').health)
    await stage.tick(11)
  }
  assert.deepEqual(
    stage.noted('hurt').map(({ cause, amount }) => `${cause} ${amount}`),
    ['fall 1', 'fall 5'],
  )
})

test('walking is free; sprinting costs 0.1 a metre and a sprint jump 0.2', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.move(ada, 5.5, 64, 0.5)
  assert.equal(await stage.data('Ada', 'foodExhaustionLevel'), '0.0f')
  await stage.send(ada, 'entity_action', { entityId: ada.entity.id, actionId: 'start_sprinting', jumpBoost: 0 })
  await stage.move(ada, 0.5, 64, 0.5)
  await stage.move(ada, 0.5, 64.42, 0.5, false)
  assert.equal(await stage.data('Ada', 'foodExhaustionLevel'), '0.7f')
})

test('healing is quick on saturation, takes 80 ticks from food 18, and stops below that', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('damage Ada 10')
  assert.equal(await stage.ticksUntil(() => ada.health > 10), 10)
  assert.ok(Math.abs(ada.health - 10 - 5 / 6) < 1e-5)
  await stage.ticksUntil(() => ada.foodSaturation === 0)
  const before = ada.health
  assert.equal(await stage.ticksUntil(() => ada.health > before), 79)
  await stage.tick(400)
  const settled = ada.health
  await stage.tick(200)
  assert.ok(ada.food < 18 && ada.health === settled && settled < 20)
})

test('starvation takes 1 health every 80 ticks, to the death', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await starveTo(stage, 0)
  await stage.tick(1600)
  assert.deepEqual(gaps(stage.noted('hurt')), Array(19).fill(80))
  const { entries } = heard(ada, 'registry_data').find(({ id }) => id === 'minecraft:damage_type')
  assert.equal(entries[heard(ada, 'damage_event')[0].sourceTypeId].key, 'minecraft:starve')
  assert.deepEqual([stage.noted('died')[0].message, ada.lines.at(-1)], Array(2).fill('Ada starved to death'))
})

test('eating takes 32 ticks and an appetite, and a change of slot cancels it', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada bread 2')
  ada.activateItem()
  await stage.drain()
  assert.equal(stage.refusal, 'not_hungry')
  await starveTo(stage, 10)
  ada.activateItem()
  await stage.tick(20)
  for (const slot of [1, 0]) ada.setQuickBarSlot(slot)
  await stage.tick(20)
  const meal = ada.consume()
  assert.equal(await stage.ticksUntil(() => stage.noted('ate').length), 32)
  await meal
  assert.deepEqual([ada.food, ada.foodSaturation, stage.carried('Ada')], [15, 6, { bread: 1 }])
})

test('the dead drop everything and come back as spectators who can do nothing', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo', '20 64 0')]
  await stage.run('give Ada bread 3', 'setblock 0 64 1 poppy', 'damage Ada 30 player_attack by Bo')
  assert.deepEqual([heard(ada, 'death_combat_event').length, bo.lines.at(-1)], [1, 'Ada was slain by Bo'])
  assert.equal(seen(bo, 'item')[0].getDroppedItem().count, 3)
  ada.respawn()
  await stage.tick(60)
  await stage.dig(ada, 0, at(0, 64, 1))
  assert.deepEqual([ada.game.gameMode, ada.health, stage.refusal], ['spectator', 20, 'spectator'])
  assert.deepEqual([stage.world.inspect('Ada').alive, stage.carried('Ada'), seen(bo, 'player')], [false, {}, []])
  assert.equal(ada.blockAt(at(0, 63, 0)).name, 'grass_block')
})
