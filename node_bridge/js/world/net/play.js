const { playerCommand } = require('../commands')
const { chat, checkSeen } = require('../player/chat')
const { attack } = require('../player/combat')
const { respawn } = require('../player/death')
const { conjure } = require('../player/game-mode')
const { dropHeld, swapHands } = require('../player/hands')
const { wrapDegrees } = require('../player/movement')
const { useBlock, useEntity, useItem } = require('../player/right-click')
const { wake } = require('../player/sleep')
const { editBook } = require('../player/writing')
const { handleClick } = require('../windows/clicks')
const { selectTrade } = require('../windows/merchant')
const { USE_ENTITY } = require('./dialects')

/** @import { Player } from '../player/player' */

/** What the `block_dig` packet can ask for, by its status. @type {((player: Player, packet: any) => void)[]} */
const PLAYER_ACTIONS = [
  (player, { location }) => player.digging.start(location),
  (player) => player.digging.abort(),
  (player, { location }) => player.digging.finish(location),
  (player) => dropHeld(player, true),
  (player) => dropHeld(player, false),
  (player) => {
    player.wielding.release()
    player.eating.stop()
  },
  (player) => swapHands(player),
]
const LAST_DIG_ACTION = 2
/** The category of statistics that counts kills. */
const KILLED = 6
const EARLY_TICKS = 4

/** @param {Player} player @param {string} what @returns {boolean} */
function mayAct(player, what) {
  if (!player.loaded) return player.refuse(what, 'not_loaded')
  return player.alive || player.refuse(what, 'dead')
}

/** Of vanilla's statistics, only the kills are kept. @param {Player} player */
function sendStatistics(player) {
  const { switches, version } = player.world
  if (switches.once('lose_answer')) return
  const entries = [...player.kills].map(([kind, value]) => {
    return { categoryId: KILLED, statisticId: version.data.entitiesByName[kind].id, value }
  })
  player.send('statistics', { entries })
}

/** Packets with no entry are valid and ignored. @type {Record<string, (player: Player, packet: any) => void>} */
const HANDLERS = {
  keep_alive: (player, { keepAliveId }) => player.connection.answerKeepAlive(BigInt(keepAliveId)),
  teleport_confirm: (player, { teleportId }) => player.movement.confirmTeleport(teleportId),
  position: (player, packet) => player.movement.handle(packet),
  position_look: (player, packet) => player.movement.handle(packet),
  look: (player, packet) => player.movement.handle(packet),
  flying: (player, packet) => player.movement.handle(packet),
  vehicle_move: (player, packet) => player.seat.move(packet),
  chat_command: (player, { command }) => playerCommand(player, command),
  window_click: handleClick,
  select_trade: selectTrade,
  edit_book: editBook,
  set_creative_slot: conjure,
  close_window: (player) => player.closeWindow(),

  chat_message(player, { message, timestamp, offset, acknowledged, checksum }) {
    if (checkSeen(player, (seen) => seen.update(offset, acknowledged, checksum))) chat(player, message, timestamp)
  },
  chat_command_signed(player, { command, messageCount, acknowledged, checksum }) {
    if (checkSeen(player, (seen) => seen.update(messageCount, acknowledged, checksum))) playerCommand(player, command)
  },
  message_acknowledgement(player, { count }) {
    checkSeen(player, (seen) => seen.advance(count))
  },
  player_loaded(player) {
    player.loadingTicks = 0
  },
  client_command(player, { actionId }) {
    if (actionId === 'perform_respawn' && !player.alive) respawn(player)
    if (actionId === 'request_stats') sendStatistics(player)
  },
  held_item_slot(player, { slotId }) {
    if (slotId < 0 || slotId > 8 || slotId === player.inventory.selected) return
    player.inventory.selected = slotId
    player.eating.stopUnlessHeld()
    player.wielding.stopUnlessHeld()
  },
  arm_animation(player, { hand }) {
    player.chargeTicks = 0
    player.tellOthers('animation', { entityId: player.id, animation: hand === 0 ? 0 : 3 })
  },
  entity_action(player, { actionId }) {
    if (!player.loaded) return
    if (actionId === 'stop_sleeping') wake(player, 'left_bed')
    if (actionId === 'start_sneaking' || actionId === 'stop_sneaking') player.sneaking = actionId === 'start_sneaking'
    if (actionId === 'start_sprinting' || actionId === 'stop_sprinting')
      player.sprinting = actionId === 'start_sprinting'
    player.updatePose()
  },
  block_dig(player, packet) {
    const action = PLAYER_ACTIONS[packet.status]
    if (!action) throw new RangeError(`Unknown player action ${packet.status}`)
    const digs = packet.status <= LAST_DIG_ACTION
    if (!mayAct(player, digs ? 'dig' : 'use_item')) return
    action(player, packet)
    if (digs) player.acknowledge(packet.sequence)
  },
  block_place(player, packet) {
    if (!mayAct(player, 'place')) return
    player.acknowledge(packet.sequence)
    useBlock(player, packet)
  },
  use_item(player, { hand, sequence, rotation }) {
    if (!mayAct(player, 'use_item')) return
    player.acknowledge(sequence)
    if (Number.isFinite(rotation.x + rotation.y)) {
      player.yaw = wrapDegrees(rotation.x)
      player.pitch = Math.max(-90, Math.min(90, rotation.y))
    }
    useItem(player, player.inventory.slotOfHand(hand))
  },
  use_entity(player, { target, mouse, hand }) {
    const entity = player.world.entities.get(target)
    if (!entity || !mayAct(player, mouse === USE_ENTITY.attack ? 'attack' : 'interact')) return
    if (mouse === USE_ENTITY.attack) attack(player, entity)
    if (mouse === USE_ENTITY.interact) useEntity(player, entity, player.inventory.slotOfHand(hand))
  },
}

/** @param {Player} player @param {string} name @param {any} packet */
function handlePlayPacket(player, name, packet) {
  const early = player.world.switches.set.early_acks && (name === 'block_place' || name === 'use_item')
  if (early) {
    player.acknowledge(packet.sequence)
    if (player.backlog.length === 0) player.backlogTicks = EARLY_TICKS
  }
  if (early || player.backlog.length > 0) player.backlog.push(() => HANDLERS[name]?.(player, packet))
  else HANDLERS[name]?.(player, packet)
}

module.exports = { handlePlayPacket }
