const { DIMENSIONS } = require('../dimensions')
const { restoreEntity } = require('../entities/kinds')
const { FACES, beside } = require('../space')

/** @import { World } from '../world' */

/** @typedef {ReturnType<typeof takeSnapshot>} Snapshot */

/** A whole game as plain JSON. Write it out before the next tick: it shares parts with the world. @param {World} world */
function takeSnapshot(world) {
  const { age, dayTime, lastJournalSeq, rules, settings } = world
  const players = [...world.online]
  return {
    ...{ seed: settings.seed, terrain: settings.terrain, age, dayTime, lastJournalSeq, rules },
    source: world.level.imported?.save(),
    peaceful: world.peaceful,
    chance: world.random.state,
    version: world.version.name,
    operators: [...world.operators],
    weather: world.weather.save(),
    dimensions: Object.fromEntries([...world.worlds].map(([{ name }, each]) => [name, saveDimension(each)])),
    players: [...world.absent.values(), ...players.map((player) => player.save())],
    occupiedBeds: players.flatMap(({ bed }) => (bed ? [bed] : [])),
  }
}

/** @param {World} world */
function saveDimension({ level, entities }) {
  const kept = [...entities.values()].filter((entity) => entity.type !== 'player' && entity.saved && entity.alive)
  return { level: level.save(), entities: kept.map((entity) => entity.save()) }
}

/** Players come back as they were when they next log in. @param {World} world A new one, of the same seed and terrain. @param {Snapshot} snapshot */
function restoreSnapshot(world, snapshot) {
  const { level, states } = world
  const { age, dayTime, lastJournalSeq } = snapshot
  Object.assign(world, { age, dayTime, lastJournalSeq, operators: new Set(snapshot.operators) })
  world.peaceful = Boolean(snapshot.peaceful)
  Object.assign(world.rules, snapshot.rules)
  world.weather.restore(snapshot.weather)
  if (snapshot.source) level.imported?.restore(snapshot.source)
  for (const [name, dimension] of DIMENSIONS) {
    const saved = snapshot.dimensions[name]
    if (!saved) continue
    world.in(dimension).level.restore(saved.level)
    for (const entity of saved.entities) restoreEntity(world.in(dimension), entity)
  }
  for (const player of snapshot.players) world.absent.set(player.name, player)
  // Sleepers are saved standing, so nobody would ever get up from these.
  for (const cell of snapshot.occupiedBeds.flatMap((head) => [head, ...FACES.map((face) => beside(head, face))])) {
    if (level.nameAt(cell).endsWith('_bed')) level.setAlone(cell, states.with(level.get(cell), { occupied: 'false' }))
  }
  world.random.state = snapshot.chance
}

module.exports = { restoreSnapshot, takeSnapshot }
