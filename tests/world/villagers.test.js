const assert = require('node:assert/strict')
const { test } = require('node:test')
const { restoreSnapshot, takeSnapshot } = require('../../node_bridge/js/world/saving/snapshot')
const { bareWorld } = require('./bare')
const { Stage } = require('./stage')

const SHIFT = 1
const villagerIn = (world) => [...world.entities.values()].find(({ type }) => type === 'villager')

test('choosing an offer fills in the price, and a shift-click trades until the stock is gone', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const wheat = 'buy:{id:wheat,count:20},sell:{id:emerald},maxUses:2,demand:2,priceMultiplier:0.05f'
  const { x, y, z } = ada.entity.position
  await stage.run('give Ada wheat 100', `summon villager ${x + 1} ${y} ${z} {Offers:{Recipes:[{${wheat}}]}}`)
  const target = Object.values(ada.entities).find(({ name }) => name === 'villager').id
  ada._client.write('use_entity', { target, mouse: 0, hand: 0, sneaking: false })
  await stage.ticksUntil(() => ada.currentWindow)
  for (let round = 0; round < 2; round++) {
    ada._client.write('select_trade', { slot: 0 })
    await stage.click(ada, 2, 0, SHIFT)
  }
  const trades = stage.journal.filter(({ kind }) => kind === 'traded')
  assert.deepEqual(
    trades.map(({ item, paid }) => [item, paid]),
    Array(2).fill(['emerald', { wheat: 22 }]),
  )
  await stage.run('kill @e[type=villager]')
  await stage.ticksUntil(() => !ada.currentWindow)
  assert.deepEqual(stage.world.inspect('Ada').inventory, { wheat: 56, emerald: 2 })
})

test('a villager draws two offers a level, and keeps them and their stock through a save', () => {
  const { world, run } = bareWorld()
  run('summon villager 0.5 64 0.5 {VillagerData:{profession:"minecraft:mason",level:1},Xp:9}')
  const mason = villagerIn(world)
  const goods = ({ offers }) => offers.map((offer) => offer.goods.name).sort()
  assert.deepEqual(goods(mason), ['brick', 'emerald'])
  mason.sold(mason.offers[0])
  for (let tick = 0; tick < 40; tick++) mason.think()
  assert.deepEqual([mason.level, goods(mason)], [2, ['brick', 'chiseled_stone_bricks', 'emerald', 'emerald']])
  const resumed = bareWorld().world
  restoreSnapshot(resumed, JSON.parse(JSON.stringify(takeSnapshot(world))))
  const { profession, level, offers } = villagerIn(resumed)
  assert.deepEqual([profession, level, offers], ['mason', 2, mason.offers])
})
