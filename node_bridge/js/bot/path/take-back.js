// Where along a path a guest takes its scaffold away: once it has no more need of a block, and only if the path does
// not end somewhere that it would be shut in without it.
const { between, eyesOf, visibleFace } = require('./goals')
const { under } = require('./obstacles/scaffold')
const { ENCLOSURE } = require('./search')
const { roomAt } = require('./work-plan')

/** @typedef {import('./search').Step} Step */
/** @typedef {import('../senses/scan').Cell} Cell */

/** To the middle of a block's top, for somebody who leans over an edge. */
const LEANING_REACH = 4.9

/** The blocks that can be broken from a step, each after those on top of it. @param {import('../body').Body} body @param {Step} step @param {Cell[]} cells highest first */
function withinReach(body, { x, floor, z }, cells) {
  const feet = { x: x + 0.5, y: floor, z: z + 0.5 }
  /** @type {Cell[]} */
  const reached = []
  for (const cell of cells) {
    if (between(eyesOf(feet), { x: cell[0] + 0.5, y: cell[1] + 1, z: cell[2] + 0.5 }) > LEANING_REACH) continue
    const uncovered = reached.some((other) => other[0] === cell[0] && other[1] === cell[1] + 1 && other[2] === cell[2])
    if (uncovered || visibleFace(body, feet, cell)) reached.push(cell)
  }
  return reached
}

/** @param {import('../body').Body} body @param {Step} end @param {Cell[]} cells */
function shutInWithout({ terrain }, { x, y, z }, cells) {
  const [gone, air] = [new Set(cells.map(String)), terrain.kind(0)]
  const bare = Object.create(terrain)
  /** @type {typeof terrain.at} */
  bare.at = (...cell) => (gone.has(String(cell)) ? air : terrain.at(...cell))
  return roomAt(bare, [x, y, z], { diggable: {} }) < ENCLOSURE
}

/**
 * The first of a path's steps, before `limit`, at which to stop and break some of `own`.
 * @param {import('../body').Body} body @param {Step[]} path @param {number} limit @param {Cell[]} own
 */
function takeBack(body, path, limit, own) {
  if (own.length === 0) return null
  const lastUse = new Map(path.map((step, index) => [String(under(step)), index]))
  const lastPlacing = path.findLastIndex((step) => step.move.places)
  const cells = own.filter((cell) => body.terrain.at(...cell).full).sort((a, b) => b[1] - a[1])
  for (let index = 0; index < limit; index++) {
    const step = path[index]
    if (body.terrain.at(step.x, step.y - 1, step.z).open) continue
    const spare = cells.filter(
      (cell) =>
        (lastUse.get(String(cell)) ?? -1) < index && (cell[0] !== step.x || cell[2] !== step.z || cell[1] > step.y),
    )
    let digs = withinReach(body, step, spare)
    // A bridge that is still being built keeps its way back for as long as it can.
    if (index < lastPlacing) {
      const later = withinReach(body, path[index + 1], spare)
      digs = digs.filter((cell) => !later.includes(cell))
    }
    if (digs.length > 0) return shutInWithout(body, path[path.length - 1], cells) ? null : { index, digs }
  }
  return null
}

module.exports = { takeBack }
