// The bots' physics against vanilla's figures, for the blocks that prismarine-physics has wrong or lacks.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Physics } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { Hull } = require('../../node_bridge/js/bot/motors/boat-physics')
const { replacePhysics } = require('../../node_bridge/js/bot/motors/physics')
const { Kinds } = require('../../node_bridge/js/bot/senses/kinds')

const EAST = -Math.PI / 2
const near = (value, wanted, what) => assert.ok(Math.abs(value - wanted) < 0.02, `${what}: ${value}, not ${wanted}`)

for (const version of ['1.21.4', '1.21.5', '1.21.6', '1.21.8', '1.21.9', '1.21.11', '26.1']) {
  const registry = require('prismarine-registry')(version)
  const kinds = Kinds.in(registry)
  const statesOf = ({ minStateId, maxStateId }) =>
    Array.from({ length: maxStateId - minStateId + 1 }, (_, offset) => kinds.of(minStateId + offset))
  const block = (name, wanted = {}) =>
    statesOf(registry.blocksByName[name]).find((kind) =>
      Object.entries({ waterlogged: false, ...wanted }).every(
        ([key, value]) => String(kind.block.getProperties()[key] ?? value) === String(value),
      ),
    )
  const [air, stone] = [block('air'), block('stone')]

  /** The positions of a body that holds some keys, facing east, among `blocks` over a floor of stone. */
  function course(blocks, keys, ticks, { height = 0, boots = null, wielding = null } = {}) {
    const bot = { registry, physics: Physics(registry, null) }
    const terrain = { bot, at: (x, y, z) => blocks(x, y, z) || (y < 0 ? stone : air) }
    replacePhysics({ terrain, wielding, slots: { inventory: { 8: boots && { item: boots } } } })
    const control = { forward: false, back: false, left: false, right: false, jump: false, sneak: false, ...keys }
    const state = { pos: new Vec3(0.5, height, 0.5), vel: new Vec3(0, 0, 0), yaw: EAST, pitch: 0, jumpTicks: 0 }
    return Array.from({ length: ticks }, () => bot.physics.simulatePlayer(Object.assign(state, { control })).pos.clone())
  }
  const speed = (blocks) => {
    const way = course(blocks, { forward: true }, 50)
    return way[49].x - way[29].x
  }
  const layer = (level, kind) => (_x, y) => y === level && kind

  test(`${version}: slow ground and what is waded slow a walk`, () => {
    near(speed(layer(0, air)), 4.317, 'stone')
    for (const name of ['soul_sand', 'honey_block']) near(speed(layer(-1, block(name))), 2.508, name)
    // Each tick begins at rest: 0.098 of a block, times the block's share.
    near(speed(layer(0, block('sweet_berry_bush'))), 20 * 0.098 * 0.8, 'berries')
    near(speed(layer(0, block('powder_snow'))), 20 * 0.098 * 0.9, 'powder snow')
    near(speed(layer(0, block('cobweb'))), 20 * 0.098 * 0.25, 'cobweb')
  })

  test(`${version}: a raised shield leaves a fifth of a walk, and no sprint`, () => {
    const way = course(layer(0, air), { forward: true, sprint: true }, 50, { wielding: 'off' })
    near(way[49].x - way[29].x, 4.317 / 5, 'shield')
  })

  test(`${version}: a boat makes 8 blocks a second on water, and stops at the bank`, () => {
    const water = block('water', { level: 0 })
    const hull = new Hull({ at: (x, y) => (y > 0 ? air : x < 60 && y === 0 ? water : stone) }, [0, 8 / 9, 0], -90)
    const way = Array.from({ length: 200 }, () => hull.tick({ forward: true }) ?? [...hull.position])
    near(way[120][0] - way[100][0], 8, 'speed')
    near(way[120][1], 0.523, 'height')
    near(way[199][0], 60 - 1.375 / 2, 'bank')
  })

  test(`${version}: nobody jumps off honey or out of powder snow`, () => {
    const peak = (blocks, height) => Math.max(...course(blocks, { jump: true }, 30, { height }).map(({ y }) => y)) - height
    near(peak(layer(0, air), 0), 1.252, 'stone')
    near(peak(layer(-1, block('honey_block')), -0.0625), 0.384, 'honey')
    near(peak(layer(0, block('powder_snow')), 0), 0.63, 'powder snow')
  })

  test(`${version}: powder snow bears leather boots only`, () => {
    const rest = (boots) => course(layer(0, block('powder_snow')), {}, 30, { height: 1, boots }).at(-1).y
    assert.deepEqual([rest('leather_boots'), rest('iron_boots')], [1, 0])
  })

  test(`${version}: every vine, and every open trapdoor over a ladder, is climbed`, () => {
    const climbs = (blocks) => course(blocks, { jump: true }, 40).at(-1).y > 3
    for (const { name } of registry.blocksArray) {
      if (/vines?(_plant)?$/.test(name)) {
        const vine = block(name)
        assert.ok(climbs((_x, y) => y >= 0 && vine), name)
      } else if (name.endsWith('_trapdoor')) {
        const ladder = block('ladder', { facing: 'west' })
        const [along, across] = ['west', 'north'].map((facing) => block(name, { facing, open: true }))
        const over = (lid) => climbs((_x, y) => y >= 0 && (y === 2 ? lid : ladder))
        assert.deepEqual([over(along), over(across)], [true, false], name)
      }
    }
  })

  test(`${version}: scaffolding is walked into, stood on, and sneaked down`, () => {
    const frame = block('scaffolding', { distance: 0, bottom: false })
    const tower = (x, y) => x === 0 && y >= 0 && y < 3 && frame
    assert.ok(course((x, y) => tower(x - 1, y), { forward: true }, 20).at(-1).x > 2.5)
    assert.equal(course(tower, {}, 10, { height: 3 }).at(-1).y, 3)
    assert.equal(course(tower, { sneak: true }, 30, { height: 3 }).at(-1).y, 0)
  })

  test(`${version}: a carpet under a lintel is stepped onto`, () => {
    const carpet = block('red_carpet')
    const passage = (x, y) => x >= 1 && (y === 0 ? carpet : y === 2 && stone)
    assert.ok(course(passage, { forward: true }, 20).at(-1).x > 3)
  })

  test(`${version}: a hinged block's other state differs only in being open`, () => {
    for (const name of ['oak_door', 'iron_door', 'oak_trapdoor', 'oak_fence_gate']) {
      for (const { block: before, hinge } of statesOf(registry.blocksByName[name])) {
        const after = kinds.of(hinge.swung).block
        assert.deepEqual([after.name, after.getProperties()], [name, { ...before.getProperties(), open: hinge.shut }])
      }
    }
  })
}
