const { DIMENSIONS, OVERWORLD } = require('../dimensions')
const { translate } = require('../net/text')
const { gameModeId, sendPermissions } = require('./game-mode')
const { Player } = require('./player')
const { DAY_TICKS, wake } = require('./sleep')
const { findSpawn, worldState } = require('./spawn')

/** @import { Connection } from '../net/connection' */

/** @param {Player[]} players */
function tabList(players) {
  return {
    action: { add_player: true, update_game_mode: true, update_listed: true, update_latency: true },
    data: players.map((player) => ({
      uuid: player.uuid,
      player: { name: player.name, properties: [] },
      gamemode: gameModeId(player),
      listed: 1,
      latency: 0,
    })),
  }
}

/** @param {Connection} connection @param {string} name @param {string} uuid @returns {Player} */
function join(connection, name, uuid) {
  const before = connection.world.absent.get(name)
  const world = connection.world.in(DIMENSIONS.get(before?.dimension) ?? OVERWORLD)
  const { viewDistance, maxPlayers, hardcore, gameMode } = world.settings
  const player = new Player(connection, name, uuid)
  player.world = world
  world.absent.delete(name)
  if (before) player.restore(before)
  else player.gameMode = gameMode

  player.send('login', {
    entityId: player.id,
    isHardcore: hardcore,
    worldNames: [...DIMENSIONS.keys()].map((each) => `minecraft:${each}`),
    maxPlayers,
    viewDistance,
    simulationDistance: viewDistance,
    reducedDebugInfo: false,
    enableRespawnScreen: true,
    doLimitedCrafting: false,
    worldState: worldState(player),
    enforcesSecureChat: false,
  })
  if (world.switches.set.wrapped_time) {
    const time = BigInt(world.dayTime % DAY_TICKS)
    player.send('update_time', { age: BigInt(world.dayTime), time, tickDayTime: true })
  }
  if (world.switches.set.time_once) {
    const tickDayTime = world.rules.doDaylightCycle
    player.send('update_time', { age: BigInt(world.age), time: BigInt(world.dayTime), tickDayTime })
  }
  sendPermissions(player)
  world.announce(translate('multiplayer.player.joined', name))
  world.broadcast('player_info', tabList([player]))
  world.players.add(player)
  world.online.add(player)
  player.send('player_info', tabList([...world.online]))
  player.spawn(before ? player : (world.level.imported?.feet ?? findSpawn(world, name)))
  player.arrive(player)
  player.record('joined')
  if (before?.boat) player.seat.resume(before.boat)
  return player
}

/** @param {Player} player */
function leave(player) {
  const { world } = player
  wake(player, 'left_game')
  player.closeWindow()
  player.view.clear()
  player.remove()
  player.seat.boat?.remove()
  world.players.delete(player)
  world.online.delete(player)
  world.absent.set(player.name, player.save())
  world.broadcast('player_remove', { players: [player.uuid] })
  world.announce(translate('multiplayer.player.left', player.name))
  player.record('left')
}

module.exports = { join, leave }
