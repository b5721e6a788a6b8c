// Counts what a shard holds that could pile up over a long run.
const v8 = require('node:v8')
const vm = require('node:vm')

/** @typedef {import('../bot/body').Body} Body */

/** @type {(() => void) | undefined} */
let collectGarbage

/** @param {any[]} emitters @returns {number} */
function listenersOn(emitters) {
  const each = emitters.flatMap(
    (emitter) => emitter?.eventNames().map((/** @type {any} */ name) => emitter.listenerCount(name)) ?? [],
  )
  return each.reduce((sum, count) => sum + count, 0)
}

/**
 * It collects all garbage first, which stalls the shard.
 * @param {Body[]} bodies
 * @param {import('../world').RunningWorld | null} world
 * @param {number} virtualTimers
 */
function census(bodies, world, virtualTimers) {
  const rss = process.memoryUsage.rss()
  v8.setFlagsFromString('--expose-gc')
  collectGarbage ??= /** @type {() => void} */ (vm.runInNewContext('gc'))
  // Buffers are freed on another thread, which only the next collection waits for.
  collectGarbage()
  collectGarbage()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  /** @param {(body: Body) => number} count */
  const most = (count) => Math.max(0, ...bodies.map(count))
  return {
    rss,
    heap: heapUsed,
    buffers: arrayBuffers,
    bots: bodies.length,
    timers: virtualTimers + process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
    process_listeners: listenersOn([process]),
    // The rest are of whichever socket or bot has the most.
    server_listeners: Math.max(0, ...[...(world?.sockets ?? [])].map((socket) => listenersOn([socket]))),
    bot_listeners: most(({ bot, client, socket }) => listenersOn([bot, client, socket, bot.world, bot.inventory])),
    bot_entities: most(({ bot }) => Object.keys(bot.entities).length),
    bot_chunks: most(({ bot }) => bot.world.getColumns().length),
    ...world?.census(),
  }
}

module.exports = { census }
