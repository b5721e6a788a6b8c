// Preloaded into the Node processes of the `scale` measure. At each SIGUSR2 it logs how many ticks the world and the
// bots' physics have run since the first.
const counts = { world: 0, physics: 0 }
let counting = false

function count(name, file, type, method) {
  const loaded = Object.keys(require.cache).find((path) => path.endsWith(file))
  if (!loaded) return
  const { prototype } = require(loaded)[type]
  const plain = prototype[method]
  prototype[method] = function (argument) {
    counts[name]++
    return plain.call(this, argument)
  }
}

process.on('SIGUSR2', () => {
  if (!counting) {
    count('world', '/world/world.js', 'World', 'tick')
    count('physics', '/prismarine-physics/index.js', 'PlayerState', 'apply')
    counting = true
  }
  console.log(`probe ${JSON.stringify({ pid: process.pid, seconds: process.uptime(), ...counts })}`)
})
