const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, heard, seen } = require('./stage')

/** Ada stands at 0.5 64 0.5, and does not heal. */
async function scene(t, ...commands) {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('gamerule naturalRegeneration false', ...commands)
  return { stage, ada }
}

const hurts = (stage) => stage.noted('hurt').map(({ cause, amount, tick }) => [cause, amount, tick])
const lastWords = (stage) => stage.noted('died')[0].message

test('air lasts 300 ticks, drowning then costs 2 every 20, and air comes back 4 a tick', async (t) => {
  const { stage, ada } = await scene(t, 'fill -1 63 -1 1 66 1 glass hollow', 'fill 0 64 0 0 65 0 water')
  await stage.tick(150)
  assert.equal(ada.entity.metadata[1], 150)
  await stage.tick(190)
  assert.deepEqual(hurts(stage), [
    ['drown', 2, 320],
    ['drown', 2, 340],
  ])
  await stage.run('fill 0 64 0 0 65 0 air')
  await stage.tick(10)
  assert.equal(ada.entity.metadata[1], 40)
})

test('lava costs 4 every 10 ticks and sets alight, and water puts the fire out', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 0 64 0 lava')
  await stage.tick(11)
  await stage.run('setblock 0 64 0 air')
  await stage.tick(45)
  assert.deepEqual(
    hurts(stage).map(([cause, amount]) => `${cause} ${amount}`),
    ['lava 4', 'lava 4', 'on_fire 1', 'on_fire 1'],
  )
  assert.equal(ada.entity.metadata[0], 1)
  await stage.run('setblock 0 64 0 water')
  await stage.tick(2)
  assert.equal(ada.entity.metadata[0], 0)
})

test('a head in stone suffocates, and the death names whoever was just fought', async (t) => {
  const { stage } = await scene(t, 'summon zombie 9 64 0 {NoAI:1b}', 'damage Ada 10 mob_attack by @n[type=zombie]')
  await stage.run('setblock 0 65 0 stone')
  await stage.tick(60)
  assert.equal(lastWords(stage), 'Ada suffocated in a wall while fighting Zombie')
})

test('a cactus pricks whoever leans on it', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 1 63 0 sand', 'setblock 1 64 0 cactus')
  await stage.tick(20)
  assert.equal(ada.health, 20)
  await stage.move(ada, 0.75, 64, 0.5)
  await stage.tick(200)
  assert.equal(lastWords(stage), 'Ada was pricked to death')
})

test('water breaks a fall', async (t) => {
  const { stage, ada } = await scene(t, 'setblock 0 63 0 water', 'tp Ada 0 79 0')
  await stage.move(ada, 0.5, 71, 0.5, false)
  await stage.tick()
  await stage.move(ada, 0.5, 63, 0.5)
  assert.deepEqual([stage.world.inspect('Ada').position[1], ada.health], [63, 20])
})

test('iron armour takes its share of a blow and wears, but not of a fall', async (t) => {
  const pieces = { head: 'helmet', chest: 'chestplate', legs: 'leggings', feet: 'boots' }
  const dress = Object.entries(pieces).map(
    ([slot, piece]) => `item replace entity Ada armor.${slot} with iron_${piece}`,
  )
  const { stage, ada } = await scene(t, ...dress, 'damage Ada 8 mob_attack')
  assert.equal(ada.health.toFixed(2), (20 - 8 * (1 - (15 - 8 / 2) / 25)).toFixed(2))
  await stage.tick(10)
  await stage.run('damage Ada 5 fall')
  assert.equal(hurts(stage)[1][1], 5)
  assert.deepEqual(
    ada.inventory.slots.slice(5, 9).map((piece) => piece.durabilityUsed),
    [2, 2, 2, 2],
  )
  await stage.tick(10)
  await stage.run('item replace entity Ada armor.feet with iron_boots[damage=194]', 'damage Ada 1 cactus')
  assert.equal(ada.inventory.slots[8], null)
})

test('items and cows float, items drift with a stream and burn in lava', async (t) => {
  const { stage, ada } = await scene(
    t,
    'fill 4 60 4 12 63 12 water',
    'setblock -5 63 0 lava',
    'setblock -9 64 -12 water',
  )
  await stage.run('summon cow 8 60 8', 'summon item 8 60 8 {Item:{id:"stick"}}')
  await stage.run('summon item -5 65 0 {Item:{id:"coal"}}', 'summon item -8 64 -12 {Item:{id:"bone"}}')
  await stage.tick(100)
  assert.ok(seen(ada, 'cow')[0].position.y > 62.8)
  await stage.tick(200)
  const items = Object.fromEntries(seen(ada, 'item').map((item) => [item.getDroppedItem().name, item.position]))
  assert.deepEqual(Object.keys(items).sort(), ['bone', 'stick'])
  assert.ok(items.stick.y > 63.3 && items.bone.x > -4, JSON.stringify(items))
})

test('a strolling cow keeps off a cliff and out of lava', async (t) => {
  const { stage } = await scene(
    t,
    'fill 4 55 -4 12 63 4 air',
    'fill 4 55 -4 12 62 0 stone',
    'fill 4 63 -4 12 63 -1 lava',
  )
  await stage.run(
    'fill 4 63 0 12 63 0 stone',
    'fill 3 64 -4 3 65 4 stone',
    'fill 13 64 -4 13 65 4 stone',
    'summon cow 8 64 0',
  )
  await stage.tick(3000)
  assert.equal(await stage.data('@e[type=cow,limit=1]', 'Health'), '10.0f')
})

test('a kill leaves 5 experience, 7 make a level, and death drops 7 a level', async (t) => {
  const { stage, ada } = await scene(
    t,
    'summon creeper 1 64 0 {NoAI:1b}',
    'damage @n[type=creeper] 20 player_attack by Ada',
  )
  await stage.ticksUntil(() => ada.experience.points === 5)
  await stage.run('summon experience_orb 3 64 0 {Value:12}')
  await stage.ticksUntil(() => ada.experience.points === 17)
  assert.deepEqual([ada.experience.level, ada.experience.progress.toFixed(3)], [2, (1 / 11).toFixed(3)])
  const orbs = () => heard(ada, 'spawn_entity_experience_orb').map(({ count }) => count)
  const before = orbs().length
  await stage.run('kill Ada')
  assert.deepEqual([orbs().slice(before), ada.experience.level], [[7, 7], 0])
})
