const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Stage, at } = require('./stage')

/** @param {Stage} stage @param {string} script Lines of a command, an arrow and its reply. */
async function converse(stage, script) {
  for (const line of script.trim().split('\n')) {
    const [command, reply] = line.split('=>').map((side) => side.trim())
    assert.equal(await stage.run(command), reply, command)
  }
}

test('block commands answer as vanilla does', async (t) => {
  const stage = await Stage.open(t)
  const ada = await stage.join('Ada')
  await converse(
    stage,
    `
    setblock 1 64 1 minecraft:oak_log[axis=x] => Changed the block at 1, 64, 1
    setblock 1 64 1 oak_log[axis=x] => Could not set the block
    execute if block 1 64 1 oak_log => Test passed
    execute if block 1 64 1 oak_log[axis=y] => Test failed
    execute unless block 1 64 1 air => Test passed
    fill 0 63 0 3 64 3 sand replace grass_block => Successfully filled 16 block(s)
    fill 0 63 0 3 63 3 sand => No blocks were filled
    fill -16 70 -16 15 101 15 glass => Successfully filled 32768 block(s)
    fill -16 70 -16 15 102 15 air => Too many blocks in the specified area (maximum 32768, specified 33792)
    setblock 2 64 2 chest{Items:[{Slot:3b,id:"minecraft:bread",count:2}]} => Changed the block at 2, 64, 2
    data get block 2 64 2 Items => 2, 64, 2 has the following block data: [{count: 2, Slot: 3b, id: "minecraft:bread"}]
    data get block 1 64 1 => The target block is not a block entity
    setblock 0 320 0 stone => That position is out of this world!
    setblock 500 64 0 stone => That position is not loaded
    forceload add 500 0 => Marked chunk [31, 0] in minecraft:overworld to be force loaded
    setblock 500 64 0 stone => Changed the block at 500, 64, 0`,
  )
  assert.deepEqual([ada.blockAt(at(3, 63, 3)).name, ada.blockAt(at(-16, 101, -1)).name], ['sand', 'glass'])
})

test('item and player commands answer as vanilla does', async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada')
  await converse(
    stage,
    `
    give Ada bread 70 => Gave 70 [Bread] to Ada
    clear Ada bread 0 => Found 70 matching item(s) on player Ada
    clear Ada bread 65 => Removed 65 item(s) from player Ada
    clear Ada apple 0 => No items were found on player Ada
    item replace entity Ada weapon.offhand with torch 2 => Replaced a slot on Ada with [Torch]
    data get entity Ada Inventory => Ada has the following entity data: [{count: 5, Slot: 1b, id: "minecraft:bread"}, {count: 2, Slot: -106b, id: "minecraft:torch"}]
    data get entity Ada Inventory[{Slot:1b}].count => Ada has the following entity data: 5
    data get entity Ada SelectedItem => Found no elements matching SelectedItem
    tp Ada 3 64 -2.25 90 0 => Teleported Ada to 3.500000, 64.000000, -2.250000
    data get entity @p Pos => Ada has the following entity data: [3.5d, 64.0d, -2.25d]
    damage Ada 2.3 => Applied 2.3 damage to Ada
    damage Ada 1 => Target is invulnerable to the given damage type
    data get entity Ada Health => Ada has the following entity data: 17.7f
    effect give Ada hunger 5 255 true => Applied effect Hunger to Ada
    effect clear Ada => Removed every effect from Ada
    effect clear Ada hunger => Target doesn't have the requested effect
    gamemode spectator Ada => Set Ada's game mode to Spectator Mode
    list => There are 1 of a max of 200 players online: Ada
    kick Ada => Kicked Ada: Kicked by an operator`,
  )
})

test('world commands and selectors answer as vanilla does', async (t) => {
  const stage = await Stage.open(t)
  await converse(
    stage,
    `
    time set night => Set the time to 13000
    time add 1d => Set the time to 13000
    time query day => The time is 1
    gamerule doDaylightCycle false => Gamerule doDaylightCycle is now set to: false
    gamerule keepInventory => Gamerule keepInventory is currently set to: false
    difficulty easy => The difficulty has been set to Easy
    difficulty => The difficulty is Hard
    seed => Seed: [1]
    summon sheep 3 64 0 {Color:15b,NoAI:1b} => Summoned new Sheep
    summon item 9 64 0 {Item:{id:"white_wool",count:2}} => Summoned new White Wool
    execute if entity @e => Test passed, count: 2
    execute unless entity @e[type=!item] => Test failed, count: 1
    execute if entity @e[x=9,y=64,z=0,distance=..2,type=sheep] => Test failed
    execute if entity @e[nbt={Item:{id:"minecraft:white_wool"}}] => Test passed, count: 1
    data get entity @e[type=sheep,limit=1] Color => Sheep has the following entity data: 15b
    kill @e => Killed 2 entities`,
  )
})

test("bad commands get vanilla's errors and change nothing", async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada')
  await converse(
    stage,
    `
    dance => Unknown or incomplete command, see below for errordance<--[HERE]
    constructor => Unknown or incomplete command, see below for errorconstructor<--[HERE]
    setblock 0 64 0 bed => Unknown block type 'minecraft:bed'...ck 0 64 0 bed<--[HERE]
    setblock 0 64 0 stone[a=b] => Block minecraft:stone does not have property 'a'...4 0 stone[a=b]<--[HERE]
    give Ada wood => Unknown item 'minecraft:wood'give Ada wood<--[HERE]
    give Ada bread 0 => Integer must not be less than 1, found 0...Ada bread 0<--[HERE]
    give Ada bread 1000000 => Can't give more than 6400 of [Bread]
    give Ada bread 1 more => Incorrect argument for command...da bread 1 more<--[HERE]
    give Bo bread => No player was found
    summon yeti => Can't find element 'minecraft:yeti' of type 'minecraft:entity_type'...ummon yeti<--[HERE]
    summon pig 0 64 0 {NoAI: => Expected value...4 0 {NoAI:<--[HERE]
    tp Ada 99999999 64 0 => Invalid position for teleport`,
  )
  assert.deepEqual(stage.carried('Ada'), {})
})

test('a command cut short anywhere gets an ordinary answer', async (t) => {
  const stage = await Stage.open(t)
  await stage.join('Ada')
  const commands = [
    'fill 0 70 0 1 71 ~1 chest[facing=east]{Items:[{Slot:0b,id:"bread"}]} replace air',
    'summon item 9.5 64 0 {Item:{id:"stone",count:2},Motion:[0.1d,0d,0d]}',
    'data get entity @e[type=!item,distance=0..5,limit=1,name="Ada"] Inventory[{Slot:0b}].id',
    'effect give @a[x=0,dx=3] minecraft:resistance infinite 1 true',
    'execute if block 0 63 0 grass_block run damage Ada 1 player_attack by Ada',
  ]
  for (const command of commands) {
    for (let end = 0; end <= command.length; end++) {
      assert.doesNotMatch((await stage.console.ask(2, command.slice(0, end))).text, /unexpected error|undefined|NaN/)
    }
  }
  await stage.tick(5)
})
