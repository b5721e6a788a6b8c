// Keeps the chunks of Mineflayer's world. The bots of a colony are sent much the same land, so a section that came to
// two of them as the same bytes is parsed and held once, until one of them is told of a change in it. Light is not
// kept, nor any block entity but a sign, and `Terrain.watchers` take the place of `blockUpdate`.
const { Cursor } = require('../net/codec')
const { noteSign, noteSigns } = require('./signs')
const { Terrain } = require('./terrain')

const REPLACED = ['map_chunk', 'block_change', 'multi_block_change', 'update_light', 'tile_entity_data']

/** @param {Buffer} part @param {Buffer} whole @param {number} at */
function startsAt(part, whole, at) {
  if (at + part.length > whole.length) return false
  // Most sections are a few bytes, or differ within them, and calling out costs more than that.
  const head = Math.min(part.length, 16)
  for (let index = 0; index < head; index++) if (part[index] !== whole[at + index]) return false
  return head === part.length || part.compare(whole, at, at + part.length) === 0
}

/** The columns of one version and height, and the bots that hold them. */
class Atlas {
  /** @type {Set<Terrain>} */
  holders = new Set()
  /** On flat land, one column is like the next. @type {any[]} */
  latest = []

  /** @param {import('mineflayer').Bot['registry']} registry @param {number} minY @param {number} worldHeight */
  constructor(registry, minY, worldHeight) {
    const Column = /** @type {any} */ (require('prismarine-chunk'))(registry)
    const atlas = this
    /** Every column inherits from this one, since making a column walks the list of all blocks. */
    this.blank = Object.assign(new Column({ minY, worldHeight }), {
      /** @this {any} @param {import('./terrain').Point} cell @param {number} stateId */
      setBlockStateId(cell, stateId) {
        const level = (cell.y - minY) >> 4
        const sent = this.sections[level]?.sent
        if (sent) this.sections[level] = atlas.#parse(new Cursor(sent, 0))
        Column.prototype.setBlockStateId.call(this, cell, stateId)
      },
    })
  }

  /** A section, with its biomes. It may be shared while it has the bytes that it was `sent` as. @param {Cursor} cursor */
  #parse(cursor) {
    const { sections, biomes, maxBitsPerBlock, maxBitsPerBiome } = this.blank
    const { noSizePrefix, hasFluidCount } = sections[0]
    const section = sections[0].constructor.read(cursor, maxBitsPerBlock, noSizePrefix, hasFluidCount)
    section.biomes = biomes[0].constructor.read(cursor, maxBitsPerBiome, noSizePrefix)
    section.sent = null
    return section
  }

  /** @param {number} key of its place @param {Buffer} data */
  column(key, data) {
    const cursor = new Cursor(data, 0)
    /** @param {any} section */
    const fits = (section) => section?.sent && startsAt(section.sent, data, cursor.at)
    const known = [this.latest]
    for (const other of this.holders) if (other.columns.has(key)) known.push(other.columns.get(key).sections)
    const sections = []
    for (let level = 0; level < this.blank.numSections; level++) {
      const start = cursor.at
      let section = known.findLast((other) => fits(other[level]))?.[level]
      if (!section) {
        section = this.#parse(cursor)
        // A slice, or a copy in Node's pool, would keep far more alive than itself.
        section.sent = Buffer.from(new Uint8Array(data.subarray(start, cursor.at)).buffer)
      }
      cursor.at = start + section.sent.length
      sections.push(section)
    }
    this.latest = [...sections]
    return Object.assign(Object.create(this.blank), { sections, biomes: sections.map(({ biomes }) => biomes) })
  }
}

/** @type {Map<string, Atlas>} */
const atlases = new Map()

/** Call it once Mineflayer's plugins have loaded. @param {Terrain} terrain @param {import('../net/client').Client} client */
function keepChunks(terrain, client) {
  const { bot } = terrain
  /** @type {Atlas | undefined} */
  let atlas
  const leave = () => void atlas?.holders.delete(terrain)

  /** @param {{x: number, z: number, chunkData: Buffer, blockEntities: any[]}} packet */
  function load({ x, z, chunkData, blockEntities }) {
    const { minY, height } = /** @type {any} */ (bot.game)
    const shape = `${bot.version} ${minY} ${height} ${bot.registry.biomesArray.length}`
    if (!atlases.has(shape)) atlases.set(shape, new Atlas(bot.registry, minY, height))
    if (atlas !== atlases.get(shape)) leave()
    atlas = /** @type {Atlas} */ (atlases.get(shape))
    atlas.holders.add(terrain)
    bot.world.setColumn(x, z, atlas.column(Terrain.key(16 * x, 16 * z), chunkData))
    noteSigns(terrain, x, z, blockEntities)
  }

  for (const name of REPLACED) client.removeAllListeners(name)
  client.on('map_chunk', load)
  client.on('tile_entity_data', (/** @type {any} */ { location: { x, y, z }, nbtData }) =>
    noteSign(terrain, [x, y, z], nbtData),
  )
  // Mineflayer would build four whole blocks for each change, and a felled tree is hundreds of changes.
  client.on('block_change', (/** @type {any} */ { location: { x, y, z }, type }) => terrain.change(x, y, z, type))
  client.on('multi_block_change', (/** @type {any} */ { chunkCoordinates: { x, y, z }, records }) => {
    for (const record of records) {
      terrain.change(16 * x + ((record >> 8) & 15), 16 * y + (record & 15), 16 * z + ((record >> 4) & 15), record >> 12)
    }
  })
  bot.once('end', leave)

  const heightsAreNbt = bot.registry.version['<']('1.21.5')
  // The library reads light a byte at a time, and that is most of the packet.
  client.shortcut('map_chunk', (fields, end) => {
    const [x, z] = [fields.readUInt32BE() | 0, fields.readUInt32BE() | 0]
    if (heightsAreNbt) fields.at += client.incoming.proto.read(fields.bytes, fields.at, 'anonymousNbt').size
    for (let maps = heightsAreNbt ? 0 : fields.varInt(); maps > 0 && fields.at < end; maps--) {
      fields.varInt()
      const longs = fields.varInt() >>> 0
      fields.at += 8 * longs
    }
    const length = fields.varInt() >>> 0
    if (fields.at + length > end) return false
    const chunkData = fields.bytes.subarray(fields.at, fields.at + length)
    fields.at += length
    const blockEntities = []
    const count = fields.varInt()
    const hasSigns = count > 0 && fields.bytes.subarray(fields.at, end).includes('front_text')
    for (let left = hasSigns ? count : 0; left > 0; left--) {
      const { value, size } = client.incoming.proto.read(fields.bytes, fields.at, 'chunkBlockEntity')
      blockEntities.push(value)
      fields.at += size
    }
    load({ x, z, chunkData, blockEntities })
    return true
  })
}

module.exports = { keepChunks }
