const assert = require('node:assert/strict')
const { createHash } = require('node:crypto')
const { test } = require('node:test')
const { LAND_VERSION } = require('../../node_bridge/js/world/saving/file')
const { FACES, beside } = require('../../node_bridge/js/world/space')
const { bareWorld } = require('./bare')
const { Stage, at, heard, seen } = require('./stage')

test('the same seed gives the same land and animals, however it was reached', async (t) => {
  const views = []
  for (const [seed, detour] of [
    [7, false],
    [7, true],
    [8, false],
  ]) {
    const stage = await Stage.open(t, { terrain: 'plains', seed, viewDistance: 4 })
    const ada = await stage.join('Ada')
    if (detour) await stage.run('tp Ada 150 90 40')
    await stage.run('tp Ada 900 200 900')
    ada.heard = []
    await stage.run('tp Ada 100 200 0')
    await stage.tick(14)
    views.push({
      chunks: Buffer.concat(heard(ada, 'map_chunk').map(({ chunkData }) => chunkData)),
      animals: heard(ada, 'spawn_entity').map(({ type, x, z }) => [type, x, z]),
    })
  }
  assert.ok(views[0].chunks.equals(views[1].chunks) && !views[0].chunks.equals(views[2].chunks))
  assert.ok(views[0].animals.length > 0)
  assert.deepEqual(views[0].animals, views[1].animals)
})

test('a seed gives the land that saved worlds were built on', () => {
  const hashes = [0, 3, -7, 2 ** 40 + 1].map((seed) => {
    const { generator } = bareWorld({ seed, terrain: 'plains' }).level
    const hash = createHash('sha256')
    for (const [x, z] of [[0, 0], [-1, 0], [3, -2], [-9, 14], [40, 40], [-1000, 77]]) {
      for (const section of generator.generate(x, z).sections) {
        hash.update(typeof section === 'number' ? new Uint16Array(4096).fill(section) : section)
      }
    }
    return hash.digest('hex').slice(0, 16)
  })
  const byVersion = { 1: ['c27b5a6ce2288d58', 'bdec2936fb670483', 'fb48ec2c56ea34aa', 'ccbae2e4e07a5365'] }
  const advice = 'A save holds only the edits to generated land, so other land needs a new LAND_VERSION in saving/file.js.'
  assert.deepEqual(hashes, byVersion[LAND_VERSION], advice)
})

test('players start on the ground within 10 blocks of the spawn, among trees, rock and ore', async (t) => {
  const stage = await Stage.open(t, { terrain: 'plains', seed: 3 })
  const bots = [await stage.join('Ada'), await stage.join('Bo'), await stage.join('Cy')]
  for (const bot of bots) {
    const { position } = bot.entity
    assert.ok(position.xzDistanceTo(at(0.5, 0, 0.5)) <= 10)
    assert.deepEqual(
      [-1, 0, 1].map((dy) => bot.blockAt(position.offset(0, dy, 0)).boundingBox),
      ['block', 'empty', 'empty'],
    )
  }
  const [ada] = bots
  assert.equal(new Set(seen(ada, 'player').map(({ position }) => String(position))).size, 2)

  const perChunk = {}
  for (let x = -16; x < 32; x++) {
    for (let z = -16; z < 32; z++) {
      for (let y = 0; y < 90; y++) {
        const { name } = ada.registry.blocksByStateId[ada.world.getBlockStateId(at(x, y, z))]
        perChunk[name] = (perChunk[name] ?? 0) + 1 / 9
      }
    }
  }
  for (const name of ['grass_block', 'short_grass', 'granite', 'diorite', 'andesite']) assert.ok(perChunk[name], name)
  assert.ok(Object.keys(perChunk).some((name) => name.endsWith('_log')))
  for (const ore of ['coal_ore', 'iron_ore'])
    assert.ok(perChunk[ore] > 40 && perChunk[ore] < 140, `${ore}: ${perChunk[ore]}`)
})

test('about one chunk in nine has a herd of four', async (t) => {
  const stage = await Stage.open(t, { terrain: 'plains', seed: 5 })
  await stage.run('forceload add 0 0 255 255', 'forceload add -256 0 -1 255', 'forceload add 0 -256 255 -1')
  const perChunk = (await stage.count('@e')) / 768
  assert.ok(Math.abs(perChunk - 4 / 9) < 0.12, `${perChunk} a chunk`)
  for (const type of ['sheep', 'pig', 'chicken', 'cow']) assert.ok(await stage.count(`@e[type=${type}]`), type)
})

test('the land has lakes, caves, deep lava and ores at their heights, and is at rest', () => {
  const { level, states } = bareWorld({ terrain: 'plains', seed: 3 })
  const found = {}
  const restless = []
  for (let x = -64; x < 64; x++) {
    for (let z = -64; z < 64; z++) {
      for (let y = level.surfaceY(x, z) - 1; y >= -64; y--) {
        const state = level.stateAt(x, y, z)
        const name = states.name(state).replace('deepslate_', '')
        found[name] ??= { perChunk: 0, highest: y }
        found[name].perChunk += 1 / 64
        found[name].highest = Math.max(found[name].highest, y)
        if (name !== 'water' && !name.endsWith('_leaves')) continue
        const around = FACES.map((face) => level.get(beside({ x, y, z }, face)))
        const nearer = (other) =>
          states.name(other).endsWith('_log') ||
          (states.get(other, 'distance') || 7) < Number(states.get(state, 'distance'))
        const steady =
          name === 'water' ? around.every((other, i) => other !== 0 || FACES[i] === 'up') : around.some(nearer)
        if (!steady) restless.push(`${name} at ${x} ${y} ${z}`)
      }
    }
  }
  assert.deepEqual(restless, [])
  assert.deepEqual([found.water.highest, found.lava.highest], [62, -55])
  assert.ok(found.air.perChunk > 800 && found.sand && found.gravel)
  for (const [ore, usual, top] of [
    ['iron', 77, 72],
    ['copper', 90, 112],
    ['gold', 25, 32],
    ['redstone', 36, 15],
    ['lapis', 25, 64],
    ['diamond', 24, 16],
  ]) {
    const { perChunk, highest } = found[`${ore}_ore`]
    assert.ok(Math.abs(perChunk / usual - 1) < 0.25 && highest <= top, `${ore}: ${perChunk} a chunk, up to ${highest}`)
  }
})

test('land that was left behind is freed, and comes back with what was built on it', async (t) => {
  const stage = await Stage.open(t, { terrain: 'plains', seed: 3 })
  await stage.join('Ada')
  await stage.run('gamerule doMobSpawning false', 'gamemode creative Ada', 'tp Ada 500 120 0', 'setblock 500 118 0 gold_block')
  const loaded = []
  for (const x of [1000, 1500, 2000]) {
    await stage.run(`tp Ada ${x} 120 0`)
    await stage.tick(100)
    loaded.push(stage.world.census().loaded_chunks)
  }
  assert.deepEqual(loaded, [loaded[0], loaded[0], loaded[0]])
  await stage.run('tp Ada 500 120 0')
  assert.ok(await stage.has('500 118 0 gold_block'))
})
