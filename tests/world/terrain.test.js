const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at, heard, seen } = require('./stage')

test('the same seed gives the same land and animals, however it was reached', async (t) => {
  const views = []
  for (const [seed, detour] of [
    [7, false],
    [7, true],
    [8, false],
  ]) {
    const stage = await Stage.open(t, { terrain: 'natural', seed, viewDistance: 4 })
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

test('players start on the ground within 10 blocks of the spawn, among trees, rock and ore', async (t) => {
  const stage = await Stage.open(t, { terrain: 'natural', seed: 3 })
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
  const stage = await Stage.open(t, { terrain: 'natural', seed: 5 })
  await stage.run('forceload add 0 0 255 255', 'forceload add -256 0 -1 255', 'forceload add 0 -256 255 -1')
  const perChunk = (await stage.count('@e')) / 768
  assert.ok(Math.abs(perChunk - 4 / 9) < 0.12, `${perChunk} a chunk`)
  for (const type of ['sheep', 'pig', 'chicken', 'cow']) assert.ok(await stage.count(`@e[type=${type}]`), type)
})
