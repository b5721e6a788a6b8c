// The cryptography of a trial login, which Python's library lacks. It needs no npm package.
// Its arguments are the server's public key and token, in hex. It writes a line with a new secret and the token, both
// sealed with that key. From then on it deciphers its input with the secret.
const { constants, createDecipheriv, publicEncrypt, randomBytes } = require('node:crypto')

const [key, token] = process.argv.slice(2).map((hex) => Buffer.from(hex, 'hex'))
const secret = randomBytes(16)
const sealing = /** @type {any} */ ({ key, format: 'der', type: 'spki', padding: constants.RSA_PKCS1_PADDING })
console.log([secret, token].map((plain) => publicEncrypt(sealing, plain).toString('hex')).join(' '))
process.stdin.pipe(createDecipheriv('aes-128-cfb8', secret, secret)).pipe(process.stdout)
