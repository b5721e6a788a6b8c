const assert = require('node:assert/strict')
const path = require('node:path')
const { test } = require('node:test')
const { NETHER } = require('../../node_bridge/js/world/dimensions')
const { bareWorld } = require('./bare')
const { Stage, TABLES, at, heard } = require('./stage')

const THERE = 'execute in minecraft:the_nether run'
/** A lit portal whose inside is x to x + 1, 64 to 66, at z 0. */
const portal = (x) => [`fill ${x - 1} 63 0 ${x + 2} 67 0 obsidian`, `fill ${x} 64 0 ${x + 1} 66 0 air`, `setblock ${x} 64 0 fire`]
const dimensionOf = (stage, name) => stage.world.inspect(name).dimension

test('the Nether is not made until it is needed, and has bedrock, netherrack, lava and no sky', () => {
  const { world } = bareWorld({ terrain: 'plains' })
  world.tick()
  assert.equal(world.worlds.size, 1)
  const { level } = world.in(NETHER)
  const names = (y) => new Set(Array.from({ length: 12 }, (_, i) => level.nameAt({ x: i * 25, y, z: (i % 3) * 70 })))
  assert.deepEqual([-1, 0, 10, 75, 127, 128].flatMap((y) => [...names(y)]), ['air', 'bedrock', 'netherrack', 'air', 'bedrock', 'air'])
  assert.ok(names(31).has('lava'))
  assert.equal(level.skyLight(0, 200, 0), 0)
})

test('fire lights only a whole frame, and the portal goes out with its frame', () => {
  const { level, run } = bareWorld()
  const inside = () => [level.nameAt({ x: 4, y: 64, z: 0 }), level.nameAt({ x: 5, y: 66, z: 0 })]
  run(...portal(4).slice(0, 2), 'setblock 5 67 0 stone', 'setblock 4 64 0 fire')
  assert.deepEqual(inside(), ['fire', 'air'])
  run(...portal(4), 'setblock 3 63 0 air', 'setblock 4 64 1 stone')
  assert.deepEqual(inside(), ['nether_portal', 'nether_portal'])
  run('setblock 6 65 0 air')
  assert.deepEqual(inside(), ['air', 'air'])
})

for (const version of ['1.21.4', '26.1']) {
  test(`on ${version} a portal takes 80 ticks, leads to an eighth of the way, and leads back only after leaving it`, async (t) => {
    const stage = await Stage.open(t, { version, tables: path.join(TABLES, '..', version) })
    const ada = await stage.join('Ada', '160.5 64 2.5', { version })
    await stage.run(...portal(160), 'tp Ada 160.5 64 0.5')
    ada.heard.length = 0
    assert.equal(await stage.ticksUntil(() => dimensionOf(stage, 'Ada') === 'the_nether'), 81)
    const order = ['respawn', 'difficulty', 'position', 'abilities', 'game_state_change', 'window_items', 'map_chunk', 'update_health']
    assert.deepEqual([...new Set(ada.heard.map(({ name }) => name))].filter((name) => order.includes(name)), order)
    assert.equal(heard(ada, 'respawn')[0].copyMetadata, 3)
    assert.deepEqual([ada.game.dimension, ada.game.minY, ada.game.height], ['the_nether', 0, 256])
    assert.deepEqual([64, 63, 0].map((y) => ada.blockAt(at(20, y, 0)).name), ['nether_portal', 'obsidian', 'bedrock'])
    assert.equal(await stage.data('Ada', 'Dimension'), '"minecraft:the_nether"')
    assert.equal(stage.noted('changed_dimension')[0].dimension, 'the_nether')

    await stage.tick(200)
    assert.equal(dimensionOf(stage, 'Ada'), 'the_nether')
    await stage.run(`${THERE} tp Ada 20.5 64 2.5`)
    await stage.tick(10)
    await stage.run(`${THERE} tp Ada 20.5 64 0.5`)
    await stage.tick(81)
    assert.deepEqual(stage.world.inspect('Ada').position, [160.5, 64, 0.5])
  })
}

test('in the Nether water evaporates and a bed explodes, and the dead come back in the overworld', async (t) => {
  const stage = await Stage.open(t, { hardcore: false })
  const ada = await stage.join('Ada')
  await stage.run(`${THERE} tp Ada 0.5 64 0.5 0 90`, 'give Ada water_bucket')
  await stage.send(ada, 'use_item', { hand: 0, sequence: 0, rotation: { x: 0, y: 90 } })
  assert.deepEqual([stage.carried('Ada'), stage.world.blockAt([0, 64, 0], 'the_nether')], [{ bucket: 1 }, 'air'])
  await stage.run(`${THERE} setblock 1 64 0 red_bed[facing=east]`, `${THERE} setblock 2 64 0 red_bed[facing=east,part=head]`)
  await stage.use(ada, at(1, 64, 0))
  assert.equal(stage.noted('died')[0].message, 'Ada was killed by [Intentional Game Design]')
  assert.deepEqual(['the_nether', 'overworld'].map((name) => stage.world.blockAt([2, 63, 0], name) === 'grass_block'), [false, true])
  await stage.send(ada, 'client_command', { actionId: 0 })
  assert.deepEqual([dimensionOf(stage, 'Ada'), ada.game.dimension], ['overworld', 'overworld'])
})

test('dimensions share chat and the list of players but no place, and are saved', async (t) => {
  const first = await Stage.open(t)
  const [ada] = [await first.join('Ada'), await first.join('Bo')]
  await first.run(`${THERE} tp Ada 0.5 64 0.5`, `${THERE} setblock 3 64 3 gold_block`, `${THERE} summon cow 5 64 5`, 'say hello')
  assert.deepEqual([await first.count('@a'), await first.count('@a[distance=..9]'), await first.has('3 64 3 air')], [2, 1, true])
  assert.ok(ada.lines.some((line) => line.includes('hello')))
  assert.equal(ada.players.Bo.entity, null)

  const second = await Stage.open(t, { snapshot: JSON.parse(JSON.stringify(first.world.snapshot())) })
  const again = await second.join('Ada')
  assert.deepEqual([again.game.dimension, again.blockAt(at(3, 64, 3)).name], ['the_nether', 'gold_block'])
  assert.deepEqual([await second.count('@e[type=cow]'), await second.count('@e[type=cow,distance=..99]')], [1, 0])
})
