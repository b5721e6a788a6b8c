// A person at the keyboard, played by plain Mineflayer: it says each line of its input, and prints the chat it hears.
const { once } = require('node:events')
const net = require('node:net')
const readline = require('node:readline')
const mineflayer = require('mineflayer')

async function main(port, username) {
  const bot = mineflayer.createBot({ username, version: '1.21.4', connect: () => {} })
  await once(bot, 'inject_allowed')
  bot._client.setSocket(net.connect(Number(port), '127.0.0.1'))
  await once(bot, 'spawn')
  bot.on('chat', (speaker, text) => console.log(`<${speaker}> ${text}`))
  console.log('joined')
  for await (const line of readline.createInterface({ input: process.stdin })) bot.chat(line)
  process.exit(0)
}

main(...process.argv.slice(2))
