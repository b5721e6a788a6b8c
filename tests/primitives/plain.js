// Plays one scene with nothing but Mineflayer's own calls, the way its examples do.
// It says "joined", waits for a line on standard input, and prints what the calls reported.
const { once } = require('node:events')
const net = require('node:net')
const mineflayer = require('mineflayer')
const { pathfinder, goals } = require('mineflayer-pathfinder')
const { Vec3 } = require('vec3')

const [port, attempt, ...names] = process.argv.slice(2)
const report = (promise) => promise.then(() => 'resolved').catch((error) => `rejected: ${error.message}`)

const attempts = {
  async names(bot) {
    const table = bot.findBlock({ matching: (block) => block.name === 'crafting_table' })
    const { bed, black_bed } = bot.registry.itemsByName
    return { known: bed !== undefined, recipes: bot.recipesFor(black_bed.id, null, 1, table).length }
  },

  async occupancy(bot) {
    await bot.equip(bot.registry.itemsByName.white_bed.id, 'hand')
    const tries = []
    while (tries.length < 3) tries.push(await report(bot.placeBlock(bot.blockAt(new Vec3(2, 63, 0)), new Vec3(0, 1, 0))))
    return { tries }
  },

  async reach(bot) {
    bot.loadPlugin(pathfinder)
    const { x, y, z } = bot.nearestEntity((entity) => entity.name === 'item').position
    const trip = await report(bot.pathfinder.goto(new goals.GoalNear(x, y, z, 2)))
    await bot.waitForTicks(40)
    return { trip }
  },

  async hunger(bot) {
    const before = bot.health
    let cutShort = false
    const digging = bot.dig(bot.blockAt(new Vec3(2, 64, 0)))
    digging.catch(() => {}).finally(() => (cutShort = true))
    while (bot.health > before - 2) await once(bot, 'health')
    await bot.waitForTicks(10)
    return { cutShort }
  },
}

async function main() {
  const bots = []
  for (const username of names) {
    const bot = mineflayer.createBot({ username, version: '1.21.4', connect: () => {} })
    await once(bot, 'inject_allowed')
    bot._client.setSocket(net.connect(Number(port), '127.0.0.1'))
    await once(bot, 'spawn')
    bots.push(bot)
  }
  console.log('joined')
  await once(process.stdin, 'data')
  console.log(JSON.stringify(await attempts[attempt](bots[0])))
  await once(process.stdin, 'end')
  process.exit(0)
}

main()
