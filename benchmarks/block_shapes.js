// Reads block states as JSON, and prints each with all its properties and its collision boxes. For houses.py.
const fs = require('node:fs')

const [version] = process.argv.slice(2)
const Block = require('prismarine-block')(version)
const { blocksByName } = require('minecraft-data')(version)

/** What is left out has its default. @param {string} name @param {Record<string, string>} given */
function described(name, given) {
  const defaults = Block.fromStateId(blocksByName[name].defaultState, 0).getProperties()
  const all = Object.entries({ ...defaults, ...given }).map(([key, value]) => [key, String(value)])
  const { minStateId, maxStateId } = blocksByName[name]
  for (let state = minStateId; state <= maxStateId; state++) {
    const block = Block.fromStateId(state, 0)
    const has = block.getProperties()
    if (all.every(([key, value]) => String(has[key]) === value)) {
      return { name, properties: Object.fromEntries(all), boxes: block.shapes }
    }
  }
  throw new Error(`${version} has no ${name} with ${JSON.stringify(given)}`)
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).map(([name, given]) => described(name, given))))
