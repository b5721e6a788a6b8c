// A server that relays signed chat keeps its own list of the signed lines that each player was sent, and kicks a player
// whose account of them differs. That holds for a bot that signs nothing, too. minecraft-protocol keeps the account,
// and these are its mistakes.

/** @typedef {import('../body').Body} Body */

/** Asks the server not to compare checksums. It still checks the count, and which lines are acknowledged. */
const NO_CHECKSUM = 0

/** @param {any} client */
function startAfresh(client) {
  const seen = new client._lastSeenMessages.constructor()
  const push = seen.push.bind(seen)
  /** @type {Buffer | undefined} */
  let last
  // A line that comes twice running, as a whisper to oneself does, counts once.
  seen.push = (/** @type {Buffer | undefined} */ signature) => {
    if (!signature || last?.equals(signature)) return false
    last = signature
    return push(signature)
  }
  client._lastSeenMessages = seen
  // The library loses its count when a line is deleted. A deleted line may be acknowledged like any other.
  client.removeAllListeners('hide_message')
}

/** @param {Pick<Body, 'client'>} body */
function acknowledgeChat(body) {
  const client = /** @type {any} */ (body.client)
  // Behind a proxy, each server begins its own list.
  client.on('login', () => startAfresh(client))
  const write = client.write.bind(client)
  client.write = (/** @type {string} */ name, /** @type {any} */ params) => {
    // An unsigned command, such as a whisper, has no field for the count, yet the library takes the count as sent.
    if (name === 'chat_command' && params.messageCount > 0) {
      write('message_acknowledgement', { count: params.messageCount })
    }
    // Its checksum takes the lines out of order from the 21st on, and on 1.21.11 does not fit a command's signed byte.
    const summed = name === 'chat_message' || name === 'chat_command_signed'
    write(name, summed ? { ...params, checksum: NO_CHECKSUM } : params)
  }
}

module.exports = { acknowledgeChat }
