const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { Stage, heard, seen } = require('./stage')

const RELEASE = 5
const use = (stage, bot, yaw, pitch, hand = 0) =>
  stage.send(bot, 'use_item', { hand, sequence: 1, rotation: { x: yaw, y: pitch } })

test('a bow shoots by how long it was drawn, and a change of hand shoots nothing', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0.5 64 0.5')
  await stage.run('give Ada bow')
  await use(stage, ada, 0, 0)
  assert.equal(stage.refusal, 'no_arrows')
  await stage.run('give Ada arrow 3', 'summon cow 0.5 64 4.5 {NoAI:1b}')
  const draw = async (ticks, pitch) => {
    await use(stage, ada, 0, pitch)
    await stage.tick(ticks)
  }

  await draw(2, 10)
  await stage.dig(ada, RELEASE)
  await draw(20, 10)
  for (const slotId of [1, 0]) await stage.send(ada, 'held_item_slot', { slotId })
  await stage.dig(ada, RELEASE)
  assert.equal(stage.carried('Ada').arrow, 3)

  await draw(20, 90)
  await stage.dig(ada, RELEASE)
  const { y } = heard(ada, 'spawn_entity').at(-1).velocity
  assert.ok(Math.abs(y / 8000 + 3) < 0.06, `${y}`)
  assert.equal(stage.carried('Ada').arrow, 2)
  await stage.tick(10)
  assert.equal(stage.carried('Ada').arrow, 3)

  await draw(20, 10)
  await stage.dig(ada, RELEASE)
  await stage.tick(3)
  assert.ok(Number.parseFloat(await stage.data('@e[type=cow,limit=1]', 'Health')) <= 4)
  assert.match(await stage.data('Ada', 'SelectedItem'), /damage": 2/)
})

test('from 1.21.6, an arrow that has just been shot must meet the body itself', async (t) => {
  const version = '1.21.11'
  const stage = await Stage.open(t, { version })
  await stage.join('Ada', undefined, { version })
  await stage.run('summon cow 9.5 64 2.5 {NoAI:1b}')
  const healthAfter = async (x) => {
    await stage.run(`summon arrow ${x} 64.7 0.5 {Motion:[0d,0d,2d]}`)
    await stage.tick(3)
    return Number.parseFloat(await stage.data('@e[type=cow,limit=1]', 'Health'))
  }
  assert.deepEqual([await healthAfter(10.1), await healthAfter(9.9)], [10, 6])
})

test('a shield stops what comes from the front once it has been up for five ticks, and wears', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0.5 64 0.5')
  await stage.run('gamerule naturalRegeneration false', 'item replace entity Ada weapon.offhand with shield')
  const hurts = async (z, wait) => {
    const before = stage.world.inspect('Ada').health
    await stage.dig(ada, RELEASE)
    await stage.tick(12)
    await use(stage, ada, 0, 0, 1)
    await stage.tick(wait)
    await stage.run(`summon arrow 0.5 65 ${0.5 + z} {Motion:[0d,0d,${-z}d]}`)
    await stage.tick()
    await stage.run('kill @e[type=arrow]')
    return before - stage.world.inspect('Ada').health
  }
  assert.deepEqual([await hurts(2, 4), await hurts(2, 5), await hurts(-2, 5)], [4, 0, 4])
  assert.match(await stage.data('Ada', 'Inventory'), /damage": 5/)

  await stage.run('summon creeper 0.5 64 2.5 {NoAI:1b,ignited:1b,Fuse:12}')
  await stage.tick(14)
  assert.deepEqual([stage.noted('blocked').at(-1).cause, stage.world.inspect('Ada').health], ['player_explosion', 12])
})

test('a boat is rowed by its rider, kept from the land, saved with the rider, and broken to get it back', async (t) => {
  const stage = await Stage.open(t)
  let ada = await stage.join('Ada', '0.5 64 0.5')
  await stage.run('fill -3 62 2 3 63 8 water', 'give Ada oak_boat')
  await use(stage, ada, 0, 45)
  assert.equal(stage.refusal, 'block_in_the_way')
  await use(stage, ada, 0, 30)
  await stage.tick(40)
  const [boat] = seen(ada, 'oak_boat')
  assert.ok(Math.abs(boat.position.y - 63.523) < 0.01, `${boat.position}`)
  await stage.send(ada, 'use_entity', { target: boat.id, mouse: 0, hand: 0, sneaking: false })

  const row = async (z) => {
    await stage.tick()
    await stage.send(ada, 'vehicle_move', { x: 0.5, y: 63.523, z, yaw: 0, pitch: 0, onGround: false })
    return [stage.world.inspect('Ada').position[2], stage.refusal]
  }
  assert.equal((await row(8.3))[0], 8.3)
  assert.deepEqual(await row(9), [8.3, 'into_block'])
  assert.deepEqual(await row(30), [8.3, 'too_fast'])
  assert.equal(heard(ada, 'vehicle_move').length, 2)
  assert.equal(stage.world.snapshot().players[0].boat.z, 8.3)

  ada.quit()
  await once(ada, 'end')
  await stage.ticksUntil(() => stage.noted('left').length === 1)
  assert.equal(await stage.count('@e[type=oak_boat]'), 0)
  ada = await stage.join('Ada')
  assert.deepEqual(heard(ada, 'set_passengers').at(-1).passengers, [ada.entity.id])

  await stage.send(ada, 'entity_action', { entityId: ada.entity.id, actionId: 0, jumpBoost: 0 })
  await stage.tick()
  const [, y, z] = stage.world.inspect('Ada').position
  assert.deepEqual([y, Math.floor(z)], [64, 9])
  for (let blows = 0; seen(ada, 'oak_boat').length > 0; blows++) {
    assert.ok(blows < 10)
    await stage.tick(5)
    await stage.send(ada, 'use_entity', { target: seen(ada, 'oak_boat')[0].id, mouse: 1, sneaking: false })
  }
  assert.equal(seen(ada, 'item')[0].getDroppedItem().name, 'oak_boat')
})
