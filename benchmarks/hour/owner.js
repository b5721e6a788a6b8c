// The owner, played by plain Mineflayer. It takes one JSON request a line, and prints what came of each and what it hears.
const { once } = require('node:events')
const net = require('node:net')
const readline = require('node:readline')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { acknowledgeChat } = require('../../node_bridge/js/bot/net/seen-chat')

const LEG_TICKS = 400
const tell = (news) => console.log(JSON.stringify({ ...news, at: performance.now() / 1000 }))

function deeds(bot) {
  const block = (cell) => bot.blockAt(new Vec3(...cell))
  return {
    async say({ text }) {
      bot.chat(text)
    },
    /** In a straight line. A ladder that is walked into is climbed. */
    async walk({ cell: [x, y, z], sprint }) {
      try {
        for (let tick = 0; tick < LEG_TICKS; tick++) {
          const { position } = bot.entity
          const [dx, dz] = [x + 0.5 - position.x, z + 0.5 - position.z]
          const over = Math.hypot(dx, dz) < 0.3
          if (over && Math.abs(y - position.y) < 0.6) return
          if (!over) await bot.look(Math.atan2(-dx, -dz), 0, true)
          bot.setControlState('forward', !over)
          bot.setControlState('sprint', sprint)
          await once(bot, 'physicsTick')
        }
        throw new Error(`stuck at ${bot.entity.position}`)
      } finally {
        bot.clearControlStates()
      }
    },
    async door({ cell, open }) {
      if (String(block(cell).getProperties().open) !== String(open)) await bot.activateBlock(block(cell))
      await bot.waitForTicks(4)
    },
    use: ({ cell }) => bot.activateBlock(block(cell)),
    dig: ({ cell }) => bot.dig(block(cell), true),
    async get_up() {
      bot._client.write('entity_action', { entityId: bot.entity.id, actionId: 'stop_sleeping', jumpBoost: 0 })
    },
  }
}

async function main(port, username, version) {
  const bot = mineflayer.createBot({ username, version, connect: () => {} })
  await once(bot, 'inject_allowed')
  acknowledgeChat({ client: bot._client })
  bot.physics.playerHalfWidth = Math.fround(0.6) / 2
  bot._client.setSocket(net.connect(Number(port), '127.0.0.1'))
  bot.on('messagestr', (heard) => tell({ heard }))
  bot.on('end', () => process.exit(1))
  await once(bot, 'spawn')
  tell({ id: 0 })
  const doing = deeds(bot)
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { id, deed, ...request } = JSON.parse(line)
    doing[deed](request).then(
      () => tell({ id }),
      (error) => tell({ id, error: error.message }),
    )
  }
  process.exit(0)
}

main(...process.argv.slice(2))
