// The world in later versions, and the bot's corrections for them. Where a fault is Mineflayer's, a plain bot shows it.
const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { PlayerState } = require('prismarine-physics')
const { correctQuirks } = require('../../node_bridge/js/bot/net/quirks')
const { startWorld } = require('../../node_bridge/js/world')
const { Stage, TABLES, at } = require('./stage')

/** Ada is corrected, and Bo is plain Mineflayer. */
async function pair(t, version) {
  const stage = await Stage.open(t, { version, tables: path.join(TABLES, '..', version) })
  const ada = await stage.join('Ada', '0.5 64 0.5', { version })
  const bo = await stage.join('Bo', '0.5 64 4.5', { version })
  correctQuirks({ bot: ada, client: ada._client })
  await stage.run('time set 1000')
  return { stage, ada, bo }
}

const flagsOf = (watcher, name) => watcher.players[name].entity.metadata[0] ?? 0
const [SNEAKING, SPRINTING] = [0x02, 0x08]

for (const [version, plainFlags] of [['1.21.4', SPRINTING], ['1.21.8', SNEAKING]]) {
  test(`${version} sees a corrected bot both sneak and sprint, and a plain one do only one`, async (t) => {
    const { stage, ada, bo } = await pair(t, version)
    for (const bot of [ada, bo]) for (const control of ['sneak', 'sprint']) bot.setControlState(control, true)
    await stage.tick()
    assert.deepEqual([flagsOf(bo, 'Ada'), flagsOf(ada, 'Bo')], [SNEAKING | SPRINTING, plainFlags])
    ada.clearControlStates()
    await stage.tick()
    assert.equal(flagsOf(bo, 'Ada'), 0)
  })
}

test('on 1.21.8 only a corrected bot gets out of bed', async (t) => {
  const { stage, ada, bo } = await pair(t, '1.21.8')
  await stage.run('time set 14000')
  for (const [bot, z] of [[ada, 0], [bo, 4]]) {
    await stage.run(`setblock 1 64 ${z} red_bed[facing=east]`, `setblock 2 64 ${z} red_bed[facing=east,part=head]`)
    await stage.use(bot, at(1, 64, z))
    await stage.tick()
    await bot.wake()
  }
  await stage.tick()
  assert.deepEqual([ada.isSleeping, bo.isSleeping], [false, true])
})

for (const version of ['1.21.11', '26.1']) {
  test(`on ${version} a blow lifts a corrected bot 8,000 times as fast as a plain one`, async (t) => {
    const { stage, ada, bo } = await pair(t, version)
    await stage.tick(70)
    await stage.move(bo, 0.5, 64, 2.5)
    ada._client.write('use_entity', { target: bo.entity.id, mouse: 1, sneaking: false })
    bo.attack(bo.players.Ada.entity)
    await stage.tick()
    assert.deepEqual([ada.entity.velocity.y.toFixed(2), (bo.entity.velocity.y * 8000).toFixed(2)], ['0.40', '0.40'])
  })
}

test('on 26.1 the time of day follows the server, though it is sent only when set', async (t) => {
  const { stage, ada, bo } = await pair(t, '26.1')
  await stage.tick(200)
  assert.deepEqual([ada.time.time, bo.time.time], [1200, 1000])
  await stage.run('gamerule advance_time false')
  await stage.tick(40)
  assert.deepEqual([ada.time.time, ada.time.doDaylightCycle], [1200, false])
})

test('a click with hashed stacks that predicts rightly gets no answer, and a wrong one is put right', async (t) => {
  const { stage, ada } = await pair(t, '1.21.11')
  await stage.run('give Ada copper_pickaxe')
  await stage.tick()
  const corrections = () => ada.heard.filter(({ name }) => /^(set_slot|set_cursor_item|window_items)$/.test(name))
  const { stateId } = corrections().at(-1).params
  const pickaxe = { itemId: ada.registry.itemsByName.copper_pickaxe.id, itemCount: 1, components: [], removeComponents: [] }
  ada.heard.length = 0
  await stage.click(ada, 36, 0, 0, { stateId, changedSlots: [{ location: 36 }], cursorItem: pickaxe })
  assert.deepEqual(corrections(), [])
  await stage.click(ada, 9, 0, 0, { stateId, cursorItem: undefined })
  assert.deepEqual(corrections().map(({ params }) => [params.slot, params.item.itemId]), [[9, pickaxe.itemId]])
})

test('game rules have their new names from 1.21.11, and only those', async (t) => {
  const [older, newer] = [(await pair(t, '1.21.8')).stage, (await pair(t, '1.21.11')).stage]
  assert.equal(await older.run('gamerule doMobSpawning false'), 'Gamerule doMobSpawning is now set to: false')
  assert.equal(await newer.run('gamerule minecraft:spawn_mobs false'), 'Gamerule spawn_mobs is now set to: false')
  assert.equal(await newer.run('gamerule keep_inventory'), 'Gamerule keep_inventory is currently set to: false')
  assert.match(await older.run('gamerule spawn_mobs false'), /^Incorrect argument/)
  assert.match(await newer.run('gamerule doMobSpawning false'), /^Incorrect argument/)
})

test('each listener gets chat lines numbered from 0', async (t) => {
  const { stage, ada } = await pair(t, '1.21.8')
  ada.chat('one')
  const cy = await stage.join('Cy', '3 64 0', { version: '1.21.8' })
  ada.chat('two')
  await stage.tick()
  const numbers = (bot) => bot.heard.flatMap(({ name, params }) => (name === 'player_chat' ? [params.globalIndex] : []))
  assert.deepEqual([numbers(ada), numbers(cy)], [[0, 1], [0]])
})

test('a world saved in one version is not opened in another', async (t) => {
  const snapshot = (await Stage.open(t)).world.snapshot()
  await assert.rejects(startWorld({ tables: TABLES, version: '1.21.8', snapshot }), /of Minecraft 1\.21\.4.*as 1\.21\.8/)
})

test('walking up to a step never puts the game’s own box inside it, by however little', async (t) => {
  const { ada, bo } = await pair(t, '1.21.11')
  const Block = require('prismarine-block')(ada.registry)
  const [air, stone] = ['air', 'stone'].map((name) => ada.registry.blocksByName[name].defaultState)

  function overlaps(bot) {
    let count = 0
    for (const wall of [-4096, -64, -3, -1, 0, 1, 2, 4, 7, 64, 1000, 4096]) {
      for (let start = 0; start < 20; start++) {
        const way = start % 2 ? 1 : -1
        const solid = ({ x, y }) => y < 64 || (y < 65 && (x - wall) * way >= (way > 0 ? 0 : Number.MIN_VALUE))
        const world = {
          getBlock: (point) => {
            const position = point.floored()
            return Object.assign(Block.fromStateId(solid(position.offset(0.5, 0, 0)) ? stone : air, 0), { position })
          },
        }
        Object.assign(bot.entity, { position: at(wall - way * (0.5 + start / 37), 64, 0.5), velocity: at(0, 0, 0) })
        bot.entity.yaw = (-way * Math.PI) / 2
        const controls = { forward: true, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }
        for (let tick = 0; tick < 10; tick++) {
          bot.physics.simulatePlayer(new PlayerState(bot, controls), world).apply(bot)
          bot.emit('physicsTick')
          if ((bot.entity.position.x + (way * Math.fround(0.6)) / 2 - wall) * way > 0) count++
        }
      }
    }
    return count
  }
  assert.ok(overlaps(bo) > 1000)
  assert.equal(overlaps(ada), 0)
})
