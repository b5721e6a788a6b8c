// Joins with `auth: 'microsoft'`. A stand-in takes the place of the account library, so Microsoft is never contacted.
const Module = require('node:module')

class Authflow {
  constructor(_name, _folder, _options, onCode) {
    this.onCode = onCode
  }

  async getMinecraftJavaToken() {
    await new Promise(setImmediate)
    this.onCode({ verification_uri: 'https://example.invalid', user_code: 'ABCD-1234' })
    await new Promise((resolve) => setTimeout(resolve, 300))
    return { token: 'none', profile: { id: '0'.repeat(32), name: 'Account' } }
  }
}

// By name, not by path: a checkout may hold a second install of the packages.
const load = Module._load
Module._load = (name, ...rest) => (name === 'prismarine-auth' ? { Authflow, Titles: {} } : load(name, ...rest))
globalThis.fetch = () => Promise.reject(new Error('this test makes no web requests'))

const { Body } = require('../../node_bridge/js/bot/body')

if (Object.keys(require.cache).some((path) => path.includes('prismarine-auth'))) {
  throw new Error('the real account library was loaded')
}

const server = { host: '127.0.0.1', port: Number(process.argv[2]), version: '1.21.4', auth: 'microsoft' }
const body = new Body('Ada', server, (event) => event.kind === 'sign_in' && console.log(`code ${event.code}`))
body.joined.then(({ name }) => {
  console.log(`joined as ${name}`)
  process.exit(0)
})
