const assert = require('node:assert/strict')
const { createHash } = require('node:crypto')
const { test } = require('node:test')
const { isSupported } = require('../../node_bridge/js/world/blocks/support')
const { washesAway } = require('../../node_bridge/js/world/blocks/fluid')
const { findSpawn } = require('../../node_bridge/js/world/player/spawn')
const { LAND_VERSION } = require('../../node_bridge/js/world/saving/file')
const { FACES, beside } = require('../../node_bridge/js/world/space')
const { BIOMES } = require('../../node_bridge/js/world/terrain/natural/biomes')
const { bareWorld } = require('./bare')

const SEED = Number(process.env.LAND_SEED ?? 1)
const { world, level, states } = bareWorld({ terrain: 'natural', seed: SEED })

/** The chunks, nearest first, in whose middle the land is as wanted. */
function chunksWhere(wanted, count) {
  const found = []
  for (let ring = 0; ring < 250 && found.length < count; ring++) {
    for (let i = -ring; i < ring; i++) {
      for (const [x, z] of [[i, -ring], [ring, i], [-i, ring], [-ring, -i]]) {
        if (wanted(level.generator.landscape.at(x * 16 + 8, z * 16 + 8), x * 16 + 8, z * 16 + 8)) found.push([x, z])
      }
    }
  }
  assert.ok(found.length >= count, String(wanted))
  return found.slice(0, count)
}

const isFluid = (state) => states.traits.fluid[state] > 0
const COMMON = new Set(['air', 'stone', 'deepslate', 'dirt'].map((name) => states.id(name)))

/** Whether a block would stay as it is if the world looked at it again. */
function isAtRest(pos, state) {
  const name = states.name(state)
  const around = (faces) => faces.map((face) => level.get(beside(pos, face)))
  if (isFluid(state)) {
    const holds = (other) => (isFluid(other) ? states.traits.fluid[other] === states.traits.fluid[state] : !washesAway(states, other))
    return around(FACES.filter((face) => face !== 'up')).every(holds) && isSupported(world, pos, state)
  }
  if (name.endsWith('_leaves')) {
    const steps = around(FACES).map((other) => (states.name(other).endsWith('_log') ? 0 : Number(states.get(other, 'distance') || 7)))
    return Number(states.get(state, 'distance')) === Math.min(...steps) + 1 && Math.min(...steps) < 6
  }
  if (name.endsWith('sand')) return around(['down'])[0] !== 0
  return states.isCube(state) || isSupported(world, pos, state)
}

/** The names of the blocks in the chunks, all of which must be at rest. */
function blocksIn(chunks) {
  const names = new Set()
  for (const [chunkX, chunkZ] of chunks) {
    for (let i = 0; i < 256; i++) {
      const [x, z] = [chunkX * 16 + (i & 15), chunkZ * 16 + (i >> 4)]
      for (let y = level.surfaceY(x, z) - 1; y > -60; y--) {
        const state = level.stateAt(x, y, z)
        if (COMMON.has(state)) continue
        names.add(states.name(state))
        if (!isAtRest({ x, y, z }, state)) assert.fail(`${states.name(state)} at ${x} ${y} ${z}`)
      }
    }
  }
  return names
}

for (const [biome, chunks, ...blocks] of [
  ['deep_ocean', 3, 'kelp', 'kelp_plant', 'seagrass', 'gravel'],
  ['river', 24, 'sand', 'sugar_cane'],
  ['frozen_river', 2, 'ice', 'snow'],
  ['desert', 6, 'cactus', 'dead_bush', 'sandstone'],
  ['badlands', 3, 'red_sand', 'terracotta', 'orange_terracotta'],
  ['swamp', 5, 'lily_pad', 'vine', 'mud'],
  ['jungle', 24, 'jungle_log', 'vine', 'melon'],
  ['dark_forest', 2, 'dark_oak_log'],
  ['old_growth_spruce_taiga', 12, 'podzol', 'sweet_berry_bush'],
  ['grove', 5, 'powder_snow', 'snow_block', 'spruce_leaves', 'emerald_ore'],
]) {
  test(`${biome} has ${blocks.join(', ')}, and is at rest`, () => {
    const found = blocksIn(chunksWhere((spot) => spot.biome.name === biome, chunks))
    assert.deepEqual(blocks.filter((name) => !found.has(name)), [])
  })
}

test('ravines, pools of lava, magma, dripstone and cobwebs are there, and at rest', () => {
  const { geography } = level.generator.landscape
  const { caveGrowth, plants } = level.generator
  const found = blocksIn([
    ...chunksWhere((spot, x, z) => geography.at(x, z).ground - spot.ground > 20, 2),
    ...chunksWhere((spot) => spot.lava, 2),
    ...chunksWhere((spot, x, z) => spot.ground < 45 && plants.patches(x, z, 23) > 0.92, 2),
    ...chunksWhere((spot, x, z) => caveGrowth.dripstoneUpTo(x, z, spot.ground) > 0, 2),
    ...chunksWhere((_, x, z) => caveGrowth.regions(x, z, 60) > 0.8, 4),
  ])
  for (const name of ['magma_block', 'bubble_column', 'pointed_dripstone', 'cobweb']) assert.ok(found.has(name), name)
})

test('every biome can be found, and each version has an id for it', () => {
  const found = new Set()
  for (let i = 0; i < 150 ** 2; i++) found.add(level.generator.landscape.geography.at((i % 150) * 40, Math.floor(i / 150) * 40).biome.name)
  assert.deepEqual([...found].sort(), Object.keys(BIOMES).sort())
  // The oldest version: later ones only add biomes.
  assert.deepEqual([...found, 'dripstone_caves'].filter((name) => !world.version.biomeIds.has(name)), [])
  const [[x, z]] = chunksWhere((_, x, z) => level.generator.landscape.at(x + 2, z + 2).biome.name === 'desert', 1)
  assert.equal(level.biomeAt(x * 16 + 8, 400, z * 16 + 8), 'desert')
})

function hashOf(generator, chunks) {
  const hash = createHash('sha256')
  for (const [x, z] of chunks) {
    const { sections, biomes } = generator.generate(x, z)
    for (const section of sections) hash.update(typeof section === 'number' ? String(section) : section)
    hash.update(String(biomes))
  }
  return hash.digest('hex').slice(0, 16)
}

test('a seed gives the land that saved worlds were built on, in whatever order it is made', () => {
  const chunks = Array.from({ length: 40 }, (_, i) => [i * 7 - 140, (i % 5) * 23 - 50])
  const [fresh, travelled] = [0, 1].map(() => bareWorld({ terrain: 'natural', seed: 1 }).level.generator)
  for (const [x, z] of chunks.toReversed()) travelled.generate(x + 1, z)
  const advice = 'A save holds only the edits to generated land, so other land needs a new LAND_VERSION in saving/file.js.'
  assert.equal(hashOf(fresh, chunks), { 1: 'd3e3f6a3f1cafb0d' }[LAND_VERSION], advice)
  assert.equal(hashOf(travelled, chunks), hashOf(fresh, chunks))
})

test('the spawn leaves the origin only for water, and players start on top of what is there, trees too', () => {
  const floors = new Set()
  const moved = []
  for (let seed = 7; seed < 19; seed++) {
    const { world, level } = bareWorld({ terrain: 'natural', seed })
    const { spawn, generator } = level
    const fits = generator.landscape.geography.spawnMisfit(0, 0) === 0
    assert.equal(spawn.x >> 4 === 0 && spawn.z >> 4 === 0, fits, `seed ${seed}`)
    if (!fits) moved.push(seed)
    assert.ok(level.chunk(spawn.x >> 4, spawn.z >> 4).ticking && !level.chunk((spawn.x >> 4) + 3, spawn.z >> 4).ticking)
    for (const name of ['Ada', 'Bo', 'Cy', 'Di']) {
      const feet = findSpawn(world, name)
      const [x, y, z] = [feet.x - 0.5, feet.y, feet.z - 0.5]
      assert.ok(Math.abs(x - spawn.x) <= 10 && Math.abs(z - spawn.z) <= 10)
      assert.ok(states.isCube(level.stateAt(x, y - 1, z)) && level.seesSky(x, y + 1, z), `seed ${seed}: ${name}`)
      floors.add(level.nameAt({ x, y: y - 1, z }).replace(/.*_leaves/, 'leaves'))
    }
  }
  assert.ok(moved.length > 0 && floors.has('leaves') && floors.has('grass_block'))
})

test('wolves live in the taiga, and only rabbits in the desert', () => {
  const kindsIn = (biome) => {
    const { world, level: fresh } = bareWorld({ terrain: 'natural', seed: SEED })
    const chunks = chunksWhere((_, x, z) => level.generator.landscape.at(x + 2, z + 2).biome.name === biome, 300)
    for (const [x, z] of chunks) fresh.chunk(x, z)
    return new Set([...world.entities.values()].map(({ type }) => type))
  }
  assert.deepEqual([...kindsIn('desert')], ['rabbit'])
  assert.ok(['wolf', 'sheep'].every((type) => kindsIn('taiga').has(type)))
})

test('kelp, bubbles and dripstone go with the block that they stand on', () => {
  for (const [floor, column, left] of [
    ['gravel', 'kelp_plant', 'water'],
    ['magma_block', 'bubble_column', 'water'],
    ['dripstone_block', 'pointed_dripstone', 'air'],
  ]) {
    const { level, run } = bareWorld()
    run(`setblock 0 64 0 ${floor}`, `setblock 0 65 0 ${column}`, `setblock 0 66 0 ${column}`, 'setblock 1 66 0 stone')
    assert.equal(level.nameAt({ x: 0, y: 66, z: 0 }), column)
    run('setblock 0 64 0 air')
    assert.equal(level.nameAt({ x: 0, y: 66, z: 0 }), left)
  }
})
