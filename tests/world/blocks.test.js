const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at, heard, seen } = require('./stage')

const [START, FINISH] = [0, 2]
const EAST = 5

/** @param {Stage} stage @param {number} ticks Between the two packets. */
async function digFor(stage, bot, pos, ticks) {
  await stage.dig(bot, START, pos)
  await stage.tick(ticks)
  await stage.dig(bot, FINISH, pos)
}

const drops = (bot) =>
  seen(bot, 'item')
    .map((item) => item.getDroppedItem().name)
    .sort()

test('a dig is honoured from 70% of its time; an earlier one breaks the block at 100%', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill 3 64 0 3 64 2 oak_log')
  await digFor(stage, ada, at(3, 64, 0), 41)
  assert.ok(await stage.has('3 64 0 air'))
  await digFor(stage, ada, at(3, 64, 1), 40)
  assert.equal(await stage.ticksUntil(() => ada.blockAt(at(3, 64, 1)).name === 'air'), 19)
  await stage.dig(ada, START, at(3, 64, 2))
  await stage.tick(100)
  assert.ok(await stage.has('3 64 2 oak_log'))
  assert.deepEqual(
    stage.noted('broke').map(({ pos }) => pos),
    [
      [3, 64, 0],
      [3, 64, 1],
    ],
  )
})

test('the tool sets the time and the drop, and wears out', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const cases = [
    ['air', 'stone', 150, []],
    ['wooden_pickaxe', 'stone', 23, ['cobblestone']],
    ['wooden_pickaxe', 'iron_ore', 150, []],
    ['stone_pickaxe[damage=130]', 'iron_ore', 23, ['raw_iron']],
  ]
  for (const [tool, block, ticks, dropped] of cases) {
    await stage.run('kill @e[type=item]', `item replace entity Ada weapon with ${tool}`, `setblock 4 64 0 ${block}`)
    await digFor(stage, ada, at(4, 64, 0), 0)
    assert.equal(1 + (await stage.ticksUntil(() => ada.blockAt(at(4, 64, 0)).name === 'air')), ticks, tool)
    assert.deepEqual(drops(ada), dropped)
    if (tool === 'wooden_pickaxe') assert.equal(ada.heldItem.durabilityUsed, 1)
  }
  assert.equal(ada.heldItem, null)
})

test('digging in mid-air takes five times as long, and bedrock never breaks', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 3 64 0 dirt', 'setblock 3 64 1 bedrock')
  await stage.move(ada, 0.5, 64.2, 0.5, false)
  await digFor(stage, ada, at(3, 64, 0), 0)
  assert.equal(1 + (await stage.ticksUntil(() => stage.noted('broke').length)), 75)
  await digFor(stage, ada, at(3, 64, 1), 200)
  assert.ok(await stage.has('3 64 1 bedrock'))
})

test('blocks are in reach under 5.5 from the eyes; beyond, only the sequence is acknowledged', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0.5 64 0.5')
  await stage.run('setblock 6 65 0 stone', 'give Ada dirt 2')
  ada.heard = []
  await stage.use(ada, at(6, 65, 0), 1, 9)
  assert.deepEqual(ada.heard, [{ name: 'acknowledge_player_digging', params: { sequenceId: 9 } }])
  await stage.dig(ada, START, at(6, 65, 0))
  assert.deepEqual(
    stage.noted('refused').map(({ what, why }) => `${what} ${why}`),
    ['place out_of_reach', 'dig out_of_reach'],
  )
  await stage.move(ada, 0.51, 64, 0.5)
  await stage.use(ada, at(6, 65, 0))
  assert.ok(await stage.has('6 66 0 dirt'))
})

test('a placement into a body is refused with nothing but the two unchanged blocks', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const bo = await stage.join('Bo', '3.29 64 0.5')
  await stage.run('give Ada dirt 9', 'summon pig 0 64 3 {NoAI:1b}', 'summon item -2 64 0 {Item:{id:"stick"}}')
  ada.heard = []
  await stage.use(ada, at(2, 63, 0))
  assert.deepEqual(
    ada.heard.map(({ name }) => name),
    ['block_change', 'block_change', 'acknowledge_player_digging'],
  )
  assert.deepEqual(
    heard(ada, 'block_change').map(({ location }) => location.y),
    [63, 64],
  )
  await stage.use(ada, at(0, 63, 0))
  await stage.use(ada, at(0, 63, 3))
  assert.deepEqual(
    stage.noted('refused').map(({ why }) => why),
    Array(3).fill('body_in_the_way'),
  )

  await stage.move(bo, 3.3, 64, 0.5)
  await stage.use(ada, at(2, 63, 0))
  await stage.use(ada, at(-2, 63, 0))
  assert.deepEqual(stage.carried('Ada'), { dirt: 7 })
})

test('grass gives way to a block and a flower does not', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada oak_log 9', 'setblock 2 64 0 short_grass', 'setblock 2 64 1 poppy')
  await stage.use(ada, at(2, 64, 0), EAST)
  assert.ok(await stage.has('2 64 0 oak_log[axis=x]'))
  await stage.use(ada, at(2, 63, 1))
  assert.equal(stage.refusal, 'not_replaceable')
})

test('a bed takes two free cells along the facing, and goes as one', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0 64 0 -90 0')
  await stage.run('give Ada red_bed', 'summon cow 3.9 64 0 {NoAI:1b}')
  await stage.use(ada, at(2, 63, 0))
  assert.equal(stage.refusal, 'body_in_the_way')
  await stage.use(ada, at(2, 63, 2))
  assert.ok(await stage.has('2 64 2 red_bed[part=foot,facing=east]'))
  assert.ok(await stage.has('3 64 2 red_bed[part=head,facing=east]'))
  assert.equal(stage.noted('placed').length, 2)
  await digFor(stage, ada, at(2, 64, 2), 6)
  assert.ok(await stage.has('3 64 2 air'))
  assert.deepEqual(drops(ada), ['red_bed'])
})

test('torches stand or hang, and pop off with their support', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada torch 3', 'setblock -3 65 0 stone')
  await stage.use(ada, at(0, 63, 0))
  await stage.use(ada, at(-3, 65, 0), EAST)
  await stage.use(ada, at(-3, 65, 0), 1)
  assert.ok(await stage.has('0 64 0 torch'))
  assert.ok(await stage.has('-2 65 0 wall_torch[facing=east]'))
  await stage.run('setblock -3 65 0 air')
  assert.deepEqual(drops(ada), ['torch', 'torch'])
})

test('a door needs a floor, and both halves swing together', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada oak_door', 'setblock 2 66 2 stone')
  await stage.use(ada, at(2, 66, 2), EAST)
  assert.equal(stage.refusal, 'no_support')
  await stage.use(ada, at(0, 63, 2))
  await stage.use(ada, at(0, 65, 2))
  assert.ok(await stage.has('0 64 2 oak_door[half=lower,open=true,facing=south]'))
  assert.ok(await stage.has('0 65 2 oak_door[half=upper,open=true]'))
  await stage.run('setblock 0 63 2 air')
  assert.deepEqual([await stage.has('0 65 2 air'), drops(ada)], [true, ['oak_door']])
})

test('a click on a table opens it, unless the player sneaks with an item', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada furnace', 'setblock 0 64 2 crafting_table')
  await stage.use(ada, at(0, 64, 2))
  assert.equal(ada.currentWindow.type, 'minecraft:crafting')
  await stage.send(ada, 'entity_action', { entityId: ada.entity.id, actionId: 'start_sneaking', jumpBoost: 0 })
  await stage.use(ada, at(0, 64, 2))
  assert.ok(await stage.has('0 65 2 furnace[facing=north]'))
})

test('digging with the head under water takes five times as long', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('fill -1 63 -1 1 66 1 dirt', 'fill 0 64 0 0 65 0 water')
  await digFor(stage, ada, at(1, 64, 0), 0)
  assert.equal(await stage.ticksUntil(() => ada.blockAt(at(1, 64, 0)).name !== 'dirt'), 74)
})

test('diamond ore gives 3 to 7 experience, and only to a pickaxe that harvests it', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const points = []
  for (const tool of ['stone_pickaxe', 'iron_pickaxe']) {
    await stage.run(`item replace entity Ada weapon with ${tool}`, 'setblock 1 64 0 diamond_ore')
    await digFor(stage, ada, at(1, 64, 0), 80)
    await stage.tick(80)
    points.push(ada.experience.points)
  }
  assert.ok(points[0] === 0 && points[1] >= 3 && points[1] <= 7, String(points))
})

test('spawn protection reaches 16 blocks, spares operators, and is off while there are none', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '16.5 64 0.5')
  await stage.run('give Ada stone 9')
  const placed = () => stage.noted('placed').length
  await stage.use(ada, at(16, 63, 2))
  await stage.join('Bo')
  await stage.run('op Bo')
  await stage.use(ada, at(16, 63, -2))
  await digFor(stage, ada, at(16, 63, 1), 30)
  assert.deepEqual([placed(), stage.noted('broke').length, stage.refusal], [1, 0, 'spawn_protection'])
  await stage.use(ada, at(17, 63, 2))
  await stage.run('op Ada')
  await stage.use(ada, at(16, 63, -2))
  assert.equal(placed(), 3)
})

test('a creative player uses up no blocks, and breaks them at once for nothing', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('gamemode creative Ada', 'give Ada red_bed')
  await stage.use(ada, at(2, 63, 0))
  assert.ok(await stage.has('2 64 1 red_bed'))
  await stage.dig(ada, START, at(2, 64, 0))
  assert.ok(await stage.has('2 64 1 air'))
  assert.deepEqual([ada.heldItem.count, drops(ada)], [1, []])
})
