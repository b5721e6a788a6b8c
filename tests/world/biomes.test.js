const assert = require('node:assert/strict')
const { test } = require('node:test')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { findFrame } = require('../../node_bridge/js/world/net/frame')
const { chunkFrame } = require('../../node_bridge/js/world/terrain/chunk-packet')
const { Column } = require('../../node_bridge/js/world/terrain/column')

for (const name of ['1.21.4', '1.21.5', '26.1']) {
  test(`on ${name} a client reads each cell's biome, however many a section has`, () => {
    const version = loadVersion(name)
    const names = [...version.biomeIds.keys()]
    // Past 8 there is no palette. The library then takes 7 bits for the 64 biomes that 1.21.4 is sent, and the game 6.
    const cells = [1, 2, 3, 8, ...(names.length > 64 ? [9, 64] : [])].flatMap((kinds, section) =>
      Array.from({ length: 64 }, (_, i) => ({
        pos: { x: (i & 3) * 4 + 1, y: section * 16 + (i >> 4) * 4 + 2, z: (i & 12) + 3 },
        id: names.length - 1 - ((i * 7) % 64) % kinds,
      })),
    )
    const column = new Column()
    for (const { pos, id } of cells) column.setBiome(pos.x, pos.y, pos.z, names[id])
    const frame = chunkFrame(version, column.copy(), 0, 0)
    const parser = require('minecraft-protocol').createDeserializer({ state: 'play', version: name, isServer: false })
    const { chunkData } = parser.parsePacketBuffer(frame.subarray(findFrame(frame, 0).start)).data.params
    const chunk = new (require('prismarine-chunk')(name))({ minY: -64, worldHeight: 384 })
    chunk.load(chunkData)
    assert.deepEqual(cells.map(({ pos }) => chunk.getBiome(pos)), cells.map(({ id }) => id))
    assert.equal(names[chunk.getBiome({ x: 0, y: 300, z: 0 })], 'plains')
  })
}
