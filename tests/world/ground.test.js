const assert = require('node:assert/strict')
const { test } = require('node:test')
const { bareWorld } = require('./bare')
const { Stage, at, seen } = require('./stage')

const EAST = 5
/** At this speed every block gets one random tick a tick, on average. */
const EVERY_TICK = 'gamerule randomTickSpeed 4096'

/** A stage without monsters, and a player at the origin. */
async function open(t, ...commands) {
  const stage = await Stage.open(t)
  await stage.run('gamerule doMobSpawning false', 'gamerule doDaylightCycle false')
  const ada = await stage.join('Ada')
  await stage.run(...commands)
  return { stage, ada }
}

/** A block as the client has it, with one property. */
function shown(bot, x, y, z, property) {
  const block = bot.blockAt(at(x, y, z))
  return property ? `${block.name} ${block.getProperties()[property]}` : block.name
}

/** Every block of a box, as the client has it. */
function blocksIn(bot, from, to) {
  const blocks = []
  for (let x = from.x; x <= to.x; x++) {
    for (let y = from.y; y <= to.y; y++) for (let z = from.z; z <= to.z; z++) blocks.push(bot.blockAt(at(x, y, z)))
  }
  return blocks
}

const drops = (bot) => seen(bot, 'item').map((item) => item.getDroppedItem().name)

test('a torch gives 14, less one a step, round walls and not through them', () => {
  const { level, run } = bareWorld()
  run('setblock 10 64 0 torch')
  assert.deepEqual(
    [10, 11, 17, 23, 24].map((x) => level.blockLight(x, 64, 0)),
    [14, 13, 7, 1, 0],
  )
  run('fill 16 64 -1 16 66 1 stone')
  assert.deepEqual(
    [16, 17].map((x) => level.blockLight(x, 64, 0)),
    [0, 3],
  )
  run('setblock 10 64 0 air')
  assert.equal(level.blockLight(17, 64, 0), 0)
})

test('a closed room is dark until its roof is holed; slabs keep the sun out and glass does not', () => {
  const { world, level, run } = bareWorld()
  run('fill 10 63 0 20 67 4 stone hollow')
  assert.deepEqual([level.skyLight(18, 64, 2), level.surfaceY(18, 2), level.surfaceY(21, 2)], [0, 68, 64])
  for (const [roof, under, aside] of [
    ['air', 15, 9],
    ['oak_slab', 0, 0],
    ['glass', 15, 9],
    ['oak_leaves', 11, 5],
  ]) {
    run(`setblock 12 67 2 ${roof}`)
    assert.deepEqual([level.skyLight(12, 64, 2), level.skyLight(18, 64, 2)], [under, aside], roof)
  }
  for (const [time, darken] of [
    [6000, 0],
    [12540, 3],
    [12545, 4],
    [18000, 11],
  ]) {
    run(`time set ${time}`)
    assert.equal(world.skyDarken, darken, `at ${time}`)
  }
})

test('water runs 7 blocks at 5 ticks each, washes torches away, and dries without its source', async (t) => {
  const { stage, ada } = await open(t, 'setblock 12 64 0 torch', 'setblock 10 64 0 water')
  assert.equal(await stage.ticksUntil(() => shown(ada, 17, 64, 0, 'level') === 'water 7'), 35)
  await stage.tick(20)
  assert.deepEqual([shown(ada, 18, 64, 0), drops(ada)], ['air', ['torch']])
  await stage.run('setblock 10 64 0 air')
  await stage.tick(100)
  assert.ok(blocksIn(ada, at(3, 64, -7), at(17, 64, 7)).every(({ name }) => name === 'air'))
})

test('water heads only for the nearest drop, and two sources make a third', async (t) => {
  const { stage, ada } = await open(t, 'setblock 13 63 0 air', 'setblock 10 64 0 water')
  await stage.run('fill 10 63 20 12 63 20 water', 'setblock 11 63 20 air')
  await stage.tick(60)
  assert.deepEqual(
    [shown(ada, 9, 64, 0), shown(ada, 13, 63, 0, 'level'), shown(ada, 14, 64, 0)],
    ['air', 'water 8', 'air'],
  )
  assert.equal(shown(ada, 11, 63, 20, 'level'), 'water 0')
})

test('lava runs 3 blocks at 30 ticks each; water sets its flow to cobblestone and its source to obsidian', async (t) => {
  const { stage, ada } = await open(t, 'setblock 10 64 0 lava')
  assert.equal(await stage.ticksUntil(() => shown(ada, 13, 64, 0) === 'lava'), 90)
  await stage.tick(60)
  assert.equal(shown(ada, 14, 64, 0), 'air')
  await stage.run('fill 10 65 0 11 65 0 water', 'setblock 10 63 20 water', 'setblock 10 64 20 lava')
  await stage.tick(30)
  assert.deepEqual(
    [shown(ada, 10, 64, 0), shown(ada, 11, 64, 0), shown(ada, 10, 63, 20)],
    ['obsidian', 'cobblestone', 'stone'],
  )
})

test('a bucket scoops the source that is looked at, and pours against the block that is', async (t) => {
  const { stage, ada } = await open(t, 'setblock 2 63 0 water', 'give Ada bucket')
  async function useLooking(yaw, pitch) {
    await stage.send(ada, 'look', { yaw, pitch, flags: { onGround: true } })
    await stage.send(ada, 'use_item', { hand: 0, sequence: 0, rotation: { x: yaw, y: pitch } })
    return ada.heldItem.name
  }
  assert.equal(await useLooking(90, 40), 'bucket')
  assert.equal(await useLooking(-90, 40), 'water_bucket')
  assert.equal(await useLooking(90, 10), 'water_bucket')
  assert.equal(await useLooking(90, 40), 'bucket')
  assert.deepEqual([shown(ada, 2, 63, 0), shown(ada, -2, 64, 0, 'level')], ['air', 'water 0'])
})

test('a column of gravel falls when its floor goes, and sand breaks on a torch', async (t) => {
  const { stage, ada } = await open(t, 'setblock 5 66 0 stone', 'fill 5 67 0 5 69 0 gravel', 'setblock 7 64 0 torch')
  await stage.run('setblock 5 66 0 air', 'setblock 7 68 0 sand')
  await stage.tick(8)
  assert.equal(seen(ada, 'falling_block').length, 4)
  await stage.tick(30)
  assert.deepEqual(
    [64, 65, 66, 67].map((y) => shown(ada, 5, y, 0)),
    ['gravel', 'gravel', 'gravel', 'air'],
  )
  assert.deepEqual([shown(ada, 7, 64, 0), drops(ada)], ['torch', ['sand']])
})

test('flint and steel lights a fire that goes out by itself', async (t) => {
  const { stage, ada } = await open(t, 'give Ada flint_and_steel')
  await stage.use(ada, at(3, 63, 0))
  await stage.tick(149)
  assert.deepEqual([shown(ada, 3, 64, 0), ada.heldItem.durabilityUsed], ['fire', 1])
  await stage.tick(1500)
  assert.equal(shown(ada, 3, 64, 0), 'air')
})

test('fences join fences, gates and walls of blocks, and part again', async (t) => {
  const { stage, ada } = await open(t, 'setblock 3 64 1 stone', 'setblock 3 64 -1 oak_fence_gate[facing=east]')
  await stage.run('setblock 4 64 0 birch_fence', 'give Ada oak_fence')
  await stage.use(ada, at(3, 63, 0))
  assert.ok(await stage.has('3 64 0 oak_fence[north=true,south=true,east=true,west=false]'))
  assert.ok(await stage.has('4 64 0 birch_fence[west=true]'))
  await stage.run('setblock 3 64 0 air')
  assert.ok(await stage.has('4 64 0 birch_fence[west=false]'))
})

test('two chests side by side become one of 54 slots, and single again when one goes', async (t) => {
  const { stage, ada } = await open(t, 'give Ada chest 2')
  for (const x of [0, 1]) await stage.use(ada, at(x, 63, 2))
  assert.deepEqual(
    [0, 1].map((x) => shown(ada, x, 64, 2, 'type')),
    ['chest left', 'chest right'],
  )
  await stage.use(ada, at(0, 64, 2))
  assert.equal(ada.currentWindow.inventoryStart, 54)
  await stage.run('setblock 1 64 2 air')
  assert.equal(shown(ada, 0, 64, 2, 'type'), 'chest single')
})

test('a hoe tills open ground, which stays wet within 4 of water and reverts beyond', async (t) => {
  const { stage, ada } = await open(t, 'give Ada wooden_hoe', 'setblock -3 63 2 water', 'setblock 3 64 2 short_grass')
  for (const x of [1, 2, 3]) await stage.use(ada, at(x, 63, 2))
  assert.deepEqual(
    [1, 2, 3].map((x) => shown(ada, x, 63, 2)),
    ['farmland', 'farmland', 'grass_block'],
  )
  assert.equal(ada.heldItem.durabilityUsed, 2)
  await stage.run(EVERY_TICK)
  await stage.tick(60)
  assert.deepEqual([shown(ada, 1, 63, 2, 'moisture'), shown(ada, 2, 63, 2)], ['farmland 7', 'grass_block'])
})

test('a fall tramples farmland and uproots its crop; a step does not', async (t) => {
  const { stage, ada } = await open(t, 'setblock 2 63 0 farmland', 'setblock 2 64 0 wheat')
  await stage.move(ada, 2.5, 64, 0.5, false)
  await stage.move(ada, 2.5, 63.9375, 0.5)
  assert.equal(shown(ada, 2, 64, 0), 'wheat')
  await stage.move(ada, 2.5, 65.5, 0.5, false)
  await stage.move(ada, 2.5, 63.9375, 0.5)
  assert.deepEqual([shown(ada, 2, 63, 0), drops(ada)], ['dirt', ['wheat_seeds']])
  assert.equal(stage.world.inspect('Ada').position[1], 64)
})

test('crops in wet rows grow on a third of their random ticks, and in a solid patch on a sixth', async (t) => {
  const { stage, ada } = await open(t, 'fill 3 63 -25 44 63 25 farmland[moisture=7]', 'time set midnight')
  for (let x = 4; x < 24; x++) await stage.run(`fill ${x} 64 -24 ${x} 64 24 ${x % 2 ? 'wheat' : 'carrots'}`)
  await stage.run('fill 24 64 -24 43 64 24 potatoes')
  const ticks = 4096
  await stage.tick(ticks)
  for (const [west, chance] of [
    [4, 1 / 3],
    [24, 1 / 6],
  ]) {
    const ages = blocksIn(ada, at(west, 64, -24), at(west + 19, 64, 24)).map((crop) => Number(crop.getProperties().age))
    const expected = ages.length * ticks * (3 / 4096) * chance
    const grown = ages.reduce((sum, age) => sum + age)
    assert.ok(Math.abs(grown - expected) < 3.5 * Math.sqrt(expected), `${grown} steps, not ${expected}`)
  }
})

test('seeds need light 8 to be sown and 9 to grow; bone meal adds 2 to 5 steps', async (t) => {
  const { stage, ada } = await open(t, 'fill -7 63 -2 4 67 2 stone hollow', 'setblock 2 63 0 farmland[moisture=7]')
  await stage.run('give Ada wheat_seeds')
  await stage.use(ada, at(2, 63, 0))
  assert.equal(stage.refusal, 'no_support')
  await stage.run('setblock -4 64 0 torch')
  await stage.use(ada, at(2, 63, 0))
  await stage.run(EVERY_TICK, 'give Ada bone_meal 9')
  await stage.tick(200)
  assert.equal(shown(ada, 2, 64, 0, 'age'), 'wheat 0')
  await stage.use(ada, at(2, 64, 0), EAST)
  assert.match(shown(ada, 2, 64, 0, 'age'), /wheat [2-5]/)
  await stage.run('setblock -3 64 0 torch')
  await stage.tick(400)
  await stage.use(ada, at(2, 64, 0), EAST)
  assert.deepEqual([shown(ada, 2, 64, 0, 'age'), ada.heldItem.count], ['wheat 7', 8])
})

test('a sapling with room becomes a tree, whose leaves wither once its logs are gone', async (t) => {
  const { stage, ada } = await open(
    t,
    'setblock 8 64 0 oak_sapling',
    'setblock 20 64 0 oak_sapling',
    'setblock 20 66 0 glass',
  )
  await stage.run(EVERY_TICK)
  await stage.tick(200)
  const leaves = () => blocksIn(ada, at(5, 64, -3), at(11, 72, 3)).filter(({ name }) => name === 'oak_leaves').length
  assert.deepEqual([shown(ada, 8, 64, 0), shown(ada, 20, 64, 0)], ['oak_log', 'oak_sapling'])
  assert.ok(leaves() > 45)
  await stage.run('setblock 11 64 3 oak_leaves[persistent=true]', 'fill 8 64 0 8 72 0 air replace oak_log')
  await stage.tick(60)
  assert.equal(leaves(), 1)
})

test('a blast of power 3 digs a crater in soil, and leaves obsidian and whatever is under water', () => {
  const { level, run } = bareWorld()
  run('setblock 11 64 0 obsidian', 'setblock 30 64 0 water')
  const [dry, wet] = [10.5, 30.5].map((x) => level.explodeBlocks(x, 64.1, 0.5, 3))
  assert.ok(dry.length > 15 && dry.length < 70 && dry.every((cell) => level.get(cell) === 0), `${dry.length} holes`)
  assert.deepEqual([wet, level.nameAt(at(11, 64, 0))], [[], 'obsidian'])
})

test('a saved level keeps its blocks, its furnace, its flowing water and its falling gravel', async (t) => {
  const furnace = 'furnace{Items:[{Slot:0b,id:"raw_iron",count:1},{Slot:1b,id:"coal",count:1}]}'
  const { stage } = await open(t, `setblock -3 -20 -3 ${furnace}`)
  await stage.tick(150)
  await stage.run('setblock 10 64 0 water', 'setblock -9 80 0 gravel')
  await stage.tick(3)
  const later = await Stage.open(t, { snapshot: JSON.parse(JSON.stringify(stage.world.snapshot())) })
  await later.tick(50)
  assert.ok(await later.has('17 64 0 water[level=7]'))
  assert.ok(await later.has('-9 64 0 gravel'))
  assert.match(await later.run('data get block -3 -20 -3 Items'), /iron_ingot/)
})
