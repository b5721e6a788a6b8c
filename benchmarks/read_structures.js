// Prints structure files as JSON, a line each, with the collision boxes of their blocks. For houses.py.
const fs = require('node:fs')
const nbt = require('prismarine-nbt')

const [version, ...files] = process.argv.slice(2)
const Block = require('prismarine-block')(version)
const { blocksByName } = require('minecraft-data')(version)

/** What is left out has its default. @param {string} id @param {Record<string, string>} given */
function described(id, given) {
  const name = id.replace('minecraft:', '')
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

/** A block as commands write it. @param {string} text */
function parsed(text) {
  const [id, listed] = text.split(/[[\]]/)
  return described(id, Object.fromEntries(listed ? listed.split(',').map((pair) => pair.split('=')) : []))
}

async function main() {
  for (const file of files) {
    const { size, palette, blocks } = nbt.simplify((await nbt.parse(fs.readFileSync(file))).parsed)
    const states = palette.map(({ Name, Properties }) => described(Name, Properties ?? {}))
    let entrance = null
    const cells = blocks.map(({ pos, state, nbt: data }) => {
      if (states[state].name !== 'jigsaw') return [pos, state]
      // One of the game's own files has it as `buidling_entrance`.
      if (data.name.endsWith('_entrance')) entrance = [pos, states[state].properties.orientation.split('_')[0]]
      return [pos, states.push(parsed(data.final_state)) - 1]
    })
    console.log(JSON.stringify({ size, states, cells, entrance }))
  }
}

main()
