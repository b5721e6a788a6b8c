const assert = require('node:assert/strict')
const { test } = require('node:test')
const { suitsMonster } = require('../../node_bridge/js/world/entities/monsters/ground')
const { monstersAt } = require('../../node_bridge/js/world/entities/monsters/biomes')
const { bareWorld } = require('./bare')
const { Stage, TABLES, heard, seen } = require('./stage')

/** Ada stands at 0.5 64 0.5, and does not heal. */
async function scene(t, time, ...commands) {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('gamerule naturalRegeneration false', 'gamerule doDaylightCycle false', `time set ${time}`)
  await stage.run(...commands)
  return { stage, ada }
}

const effects = (bot) => heard(bot, 'entity_effect').map(({ effectId }) => bot.registry.effects[effectId].name)
const attackers = (stage) => stage.noted('hurt').map(({ by }) => by)

test('a husk bears the sun, and its blow brings hunger', async (t) => {
  const { stage, ada } = await scene(t, 6000, 'summon husk 14 64 0 {}')
  await stage.ticksUntil(() => ada.health < 20)
  assert.deepEqual([effects(ada), await stage.data('@n[type=husk]', 'Health')], [['Hunger'], '20.0f'])
})

test("a stray's arrow slows", async (t) => {
  const { stage, ada } = await scene(t, 18000, 'summon stray 6 64 0')
  await stage.ticksUntil(() => ada.health < 20)
  assert.deepEqual(effects(ada), ['Slowness'])
})

test('a summon with NBT arms nobody, unless it names the weapon as this version does', async (t) => {
  const bow = '{id:"bow",count:1}'
  const causes = { '{}': 'mob_attack', [`{equipment:{mainhand:${bow}}}`]: 'mob_attack', [`{HandItems:[${bow},{}]}`]: 'arrow' }
  for (const [tags, cause] of Object.entries(causes)) {
    const { stage, ada } = await scene(t, 18000, `summon skeleton 6 64 0 ${tags}`)
    await stage.ticksUntil(() => ada.health < 20)
    assert.equal(stage.noted('hurt')[0].cause, cause, tags)
  }
})

test('a zombie is made young by IsBaby, and not by Age', async (t) => {
  const { stage, ada } = await scene(t, 18000, 'summon zombie 6 64 0 {NoAI:1b,Age:-24000}', 'summon zombie 8 64 0 {NoAI:1b,IsBaby:1b}')
  await stage.tick()
  const baby = ada.registry.entitiesByName.zombie.metadataKeys.indexOf('baby')
  const zombies = Object.values(ada.entities).filter(({ name }) => name === 'zombie')
  assert.deepEqual(zombies.map(({ metadata }) => Boolean(metadata[baby])), [false, true])
})

test('a witch poisons, then harms, and heals herself', async (t) => {
  const { stage, ada } = await scene(t, 6000, 'summon witch 6 64 0 {Health:20f}')
  await stage.ticksUntil(() => attackers(stage).includes('witch'))
  assert.equal(effects(ada)[0], 'Poison')
  assert.equal(await stage.data('@n[type=witch]', 'Health'), '26.0f')
})

test('by day a drowned leaves the bank alone, and swims up to a swimmer', async (t) => {
  const { stage, ada } = await scene(t, 6000, 'fill 1 57 -4 9 63 4 water', 'summon drowned 6 57 0 {}')
  await stage.tick(200)
  assert.equal(ada.health, 20)
  await stage.run('tp Ada 3.5 63 0.5')
  await stage.ticksUntil(() => ada.health < 20)
  assert.deepEqual(attackers(stage), ['drowned'])
})

test('wolves leave a player alone until one is hurt, and then come as a pack', async (t) => {
  const { stage, ada } = await scene(t, 6000, 'summon wolf 3 64 0', 'summon wolf -6 64 0')
  await stage.tick(100)
  assert.equal(ada.health, 20)
  await stage.run('damage @n[type=wolf] 1 player_attack by Ada')
  const anger = ada.registry.entitiesByName.wolf.metadataKeys.indexOf('remaining_anger_time')
  assert.ok(seen(ada, 'wolf').every((wolf) => wolf.metadata[anger] >= 400))
  await stage.ticksUntil(() => ada.health < 20)
  assert.equal(ada.health, 14)
})

test('a golem kills a zombie, spares a player, and strikes back at one who hurts it', async (t) => {
  const { stage, ada } = await scene(t, 18000, 'summon iron_golem 4 64 0', 'summon zombie 9 64 0 {NoAI:1b}')
  await stage.tick(200)
  assert.deepEqual([await stage.count('@e[type=zombie]'), ada.health], [0, 20])
  await stage.run('damage @n[type=iron_golem] 1 player_attack by Ada')
  await stage.ticksUntil(() => ada.health < 20)
  assert.ok(ada.health <= 20 - 11.25)
})

for (const version of ['1.21.4', '1.21.11']) {
  test(`every kind of mob can be summoned, provoked, saved and restored in ${version}`, async (t) => {
    const stage = await Stage.open(t, { version })
    await stage.join('Ada', undefined, { version })
    const kinds = Object.keys(require(`${TABLES}/mobs.json`))
    await stage.run('effect give Ada resistance 60 4', ...kinds.map((kind) => `summon ${kind} 9 64 9 {NoAI:1b}`))
    await stage.run('summon wolf 3 64 0', 'summon witch 0 64 7', 'damage @n[type=wolf] 1 player_attack by Ada')
    await stage.tick(80)
    const restored = await Stage.open(t, { version, snapshot: stage.world.snapshot() })
    for (const kind of kinds) assert.ok(await restored.count(`@e[type=${kind}]`), kind)
  })
}

test('each biome has its own monsters, and the drowned appear only in water', () => {
  const { world, level, run } = bareWorld()
  const kindsIn = (biome) => {
    level.biomeAt = () => biome
    return Object.fromEntries(monstersAt(world, 0, 64, 0))
  }
  assert.deepEqual([kindsIn('desert').husk, kindsIn('snowy_plains').stray, kindsIn('forest').witch], [80, 80, 5])
  assert.deepEqual(kindsIn('mushroom_fields'), {})
  assert.equal(kindsIn('river').drowned, 100)
  run('time set 18000', 'fill 0 58 0 0 63 0 water')
  const appears = (cell) => Array.from({ length: 2000 }).some(() => suitsMonster(world, 'drowned', cell))
  assert.deepEqual([appears({ x: 0, y: 60, z: 0 }), appears({ x: 2, y: 64, z: 0 })], [true, false])
})
