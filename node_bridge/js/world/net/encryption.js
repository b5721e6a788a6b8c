// The key exchange of a login. It is there to be practised on: nobody's account is checked.
const { constants, generateKeyPairSync, privateDecrypt } = require('node:crypto')

const TOKEN = Buffer.from('ping')
const SECRET_BYTES = 16

/** Made when first needed. Nothing in the game depends on it. @type {import('node:crypto').KeyPairKeyObjectResult | undefined} */
let pair

function keys() {
  pair ??= generateKeyPairSync('rsa', { modulusLength: 1024 })
  return pair
}

/** The fields of the server's `encryption_begin`. */
function keyRequest() {
  const publicKey = keys().publicKey.export({ type: 'spki', format: 'der' })
  return { serverId: '', publicKey, verifyToken: TOKEN, shouldAuthenticate: true }
}

/** Some releases of Node refuse to take off PKCS #1 padding, which ends at a zero. @param {Buffer} sealed */
function unseal(sealed) {
  const padded = privateDecrypt({ key: keys().privateKey, padding: constants.RSA_NO_PADDING }, sealed)
  return padded.subarray(padded.indexOf(0, 2) + 1)
}

/** @param {{ sharedSecret: Buffer, verifyToken: Buffer }} answer The client's `encryption_begin`. */
function secretOf({ sharedSecret, verifyToken }) {
  const secret = unseal(sharedSecret)
  if (secret.length !== SECRET_BYTES || !unseal(verifyToken).equals(TOKEN)) throw new Error('Protocol error')
  return secret
}

module.exports = { keyRequest, secretOf }
