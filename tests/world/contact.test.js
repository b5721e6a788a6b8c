const assert = require('node:assert/strict')
const { test } = require('node:test')
const { restoreSnapshot, takeSnapshot } = require('../../node_bridge/js/world/saving/snapshot')
const { bareWorld } = require('./bare')
const { Stage, at, heard } = require('./stage')

/** Ada stands at 0.5 64 0.5, and does not heal. */
async function scene(t, ...commands) {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('gamerule naturalRegeneration false', ...commands)
  return { stage, ada }
}

const hurts = (stage) => stage.noted('hurt').map(({ cause, amount }) => `${cause} ${amount}`)
const IRON_DOOR = ['setblock 2 64 0 iron_door[facing=east]', 'setblock 2 65 0 iron_door[facing=east,half=upper]']
const isOpen = (stage) => stage.has('2 65 0 iron_door[open=true]')

/** Lets Ada fall from so high above `floor` at x = 0.5, a block at a time. */
async function dropOnto(stage, ada, floor, height) {
  await stage.tick(10)
  await stage.run(`tp Ada 0.5 ${floor + height} 0.5`)
  for (let y = floor + height - 1; y >= floor - 0.001; y--) {
    await stage.move(ada, 0.5, y, 0.5, y < floor + 0.001)
    await stage.tick()
  }
}

test('an iron door ignores a hand, and obeys a button through the wall for 20 ticks, or 30 if wooden', async (t) => {
  const { stage, ada } = await scene(t, ...IRON_DOOR, 'fill 2 64 1 2 65 2 stone')
  await stage.use(ada, at(2, 64, 0))
  assert.ok(!(await isOpen(stage)))
  for (const [kind, ticks] of Object.entries({ stone: 20, oak: 30 })) {
    await stage.run(`setblock 1 65 1 ${kind}_button[face=wall,facing=west]`)
    await stage.use(ada, at(1, 65, 1))
    await stage.tick(ticks - 1)
    assert.ok(await isOpen(stage))
    await stage.tick()
    assert.ok(!(await isOpen(stage)))
  }
  await stage.run('setblock 1 65 2 lever[face=wall,facing=west]')
  await stage.use(ada, at(1, 65, 2))
  assert.ok(await stage.has('1 65 2 lever[powered=true]'))
  assert.ok(!(await isOpen(stage)), 'a lever two blocks along the wall is too far')
})

test('a plate holds a door open while somebody stands on it', async (t) => {
  const { stage, ada } = await scene(t, ...IRON_DOOR, 'setblock 1 64 0 stone_pressure_plate')
  await stage.move(ada, 1.2, 64, 0.5)
  await stage.tick(50)
  assert.ok(await isOpen(stage))
  await stage.move(ada, 0.5, 64, 0.5)
  await stage.tick(20)
  assert.ok(!(await isOpen(stage)))
})

test('a door shuts when the lever that held it open is broken', async (t) => {
  const { stage, ada } = await scene(t, ...IRON_DOOR, 'setblock 1 64 0 lever[face=floor]')
  await stage.use(ada, at(1, 64, 0))
  assert.ok(await isOpen(stage))
  await stage.run('setblock 1 63 0 air')
  assert.ok(!(await isOpen(stage)))
})

/** Who is left, with what health, after so many ticks. */
function outcome(ticks, ...commands) {
  const { world, run } = bareWorld()
  run('gamerule doMobLoot false', ...commands)
  for (let tick = 0; tick < ticks; tick++) world.tick()
  return [...world.entities.values()].map(({ type, health, maxHealth }) => [type, health / maxHealth])
}

test('a fall kills a pig, and does nothing to a parrot, a bee, a cat or a golem', () => {
  const unhurt = ['parrot', 'bee', 'cat', 'iron_golem']
  const left = outcome(80, ...['pig', ...unhurt].map((type, i) => `summon ${type} ${3 * i} 84 0 {}`))
  assert.deepEqual(left, unhurt.map((type) => [type, 1]))
})

test('a pig drowns, and an axolotl, a turtle, a frog or a golem does not', () => {
  const unhurt = ['axolotl', 'turtle', 'frog', 'iron_golem']
  const mobs = ['pig', ...unhurt].map((type, i) => `summon ${type} ${3 * i} 58 0 {NoAI:1b}`)
  assert.deepEqual(outcome(500, 'fill -2 58 -2 14 62 2 water', ...mobs), unhurt.map((type) => [type, 1]))
})

test('a saved world remembers how cold a body is', () => {
  const [first, second] = [bareWorld(), bareWorld()]
  first.run('setblock 0 64 0 powder_snow', 'summon pig 0 64 0 {NoAI:1b}')
  for (let tick = 0; tick < 30; tick++) first.world.tick()
  restoreSnapshot(second.world, takeSnapshot(first.world))
  assert.equal([...second.world.entities.values()][0].frozenTicks, 30)
})

test('thorns hurt only whoever moves, and magma only whoever does not sneak', async (t) => {
  const { stage, ada } = await scene(t)
  await stage.tick()
  await stage.run('setblock 0 64 0 sweet_berry_bush[age=2]')
  await stage.tick(20)
  assert.deepEqual(hurts(stage), [])
  await stage.move(ada, 0.6, 64, 0.5)
  await stage.tick(20)
  await stage.run('setblock 0 63 0 magma_block')
  await stage.tick(5)
  await stage.send(ada, 'entity_action', { entityId: ada.entity.id, actionId: 0, jumpBoost: 0 })
  await stage.tick(40)
  assert.deepEqual(hurts(stage), ['sweet_berry_bush 1', 'hot_floor 1'])
})

test('powder snow freezes after 140 ticks and slows, unless leather is worn', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 0 64 0 powder_snow')
  await stage.tick(139)
  assert.deepEqual(hurts(stage), [])
  await stage.tick(80)
  assert.deepEqual(hurts(stage), ['freeze 1', 'freeze 1'])
  assert.equal(heard(ada, 'entity_update_attributes').at(-1).properties[0].modifiers[0].amount, -0.05)
  await stage.run('item replace entity Ada armor.head with leather_helmet')
  await stage.tick(80)
  assert.equal(hurts(stage).length, 2)
  assert.deepEqual(heard(ada, 'entity_update_attributes').at(-1).properties[0].modifiers, [])
})

test('what a fall of 8 costs depends on what it ends in', async (t) => {
  const { stage, ada } = await scene(t)
  const endings = [
    ['63 0 stone', 64, 'fall 5'],
    ['63 0 honey_block', 63.9375, 'fall 1'],
    ['63 0 slime_block', 64, undefined],
    ['63 0 pointed_dripstone[vertical_direction=up,thickness=tip]', 63.6875, 'stalagmite 14'],
    ['64 0 cobweb', 64, undefined],
    ['64 0 powder_snow', 64, undefined],
    ['64 0 twisting_vines', 64, undefined],
  ]
  for (const [block, floor, hurt] of endings) {
    await stage.run('tp Ada 3.5 64 0.5', 'setblock 0 63 0 stone', `setblock 0 ${block}`)
    await stage.run('effect give Ada instant_health 1 3')
    const before = hurts(stage).length
    await dropOnto(stage, ada, floor, 8)
    assert.equal(hurts(stage)[before], hurt, block)
  }
})

test('scaffolding lets a body in from the side, and down only if it sneaks', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 1 64 0 scaffolding[distance=0]')
  await stage.move(ada, 1.5, 64, 0.5)
  await stage.move(ada, 1.5, 65, 0.5)
  assert.equal(stage.refusal, undefined)
  await stage.move(ada, 1.5, 64.85, 0.5, false)
  assert.equal(stage.refusal, 'into_block')
  await stage.send(ada, 'entity_action', { entityId: ada.entity.id, actionId: 0, jumpBoost: 0 })
  await stage.move(ada, 1.5, 64.85, 0.5, false)
  assert.equal(stage.world.inspect('Ada').position[1], 64.85)
})

test('a cactus and sugar cane come down with what they stand on, and broken ice leaves water', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 3 63 0 sand', 'fill 3 64 0 3 66 0 cactus', 'setblock 0 63 4 water')
  await stage.run('fill 0 64 3 0 66 3 sugar_cane', 'setblock 3 64 0 air destroy', 'setblock 0 64 3 air destroy')
  assert.ok((await stage.has('3 66 0 air')) && (await stage.has('0 66 3 air')))
  await stage.run('setblock -1 63 0 ice')
  await stage.dig(ada, 0, at(-1, 63, 0))
  await stage.tick(20)
  await stage.dig(ada, 2, at(-1, 63, 0))
  assert.ok(await stage.has('-1 63 0 water'))
})

test('effects change the speed that a client is told, and the time that a dig takes', async (t) => {
  const { stage, ada } = await scene(t, 'effect give Ada slowness 60 1', 'effect give Ada mining_fatigue 60')
  const [{ key, modifiers }] = heard(ada, 'entity_update_attributes').at(-1).properties
  assert.deepEqual([key, modifiers.map(({ amount }) => amount)], ['generic.movement_speed', [-0.3]])
  await stage.dig(ada, 0, at(1, 63, 0))
  await stage.dig(ada, 2, at(1, 63, 0))
  assert.equal(await stage.ticksUntil(() => stage.noted('broke').length > 0), 59, 'grass takes 18 ticks without it')
})
