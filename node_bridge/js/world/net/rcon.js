const { createHash, timingSafeEqual } = require('node:crypto')
const { consoleCommand } = require('../commands')

/** @import { Socket } from 'node:net' */
/** @import { World } from '../world' */

const LOGIN = 3
const COMMAND = 2
const LOGIN_REPLY = 2
const COMMAND_REPLY = 0
const NOT_AUTHORISED = -1
const MAX_REQUEST_BYTES = 1460
const MAX_REPLY_CHARACTERS = 4096

/** @param {number} id @param {number} type @param {string} text @returns {Buffer} */
function frame(id, type, text) {
  const bytes = Buffer.alloc(Buffer.byteLength(text) + 14)
  bytes.writeInt32LE(bytes.length - 4, 0)
  bytes.writeInt32LE(id, 4)
  bytes.writeInt32LE(type, 8)
  bytes.write(text, 12)
  return bytes
}

/** @param {string} text */
const digest = (text) => createHash('sha256').update(text).digest()

/** @param {World} world @param {Socket} socket @param {string} password */
function serveRcon(world, socket, password) {
  let authorised = false

  /** @param {number} id @param {string} text */
  function reply(id, text) {
    for (let start = 0; start === 0 || start < text.length; start += MAX_REPLY_CHARACTERS) {
      socket.write(frame(id, COMMAND_REPLY, text.slice(start, start + MAX_REPLY_CHARACTERS)))
    }
  }

  socket.on('data', (bytes) => {
    // Vanilla takes each read for exactly one request, and hangs up on anything else.
    if (bytes.length < 14 || bytes.length > MAX_REQUEST_BYTES || bytes.readInt32LE(0) !== bytes.length - 4) {
      socket.destroy()
      return
    }
    const id = bytes.readInt32LE(4)
    const type = bytes.readInt32LE(8)
    const body = bytes.toString('utf8', 12).split('\0')[0]
    if (type === LOGIN) {
      authorised = body !== '' && timingSafeEqual(digest(body), digest(password))
      socket.write(frame(authorised ? id : NOT_AUTHORISED, LOGIN_REPLY, ''))
    } else if (type !== COMMAND) {
      reply(id, `Unknown request ${(type >>> 0).toString(16)}`)
    } else if (authorised) {
      const answer = consoleCommand(world, body)
      world.settle()
      reply(id, answer)
    } else {
      socket.write(frame(NOT_AUTHORISED, LOGIN_REPLY, ''))
    }
  })
}

module.exports = { serveRcon }
