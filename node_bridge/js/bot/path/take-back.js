// Where along a path a guest takes its scaffold away: once it has no more need of a block, and only if the path does
// not end somewhere that it would be shut in without it.
const { between, eyesOf, visibleFace } = require('./goals')
const { STRAIGHT } = require('./ground')
const pillar = require('./moves/pillar')
const { HEALTH_KEPT, landing } = require('./obstacles/falling')
const { under } = require('./obstacles/scaffold')
const { ENCLOSURE } = require('./search')
const { roomAt } = require('./work-plan')

/** @typedef {import('./search').Step} Step */
/** @typedef {import('../senses/scan').Cell} Cell */

/** To the middle of a block's top, for somebody who leans over an edge. */
const LEANING_REACH = 4.9
/** The deepest block of a pillar that can be broken from its top, or from the ledge that it leads to. */
const DEEPEST = 3
const FULL_HEALTH = 20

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

/**
 * A pillar that is to go higher loses its lowest block, which would be out of reach afterwards. One that is too high to
 * jump from stays, since it may be the only way down.
 * @param {import('../body').Body} body @param {Step[]} path from the step on the pillar @param {Cell[]} cells
 */
function footOfPillar({ terrain }, [{ x, y, z }, ...ahead], cells) {
  const rise = ahead.findIndex((step) => step.move !== pillar)
  if (rise < 0) return undefined
  const foot = cells.find((cell) => String(cell) === String([x, y - DEEPEST, z]))
  /** @param {{dx: number, dz: number}} side */
  const airy = ({ dx, dz }) => [1, 0, -1, -2, -DEEPEST].every((up) => terrain.at(x + dx, y + up, z + dz).open)
  /** @param {{dx: number, dz: number}} side */
  const survived = ({ dx, dz }) => landing(terrain, x + dx, y + rise + 1, z + dz).harm <= FULL_HEALTH - HEALTH_KEPT
  const side = foot && STRAIGHT.find((side) => airy(side) && survived(side))
  return side && { digs: [foot], side }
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
 * The first of a path's steps, before `limit`, at which to stop and break some of `own`, leaning over a `side` if need be.
 * @param {import('../body').Body} body @param {Step[]} path @param {number} limit @param {Cell[]} own
 * @returns {{index: number, digs: Cell[], side?: {dx: number, dz: number}} | null}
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
    const chore =
      digs.length > 0 ? { digs } : path[index + 1]?.move === pillar && footOfPillar(body, path.slice(index), cells)
    if (chore) return shutInWithout(body, path[path.length - 1], cells) ? null : { index, ...chore }
  }
  return null
}

module.exports = { takeBack }
