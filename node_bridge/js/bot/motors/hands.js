// Every motor job but walking. Each sends what a game client would and waits for the server's answer. None
// predicts a result, which is why Mineflayer's own dig, craft, placeBlock and consume are not used.
const { Vec3 } = require('vec3')
const { visibleFace } = require('../path/goals')
const { isAsleep } = require('../senses/snapshot')
const { FIRST_HOTBAR } = require('../senses/slots')
const { faceNumber, middleOf, sendClick } = require('./faces')
const { degrees } = require('./wielding')
const { speak } = require('./speech')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../body').Job} Job */

/** How long the server may take over an answer. */
const PATIENCE = 40
/** These turn into one another by themselves, also under the spade. */
const SOIL = /^(dirt|grass_block|farmland|mycelium)$/
const DIG = { start: 0, abort: 1, finish: 2, release: 5 }

/** @param {Body} body @param {number} status @param {Cell} cell */
function sendDig(body, status, cell, face = 0) {
  body.client.write('block_dig', { status, location: new Vec3(...cell), face, sequence: ++body.sequence })
}

/** A server turns the head in its next tick. @param {Body} body @param {{yaw: number, pitch: number}} look @returns {Job} */
function* turn(body, look) {
  const { bot, client } = body
  bot.look(look.yaw, look.pitch, true)
  yield
  yield
  // Mineflayer tells of a turn with its physics, which can fall behind on a busy machine.
  const { onGround } = bot.entity
  client.write('look', { ...degrees(look), flags: { onGround, hasHorizontalCollision: false } })
  return {}
}

/** @param {Body} body @param {{cell: Cell, ticks: number}} args ticks: on dry ground @returns {Job} */
function* dig(body, { cell, ticks }) {
  const { bot, terrain } = body
  yield* body.until(() => bot.entity.onGround, 10)
  const { position, onGround } = bot.entity
  const face = visibleFace(body, position, cell)
  const { x, y, z } = face?.point ?? { x: cell[0] + 0.5, y: cell[1] + 0.5, z: cell[2] + 0.5 }
  bot.lookAt(new Vec3(x, y, z), true)
  const submerged = terrain.at(Math.floor(position.x), Math.floor(position.y + 1.62), Math.floor(position.z)).water
  const due = body.tick + ticks * (onGround ? 1 : 5) * (submerged ? 5 : 1)
  if (submerged && body.treading.diving) body.treading.dive(due - body.tick)
  const side = faceNumber(face?.side ?? [0, 1, 0])
  let block = terrain.at(...cell).name
  const changed = () => {
    const { name } = terrain.at(...cell)
    if (SOIL.test(name) && SOIL.test(block)) block = name
    return name !== block
  }

  sendDig(body, DIG.start, cell, side)
  let finished = ticks === 0
  try {
    for (let swing = 0; body.tick < due; swing++) {
      if (changed()) return { broke: null }
      if (swing % 6 === 0) bot.swingArm('right')
      yield
    }
    if (changed()) return { broke: null }
    if (!finished) sendDig(body, DIG.finish, cell, side)
    finished = true
    return { broke: (yield* body.until(changed, PATIENCE + ticks)) ? block : null }
  } finally {
    if (!finished) sendDig(body, DIG.abort, cell, side)
  }
}

/** A proxy may acknowledge a click before the game has seen it. @param {Body} body @param {number} sequence @returns {Job} */
function* dealtWith(body, sequence) {
  const read = body.roundTrips.ask()
  yield* body.until(() => body.acknowledged >= sequence && read(), PATIENCE)
  return { confirmed: body.acknowledged >= sequence || read() }
}

/**
 * Right-clicks a block's face.
 * @param {Body} body
 * @param {{cell: Cell, side: Cell, cursor?: Cell | null, yaw: number | null, pitch?: number | null, sneak: boolean, unless?: () => boolean}} args
 * @returns {Job}
 */
function* use_block(body, { cell, side, cursor, yaw, pitch, sneak, unless }) {
  const { bot } = body
  const [cursorX, cursorY, cursorZ] = cursor ?? middleOf(side)
  bot.lookAt(new Vec3(...cell).offset(cursorX, cursorY, cursorZ), true)
  try {
    if (sneak) bot.setControlState('sneak', true)
    yield* turn(body, { yaw: yaw ?? bot.entity.yaw, pitch: pitch ?? bot.entity.pitch })
    if (unless?.()) return { confirmed: true }
    // Only sneaking with something in the hand keeps a click from using the block.
    const placing = sneak && body.slots.inventory[FIRST_HOTBAR + body.slots.hand]
    if (!placing && body.dimension.explodes(body.terrain.at(...cell).name)) return { confirmed: false }
    const sequence = sendClick(body, cell, side, [cursorX, cursorY, cursorZ])
    return yield* dealtWith(body, sequence)
  } finally {
    if (sneak) bot.setControlState('sneak', false)
  }
}

/** @param {Body} body @param {{ticks: number}} args @returns {Job} */
function* consume(body, { ticks }) {
  const before = body.seen.swallowed
  const inHand = () => body.slots.inventory[FIRST_HOTBAR + body.slots.hand]
  const [meal, food] = [inHand(), body.bot.food]
  const left = () => (inHand()?.item === meal?.item ? (inHand()?.count ?? 0) : 0)
  const fed = () => body.bot.food > food && left() < (meal?.count ?? 0)
  body.client.write('use_item', { hand: 0, sequence: ++body.sequence, rotation: { x: 0, y: 0 } })
  try {
    const confirmed = yield* body.until(() => body.seen.swallowed !== before || fed(), ticks + PATIENCE)
    // Not every server announces the last bite.
    if (confirmed && body.seen.swallowed === before) body.tell({ kind: 'swallowed' }, false)
    // The slot and the food bar follow within a tick.
    yield* body.until(() => false, 2)
    return { confirmed }
  } finally {
    sendDig(body, DIG.release, [0, 0, 0])
  }
}

/** Uses the held item along a line of sight, as with a bucket. @param {Body} body @param {{yaw: number, pitch: number}} look @returns {Job} */
function* use_item(body, look) {
  yield* turn(body, look)
  const sequence = ++body.sequence
  const { yaw, pitch } = degrees(look)
  const rotation = { x: yaw, y: pitch }
  body.client.write('use_item', { hand: 0, sequence, rotation })
  return yield* dealtWith(body, sequence)
}

/** Uses the held item on a creature. @param {Body} body @param {{id: number}} args @returns {Job} */
function* touch(body, { id }) {
  const { bot } = body
  const entity = bot.entities[id]
  if (!entity) return { confirmed: false }
  bot.lookAt(entity.position.offset(0, entity.height / 2, 0), true)
  body.client.write('use_entity', { target: id, mouse: 0, hand: 0, sneaking: false })
  bot.swingArm('right')
  yield* body.until(() => false, 2)
  return { confirmed: true }
}

/** @param {Body} body @returns {Job} */
function* get_up(body) {
  const { bot } = body
  body.client.write('entity_action', { entityId: bot.entity.id, actionId: 'stop_sleeping', jumpBoost: 0 })
  return { confirmed: yield* body.until(() => !isAsleep(bot, bot.entity), PATIENCE) }
}

/** @param {Body} body @param {{text: string, to: string | null}} line @returns {Job} */
function* chat(body, line) {
  speak(body, line)
  return yield* wait(body, { ticks: PATIENCE, until: ['chat'] })
}

/** Waits, at most until one of some kinds of thing happens. @param {Body} body @param {{ticks: number, until: string[]}} args @returns {Job} */
function* wait(body, { ticks, until }) {
  const before = until.map((kind) => body.seen[kind])
  const happened = () => until.some((kind, index) => body.seen[kind] !== before[index])
  return { confirmed: yield* body.until(happened, ticks) }
}

module.exports = { chat, consume, dig, get_up, touch, turn, use_block, use_item, wait }
