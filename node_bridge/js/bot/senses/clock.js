// Keeps a body's clock by the server's reports of the time, and sends Python a pulse.
const { Calendar } = require('./calendar')

/** Servers send the time this often. */
const TIME_TICKS = 20

/** @param {import('../body').Body} body */
function followTime(body) {
  const calendar = new Calendar()
  let arrived = false
  let lastTold = body.bot.entity?.position.clone()
  body.bot.once('forcedMove', () => {
    arrived = true
  })
  body.bot.on('time', () => {
    // Before the player is in the world, a proxy may be making the time up, and ticks cannot be taken back.
    if (!arrived) return
    const { doDaylightCycle } = body.bot.time
    const { age, time } = calendar.read(body.bot.time.age, body.bot.time.time, body.tick)
    const skipped = Math.abs(time - body.time) > 2 * TIME_TICKS
    // The age goes back only if the first one was made up.
    body.tick = age < body.reported.age - 2 * TIME_TICKS ? age : Math.max(body.tick, age)
    body.reported = { age, time, running: doDaylightCycle, ticksAgo: 0 }
    const { position } = body.bot.entity
    const pulse = skipped || age % 100 < TIME_TICKS
    if (pulse || (body.watched && !(lastTold?.distanceTo(position) < 1))) {
      lastTold = position.clone()
      const urgent = skipped || (pulse && body.watched)
      body.tell({ kind: pulse ? 'pulse' : 'stride', time, position: position.toArray() }, urgent)
    }
  })
}

module.exports = { TIME_TICKS, followTime }
