const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at, heard } = require('./stage')

/** @returns {Promise<string[]>} What the bot is told in answer. */
async function type(stage, bot, line) {
  bot.lines.length = 0
  bot.chat(line)
  await stage.drain()
  return bot.lines
}

test('only an operator commands from chat, from where they stand, and the other operators hear of it', async (t) => {
  const stage = await Stage.open(t)
  const [ada, bo] = [await stage.join('Ada', '20 64 5'), await stage.join('Bo')]
  assert.match((await type(stage, ada, '/give Ada diamond'))[0], /^Unknown or incomplete command/)
  assert.equal((await type(stage, ada, '/msg @a psst'))[0], 'Selector not allowed')

  assert.equal(await stage.run('op ada'), 'Made Ada a server operator')
  assert.equal(await stage.run('op Ada'), 'Nothing changed. The player already is an operator')
  assert.deepEqual(await type(stage, ada, '/setblock ~1 ~ ~ stone'), ['Changed the block at 21, 64, 5'])
  assert.ok(!bo.lines.some((line) => line.includes('Changed')))
  await stage.run('op Bo')
  assert.deepEqual(await type(stage, ada, '/give @s bread 2'), ['Gave 2 [Bread] to Ada'])
  assert.equal(bo.lines.at(-1), '[Ada: Gave 2 [Bread] to Ada]')
  assert.deepEqual(await type(stage, ada, '/clear'), ['Removed 2 item(s) from player Ada'])
  await type(stage, ada, '/tp ~ ~ ~3')
  assert.deepEqual(stage.world.inspect('Ada').position, [20.5, 64, 8.5])
  const shown = await type(stage, ada, '/tellraw @s ["a", {"translate":"chat.type.text","with":["B","c"]}]')
  assert.deepEqual(shown, ['a<B> c'])
  assert.match((await type(stage, ada, '/tellraw @s {"colour":1}'))[0], /^Invalid chat component/)

  for (let line = 0; line < 12; line++) await type(stage, ada, 'spam')
  assert.equal(ada.kickedFor, undefined)
  await stage.run('deop Ada')
  await type(stage, ada, 'spam')
  assert.match(ada.kickedFor, /disconnect.spam/)
})

test('only a creative player conjures items, and nothing but /kill hurts one', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  const Item = require('prismarine-item')(ada.registry)
  const conjure = (count) => {
    const item = Item.toNotch(new Item(ada.registry.itemsByName.dirt.id, count))
    return stage.send(ada, 'set_creative_slot', { slot: 36, item })
  }
  await conjure(5)
  assert.deepEqual(stage.carried('Ada'), {})
  assert.equal(await stage.run('gamemode creative Ada'), "Set Ada's game mode to Creative Mode")
  await conjure(5)
  await conjure(65)
  assert.deepEqual([ada.game.gameMode, stage.carried('Ada')], ['creative', { dirt: 5 }])
  assert.match(await stage.run('damage Ada 5'), /invulnerable/)
  await stage.run('kill Ada')
  assert.equal(stage.world.inspect('Ada').alive, false)
})

test('rain builds up, lets players sleep earlier, and ends when its time is up', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await stage.run('setblock 1 64 0 red_bed[part=foot,facing=east]', 'setblock 2 64 0 red_bed[part=head,facing=east]')
  await stage.run('time set 12100')
  await stage.use(ada, at(1, 64, 0))
  assert.equal(stage.refusal, 'no_sleep')
  assert.equal(await stage.run('weather rain 2s'), 'Set the weather to rain')
  await stage.tick(25)
  await stage.use(ada, at(1, 64, 0))
  assert.deepEqual([ada.isRaining, stage.world.inspect('Ada').sleeping], [true, true])
  await stage.tick(60)
  assert.deepEqual([ada.isRaining, stage.world.inspect('Ada').sleeping], [false, false])
})

test('experience is given, set and asked for', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  assert.equal(await stage.run('xp add Ada 10'), 'Gave 10 experience points to Ada')
  assert.equal(await stage.run('xp query Ada points'), 'Ada has 3 experience points')
  assert.match(await stage.run('xp set Ada 9 points'), /^Cannot set experience points/)
  await stage.run('experience set Ada 30 levels')
  assert.equal(heard(ada, 'experience').at(-1).level, 30)
})
