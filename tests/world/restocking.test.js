const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const { tickSpawning } = require('../../node_bridge/js/world/entities/spawning')
const { bareWorld } = require('./bare')
const { chunk, writeSave } = require('./minecraft-save')

const SIDE = [-2, -1, 0, 1, 2]

/** Five chunks square, without an animal, and with somebody in the middle. Only the spawning runs. */
function emptyLand(t, biome) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'save-'))
  t.after(() => fs.rmSync(folder, { recursive: true }))
  const chunks = SIDE.flatMap((x) => SIDE.map((z) => chunk(x, z, { biomes: [biome] })))
  const source = writeSave(folder, { chunks, spawn: [8, 8] })
  const { world, level } = bareWorld({ terrain: 'natural', source })
  world.peaceful = true
  world.players.add({ x: 8, y: 64, z: 8, spectator: false, view: { notice() {} } })
  for (const { xPos, zPos } of chunks) level.chunk(xPos, zPos).forced = true
  const after = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      world.age += 400
      tickSpawning(world)
    }
    return [...world.entities.values()]
  }
  return { world, after }
}

test('animals come to empty grass, out of the way and up to the cap, and again when they are gone', (t) => {
  const { after } = emptyLand(t, 'plains')
  const animals = after(300)
  assert.ok(animals.length >= 10 && animals.length <= 13, String(animals.length))
  assert.ok(animals.every(({ type }) => ['sheep', 'pig', 'cow', 'chicken'].includes(type)))
  assert.ok(animals.every(({ x, y, z }) => y === 64 && Math.hypot(x - 8, z - 8) > 24))
  for (const animal of animals) animal.remove()
  assert.ok(after(300).length >= 10)
})

test('the snow gets only rabbits, and a river nothing', (t) => {
  assert.deepEqual([...new Set(emptyLand(t, 'snowy_plains').after(300).map(({ type }) => type))], ['rabbit'])
  assert.deepEqual(emptyLand(t, 'river').after(300), [])
})

test('no animal comes between the rounds, with spawning off, or on the plains terrain', (t) => {
  const { world, after } = emptyLand(t, 'plains')
  world.age = 5
  assert.deepEqual(after(300), [])
  world.age = 0
  world.rules.doMobSpawning = false
  assert.deepEqual(after(300), [])
  world.rules.doMobSpawning = true
  world.settings.terrain = 'plains'
  assert.equal(after(300).length, 0)
})
