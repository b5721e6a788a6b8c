const assert = require('node:assert/strict')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { test } = require('node:test')
const zlib = require('node:zlib')
const { beginIn } = require('../../node_bridge/js/world/anvil/arrival')
const { SaveFiles } = require('../../node_bridge/js/world/anvil/files')
const { blockFor } = require('../../node_bridge/js/world/anvil/names')
const { readChunk } = require('../../node_bridge/js/world/anvil/region')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { monstersAt } = require('../../node_bridge/js/world/entities/monsters/biomes')
const { findSpawn } = require('../../node_bridge/js/world/player/spawn')
const { restoreSnapshot, takeSnapshot } = require('../../node_bridge/js/world/saving/snapshot')
const { bareWorld } = require('./bare')
const { chunk, writeSave } = require('./minecraft-save')

function written(t, save) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'save-'))
  t.after(() => fs.rmSync(folder, { recursive: true }))
  return writeSave(folder, save)
}

function open(t, save, source = written(t, save)) {
  const opened = bareWorld({ terrain: 'natural', source })
  beginIn(opened.world, opened.level.imported)
  const name = (x, y, z) => opened.level.nameAt({ x, y, z })
  return { ...opened, source, name, losses: opened.level.imported.losses }
}

const slotsAt = (level, x, y, z) =>
  [...level.containers.values()].find(({ pos }) => pos.x === x && pos.y === y && pos.z === z)?.slots

test('blocks keep their places and states, and biomes their cells, whatever the size of the palette', (t) => {
  const { states } = loadVersion('1.21.4')
  const text = (state) => {
    const { name, properties } = states.kindOf[state]
    return `${name}[${properties.map((each) => `${each.name}=${states.get(state, each.name)}`)}]`
  }
  const sizes = [2, 15, 16, 40, 70, 300, 1100]
  const cell = (i) => [i & 15, 64 + (i >> 8), (i >> 4) & 15]
  const stateOf = (i) => 1 + ((i * 23) % 27000)
  const biomes = Array.from({ length: 64 }, (_, i) => ({ 1: 'desert', 4: 'swamp', 16: 'mod:moor' })[i] ?? 'taiga')
  const chunks = sizes.map((size, n) => {
    const blocks = Object.fromEntries(Array.from({ length: size }, (_, i) => [cell(3 * i).join(' '), text(stateOf(i))]))
    return chunk(-n, -33, { blocks, biomes })
  })
  const { level, losses } = open(t, { chunks, spawn: [8, -520] })
  for (const [n, size] of sizes.entries()) {
    for (let i = 0; i < size; i++) {
      const [x, y, z] = cell(3 * i)
      assert.equal(level.stateAt(x - 16 * n, y, z - 528), stateOf(i))
    }
  }
  const found = [level.biomeAt(4, 64, -528), level.biomeAt(0, 64, -524), level.biomeAt(0, 68, -528), level.biomeAt(0, 64, -528)]
  assert.deepEqual(found, ['desert', 'swamp', 'plains', 'taiga'])
  assert.deepEqual(losses.unknown_biomes, { 'mod:moor': sizes.length })
})

test('every compression is read, also from a file of its own', (t) => {
  const packings = [1, 2, 3, 4, 130]
  const chunks = packings.map((packing, x) => chunk(x, 0, { packing, blocks: { '3 64 3': 'gold_block' } }))
  const { name } = open(t, { chunks })
  for (const x of packings.keys()) assert.equal(name(16 * x + 3, 64, 3), 'gold_block', `compression ${packings[x]}`)
})

test('renamed blocks are mapped either way, and unknown ones get a stand-in and are counted', (t) => {
  const blocks = ['grass', 'iron_chain', 'leaf_litter', 'leaf_litter', 'gears:mill', 'gears:tin_stairs[facing=east]']
  const chunks = [chunk(0, 0, { blocks: Object.fromEntries(blocks.map((block, x) => [`${x} 64 0`, block])) })]
  const { name, losses, level, states } = open(t, { chunks })
  const read = blocks.map((_, x) => name(x, 64, 0))
  assert.deepEqual(read, ['short_grass', 'chain', 'air', 'air', 'stone', 'stone_stairs'])
  assert.equal(states.get(level.stateAt(5, 64, 0), 'facing'), 'east')
  assert.deepEqual(losses.unknown_blocks, { leaf_litter: 2, 'gears:mill': 1, 'gears:tin_stairs': 1 })
  const newest = loadVersion('26.1')
  assert.deepEqual(blockFor(newest, { Name: 'minecraft:chain' }), { state: newest.states.id('iron_chain') })
})

test('containers hold their items, in the old form and the new', (t) => {
  const blocks = {
    '0 64 0': 'chest[type=left]',
    '1 64 0': 'chest[type=right]',
    '2 64 0': 'barrel',
    '3 64 0': 'furnace[lit=true]',
    '4 64 0': 'chest',
    '5 64 0': 'dropper',
  }
  const entity = (x, id, more) => ({ id: `minecraft:${id}`, x, y: 64, z: 0, ...more })
  const block_entities = [
    entity(0, 'chest', { Items: [{ Slot: 26, id: 'minecraft:iron_axe', Count: 1, tag: { Damage: 7 } }] }),
    entity(1, 'chest', { Items: [{ Slot: 0, id: 'minecraft:bow', components: { 'minecraft:damage': 3 } }] }),
    entity(2, 'barrel', {
      Items: [
        { Slot: 0, id: 'minecraft:scute', Count: 4 },
        { Slot: 1, id: 'gears:cog', count: 9 },
        { Slot: 2, id: 'minecraft:bow', Count: 1, tag: { Damage: 0, display: { Name: '"Old"' } } },
        { Slot: 3, id: 'minecraft:potion', components: { 'minecraft:potion_contents': { potion: 'healing' } } },
      ],
    }),
    entity(3, 'furnace', { Items: [{ Slot: 0, id: 'minecraft:beef', count: 1 }], BurnTime: 50, CookTime: 190 }),
    entity(4, 'chest', { LootTable: 'minecraft:chests/simple_dungeon' }),
    entity(5, 'dropper', { Items: [{ Slot: 0, id: 'minecraft:coal', count: 1 }] }),
  ]
  const { world, level, losses } = open(t, { chunks: [chunk(0, 0, { blocks, block_entities })] })
  assert.deepEqual(slotsAt(level, 0, 64, 0)[26], { name: 'iron_axe', count: 1, damage: 7 })
  assert.deepEqual(slotsAt(level, 1, 64, 0)[0], { name: 'bow', count: 1, damage: 3 })
  assert.deepEqual(slotsAt(level, 2, 64, 0).slice(0, 2), [{ name: 'turtle_scute', count: 4, damage: 0 }, null])
  for (let tick = 0; tick < 10; tick++) world.tick()
  assert.equal(slotsAt(level, 3, 64, 0)[2].name, 'cooked_beef')
  assert.deepEqual([losses.unknown_items, losses.loot_containers, losses.closed_containers], [{ 'gears:cog': 9 }, 1, { dropper: 1 }])
  assert.deepEqual(losses.stripped_items, { potion: 1 })
})

test('enchantments, names, books and signs come along, in each form that they have been saved in', (t) => {
  const blocks = { '0 64 0': 'chest', '1 64 0': 'oak_sign' }
  const forms = [
    [2975, { Text1: '{"text":"Hi"}', Text2: '""', Text3: '""', Text4: '""' }, [
      { Count: 1, tag: { Enchantments: [{ id: 'minecraft:power', lvl: 2 }], display: { Name: '{"text":"Old"}' } } },
      { Count: 1, tag: { title: 'Log', author: 'Bo', pages: ['{"text":"a"}'], resolved: 1 } },
    ]],
    [4189, { front_text: { messages: ['"Hi"', '""', '""', '""'] } }, [
      { components: { 'minecraft:enchantments': { levels: { 'minecraft:power': 2 } }, 'minecraft:custom_name': '"Old"' } },
      { components: { 'minecraft:written_book_content': { title: { raw: 'Log' }, author: 'Bo', pages: [{ raw: '"a"' }] } } },
    ]],
    [4440, { front_text: { messages: ['Hi', '', '', ''] } }, [
      { components: { 'minecraft:enchantments': { 'minecraft:power': 2 }, 'minecraft:custom_name': { text: 'Old' } } },
      { components: { 'minecraft:written_book_content': { title: { raw: 'Log' }, author: 'Bo', pages: [{ raw: 'a' }] } } },
    ]],
  ]
  for (const [DataVersion, sign, [bow, book]] of forms) {
    const Items = [{ Slot: 0, id: 'minecraft:bow', ...bow }, { Slot: 1, id: 'minecraft:written_book', ...book }]
    const block_entities = [{ id: 'minecraft:chest', x: 0, y: 64, z: 0, Items }, { id: 'minecraft:sign', x: 1, y: 64, z: 0, ...sign }]
    const { world, source, losses } = open(t, { chunks: [chunk(0, 0, { blocks, block_entities, DataVersion })] })
    const resumed = bareWorld({ terrain: 'natural', source })
    restoreSnapshot(resumed.world, JSON.parse(JSON.stringify(takeSnapshot(world))))
    assert.deepEqual(slotsAt(resumed.level, 0, 64, 0).slice(0, 2).map((stack) => stack.components), [
      { custom_name: 'Old', enchantments: { power: 2 } },
      { written_book_content: { title: 'Log', author: 'Bo', generation: 0, pages: ['a'] } },
    ])
    assert.deepEqual([...resumed.level.containers.values()].find(({ sides }) => sides).sides[0], ['Hi', '', '', ''])
    assert.deepEqual(losses.stripped_items, {})
  }
})

test('animals keep their names, owners, saddles and leads, from before 1.21.5 and after', (t) => {
  const at = (id, x, more) => ({ id: `minecraft:${id}`, Pos: Float64Array.of(x, 64, 5.5), ...more })
  const old = [
    at('wolf', 1.5, { CustomName: '{"text":"R","extra":["ex"]}', Owner: Int32Array.of(1, 2, 3, 4) }),
    at('sheep', 3.5, { Color: 14, Leash: { X: 4, Y: 64, Z: 5 } }),
    at('boat', 8.5, { Passengers: [at('pig', 8.5, { Saddle: 1 })] }),
    at('creeper', 12.5),
  ]
  const saddle = { id: 'minecraft:saddle' }
  const recent = [at('horse', 20.5, { CustomName: '"Q"', Tame: 1, equipment: { saddle }, leash: Int32Array.of(21, 64, 5) })]
  const entities = [
    { Position: Int32Array.of(0, 0), DataVersion: 2975, Entities: old },
    { Position: Int32Array.of(1, 0), DataVersion: 4671, Entities: recent },
  ]
  const { world, losses } = open(t, { chunks: [chunk(0, 0), chunk(1, 0)], entities })
  const marked = (type) => [...world.entities.values()].find((each) => each.type === type).marks.marked
  assert.deepEqual([marked('wolf').name, marked('wolf').owner], ['Rex', '00000001-0000-0002-0000-000300000004'])
  assert.deepEqual(marked('sheep').post, { x: 4, y: 64, z: 5 })
  assert.ok(marked('pig').saddled)
  assert.deepEqual(marked('horse'), { name: '"Q"', owner: undefined, tame: true, saddled: true, post: { x: 21, y: 64, z: 5 } })
  assert.deepEqual(losses.entities_left_out, { boat: 1, creeper: 1 })
})

test('land is at rest as it is read, but its crops are due to grow', (t) => {
  const blocks = { '1 70 1': 'sand', '3 70 3': 'water', '5 70 5': 'oak_leaves[distance=7]', '7 64 7': 'wheat[age=2]' }
  const { world, level } = open(t, { chunks: [chunk(0, 0, { blocks })] })
  assert.deepEqual(level.ticks.save(), { due: [], restless: [{ x: 7, y: 64, z: 7 }] })
  for (let tick = 0; tick < 50; tick++) world.tick()
  assert.equal(level.census().edits, 0)
})

test('a button or a plate that was saved pressed lets go, and a lever stays on', (t) => {
  const door = (x) => ({ [`${x} 64 0`]: 'iron_trapdoor[open=true,powered=true]' })
  const switches = {
    '0 64 0': 'stone_button[face=floor,powered=true]',
    '4 64 0': 'oak_pressure_plate[powered=true]',
    '8 64 0': 'lever[face=floor,powered=true]',
  }
  const { world, level, states } = open(t, { chunks: [chunk(0, 0, { blocks: { ...switches, ...door(1), ...door(5), ...door(9) } })] })
  for (let tick = 0; tick < 20; tick++) world.tick()
  assert.deepEqual([1, 5, 9].map((x) => states.get(level.stateAt(x, 64, 0), 'open')), ['false', 'false', 'true'])
})

test("a save's biomes choose its monsters, whatever terrain its scenario would have had", (t) => {
  const { world } = bareWorld({ terrain: 'plains', source: written(t, { chunks: [chunk(0, 0, { biomes: ['desert'] })] }) })
  assert.ok(monstersAt(world, 1, 64, 1).some(([type]) => type === 'husk'))
})

test('chunks that are missing, unfinished, old or damaged are a border, on which nobody starts', (t) => {
  const chunks = [
    chunk(0, 0),
    chunk(1, 0, { Status: 'minecraft:features' }),
    chunk(0, 1, { DataVersion: 2730 }),
    chunk(1, 1, { below_zero_retrogen: { target_status: 'heightmaps' } }),
    chunk(2, 0, { bytes: Buffer.from('not zlib') }),
    chunk(2, 1, { packing: 127 }),
    chunk(5, 5, { at: [2, 2] }),
    chunk(0, 2, { bytes: zlib.deflateSync(Buffer.alloc(40 * 2 ** 20), { level: 1 }) }),
    chunk(1, 2, { sections: 5 }),
  ]
  const { world, name, losses } = open(t, { chunks, spawn: [15, 15] })
  for (const [x, z] of [[-1, 0], ...chunks.slice(1).map(({ xPos, zPos, at }) => at ?? [xPos, zPos])]) {
    assert.deepEqual([-64, 64, 319].map((y) => name(16 * x, y, 16 * z)), ['barrier', 'barrier', 'barrier'])
  }
  assert.equal(losses.outdated_chunks, 2)
  const causes = Object.keys(losses.damaged)
  assert.equal(causes.length, 5)
  for (const cause of [/header/, /compression 127/, /another chunk/, /more than 32 MB/, /not laid out/]) {
    assert.ok(causes.some((each) => each.startsWith('region/r.0.0.mca') && cause.test(each)), `${cause} in ${causes}`)
  }
  for (let n = 0; n < 20; n++) assert.equal(findSpawn(world, `Ada${n}`).y, 64)
})

test('a read that the game tears by writing is repeated', (t) => {
  const source = written(t, { chunks: [chunk(0, 0)] })
  const files = new SaveFiles(source)
  const read = files.read.bind(files)
  let reads = 0
  // Between the index and the data, the chunk moves and another takes its sectors.
  files.read = (...range) => {
    if (++reads === 2) writeSave(source.path, { chunks: [chunk(1, 0), chunk(0, 0, { InhabitedTime: 9 })] })
    return read(...range)
  }
  assert.equal(readChunk(files, 'region', 0, 0).InhabitedTime, 9)
})

test('the spawn and the hour are found in the old level.dat and the new', (t) => {
  const chunks = [chunk(0, 0), chunk(-3, 2)]
  const old = open(t, { chunks, level: { SpawnX: -40, SpawnZ: 35, DayTime: 24000n * 200000n + 6000n } })
  assert.deepEqual([old.level.spawn, old.world.dayTime], [{ x: -40, y: 64, z: 35 }, 6000])
  const dats = { 'world_clocks.dat': { data: { 'minecraft:overworld': { total_ticks: 25000n } } } }
  const spawn = { pos: Int32Array.of(-41, 70, 36), dimension: 'minecraft:overworld' }
  const recent = open(t, { chunks, level: { spawn }, dats })
  assert.deepEqual([recent.level.spawn, recent.world.dayTime], [{ x: -41, y: 64, z: 36 }, 1000])
})

test('an exact spot is kept indoors, on a slab and from mid-air', (t) => {
  const chunks = [chunk(0, 0, { blocks: { '3 66 3': 'stone', '5 64 5': 'oak_slab' } })]
  const feet = (...spawn) => Object.values(open(t, { chunks, spawn }).level.imported.feet)
  assert.deepEqual(feet(3, 64, 3), [3.5, 64, 3.5])
  assert.deepEqual(feet(5, 64, 5), [5.5, 64.5, 5.5])
  assert.deepEqual(feet(9.25, 200.3, 9.75), [9.25, 64, 9.75])
  assert.deepEqual(feet(5, 90, 5), [5.5, 64.5, 5.5])
})

test('a save that cannot be played in says why', (t) => {
  const chunks = [chunk(0, 0), chunk(1, 0, { DataVersion: 2586 }), chunk(2, 0, { bytes: Buffer.from('xx') })]
  const refused = (save, message) => assert.throws(() => open(t, { chunks, ...save }), { code: 'BAD_SAVE', message })
  refused({ level: { DataVersion: 2586, Version: { Name: '1.16.5' } } }, /Minecraft 1\.16\.5.*1\.18 or later/)
  refused({ level: null }, /no level\.dat.*--spawn 8,8$/)
  refused({ spawn: [20, 0] }, /before 1\.18, not yet upgraded/)
  refused({ spawn: [40, 0] }, /damaged chunk: region\/r\.0\.0\.mca/)
  refused({ spawn: [-100, 20] }, /-100,20 .* outside the land.*--spawn 8,8$/)
  refused({ spawn: [3, 30, 3] }, /no room to stand at 3,30,3, with stone/)
  const source = written(t, { chunks })
  fs.truncateSync(source.files['region/r.0.0.mca'], 8200)
  assert.throws(() => open(t, null, source), /damaged chunk: region\/r\.0\.0\.mca \(the file is cut short/)
  fs.writeFileSync(source.files['level.dat'], 'torn')
  assert.throws(() => open(t, null, source), /damaged level\.dat/)
})

test('chunks are released and read again, with what residents changed and what the game has since', (t) => {
  const chest = (x) => ({ id: 'minecraft:chest', x, y: 64, z: 0, Items: [{ Slot: 0, id: 'minecraft:bread', count: 5 }] })
  const far = (...xs) => {
    const blocks = Object.fromEntries(xs.map((x) => [`${x - 160} 64 0`, 'chest']))
    return [chunk(0, 0), chunk(10, 0, { blocks, block_entities: xs.map(chest) })]
  }
  const cow = { id: 'minecraft:cow', Pos: Float64Array.of(165.5, 64, 5.5) }
  const entities = [{ Position: Int32Array.of(10, 0), DataVersion: 4189, Entities: [cow] }]
  const first = open(t, { chunks: far(160, 162, 164), entities })
  first.level.destroy(162, 64, 0, { drops: false })
  slotsAt(first.level, 160, 64, 0)[0] = null
  for (let tick = 0; tick < 100; tick++) first.world.tick()
  assert.equal(first.level.knownChunk(10, 0).loaded, false)

  const snapshot = JSON.parse(JSON.stringify(takeSnapshot(first.world)))
  const source = writeSave(first.source.path, { chunks: far(160, 162, 166), entities })
  const { world, level } = bareWorld({ terrain: 'natural', source })
  restoreSnapshot(world, snapshot)
  const cells = [160, 162, 164, 166].map((x) => [level.nameAt({ x, y: 64, z: 0 }), slotsAt(level, x, 64, 0)?.[0]?.count])
  assert.deepEqual(cells, [['chest', undefined], ['air', undefined], ['air', undefined], ['chest', 5]])
  assert.equal(level.containers.size, 2)
  assert.equal([...world.entities.values()].filter(({ type }) => type === 'cow').length, 1)
})

test('a member of a zip that unpacks without end is given up', (t) => {
  const file = path.join(written(t, { chunks: [] }).path, 'bomb.zip')
  const megabyte = zlib.deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: zlib.constants.Z_FULL_FLUSH })
  const packed = Buffer.concat(new Array(5000).fill(megabyte))
  fs.writeFileSync(file, Buffer.concat([Buffer.alloc(30), packed]))
  const files = new SaveFiles({ path: file, files: { bomb: { offset: 0, packed: packed.length, deflated: true } } })
  assert.throws(() => files.read('bomb'), /more than 256 MB/)
})

test('a villager keeps its profession and its offers', (t) => {
  const recipe = { buy: { id: 'minecraft:emerald', Count: 3 }, buyB: { id: 'minecraft:air' }, uses: 2, maxUses: 12 }
  const villager = {
    id: 'minecraft:villager',
    Pos: Float64Array.of(5.5, 64, 5.5),
    VillagerData: { profession: 'minecraft:farmer', level: 3 },
    Offers: { Recipes: [{ ...recipe, sell: { id: 'minecraft:cookie', Count: 18 } }] },
  }
  const entities = [{ Position: Int32Array.of(0, 0), DataVersion: 2975, Entities: [villager] }]
  const { world } = open(t, { chunks: [chunk(0, 0)], entities })
  const { profession, level, offers } = [...world.entities.values()].find(({ type }) => type === 'villager')
  const terms = offers.map(({ price, goods, uses }) => [price.map(({ count }) => count), goods.count, uses])
  assert.deepEqual([profession, level, terms], ['farmer', 3, [[[3], 18, 2]]])
})
