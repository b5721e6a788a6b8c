const { OVERWORLD } = require('../dimensions')
const { spawnExperience } = require('../entities/experience')
const { Living } = require('../entities/living')
const { literal } = require('../net/text')
const { cellBox, distanceToBox } = require('../space')
const { InventoryWindow } = require('../windows/crafting')
const { wearArmour, wornArmour } = require('./armour')
const { PortalWait } = require('./crossing')
const { announceDeath, dropEverything } = require('./death')
const { Seat } = require('./boating')
const { Digging } = require('./digging')
const { Eating } = require('./eating')
const { Equipment } = require('./equipment')
const { Experience } = require('./experience')
const { sendAbilities } = require('./game-mode')
const { Hunger } = require('./hunger')
const { Inventory } = require('./inventory')
const { Movement } = require('./movement')
const { pickUp } = require('./picking-up')
const { POSES, takePose } = require('./pose')
const { restorePlayer, savePlayer } = require('./saved')
const { tickSleep, wake } = require('./sleep')
const { blockWithShield } = require('./shield')
const { Speed } = require('./speed')
const { View } = require('./view')
const { Wielding } = require('./wielding')
const { Vitals } = require('./vitals')

/** @import { Entity, Saved } from '../entities/entity' */
/** @import { Connection } from '../net/connection' */
/** @import { Text } from '../net/text' */
/** @import { Pos } from '../space' */
/** @import { Window } from '../windows/window' */

/** On hard, what the damage of mobs and explosions is multiplied by. */
const HARD = 1.5
const LOADING_TICKS = 60
const BLOCK_REACH = 4.5
const TRACKING_INTERVAL = 2

class Player extends Living {
  /** @type {string} `survival`, `creative`, `adventure` or `spectator`. */
  gameMode = 'survival'
  /** Stays true after a respawn in hardcore, which gives no second life. */
  hasDied = false
  sprinting = false
  pose = POSES.standing
  /** Until the client says that it has loaded, or these run out, it can neither act nor be hurt. */
  loadingTicks = 0
  /** Since the last swing or change of held item. */
  chargeTicks = 0
  /** By its own count of ticks. */
  shieldDisabledUntil = 0
  spam = 0
  messagesSent = 0
  /** The head of the bed that the player lies in. @type {Pos | null} */
  bed = null
  sleepTicks = 0
  /** Since the player last lay in a bed. Phantoms come for the sleepless. */
  ticksSinceRest = 0
  /** @type {Pos | null} */
  respawnBed = null
  portalWait = new PortalWait()
  #name
  #lastWindowId = 0
  #unacknowledged = -1
  /** By kind of creature, since the login. @type {Map<string, number>} */
  kills = new Map()
  /** What the switch `early_acks` has put off, in order. @type {(() => void)[]} */
  backlog = []
  backlogTicks = 0
  #vitals = new Vitals()
  /** @type {string | undefined} */
  #chargedWith

  /** @param {Connection} connection @param {string} name @param {string} uuid */
  constructor(connection, name, uuid) {
    super(connection.world, 'player', { ...POSES.standing, health: 20 })
    this.connection = connection
    this.#name = name
    this.uuid = uuid
    this.inventory = new Inventory(this.world.tables)
    /** @type {Equipment} */
    this.equipment = new Equipment(this)
    /** @type {Hunger} */
    this.hunger = new Hunger(this)
    /** @type {Experience} */
    this.experience = new Experience(this)
    /** @type {Movement} */
    this.movement = new Movement(this)
    /** @type {Speed} */
    this.speed = new Speed(this)
    /** @type {Digging} */
    this.digging = new Digging(this)
    /** @type {Eating} */
    this.eating = new Eating(this)
    /** @type {Wielding} */
    this.wielding = new Wielding(this)
    /** @type {Seat} */
    this.seat = new Seat(this)
    /** @type {View} */
    this.view = new View(this)
    /** @type {InventoryWindow} */
    this.inventoryWindow = new InventoryWindow(this)
    /** @type {Window} */
    this.window = this.inventoryWindow
  }

  /** @returns {string} */
  get name() {
    return this.#name
  }

  get displayName() {
    return literal(this.#name)
  }

  get loaded() {
    return this.loadingTicks === 0
  }

  get spectator() {
    return this.gameMode === 'spectator'
  }

  get mayBuild() {
    return this.gameMode === 'survival' || this.creative
  }

  get creative() {
    return this.gameMode === 'creative'
  }

  get invulnerable() {
    return this.spectator || this.creative
  }

  get eyeHeight() {
    return this.pose.eyes
  }

  get armour() {
    return wornArmour(this)
  }

  get keptWarm() {
    return this.inventory.worn.some((stack) => stack?.name.startsWith('leather_'))
  }

  get walksOnSnow() {
    return this.inventory.worn[3]?.name === 'leather_boots'
  }

  /** @param {number} blow */
  wearArmour(blow) {
    wearArmour(this, blow)
  }

  /** @param {Pos} cell @param {number} [slack] What the server allows beyond the client's own reach. */
  reaches(cell, slack = 1) {
    return distanceToBox(this.eyes, cellBox(cell)) < BLOCK_REACH + slack
  }

  /** Gives the client all that it needs after a login or a respawn. @param {Pos} pos */
  arrive(pos) {
    const { world } = this
    this.loadingTicks = LOADING_TICKS
    this.resendVitals()
    this.speed = new Speed(this)
    this.send('difficulty', world.difficulty)
    this.send('held_item_slot', { slot: this.inventory.selected })
    this.send('spawn_position', { location: world.in(OVERWORLD).level.spawn, angle: 0 })
    this.experience.announce()
    this.effects.announce()
    this.describeTo([this])
    this.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
    sendAbilities(this)
    this.teleport(pos)
    world.announceTime([this])
    world.weather.announce(this)
    this.inventoryWindow.resend()
  }

  /** With the next `sync`. */
  resendVitals() {
    this.#vitals = new Vitals()
  }

  /** @param {string} name @param {object} params */
  send(name, params) {
    this.connection.send(name, params)
  }

  /** @param {string} name @param {object} params */
  tellAll(name, params) {
    this.send(name, params)
    this.tellOthers(name, params)
  }

  /** @param {Text} content @param {boolean} [isActionBar] */
  tell(content, isActionBar = false) {
    this.send('system_chat', { content, isActionBar })
  }

  /** @param {Pos} location */
  resendBlock(location) {
    this.send('block_change', { location, type: this.world.level.get(location) })
  }

  /** @param {string} kind @param {Record<string, unknown>} [facts] */
  record(kind, facts) {
    this.world.record(kind, { player: this.name, ...facts })
  }

  /** Notes in the journal what the client is not told. @param {string} what @param {string} why @returns {false} */
  refuse(what, why) {
    this.record('refused', { what, why })
    return false
  }

  /** @param {number} sequence */
  acknowledge(sequence) {
    this.#unacknowledged = Math.max(this.#unacknowledged, sequence)
  }

  tick() {
    super.tick()
    if (this.backlog.length > 0 && --this.backlogTicks <= 0) for (const act of this.backlog.splice(0)) act()
    if (this.loadingTicks > 0) this.loadingTicks--
    if (this.spam > 0) this.spam--
    this.view.tick()
    if (!this.alive) return
    const holding = this.inventory.held?.name
    this.chargeTicks = holding === this.#chargedWith ? this.chargeTicks + 1 : 0
    this.#chargedWith = holding
    if (!this.window.valid) this.dismissWindow()
    this.ticksSinceRest = this.bed ? 0 : this.ticksSinceRest + 1
    tickSleep(this)
    this.digging.tick()
    this.eating.tick()
    this.wielding.tick()
    this.seat.tick()
    this.hunger.tick()
    if (this.alive && !this.spectator) pickUp(this)
    this.track(TRACKING_INTERVAL)
    this.movement.tick()
    if (this.alive) this.portalWait.tick(this)
  }

  /** Sends what changed about the player since the last call. */
  sync() {
    if (this.#unacknowledged >= 0) this.send('acknowledge_player_digging', { sequenceId: this.#unacknowledged })
    this.#unacknowledged = -1
    this.window.sync()
    this.#vitals.sync(this)
    this.equipment.sync()
    this.speed.sync()
  }

  /** @param {Player[]} viewers @returns {boolean} */
  showTo(viewers) {
    if (!super.showTo(viewers)) return false
    this.equipment.showTo(viewers)
    return true
  }

  updatePose() {
    takePose(this)
  }

  /** @param {Pos} pos @param {number} [yaw] @param {number} [pitch] */
  teleport(pos, yaw, pitch) {
    this.seat.vacate()
    super.teleport(pos, yaw, pitch)
    this.view.follow()
    this.movement.sendPosition()
  }

  /** @param {(id: number) => Window} create */
  openWindow(create) {
    if (this.world.switches.every('withhold_window')) return void this.refuse('open', 'switch')
    if (this.window !== this.inventoryWindow) this.dismissWindow()
    this.#lastWindowId = (this.#lastWindowId % 100) + 1
    this.window = create(this.#lastWindowId)
    this.window.open()
  }

  /** Closes the window on the server's own initiative. */
  dismissWindow() {
    this.send('close_window', { windowId: this.window.id })
    this.closeWindow()
  }

  closeWindow() {
    this.window.close()
    this.inventoryWindow.inheritKnowledge(this.window)
    this.window = this.inventoryWindow
  }

  /** @param {number} amount */
  exhaust(amount) {
    if (!this.invulnerable) this.hunger.exhaust(amount)
  }

  /** @param {number} points @param {number} saturation */
  feed(points, saturation) {
    this.hunger.feed(points, saturation)
  }

  /** @param {string} cause @param {number} amount @param {Entity} [attacker] @param {Entity} [missile] @returns {boolean} */
  hurt(cause, amount, attacker, missile) {
    if (!this.loaded || amount <= 0 || (cause === 'in_wall' && this.bed)) return false
    const scaled =
      cause.endsWith('explosion') ||
      cause === 'bad_respawn_point' ||
      (attacker instanceof Living && attacker.type !== 'player')
    const blow = scaled ? amount * HARD : amount
    if (!this.invulnerable && blockWithShield(this, cause, blow, missile ?? attacker)) return false
    return super.hurt(cause, blow, attacker, missile)
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    if (lost > 0) {
      this.exhaust(this.world.version.damageType(cause).exhaustion)
      this.record('hurt', { cause, amount: lost, ...(attacker && { by: attacker.type }) })
    }
    wake(this, 'hurt')
  }

  /** @param {string} cause @param {Entity} [attacker] */
  die(cause, attacker) {
    this.hasDied = true
    this.ticksSinceRest = 0
    this.setFire(0)
    this.eating.stop()
    this.wielding.stop()
    this.seat.vacate()
    this.digging.abort()
    announceDeath(this, cause, attacker)
    if (this.window === this.inventoryWindow) this.closeWindow()
    else this.dismissWindow()
    if (!this.spectator && !this.world.rules.keepInventory) {
      dropEverything(this)
      spawnExperience(this.world, this, this.experience.forfeit())
    }
    super.die(cause, attacker)
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), ...savePlayer(this) }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    restorePlayer(this, data)
  }

  vanish() {
    this.setHidden(true)
  }
}

module.exports = { Player }
