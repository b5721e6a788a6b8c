// Asks whether a block is protected. No packet says so, but a server answers the start of a dig there by sending the
// block again, and anywhere else only by acknowledging it.
const { Vec3 } = require('vec3')

const PATIENCE = 40
const START = 0
const ABORT = 1

/** @param {import('../body').Body} body @param {{cell: import('../senses/scan').Cell}} args @returns {import('../body').Job} */
function* probe_protection(body, { cell }) {
  const { bot, client } = body
  const location = new Vec3(...cell)
  const answer = { spawn: bot.spawnPoint.toArray(), put_back: false }
  // In creative mode the first stroke breaks it.
  if (bot.game.gameMode !== 'survival') return answer
  const before = body.terrain.at(...cell).name
  /** @param {{location: Vec3}} packet */
  const hear = (packet) => {
    answer.put_back ||= location.equals(packet.location)
  }
  client.on('block_change', hear)
  try {
    const sequence = ++body.sequence
    client.write('block_dig', { status: START, location, face: 1, sequence })
    yield* body.until(() => body.acknowledged >= sequence, PATIENCE)
    return { ...answer, put_back: answer.put_back && body.terrain.at(...cell).name === before }
  } finally {
    client.off('block_change', hear)
    client.write('block_dig', { status: ABORT, location, face: 1, sequence: ++body.sequence })
  }
}

module.exports = { probe_protection }
