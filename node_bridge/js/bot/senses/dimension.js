// Which dimension the bot is in, what the server said that it is like, and who has left it by a portal.
const nbt = require('prismarine-nbt')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */
/** @typedef {{ceiling: boolean, days: boolean, beds: boolean}} Traits */

const OVERWORLD = 'overworld'
const OVERWORLD_BOTTOM = -64
/** A body that touches one of these may be sent elsewhere. */
const PORTALS = new Set(['nether_portal', 'end_portal', 'end_gateway'])
const HALF_WIDTH = 0.3
/** Somebody in creative mode is gone before their last step is seen. */
const LAST_STEP = 0.6
/** Further off, a player may only have gone out of range. */
const SEEN_LEAVING = 48
const REMEMBERED_TICKS = 6000

/** @param {string} id */
const plain = (id) => id.replace(/^minecraft:/, '')

/** @param {{key: string, value: any} | undefined} type An entry of the server's registry. @returns {Traits} */
function traitsOf(type) {
  const fields = type?.value ? nbt.simplify(type.value) : {}
  const rule = fields.attributes?.['minecraft:gameplay/bed_rule']
  // From 1.21.11 the game keeps the bed rule from its clients, so only the overworld's own types are trusted.
  const trusted = /^minecraft:overworld(_caves)?$/.test(type?.key ?? '')
  return {
    ceiling: Boolean(fields.has_ceiling),
    days: fields.fixed_time === undefined && !fields.has_fixed_time,
    beds: Boolean(fields.bed_works ?? (rule ? !rule.explodes : trusted)),
  }
}

/** @param {Body['terrain']} terrain @param {import('./terrain').Point} feet @returns {Cell | null} The lowest portal block that a player there touches. */
function portalAt(terrain, feet, reach = HALF_WIDTH) {
  for (let y = Math.floor(feet.y); y < feet.y + 1.8; y++) {
    for (let x = Math.floor(feet.x - reach); x < feet.x + reach; x++) {
      for (let z = Math.floor(feet.z - reach); z < feet.z + reach; z++) {
        if (PORTALS.has(terrain.at(x, y, z).name)) return [x, y, z]
      }
    }
  }
  return null
}

class Dimension {
  name = OVERWORLD
  /** @type {Traits} */
  traits = { ceiling: false, days: true, beds: true }
  /** The height of its lowest block. */
  bottom = OVERWORLD_BOTTOM
  /** False from a change until the server has said where the bot is. */
  placed = true
  /** The portal by which the bot last came, if it came by one. @type {{dimension: string, cell: Cell} | null} */
  entrance = null
  /** Who was last seen in which portal. @type {Map<string, {cell: Cell, tick: number}>} */
  departures = new Map()

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    const { bot, client, terrain } = body
    /** @type {{key: string, value: any}[]} */
    let types = /** @type {any} */ (bot.registry).loginPacket.dimensionCodec['minecraft:dimension_type'].entries
    client.on('registry_data', ({ id, entries }) => {
      if (id === 'minecraft:dimension_type') types = entries
    })
    for (const packet of ['login', 'respawn']) {
      // Ahead of Mineflayer, while the old land is still there to be asked about.
      client.prependListener(packet, ({ worldState }) => {
        const [from, to] = [this.name, plain(worldState.name)]
        const type = types[worldState.dimension]
        this.traits = traitsOf(type)
        this.bottom = (type?.value && nbt.simplify(type.value).min_y) ?? OVERWORLD_BOTTOM
        this.name = to
        terrain.ceiling = this.traits.ceiling
        if (bot.entity && from !== to) this.#leave(from)
      })
    }
    bot.on('forcedMove', () => {
      // Whoever keeps the bot's position must not go on with one from the dimension that it left.
      if (!this.placed) body.tell({ kind: 'pulse', time: body.time, position: bot.entity.position.toArray() }, true)
      this.placed = true
    })
    bot.on('entitySpawn', ({ username }) => void (username && this.departures.delete(username)))
    bot.on('entityGone', ({ username, position }) => {
      if (!username || position.distanceTo(bot.entity.position) > SEEN_LEAVING) return
      const cell = portalAt(terrain, position, HALF_WIDTH + LAST_STEP)
      if (cell) this.departures.set(username, { cell, tick: body.tick })
    })
  }

  /** Mineflayer keeps every creature, and between two worlds of one type the chunks too. @param {string} from */
  #leave(from) {
    const { body } = this
    const { bot, client, terrain } = body
    const cell = bot.health > 0 ? portalAt(terrain, bot.entity.position) : null
    this.entrance = cell && { dimension: from, cell }
    this.placed = false
    const entityIds = Object.values(bot.entities).flatMap((entity) => (entity === bot.entity ? [] : entity.id))
    client.emit('entity_destroy', { entityIds })
    for (const { chunkX, chunkZ } of bot.world.getColumns()) bot.world.unloadColumn(Number(chunkX), Number(chunkZ))
    this.departures.clear()
    body.forgetLand()
    body.tell({ kind: 'dimension', left: from, entered: this.name, days: this.traits.days }, true)
  }

  /** Its part of a snapshot, without what is as in the overworld. */
  describe() {
    const { bot, terrain, tick } = this.body
    /** @type {Record<string, unknown>} */
    const told = {}
    const { ceiling, days, beds } = this.traits
    if (this.name !== OVERWORLD) told.dimension = this.name
    if (ceiling || !days || !beds) Object.assign(told, this.traits)
    if (this.bottom !== OVERWORLD_BOTTOM) told.bottom = this.bottom
    const portal = portalAt(terrain, bot.entity.position)
    if (portal) told.in_portal = portal
    if (this.departures.size > 0) {
      const recent = [...this.departures].filter(
        ([name, left]) => bot.players[name] && tick - left.tick < REMEMBERED_TICKS,
      )
      told.departures = Object.fromEntries(recent.map(([name, { cell }]) => [name, cell]))
    }
    return told
  }

  /** Whether a plain right click would blow the block up. @param {string} block */
  explodes(block) {
    return block === 'respawn_anchor' ? this.name !== 'the_nether' : !this.traits.beds && block.endsWith('_bed')
  }
}

module.exports = { Dimension, PORTALS, portalAt }
