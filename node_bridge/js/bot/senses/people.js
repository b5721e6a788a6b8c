// What other players are seen to do: where they look, whether they work or sleep, and which drops they have mined.
const { WAYS, enclosure } = require('./pens')
const { describe, inSight, isAsleep, metadata } = require('./snapshot')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./scan').Cell} Cell */
/** @typedef {import('./terrain').Point} Point */
/** @typedef {import('prismarine-entity').Entity} Entity */

const SWINGS = [0, 3]
const AT_WORK_TICKS = 60
/** A swing, the block's end and its drop come in any order, this far apart at most. */
const ONE_DEED_TICKS = 10
/** From the feet to the corner of a block that is in reach. */
const REACH = 7
const DAY = 24000
const STOCK = /^(cow|mooshroom|sheep|pig|chicken|rabbit|goat|horse|donkey|mule|llama)$/
/** In blocks of floor. A larger one is a fenced yard. */
const LARGEST_PEN = 400
const PEN_SPAN = 30
const BEFORE_GATE = 2

/** Before the gate of the pen that somebody is in with stock, if the bot is outside. A gate that stays shut lets nothing out. @param {Body} body @param {Entity} entity @returns {Point | null} */
function beforePen(body, { position }) {
  const { bot } = body
  const stock = Object.values(bot.entities).filter(
    (each) => STOCK.test(each.name ?? '') && each.position.distanceTo(position) < PEN_SPAN,
  )
  const { x, y, z } = position.floored()
  const pen = stock.length > 0 ? enclosure(body, { cell: [x, y, z] }) : null
  if (!pen || pen.cells.length > LARGEST_PEN) return null
  const floor = new Set(pen.cells.map(([px, , pz]) => `${px},${pz}`))
  /** @param {{x: number, z: number}} at */
  const holds = (at) => floor.has(`${Math.floor(at.x)},${Math.floor(at.z)}`)
  if (holds(bot.entity.position) || !stock.some((each) => holds(each.position))) return null
  const ways = pen.gates.flatMap(([gx, gy, gz]) =>
    WAYS.filter(([dx, dz]) => holds({ x: gx - dx, z: gz - dz })).map(([dx, dz]) =>
      position.clone().set(gx + 0.5 + BEFORE_GATE * dx, gy, gz + 0.5 + BEFORE_GATE * dz),
    ),
  )
  const self = bot.entity.position
  return ways.filter((way) => !holds(way)).sort((a, b) => a.distanceTo(self) - b.distanceTo(self))[0] ?? null
}

/** Where to make for to be with somebody: the nearer end of their ladder, the water's surface over them, or the gate of their pen. @param {Body} body @param {Entity} entity @returns {Point} */
function meetingPoint(body, entity, outsidePens = true) {
  const { bot, terrain } = body
  const { position } = entity
  const gate = outsidePens && beforePen(body, entity)
  if (gate) return gate
  const { x, y, z } = position.floored()
  /** @param {'ladder' | 'water'} trait @param {number} way */
  const end = (trait, way) => {
    let level = y
    while (terrain.at(x, level + way, z)[trait]) level += way
    return level
  }
  if (terrain.at(x, y, z).ladder) {
    const [foot, top] = [end('ladder', -1), end('ladder', 1) + 1]
    return { x: position.x, y: bot.entity.position.y < (foot + top) / 2 ? foot : top, z: position.z }
  }
  const surface = terrain.at(x, y, z).water ? end('water', 1) : y
  return surface > y && terrain.at(x, surface + 1, z).open ? { x: position.x, y: surface, z: position.z } : position
}

class People {
  /** Work and drops are followed only once somebody has been asked about, which in a crowd nobody is. */
  #watching = false
  /** When each entity last swung an arm. @type {WeakMap<Entity, number>} */
  #swung = new WeakMap()
  /** Blocks that have just gone, other than by the bot's hand. @type {{cell: Cell, tick: number}[]} */
  #broken = []
  /** Drops that have just come. @type {{drop: Entity, cell: Cell, tick: number}[]} */
  #fresh = []
  /** @type {WeakMap<Entity, string>} */
  #minerOf = new WeakMap()
  /** How much the bot has picked up of what each has mined. @type {Map<string, Record<string, number>>} */
  #taken = new Map()
  /** Those who have gone out of sight in this dimension. @type {Map<string, Entity>} */
  #lost = new Map()
  /** The head of the bed in which each was last seen. @type {Map<string, Cell>} */
  #beds = new Map()
  /** @type {WeakSet<Entity>} */
  #lying = new WeakSet()
  /** As the action bar last had it. */
  #sleepers = { count: 0, day: -1, tick: 0 }
  #newCount = false

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    const { bot, client, terrain } = body
    terrain.watchers.push((x, y, z, _, now) => {
      const own = body.doing === 'dig' && body.job !== null
      const { name } = terrain.kind(now)
      if (own || !this.#watching || !(name === 'air' || name === 'water')) return
      this.#broken.push({ cell: [x, y, z], tick: body.tick })
      this.#match()
    })
    bot.on('entitySpawn', (entity) => {
      if (entity.username) this.#lost.delete(entity.username)
      if (entity.name !== 'item' || !this.#watching) return
      const { x, y, z } = entity.position.floored()
      this.#fresh.push({ drop: entity, cell: [x, y, z], tick: body.tick })
      this.#match()
    })
    bot.on('entityGone', (entity) => void (entity.username && this.#lost.set(entity.username, entity)))
    bot.on('playerLeft', ({ username }) => void this.#lost.delete(username))
    bot.on('entityUpdate', (entity) => {
      const name = entity.username
      const head = name && entity !== bot.entity && isAsleep(bot, entity) && metadata(bot, entity, 'sleeping_pos')
      if (!name || !head) return void this.#lying.delete(entity)
      this.#beds.set(name, [head.x, head.y, head.z])
      if (this.#watching && !this.#lying.has(entity)) body.tell({ kind: 'abed', name }, true)
      this.#lying.add(entity)
    })
    bot.on('actionBar', (/** @type {any} */ message) => {
      // The last to lie down is announced without a count.
      if (message.translate === 'sleep.skipping_night' && this.#sleepers.count > 0) this.#sleepers.count++
      if (message.translate !== 'sleep.players_sleeping') return
      this.#sleepers = { count: Number(String(message.with?.[0])), day: Math.floor(body.time / DAY), tick: body.tick }
      this.#newCount = true
    })
    // Not at once: the count comes ahead of the news that the bot itself is the one in bed.
    bot.on('time', () => {
      if (!this.#newCount || body.tick - this.#sleepers.tick < ONE_DEED_TICKS) return
      this.#newCount = false
      const name = Object.keys(bot.players).find((each) => each !== bot.username)
      const unseen = name && (this.#lost.has(name) || !bot.players[name].entity)
      if (this.#watching && unseen && this.#otherSleeps() && !isAsleep(bot, bot.entity))
        body.tell({ kind: 'abed', name }, true)
    })
    client.on('collect', ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
      const drop = collectorEntityId === bot.entity.id && bot.entities[collectedEntityId]
      const miner = drop && this.#minerOf.get(drop)
      const item = drop && miner && describe(bot, drop)?.item
      if (!item) return
      const taken = this.#taken.get(miner) ?? {}
      this.#taken.set(miner, { ...taken, [String(item)]: (taken[String(item)] ?? 0) + pickupItemCount })
    })
  }

  /** Every bot hears every swing near it, so they are read straight from their bytes. @param {import('../net/client').Client} client */
  followSwings(client) {
    client.removeAllListeners('animation')
    client.shortcut('animation', (fields) => {
      if (!this.#watching) return true
      const entity = this.body.bot.entities[fields.varInt()]
      if (entity?.username && SWINGS.includes(fields.bytes[fields.at])) {
        this.#swung.set(entity, this.body.tick)
        this.#match()
      }
      return true
    })
  }

  forget() {
    this.#lost.clear()
  }

  /** A drop is somebody's if it came out of a block that went within their reach, as they swung. */
  #match() {
    const { bot, tick } = this.body
    this.#broken = this.#broken.filter((each) => tick - each.tick <= ONE_DEED_TICKS)
    this.#fresh = this.#fresh.filter((each) => tick - each.tick <= ONE_DEED_TICKS)
    for (const { drop, cell } of this.#fresh) {
      if (this.#minerOf.has(drop) || !this.#broken.some((block) => String(block.cell) === String(cell))) continue
      const miner = Object.values(bot.players).find(
        ({ entity }) =>
          entity && this.#swungWithin(entity, ONE_DEED_TICKS) && entity.position.distanceTo(drop.position) <= REACH,
      )
      if (miner) this.#minerOf.set(drop, miner.username)
    }
  }

  /** @param {Entity} entity @param {number} ticks */
  #swungWithin(entity, ticks) {
    return this.body.tick - (this.#swung.get(entity) ?? Number.NEGATIVE_INFINITY) <= ticks
  }

  /** Of two players, the count of sleepers tells who it is. */
  #otherSleeps() {
    const { bot, time } = this.body
    const others = this.#sleepers.count - Number(isAsleep(bot, bot.entity))
    return this.#sleepers.day === Math.floor(time / DAY) && others > 0 && Object.keys(bot.players).length === 2
  }

  /** Python's `Person`; null for somebody who is not online. @param {string} name */
  describe(name) {
    const { body } = this
    const { bot } = body
    this.#watching = true
    if (!bot.players[name]) return null
    const lost = this.#lost.get(name)
    const entity = lost ? null : bot.players[name].entity
    const told = { bed: this.#beds.get(name) ?? null, taken: this.#taken.get(name) ?? {} }
    if (!entity) return { ...told, asleep: this.#otherSleeps(), last_seen: lost?.position.toArray() ?? null }
    const { position, yaw, pitch } = entity
    const { x, y, z } = meetingPoint(body, entity)
    const drops = Object.values(bot.entities).filter((drop) => this.#minerOf.get(drop) === name)
    const seen = {
      position: position.toArray(),
      gaze: [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)],
      meeting_point: [x, y, z],
      hidden: !inSight(body, entity),
      at_work: this.#swungWithin(entity, AT_WORK_TICKS),
      drops: drops.map((drop) => drop.position.toArray()),
    }
    return { ...told, asleep: isAsleep(bot, entity), seen }
  }
}

module.exports = { People, meetingPoint }
