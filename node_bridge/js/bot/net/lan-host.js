// Logging in to a world opened to LAN. Its host asks for encryption and an account, and then does without the account,
// which no other server does.
const { constants, publicEncrypt, randomBytes } = require('node:crypto')

/** @typedef {import('../body').Body} Body */

/**
 * Takes the place of the library's answer, which is the part that can call Mojang. It also makes its secret on another
 * thread, while a stepped clock would run on.
 * @param {any} client @param {{publicKey: Buffer, verifyToken: Buffer}} request
 */
function answerKeyRequest(client, { publicKey, verifyToken }) {
  const key = /** @type {any} */ ({ key: publicKey, format: 'der', type: 'spki', padding: constants.RSA_PKCS1_PADDING })
  const secret = randomBytes(16)
  client.write('encryption_begin', {
    sharedSecret: publicEncrypt(key, secret),
    verifyToken: publicEncrypt(key, verifyToken),
  })
  client.setEncryption(secret)
}

/**
 * @param {Body} body
 * @returns {(reason: unknown) => boolean} Whether a kick came from a LAN host, which has no settings to change.
 */
function encryptWithoutAccount({ client }) {
  let askedForAccount = false
  client.removeAllListeners('encryption_begin')
  client.once('encryption_begin', (request) => {
    askedForAccount = request.shouldAuthenticate
    answerKeyRequest(client, request)
  })
  // The account is checked before the players are counted.
  return (reason) => askedForAccount && (client.state !== 'login' || String(reason).includes('disconnect.server_full'))
}

module.exports = { encryptWithoutAccount }
