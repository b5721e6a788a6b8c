const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at, heard, seen } = require('./stage')

const lay = (where, item, count = 1, more = '') => `summon item ${where} {Item:{id:"${item}",count:${count}}${more}}`

test('the pickup box reaches 1.425 on each horizontal axis', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0.0 64 0.0')
  await stage.run(lay('1.42 64 -1.42', 'apple', 3), lay('1.43 64 0.0', 'stick'), lay('0.0 64 -1.43', 'coal'))
  await stage.tick(5)
  assert.deepEqual(stage.carried('Ada'), { apple: 3 })
  const [{ collectedEntityId, pickupItemCount }] = heard(ada, 'collect')
  const { player, item, count, entity, thrower } = stage.noted('picked_up')[0]
  assert.deepEqual([player, item, count, entity, thrower], ['Ada', 'apple', pickupItemCount, collectedEntityId, null])
})

test('the pickup box reaches from 0.75 below the feet to 2.3 above', async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada', '0 70 0')
  // Each falls 0.04 before the player is looked at.
  await stage.run(
    lay('0 69.30 0', 'apple'),
    lay('0 69.28 0', 'stick'),
    lay('0 72.33 0', 'bread'),
    lay('0 72.35 0', 'coal'),
  )
  await stage.tick()
  assert.deepEqual(stage.carried('Ada'), { apple: 1, bread: 1 })
})

test("a block's drop waits 10 ticks", async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 0 64 0 poppy')
  await stage.dig(ada, 0, at(0, 64, 0))
  assert.equal(await stage.ticksUntil(() => stage.carried('Ada').poppy), 10)
})

test('a thrown item flies about three blocks and waits 40 ticks', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0 64 0 -90 0')
  await stage.join('Bo', '3.8 64 0')
  await stage.run('give Ada bread 5')
  ada.heard = []
  await stage.dig(ada, 4)
  assert.deepEqual(heard(ada, 'set_slot'), [], 'the drop key gets no slot update')
  assert.equal(await stage.ticksUntil(() => stage.carried('Bo').bread), 40)
  assert.equal(stage.noted('picked_up')[0].thrower, 'Ada')
  await stage.click(ada, 36, 1, 4)
  assert.deepEqual(
    stage.noted('tossed').map(({ count }) => count),
    [1, 4],
  )
})

test('a full inventory takes only what fits', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run(`give Ada dirt ${36 * 64 - 2}`, lay('0 64 0', 'dirt', 5), lay('0 64 0', 'apple'))
  await stage.tick(3)
  assert.deepEqual(
    heard(ada, 'collect').map(({ pickupItemCount }) => pickupItemCount),
    [2],
  )
  assert.deepEqual(
    seen(ada, 'item').map((item) => item.getDroppedItem().count),
    [3, 1],
  )
})

test('like stacks merge into the larger and keep the longer delay', async (t) => {
  const stage = await Stage.open(t)
  await stage.run(lay('5.0 64 0', 'coal', 2, ',PickupDelay:100'), lay('5.74 64 0', 'coal', 3), lay('6.5 64 0', 'coal'))
  await stage.tick(40)
  assert.equal(await stage.count('@e[type=item]'), 2)
  // 60 were left at the merge, and the survivor then had its own turn in that tick.
  assert.equal(await stage.data('@e[nbt={Item:{count:5}},limit=1]', 'PickupDelay'), '59s')
  assert.equal(await stage.data('@e[nbt={Item:{count:5}},limit=1]', 'Pos'), '[5.74d, 64.0d, 0.5d]')
})

test('an item at rest falls when its floor goes, climbs out of a block, and is gone at 6000 ticks', async (t) => {
  const stage = await Stage.open(t)
  await stage.run(lay('5 64 0', 'coal'))
  await stage.tick(50)
  await stage.run('setblock 5 63 0 air')
  await stage.tick(50)
  assert.equal(await stage.data('@e[limit=1]', 'Pos[1]'), '63.0d')
  await stage.run('setblock 5 63 0 stone')
  await stage.tick(5899)
  assert.equal(await stage.data('@e[limit=1]', 'Pos[1]'), '64.0d')
  await stage.tick()
  assert.equal(await stage.count('@e'), 0)
})
