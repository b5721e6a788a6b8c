const { OVERWORLD } = require('../dimensions')
const { FULL_AIR } = require('../entities/hazards')
const { translate } = require('../net/text')
const { rehome } = require('./crossing')
const { setGameMode } = require('./game-mode')
const { Hunger } = require('./hunger')
const { standingPlaceBy } = require('./sleep')
const { findSpawn, worldState } = require('./spawn')
const { scatter } = require('./tossing')

/** @import { Entity } from '../entities/entity' */
/** @import { Player } from './player' */

const HIGH_FALL = 5

/** @param {Player} player @param {string} cause @param {Entity} [attacker] */
function announceDeath(player, cause, attacker) {
  const { world } = player
  const { version } = world
  let key = `death.attack.${version.damageType(cause).message}`
  const culprit = attacker ?? player.foe
  if (cause === 'fall' && player.lastFall > HIGH_FALL)
    key = culprit ? 'death.fell.assist' : 'death.fell.accident.generic'
  else if (culprit && !attacker && version.data.language[`${key}.player`]) key += '.player'
  // A command can deal a kind of damage whose message names an attacker, without one.
  if (!culprit && version.data.language[key]?.includes('%2$s')) key = 'death.attack.generic'
  const link = cause === 'bad_respawn_point' ? ['death.attack.badRespawnPoint.link'] : []
  if (link.length > 0) key = 'death.attack.badRespawnPoint.message'
  const named = culprit && link.length === 0 ? [player, culprit] : [player]
  const message = translate(
    key,
    ...named.map((entity) => entity.displayName),
    ...link.map((part) => translate('chat.square_brackets', translate(part))),
  )
  player.send('death_combat_event', { playerId: player.id, message })
  world.announce(message)
  const words = version.english(
    key,
    ...named.map((entity) => entity.name),
    ...link.map((part) => `[${version.english(part)}]`),
  )
  player.record('died', { cause, message: words, ...(culprit && { by: culprit.type }) })
}

/** @param {Player} player */
function dropEverything(player) {
  const { slots } = player.inventory
  for (const stack of slots) if (stack) scatter(player, stack)
  slots.fill(null)
}

/** In hardcore the dead come back only to watch. @param {Player} player */
function respawn(player) {
  const { respawnBed } = player
  const world = player.world.in(OVERWORLD)
  const hasBed = respawnBed && world.level.nameAt(respawnBed).endsWith('_bed')
  player.effects.clear()
  player.view.clear()
  player.send('respawn', { worldState: worldState(player, world), copyMetadata: 0 })
  const pos = hasBed ? standingPlaceBy(world, respawnBed) : findSpawn(world, player.name)
  if (player.world !== world) rehome(player, world, pos)
  player.hunger = new Hunger(player)
  player.deadTicks = 0
  player.setAir(FULL_AIR)
  player.setFire(0)
  player.fallDistance = 0
  player.setHealth(player.maxHealth)
  player.hasDied = Boolean(world.settings.hardcore)
  setGameMode(player, player.hasDied ? 'spectator' : player.gameMode)
  player.arrive(pos)
}

module.exports = { announceDeath, dropEverything, respawn }
