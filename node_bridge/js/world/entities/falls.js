const { beside, cellOf } = require('../space')
const { floorUnder } = require('./collision')

/** @import { Living } from './living' */

const SAFE_FALL = 3
const CLIMBABLE = /^(ladder|vine|scaffolding|(weeping|twisting|cave)_vines(_plant)?)$/
const LANDS_UNHURT = /^(allay|bat|bee|blaze|breeze|cat|magma_cube|ocelot|parrot|shulker|wither)$|(golem|ghast)$/
/** The share of a fall's damage that a floor leaves. @type {Record<string, number | undefined>} */
const CUSHIONS = { hay_block: 0.2, honey_block: 0.2, slime_block: 0 }

/** An open trapdoor counts, over a ladder that faces the same way. @param {Living} body */
function isClimbing(body) {
  const { level, states } = body.world
  const cell = cellOf(body)
  const [state, below] = [level.get(cell), level.get(beside(cell, 'down'))]
  if (!states.name(state).endsWith('_trapdoor')) return CLIMBABLE.test(states.name(state))
  return states.name(below) === 'ladder' && states.matches(state, { open: 'true', facing: states.get(below, 'facing') })
}

/** Whether water, an effect or something to hold on to ends its fall. @param {Living} body */
function isCaught(body) {
  const { surroundings, effects } = body
  surroundings.look()
  const floats = effects.level('slow_falling') > 0 || effects.level('levitation') > 0
  return floats || surroundings.water > 0 || surroundings.drag !== null || isClimbing(body)
}

/** @param {Living} body Which has just landed. @param {number} fallen @returns {{ cause: string, damage: number }} */
function landing(body, fallen) {
  const { states, version } = body.world
  const floor = floorUnder(body)
  const name = states.name(floor)
  const safe = SAFE_FALL + body.effects.level('jump_boost')
  if (name === 'pointed_dripstone' && states.matches(floor, { vertical_direction: 'up', thickness: 'tip' })) {
    const added = version.since('1.21.5') ? 2.5 : 2
    return { cause: 'stalagmite', damage: Math.ceil((fallen + added - safe) * 2 - 1e-6) }
  }
  const share = name === 'slime_block' && body.sneaking ? 1 : (CUSHIONS[name] ?? 1)
  return { cause: 'fall', damage: Math.ceil(((name.endsWith('_bed') ? fallen / 2 : fallen) - safe) * share - 1e-6) }
}

/** Counts a move towards a fall, and hurts on landing. @param {Living} body @param {number} rise Negative when going down. */
function fall(body, rise) {
  body.fallDistance = rise > 0 ? 0 : body.fallDistance - rise
  if (body.fallDistance > 1 && isCaught(body)) body.fallDistance = 0
  if (!body.onGround || body.fallDistance === 0) return
  const fallen = body.fallDistance
  body.fallDistance = 0
  body.world.level.landedOn(body, fallen)
  const { cause, damage } = landing(body, fallen)
  if (damage <= 0 || LANDS_UNHURT.test(body.type)) return
  body.lastFall = fallen
  body.hurt(cause, damage)
}

module.exports = { fall }
