// Buttons, levers and pressure plates, and the doors that they work. No wire carries their signal any farther.
const { FACES, beside, listOf, opposite, shifted } = require('../space')
const { mountingSide, otherHalfSide } = require('./support')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const PLATE_BOX = [1 / 16, 0, 1 / 16, 15 / 16, 0.25, 15 / 16]
const OPENS = /_(door|trapdoor|fence_gate)$/

/** @param {string} name */
const isPlate = (name) => name.endsWith('_pressure_plate')

/** @param {string} name */
const isSwitch = (name) => name === 'lever' || name.endsWith('_button')

/** A weighted plate has a `power` in place of `powered`. @param {BlockStates} states @param {number} state */
function isOn(states, state) {
  const name = states.name(state)
  if (!isSwitch(name) && !isPlate(name)) return false
  return states.get(state, 'powered') === 'true' || Number(states.get(state, 'power')) > 0
}

/** By a switch beside it, or by one fixed to a solid block beside it. @param {World} world @param {Pos} pos */
function isPowered({ level, states }, pos) {
  return FACES.some((face) => {
    const next = beside(pos, face)
    if (!states.isOpaque(level.get(next))) return isOn(states, level.get(next))
    return FACES.some((side) => {
      const state = level.get(beside(next, side))
      return isOn(states, state) && mountingSide(states, state) === opposite(side)
    })
  })
}

/**
 * A door moves only when its signal changes, so a hand can shut one that is powered.
 * @param {World} world @param {Pos} pos @returns {Pos[]} The cells that swung.
 */
function obeySignal(world, pos) {
  const { level, states } = world
  const state = level.get(pos)
  if (!OPENS.test(states.name(state))) return []
  const side = otherHalfSide(states, state)
  const halves = side ? [pos, beside(pos, side)] : [pos]
  const powered = String(halves.some((half) => isPowered(world, half)))
  if (powered === states.get(state, 'powered')) return []
  for (const half of halves) level.setAlone(half, states.with(level.get(half), { powered, open: powered }))
  return powered === states.get(state, 'open') ? [] : halves
}

/** @param {World} world @param {Pos} pos Of a switch or a plate. @param {boolean} on */
function setSignal(world, pos, on) {
  const { level, states } = world
  const state = states.with(level.get(pos), { powered: String(on), power: on ? '1' : '0' })
  level.setAlone(pos, state)
  level.ticks.wake(pos, state)
  return tellDoors(world, pos, state)
}

/** @param {World} world @param {Pos} pos @param {number} state Of a switch or a plate that has changed or gone. */
function tellDoors(world, pos, state) {
  const centres = [pos, beside(pos, mountingSide(world.states, state))]
  return centres.flatMap((centre) => FACES.flatMap((face) => obeySignal(world, beside(centre, face))))
}

/** A click on a lever or a button. @param {Player} player @param {Pos} pos */
function flick({ world, name }, pos) {
  const on = isOn(world.states, world.level.get(pos))
  if (on && world.level.nameAt(pos) !== 'lever') return
  for (const moved of setSignal(world, pos, !on)) {
    world.record('worked', { player: name, pos: listOf(moved), block: world.level.nameAt(moved) })
  }
}

/** Only living bodies press a plate here. @param {World} world @param {Pos} pos */
function isTrodden({ level }, pos) {
  return level.entitiesIn(shifted(PLATE_BOX, pos)).some((entity) => 'health' in entity && !entity.hidden)
}

/** @param {World} world @param {Pos} pos Of a plate that a body's box reaches into. */
function tread(world, pos) {
  if (!isOn(world.states, world.level.get(pos)) && isTrodden(world, pos)) setSignal(world, pos, true)
}

/** @type {Behaviour} */
const BUTTON = {
  name: 'button',
  delay: ({ states }, _pos, state) => (!isOn(states, state) ? 0 : states.name(state).includes('stone') ? 20 : 30),
  tick: (world, pos) => setSignal(world, pos, false),
}

/** @type {Behaviour} */
const PLATE = {
  name: 'plate',
  delay: ({ states }, _pos, state) => (!isOn(states, state) ? 0 : states.name(state).includes('weighted') ? 10 : 20),
  tick: (world, pos) => setSignal(world, pos, isTrodden(world, pos)),
}

module.exports = { BUTTON, PLATE, flick, isOn, isPlate, isSwitch, tellDoors, tread }
