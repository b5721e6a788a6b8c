// A right click whose result is judged by what the server then shows.
const { isDeepStrictEqual } = require('node:util')
const { visibleFace } = require('../path/goals')
const { describe } = require('../senses/scan')
const { use_block } = require('./hands')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../body').Job} Job */

/** Some servers send a block's change a tick after they acknowledge the click. */
const AFTERMATH_TICKS = 2

/**
 * Clicks a block, and gives the states that the `watched` cell went through from the click to the server's answer.
 * What happened before the click or after the answer is left out, as the work of somebody else, or of time.
 * If the cell is no longer as it was `seen` once the head has turned, no click is sent.
 * @param {Body} body @param {{cell: Cell, side: Cell | null, watched: Cell, seen: object, sneak: boolean}} args Without a side, one that is in sight.
 * @returns {Job}
 */
function* use_on(body, { cell, side, watched, seen, sneak }) {
  const { terrain } = body
  const states = [terrain.stateAt(...watched)]
  /** @type {Body['terrain']['watchers'][number]} */
  const watcher = (x, y, z, _was, now) => {
    if (x === watched[0] && y === watched[1] && z === watched[2]) states.push(now)
  }
  let forestalled = false
  const unless = () => (forestalled = states.length > 1 || !isDeepStrictEqual(describe(terrain.kind(states[0])), seen))
  const face = side ?? visibleFace(body, body.bot.entity.position, cell)?.side ?? [0, 1, 0]
  terrain.watchers.push(watcher)
  try {
    const answer = yield* use_block(body, { cell, side: face, yaw: null, sneak, unless })
    yield* body.until(() => states.length > 1, AFTERMATH_TICKS)
    return { ...answer, forestalled, states: states.map((state) => describe(terrain.kind(state))) }
  } finally {
    terrain.watchers.splice(terrain.watchers.indexOf(watcher), 1)
  }
}

module.exports = { use_on }
