const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at, heard, seen } = require('./stage')

const SWELL_DIR = 16

/** Ada stands at 0.5 64 0.5 at midnight, and does not heal. */
async function night(t, ...commands) {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('gamerule naturalRegeneration false', 'gamerule doDaylightCycle false', 'time set 18000', ...commands)
  return { stage, ada }
}

/** The damage types that a bot was told of, with who dealt each. */
function blows(bot) {
  const types = bot.registry.loginPacket.dimensionCodec['minecraft:damage_type'].entries
  return heard(bot, 'damage_event')
    .filter(({ entityId }) => entityId === bot.entity.id)
    .map(({ sourceTypeId, sourceCauseId, sourceDirectId }) => ({
      type: types[sourceTypeId].key.replace('minecraft:', ''),
      cause: sourceCauseId - 1,
      direct: sourceDirectId - 1,
    }))
}

test('a zombie walks up, strikes for 4.5 every 20 ticks, knocks back and is named in the death', async (t) => {
  const { stage, ada } = await night(t, 'summon zombie 12 64 0 {}')
  const { id } = seen(ada, 'zombie')[0]
  const walked = await stage.ticksUntil(() => ada.health < 20)
  assert.ok(walked > 85 && walked < 115, `${walked} ticks for 10.6 blocks at 2.3 a second`)
  await stage.ticksUntil(() => ada.health <= 0)
  const hurts = stage.noted('hurt')
  assert.deepEqual(
    hurts.map(({ amount, tick }) => [amount, tick - hurts[0].tick]),
    [4.5, 4.5, 4.5, 4.5, 2].map((amount, blow) => [amount, blow * 20]),
  )
  assert.deepEqual(blows(ada)[0], { type: 'mob_attack', cause: id, direct: id })
  assert.ok(heard(ada, 'entity_velocity').find(({ entityId }) => entityId === ada.entity.id).velocity.x < -3000)
  assert.equal(stage.noted('died')[0].message, 'Ada was slain by Zombie')
})

test('a monster needs sight to pick a target, and ignores creative players', async (t) => {
  const { stage, ada } = await night(t, 'fill 3 64 -20 3 66 20 glass', 'summon zombie 6 64 0 {}')
  const [zombie] = seen(ada, 'zombie')
  const aggressive = () => zombie.metadata[15] === 4
  await stage.tick(40)
  assert.ok(!aggressive())
  await stage.run('gamemode creative Ada', 'fill 3 64 -20 3 66 20 air')
  await stage.tick(40)
  assert.ok(!aggressive())
  await stage.run('gamemode survival Ada')
  await stage.ticksUntil(aggressive, 10)
})

test('a zombie goes round lava and a fence, and up steps', async (t) => {
  const { stage, ada } = await night(t, 'fill 7 63 -3 7 63 3 lava', 'fill 4 64 -2 4 64 5 oak_fence')
  await stage.run('fill -1 64 -1 1 64 1 stone', 'tp Ada 0 65 0', 'summon zombie 11 64 0 {}')
  await stage.ticksUntil(() => ada.health < 20)
  assert.equal(await stage.data('@e[type=zombie,limit=1]', 'Health'), '20.0f')
})

test('only a door breaker gets through a shut door, in 240 ticks', async (t) => {
  const { stage, ada } = await night(t, 'fill -2 63 -2 2 67 2 stone hollow')
  await stage.run('setblock 2 64 0 oak_door[facing=west]', 'setblock 2 65 0 oak_door[facing=west,half=upper]')
  const provoke = (nbt) => stage.run(`summon zombie 6 64 0 ${nbt}`, 'damage @e[type=zombie,limit=1] 1 generic by Ada')
  await provoke('{}')
  await stage.tick(320)
  assert.deepEqual([await stage.has('2 64 0 oak_door'), ada.health], [true, 20])
  await stage.run('kill @e[type=zombie]')
  await stage.tick(20)
  await provoke('{CanBreakDoors:1b}')
  await stage.ticksUntil(() => heard(ada, 'block_break_animation').length > 0)
  assert.equal(await stage.ticksUntil(() => ada.blockAt(at(2, 64, 0)).name === 'air'), 240 - 24)
  await stage.ticksUntil(() => ada.health < 20)
})

test('a baby zombie fits through a gap of one block', async (t) => {
  const { stage, ada } = await night(t, 'fill -2 63 -2 2 67 2 stone hollow', 'setblock 2 64 1 air')
  await stage.run('summon zombie 6 64 0 {IsBaby:1b}', 'damage @e[type=zombie,limit=1] 1 generic by Ada')
  await stage.ticksUntil(() => ada.health < 20, 100)
})

test('a skeleton shoots an arrow every 40 ticks, which a wall stops', async (t) => {
  const { stage, ada } = await night(t, 'summon skeleton 9 64 0')
  const [skeleton] = seen(ada, 'skeleton')
  assert.equal(skeleton.heldItem.name, 'bow')
  await stage.ticksUntil(() => seen(ada, 'arrow').length === 1)
  const [arrow] = seen(ada, 'arrow')
  const flight = await stage.ticksUntil(() => ada.health < 20)
  assert.deepEqual(blows(ada), [{ type: 'arrow', cause: skeleton.id, direct: arrow.id }])
  assert.ok([4.5, 6, 7.5].includes(20 - ada.health))
  assert.equal(flight + (await stage.ticksUntil(() => seen(ada, 'arrow').length === 1)), 40)
  await stage.run('fill -1 63 -1 1 67 1 stone hollow')
  await stage.tick(100)
  assert.deepEqual([blows(ada).length, seen(ada, 'arrow').length], [1, 1])
  await stage.run('fill -1 64 -1 1 67 1 air')
  await stage.ticksUntil(() => ada.health <= 0, 800)
  assert.equal(stage.noted('died')[0].message, 'Ada was shot by Skeleton')
})

test('a creeper lights within 3, stops beyond 7, and goes off after 30 ticks', async (t) => {
  const { stage, ada } = await night(t, 'summon creeper 6 64 0')
  const [creeper] = seen(ada, 'creeper')
  await stage.ticksUntil(() => creeper.metadata[SWELL_DIR] === 1)
  await stage.run('tp Ada -30 64 0')
  await stage.tick(40)
  assert.equal(creeper.metadata[SWELL_DIR], -1)
  await stage.run('tp @e[type=creeper] -28 64 0')
  await stage.ticksUntil(() => creeper.metadata[SWELL_DIR] === 1)
  assert.equal(await stage.ticksUntil(() => heard(ada, 'explosion').length > 0), 29)
  assert.equal(stage.noted('died')[0].message, 'Ada was blown up by Creeper')
  assert.ok(await stage.has('-28 63 0 air'))
})

test('a blast falls off with distance, throws the player, and barely passes a wall', async (t) => {
  const { stage, ada } = await night(t, 'gamerule mobGriefing false')
  const blast = async () => {
    await stage.run('effect give Ada instant_health 1 5', 'summon creeper 4 64 0 {ignited:1b,NoAI:1b}')
    await stage.tick(30)
    return 20 - ada.health
  }
  const impact = 1 - 4 / 6
  assert.equal((await blast()).toFixed(3), ((((impact ** 2 + impact) / 2) * 42 + 1) * 1.5).toFixed(3))
  assert.equal(
    heard(ada, 'explosion')[0].playerKnockback.x.toFixed(3),
    ((-4 / Math.hypot(4, 1.62)) * impact).toFixed(3),
  )
  await stage.run('fill 2 64 -2 2 66 2 dirt')
  assert.equal(await blast(), 1.5)
  assert.ok(await stage.has('4 63 0 grass_block'))
})

test('a spider is calm by day, and by night climbs a tower to bite for 3', async (t) => {
  const { stage, ada } = await night(t, 'time set noon', 'summon spider 4 64 0')
  await stage.tick(100)
  assert.equal(ada.health, 20)
  await stage.run('fill 0 64 0 0 68 0 stone', 'tp Ada 0 69 0', 'tp @e[type=spider] 8 64 0', 'time set midnight')
  await stage.ticksUntil(() => ada.health < 20)
  assert.equal(ada.health, 17)
})

test('the undead burn under the noon sky but not under a roof, and creepers never', async (t) => {
  const { stage, ada } = await night(t, 'time set noon', 'gamemode creative Ada', 'fill 4 63 4 6 67 6 stone hollow')
  await stage.run('summon skeleton 5 64 5', 'summon zombie -15 64 0 {}', 'summon creeper 0 64 -9')
  await stage.ticksUntil(() => seen(ada, 'zombie')[0].metadata[0] === 1)
  await stage.tick(700)
  assert.deepEqual([seen(ada, 'zombie').length, seen(ada, 'experience_orb').length], [0, 0])
  for (const kind of ['skeleton', 'creeper']) assert.equal(await stage.data(`@n[type=${kind}]`, 'Health'), '20.0f')
})

test('a phantom swoops to bite for 3, then climbs away and circles', async (t) => {
  const { stage, ada } = await night(t, 'summon phantom 5 88 5')
  await stage.ticksUntil(() => ada.health < 20)
  assert.equal(ada.health, 17)
  await stage.tick(140)
  assert.ok(seen(ada, 'phantom')[0].position.y > 72)
  await stage.ticksUntil(() => ada.health === 14)
})

test('a monster within 8 of the bed forbids sleep, walls or not', async (t) => {
  const { stage, ada } = await night(t, 'fill -3 63 -3 4 67 3 stone hollow')
  await stage.run('setblock 1 64 0 red_bed[facing=east]', 'setblock 2 64 0 red_bed[facing=east,part=head]')
  await stage.run('summon zombie 10.7 64 0 {NoAI:1b}')
  await stage.use(ada, at(1, 64, 0))
  assert.equal(stage.refusal, 'not_safe')
  await stage.run('tp @e[type=zombie] 10.9 64 0')
  await stage.use(ada, at(1, 64, 0))
  assert.equal(stage.noted('slept').length, 1)
})

test('monsters despawn at once beyond 128, in time beyond 32, and never if persistent', async (t) => {
  const { stage } = await night(t, 'forceload add 140 0', 'summon creeper 140 64 0', 'summon spider 40 64 0')
  await stage.run('summon zombie 140 64 3 {PersistenceRequired:1b}')
  const left = () => stage.count('@e[type=!player]')
  await stage.tick(590)
  assert.equal(await left(), 2)
  await stage.tick(6000)
  assert.deepEqual([await left(), await stage.count('@e[type=zombie]')], [1, 1])
})

test('the night fills the land with monsters, 24 blocks off and up to the cap, unless spawning is off', async (t) => {
  const stage = await Stage.open(t, { terrain: 'plains', viewDistance: 3 })
  await stage.run('gamerule doMobSpawning false', 'time set 14000')
  const ada = await stage.join('Ada')
  const gaps = []
  ada.on(
    'entitySpawn',
    ({ type, position }) => type === 'hostile' && gaps.push(position.distanceTo(ada.entity.position)),
  )
  await stage.run('gamemode creative Ada')
  await stage.tick(200)
  assert.deepEqual(gaps, [])
  await stage.run('gamerule doMobSpawning true')
  await stage.tick(3000)
  const counts = []
  for (const kind of ['zombie', 'skeleton', 'creeper', 'spider']) counts.push(await stage.count(`@e[type=${kind}]`))
  const total = counts.reduce((sum, count) => sum + count)
  assert.ok(Math.min(...counts) > 0 && total > 55 && total <= 73, String(counts))
  assert.ok(Math.min(...gaps) > 24)
})

test('a saved game brings back its monsters, and a player as hurt, as sleepless and as experienced', async (t) => {
  const { stage } = await night(t, 'summon zombie 9 64 0 {IsBaby:1b,CanBreakDoors:1b,NoAI:1b,Health:7f}')
  await stage.run('summon creeper 30 64 0 {Fuse:9}', 'summon experience_orb 20 64 0 {Value:9}', 'summon arrow 5 66 5')
  await stage.run('xp add Ada 20', 'give Ada iron_axe[damage=17]', 'effect give Ada hunger 60', 'setblock 0 64 0 fire')
  await stage.tick(15)
  const snapshot = JSON.parse(JSON.stringify(stage.world.snapshot()))
  assert.deepEqual([snapshot.dimensions.overworld.entities.length, snapshot.players[0].ticksSinceRest], [4, 15])
  const resumed = await Stage.open(t, { snapshot })
  const ada = await resumed.join('Ada')
  const again = JSON.parse(JSON.stringify(resumed.world.snapshot()))
  assert.deepEqual(again.dimensions.overworld.entities, snapshot.dimensions.overworld.entities)
  assert.deepEqual(again.players, snapshot.players)
  assert.deepEqual([ada.health, ada.experience.points, ada.heldItem.durabilityUsed], [18, 20, 17])
  assert.deepEqual([ada.entity.metadata[0], seen(ada, 'zombie')[0].metadata[16]], [1, true])
})

test('phantoms come only after three days without sleep, 20 to 34 blocks up', async (t) => {
  const first = await Stage.open(t, { terrain: 'plains', gameMode: 'creative' })
  await first.join('Ada')
  await first.run('gamerule doDaylightCycle false', 'time set 18000', 'setblock 0 149 0 glass', 'tp Ada 0 150 0')
  const heightsAfter = async (ticksSinceRest) => {
    const snapshot = JSON.parse(JSON.stringify(first.world.snapshot()))
    snapshot.players[0].ticksSinceRest = ticksSinceRest
    const stage = await Stage.open(t, { snapshot })
    const ada = await stage.join('Ada')
    const heights = []
    ada.on('entitySpawn', ({ name, position }) => name === 'phantom' && heights.push(position.y - 150))
    await stage.tick(7200)
    return heights
  }
  assert.deepEqual(await heightsAfter(72000 - 7200), [])
  const heights = await heightsAfter(72000 * 50)
  assert.ok(heights.length > 0 && heights.every((height) => height >= 20 && height <= 34), String(heights))
})

test('torchlight keeps a floor free of monsters', async (t) => {
  const stage = await Stage.open(t, { terrain: 'plains', gameMode: 'creative', viewDistance: 3 })
  await stage.run('gamerule doDaylightCycle false', 'time set 18000', 'fill 26 199 -40 46 199 40 stone')
  for (let z = 5; z <= 40; z += 5) await stage.run(`fill 26 200 ${z} 46 200 ${z} torch`)
  const ada = await stage.join('Ada', '0 200 0')
  const rows = []
  ada.on('entitySpawn', ({ type, position }) => type === 'hostile' && position.y === 200 && rows.push(position.z))
  await stage.tick(4000)
  assert.ok(rows.length > 8 && Math.max(...rows) < -8, String(rows))
})
