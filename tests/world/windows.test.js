const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { test } = require('node:test')
const { Slots } = require('../../node_bridge/js/bot/senses/slots')
const { Stage, at, heard } = require('./stage')

const [LEFT, RIGHT] = [0, 1]
const [PICK, SHIFT, SWAP, DRAG, GATHER] = [0, 1, 2, 5, 6]
const OUTSIDE = -999

/** The filled slots of the open window, as the server last sent them. */
function shown(bot) {
  const filled = (bot.currentWindow ?? bot.inventory).slots.filter(Boolean)
  return Object.fromEntries(filled.map(({ slot, count, name }) => [slot, `${count} ${name}`]))
}

/** Puts one item from a slot into each of some others, and the rest back. */
async function deal(stage, bot, from, cells) {
  await stage.click(bot, from)
  for (const cell of cells) await stage.click(bot, cell, RIGHT)
  await stage.click(bot, from)
}

test('a stale state id runs the click and resends the window; a current one gets only corrections', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada dirt 5')
  const before = heard(ada, 'set_slot').at(-1)
  ada.heard = []
  await stage.click(ada, 36)
  assert.deepEqual(
    ada.heard.map(({ name }) => name),
    ['window_items'],
  )
  const { stateId, carriedItem } = ada.heard[0].params
  assert.deepEqual([stateId, carriedItem.itemCount], [before.stateId + 1, 5])

  ada.heard = []
  await stage.click(ada, 9, LEFT, PICK, { stateId, changedSlots: [{ location: 9, item: before.item }] })
  await stage.click(ada, 9, LEFT, PICK, { windowId: 5 })
  assert.deepEqual(ada.heard, [])
  await stage.click(ada, 9, LEFT, PICK, { stateId })
  assert.deepEqual(
    ada.heard.map(({ name }) => name),
    ['set_slot', 'set_cursor_item'],
  )
})

test('clicks split, drag, gather, swap and shift as in vanilla', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada dirt 15', 'give Ada iron_boots')
  await stage.click(ada, 36, RIGHT)
  for (const [slot, button] of [
    [OUTSIDE, 0],
    [9, 1],
    [10, 1],
    [11, 1],
    [OUTSIDE, 2],
  ])
    await stage.click(ada, slot, button, DRAG)
  assert.deepEqual(shown(ada), { 9: '2 dirt', 10: '2 dirt', 11: '2 dirt', 36: '7 dirt', 37: '1 iron_boots' })
  await stage.click(ada, 20, LEFT, GATHER)
  await stage.click(ada, 5)
  await stage.click(ada, OUTSIDE, RIGHT)
  await stage.click(ada, 20)
  await stage.click(ada, 20, 40, SWAP)
  await stage.click(ada, 37, LEFT, SHIFT)
  assert.deepEqual(shown(ada), { 8: '1 iron_boots', 45: '14 dirt' })
})

test('a shift-click on the result crafts as often as the grid allows', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('give Ada birch_log 3')
  await stage.click(ada, 4, 0, SWAP)
  assert.deepEqual(shown(ada), { 0: '4 birch_planks', 4: '3 birch_log' })
  await stage.click(ada, 0, LEFT, SHIFT)
  assert.deepEqual(shown(ada), { 44: '12 birch_planks' })
  assert.deepEqual(
    stage.noted('crafted').map(({ count }) => count),
    [4, 4, 4],
  )
})

test('a bed takes any planks but wool of one colour, and closing returns the grid and the cursor', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 0 64 2 crafting_table')
  await stage.run(...['white_wool 3', 'black_wool', 'oak_planks 2', 'birch_planks'].map((stack) => `give Ada ${stack}`))
  await stage.use(ada, at(0, 64, 2))
  for (const [from, cells] of [
    [37, [4, 5]],
    [38, [6]],
    [39, [7, 9]],
    [40, [8]],
  ])
    await deal(stage, ada, from, cells)
  assert.equal(shown(ada)[0], undefined)
  await stage.click(ada, 37)
  await stage.click(ada, 6)
  assert.equal(shown(ada)[0], '1 white_bed')
  ada.closeWindow(ada.currentWindow)
  await stage.drain()
  assert.deepEqual(stage.carried('Ada'), { black_wool: 1, white_wool: 3, oak_planks: 2, birch_planks: 1 })
  assert.equal(ada.inventory.items().length, 4)
})

test('a shape also matches in the mirror', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 0 64 2 crafting_table', 'give Ada cobblestone 6', 'give Ada stick 4')
  await stage.use(ada, at(0, 64, 2))
  for (const head of [
    [1, 2, 4],
    [2, 3, 6],
  ]) {
    await deal(stage, ada, 37, head)
    await deal(stage, ada, 38, [5, 8])
    await stage.click(ada, 0, LEFT, SHIFT)
  }
  assert.deepEqual(stage.carried('Ada'), { stone_axe: 2 })
})

test('a furnace cooks an item in 200 ticks, burns a plank for 300, then loses 2 a tick', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 0 64 2 furnace', 'give Ada mutton 2', 'give Ada oak_planks')
  await stage.use(ada, at(0, 64, 2))
  for (const slot of [30, 31]) await stage.click(ada, slot, LEFT, SHIFT)
  assert.equal(await stage.ticksUntil(() => shown(ada)[2]), 200)
  assert.equal(await stage.ticksUntil(() => !ada.blockAt(at(0, 64, 2)).getProperties().lit), 101)
  const progress = heard(ada, 'craft_progress_bar').filter(({ property }) => property === 2)
  assert.deepEqual(
    progress.slice(-2).map(({ value }) => value),
    [100, 98],
  )
  await stage.click(ada, 2, LEFT, SHIFT)
  assert.deepEqual(
    stage.noted('smelted').map(({ item, count }) => [item, count]),
    [['cooked_mutton', 1]],
  )
})

test('a smoker takes 100 ticks, and fuel does not light for nothing', async (t) => {
  const stage = await Stage.open(t)
  const load = (item) => `{Items:[{Slot:0b,id:"${item}"},{Slot:1b,id:"coal"}]}`
  await stage.run(`setblock 0 64 2 smoker${load('beef')}`, `setblock 1 64 2 smoker${load('raw_iron')}`)
  await stage.tick(99)
  assert.ok(await stage.has('0 64 2 smoker[lit=true]{Items:[{id:"minecraft:beef"}]}'))
  await stage.tick()
  assert.ok(await stage.has('0 64 2 smoker{Items:[{id:"minecraft:cooked_beef"}]}'))
  assert.ok(await stage.has('1 64 2 smoker[lit=false]'))
})

test('a chest is shared, closes beyond 8.5 blocks, and spills when broken', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada'), await stage.join('Bo')]
  await stage.run('setblock 3 65 0 chest', 'give Ada bread 4')
  for (const bot of [ada, bo]) await stage.use(bot, at(3, 65, 0))
  await stage.click(ada, 54, LEFT, SHIFT)
  assert.deepEqual(shown(bo), { 0: '4 bread' })
  await stage.move(ada, -5.49, 64, 0.5)
  await stage.move(bo, -5.5, 64, 0.5)
  await stage.tick()
  assert.deepEqual([ada.currentWindow !== null, bo.currentWindow], [true, null])
  await stage.run('setblock 3 65 0 air destroy')
  await stage.tick()
  assert.equal(ada.currentWindow, null)
  assert.equal(await stage.count('@e[nbt={Item:{id:"minecraft:bread",count:4}}]'), 1)
})

test('no run of clicks makes or loses an item', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const given = { dirt: 300, ender_pearl: 40, iron_boots: 3, mutton: 100 }
  await stage.run(
    'setblock 0 64 2 crafting_table',
    ...Object.entries(given).map(([item, count]) => `give Ada ${item} ${count}`),
  )
  let state = 1
  const roll = (sides) => {
    state = (state * 48271) % 0x7fffffff
    return state % sides
  }
  for (const atTable of [false, true]) {
    if (atTable) await stage.use(ada, at(0, 64, 2))
    for (let i = 0; i < 600; i++)
      await stage.click(ada, 1 + roll(45), [0, 0, 1, 1, 2, 5, 40][roll(7)], [0, 0, 1, 2, 5, 6][roll(6)])
    await stage.send(ada, 'close_window', { windowId: 0 })
  }
  assert.deepEqual(stage.carried('Ada'), given)
})

test('the journal has what each click puts into a chest or takes out', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 2 64 0 chest{Items:[{Slot:0b,id:"coal",count:6}]}', 'give Ada stick 5')
  await stage.use(ada, at(2, 64, 0))
  await stage.click(ada, 0, 1)
  await stage.click(ada, 54, 0, 1)
  const moves = (kind) => stage.noted(kind).map(({ item, count, pos }) => [item, count, pos])
  assert.deepEqual([moves('took'), moves('stored')], [[['coal', 3, [2, 64, 0]]], [['stick', 5, [2, 64, 0]]]])
})

test('taking 20 smelted ingots gives 0.7 experience each', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 2 64 0 furnace{Items:[{Slot:2b,id:"iron_ingot",count:20}]}')
  await stage.use(ada, at(2, 64, 0))
  await stage.click(ada, 2, 0, 1)
  await stage.tick(40)
  assert.equal(ada.experience.points, 14)
})

test("a bot names each window as prismarine-windows does, and a lectern's has no carried slots", () => {
  const client = new EventEmitter()
  const slots = new Slots({ client, note() {} })
  const opened = (inventoryType, size) => {
    client.emit('open_window', { windowId: 1, inventoryType })
    client.emit('window_items', { windowId: 1, items: Array(size).fill({ itemCount: 0 }) })
    return slots.describe().window
  }
  for (const [name, { type, slots: size }] of Object.entries(require('prismarine-windows')('1.21.4').windows)) {
    // The game's own name for that one is longer.
    if (type >= 0) assert.equal(`minecraft:${opened(type, size).type}`, name.replace('cartography', 'cartography_table'))
  }
  assert.deepEqual(opened(17, 1), { type: 'lectern', slots: [null], properties: {} })
  assert.equal(opened(99, 45).type, 'unknown')
})
