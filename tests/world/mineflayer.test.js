const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { Stage, at, seen } = require('./stage')

test("Mineflayer's own calls walk, dig, pick up, craft, place, smelt, store and talk", {
  timeout: 40_000,
}, async (t) => {
  // Mineflayer leaves a 20 s timer behind every window click, which would keep the process alive.
  const { setTimeout } = globalThis
  t.mock.method(globalThis, 'setTimeout', (...args) => setTimeout(...args).unref())
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada', '0 64 0 -90 0', { physicsEnabled: true })
  const bo = await stage.join('Bo', '-3 64 -3')
  // The world keeps step with the bot's physics, however busy the machine is.
  ada.on('physicsTick', () => stage.world.tick())
  const { itemsByName } = ada.registry

  await stage.run('setblock 3 64 0 oak_log', 'give Ada diamond_axe', 'give Ada oak_log 2')
  await ada.waitForTicks(3)
  await ada.dig(ada.blockAt(at(3, 64, 0)), true)
  ada.setControlState('forward', true)
  while (ada.entity.position.x < 3) await ada.waitForTicks(1)
  ada.clearControlStates()
  while (stage.carried('Ada').oak_log < 3) await ada.waitForTicks(1)
  await stage.drain()

  const craft = (name, times, table) => ada.craft(ada.recipesFor(itemsByName[name].id, null, 1, table)[0], times, table)
  await craft('oak_planks', 3)
  await craft('crafting_table', 1)
  await craft('stick', 1)
  await ada.equip(itemsByName.crafting_table.id, 'hand')
  await ada.placeBlock(ada.blockAt(at(3, 63, 2)), at(0, 1, 0))
  await craft('wooden_pickaxe', 1, ada.blockAt(at(3, 64, 2)))
  await stage.drain()
  assert.deepEqual(stage.carried('Ada'), { diamond_axe: 1, oak_planks: 3, stick: 2, wooden_pickaxe: 1 })

  await stage.run('setblock 4 64 2 furnace', 'setblock 2 64 2 chest', 'give Ada beef')
  const furnace = await ada.openFurnace(ada.blockAt(at(4, 64, 2)))
  await furnace.putInput(itemsByName.beef.id, null, 1)
  await furnace.putFuel(itemsByName.oak_planks.id, null, 1)
  await stage.tick(200)
  await furnace.takeOutput()
  furnace.close()
  const chest = await ada.openContainer(ada.blockAt(at(2, 64, 2)))
  await chest.deposit(itemsByName.cooked_beef.id, null, 1)
  chest.close()
  assert.match(await stage.run('data get block 2 64 2 Items'), /count: 1, Slot: 0b, id: "minecraft:cooked_beef"/)

  ada.chat('done')
  assert.deepEqual((await once(bo, 'chat')).slice(0, 2), ['Ada', 'done'])
  assert.ok(seen(bo, 'player')[0].position.distanceTo(ada.entity.position) < 0.1)
  assert.deepEqual(stage.noted('refused'), [])
})
