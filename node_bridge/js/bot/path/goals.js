// What counts as having arrived, for each kind of trip.
const { meetingPoint } = require('../senses/people')
const { heightOf, Relief } = require('../senses/relief')
const { SIDES } = require('../senses/terrain')
const { size } = require('../senses/snapshot')
const { speciesOf } = require('../senses/species')
const { STRAIGHT } = require('./ground')
const { hiddenFrom } = require('../senses/cover')

/** @typedef {import('../senses/terrain').Point} Point */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../body').Body} Body */
/** @typedef {import('prismarine-entity').Entity} Entity */
/** @typedef {{x: number, y: number, z: number, floor: number}} Footing */
/**
 * @typedef {object} Goal
 * @property {(footing: Footing) => number} distance a guess at the blocks still to walk
 * @property {(footing: Footing) => Point | null} standingPoint where in a cell the goal is met, if it is
 * @property {(feet: Point) => boolean} met
 * @property {() => Point | null} [quarry] where a moving target is; null once it is gone
 * @property {boolean} [hasty] met in passing, and any way that gets nearer is better than none
 * @property {() => boolean} [lagging] whether it is worth a sprint for now
 * @property {number} [stay] it may be met under water, with air for so many ticks there
 * @property {(feet: Point) => Cell | undefined} [reached] which of several cells
 */

const EYES = 1.62
const HALF_WIDTH = 0.3
/** The game's own limits are 4.5 and 3. A walk ends up to 0.15 off its mark, so a cell has to do with some to spare. */
const BLOCK_REACH = 4.5
const SLACK = 0.3
/** The pickup box is 1.425 to each side, and from 0.75 below the feet to 2.3 above. */
const PICKUP = { side: 1.4, below: 0.7, above: 2.25 }
/** For a server whose box is smaller. */
const UNDERFOOT = { side: 0.7, below: 0.7, above: 1.2 }
/** Ticks to stay at a place under water, and how many times longer work takes there. */
const GLANCE = 20
const UNDER_WATER = 5
/** A pit, a shaft or a ravine is no surface: most of the land this far around is more than `PIT` higher. */
const AROUND = [5, 4, 0, -4, -5, -4, 0, 4].map((dx, index, all) => [dx, all[(index + 2) % 8]])
const PIT = 1
const LAG = 6
/** More blocks overhead than this make a cave. */
const ROOF = 3

/** @param {Footing} footing @returns {Point} */
const middle = ({ x, z, floor }) => ({ x: x + 0.5, y: floor, z: z + 0.5 })
/** @param {Point} feet @returns {Point} */
const eyesOf = ({ x, y, z }) => ({ x, y: y + EYES, z })
/** @param {Point} a @param {Point} b */
const between = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2)
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value))

/** A point on a face of a cell that can be seen and touched. @param {Pick<Body, 'terrain'>} body @param {Point} feet @param {Cell} cell */
function visibleFace({ terrain }, feet, cell, reach = BLOCK_REACH) {
  const { 0: x, 1: y, 2: z } = cell
  const eyes = eyesOf(feet)
  if (between(eyes, { x: x + 0.5, y: y + 0.5, z: z + 0.5 }) > reach + 0.5) return null
  const height = Math.min(1, terrain.at(x, y, z).top || 1)
  for (const side of SIDES) {
    const point = { x: x + 0.5 + side[0] * 0.49, y: y + (0.5 + side[1] * 0.49) * height, z: z + 0.5 + side[2] * 0.49 }
    const facing = (eyes.x - point.x) * side[0] + (eyes.y - point.y) * side[1] + (eyes.z - point.z) * side[2] > 0
    if (!facing || between(eyes, point) > reach) continue
    if (terrain.clearLine(eyes, point) && !terrain.screened(eyes, point)) return { point, side }
  }
  return null
}

/** To the nearest point of a creature's box. @param {import('mineflayer').Bot} bot @param {import('prismarine-entity').Entity} entity @param {Point} eyes */
function gapTo(bot, entity, eyes) {
  const { x, y, z } = entity.position
  const { width, height } = size(bot, entity)
  return between(eyes, {
    x: clamp(eyes.x, x - width / 2, x + width / 2),
    y: clamp(eyes.y, y, y + height),
    z: clamp(eyes.z, z - width / 2, z + width / 2),
  })
}

/** Whether a bot could stay here: not afloat, not in harm, not in a doorway. @param {Body} body @param {Point} feet */
function restful({ terrain }, feet) {
  const [x, y, z] = [Math.floor(feet.x), Math.floor(feet.y + 0.01), Math.floor(feet.z)]
  const cell = terrain.at(x, y, z)
  const wading = terrain.at(x, y - 1, z).full && !terrain.at(x, y + 1, z).water
  const harmed = cell.harmful || cell.sinks || terrain.at(x, Math.floor(feet.y - 0.01), z).harmful
  return !harmed && !cell.door && (!cell.water || wading)
}

/** On a block that is there now, and not on one that a path means to set down. @param {Body} body @param {Point} feet */
const onFloor = ({ terrain }, { x, y, z }) =>
  [0.01, 0.6].some((down) => terrain.at(Math.floor(x), Math.floor(y - down), Math.floor(z)).top > 0)

/** Whether a cell has water over it, or touches water and no air. @param {Body} body @param {Cell} cell */
function sunken({ terrain }, [x, y, z]) {
  const sides = SIDES.map(([dx, dy, dz]) => terrain.at(x + dx, y + dy, z + dz))
  return sides[0].water || (sides.some(({ water }) => water) && !sides.some(({ open, water }) => open && !water))
}

/** @param {Body} body @param {Point} feet */
function onSeabed({ terrain }, feet) {
  const [x, y, z] = [Math.floor(feet.x), Math.floor(feet.y - 0.01), Math.floor(feet.z)]
  return terrain.at(x, y, z).top > 0 && terrain.at(x, y + 2, z).water
}

/** Whether a standing player's box overlaps a cell. @param {Point} feet @param {Cell} cell */
function touches(feet, [x, y, z]) {
  const reach = 0.5 + HALF_WIDTH + 0.02
  const beside = Math.abs(feet.x - x - 0.5) < reach && Math.abs(feet.z - z - 0.5) < reach
  return beside && feet.y < y + 1 && feet.y + 1.8 > y
}

/** @param {Cell[]} cells @param {number} spare @param {number} climb weight of height @returns {Goal['distance']} */
const toNearest = (cells, spare, climb) => (at) => {
  let nearest = Number.POSITIVE_INFINITY
  for (const cell of cells) {
    const dx = cell[0] - at.x
    const dz = cell[2] - at.z
    nearest = Math.min(nearest, Math.sqrt(dx * dx + dz * dz) + climb * Math.abs(cell[1] - at.y))
  }
  return Math.max(0, nearest - spare)
}

/** A goal met in the middle of a cell. @param {Goal['distance']} distance @param {(feet: Point, slack: number) => boolean} test @returns {Goal} */
const simple = (distance, test) => ({
  distance,
  standingPoint: (footing) => (test(middle(footing), SLACK) ? middle(footing) : null),
  met: (feet) => test(feet, 0),
})

/** @param {Body} body @param {number} id */
function tracking({ bot }, id) {
  const entity = bot.entities[id]
  /** @type {Goal['distance']} */
  const distance = (footing) => Math.max(0, between(middle(footing), entity.position) - 1)
  return { entity, distance, quarry: () => (entity && bot.entities[id] === entity ? entity.position : null) }
}

/** @type {Record<string, (body: Body, args: any) => Goal>} */
const goals = {
  /** Within `within` of a cell's middle on the level, and `height` up or down; on dry ground at any height without one. */
  near(body, /** @type {{cell: Cell, within: number, height: number | null, outdoors: boolean}} */ wish) {
    const { cell, within, height } = wish
    const [x, y, z] = cell
    /** @param {Point} at */
    const inCave = (at) => body.terrain.cover(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z)) > ROOF
    const outdoors = wish.outdoors && !inCave(body.bot.entity.position)
    const goal = simple(toNearest([cell], within, height === null ? 0 : 1), (feet, slack) => {
      if (Math.hypot(feet.x - x - 0.5, feet.z - z - 0.5) > Math.max(0, within - slack)) return false
      const level = height === null ? restful(body, feet) && onFloor(body, feet) : Math.abs(feet.y - y) <= height
      return level && !(outdoors && inCave(feet))
    })
    return { ...goal, stay: height !== null && sunken(body, cell) ? GLANCE : undefined }
  },

  /** Able to see and touch one of some cells, standing not on it, under what it holds up, or in `clear_of`. */
  reach(body, /** @type {{cells: Cell[], clear_of: Cell[], within: number, work: number}} */ wish) {
    const { cells, clear_of, within, work } = wish
    const dives = cells.every((cell) => sunken(body, cell))
    /** @param {Point} feet */
    const reached = (feet, slack = 0) =>
      cells.find((cell) => {
        if (!visibleFace(body, feet, cell, within - slack)) return false
        const above = touches({ x: feet.x, y: feet.y - 0.1, z: feet.z }, cell) && feet.y > cell[1]
        const under = feet.y < cell[1] && touches({ x: feet.x, y: cell[1], z: feet.z }, cell)
        const buried = under && body.terrain.at(cell[0], cell[1] + 1, cell[2]).loose
        return !above && !buried && !clear_of.some((c) => touches(feet, c))
      })
    return {
      ...simple(
        toNearest(cells, within - 1, 0.5),
        (feet, slack) => reached(feet, slack) !== undefined && (restful(body, feet) || (dives && onSeabed(body, feet))),
      ),
      stay: dives ? GLANCE + UNDER_WATER * work : undefined,
      reached,
    }
  },

  /** At least `beyond` from a point, on either axis, and in none of `clear_of`. */
  away(body, /** @type {{point: Cell, beyond: number, clear_of: Cell[]}} */ { point, beyond, clear_of }) {
    /** @param {Point} feet */
    const short = (feet) => beyond - Math.max(Math.abs(feet.x - point[0]), Math.abs(feet.z - point[2]))
    return simple(
      (footing) => Math.max(0, short(middle(footing))),
      (feet, slack) =>
        short(feet) + slack / 2 <= 0 && restful(body, feet) && !clear_of.some((cell) => touches(feet, cell)),
    )
  },

  /** On safe ground, and from each of some creatures `beyond` away or, if `hiding`, half that and out of its sight. */
  safety(body, /** @type {{ids: number[], beyond: number, hiding: boolean}} */ { ids, beyond, hiding }) {
    const { bot, terrain } = body
    const pursuers = () => ids.map((id) => bot.entities[id]).filter(Boolean)
    /** @param {Point} at */
    const cover = ({ x, y, z }) => terrain.cover(Math.floor(x), Math.floor(y), Math.floor(z))
    /** @param {Point} feet @param {number} lead */
    const safe = (feet, lead) => {
      const { x, y, z } = feet
      /** @param {Entity} other */
      const shaken = (other) => {
        const gap = between(feet, other.position) - lead
        return gap >= beyond || (hiding && gap >= clamp(beyond / 2, 7, 12) && hiddenFrom(body, feet, other))
      }
      const scorched = [-0.4, 0.4].some((dx) =>
        [-0.4, 0.4].some((dz) => terrain.at(Math.floor(x + dx), Math.floor(y), Math.floor(z + dz)).harmful),
      )
      // A hole dug in powder snow is not yet out of it.
      const snowedIn = SIDES.some(
        ([dx, dy, dz]) => terrain.at(Math.floor(x + dx), Math.floor(y + dy), Math.floor(z + dz)).sinks,
      )
      return pursuers().every(shaken) && restful(body, feet) && !scorched && !snowedIn
    }
    const depth = Math.max(1, cover(bot.entity.position))
    return {
      hasty: true,
      distance: (footing) =>
        2 * Math.max(0, ...pursuers().map((other) => beyond - between(middle(footing), other.position))),
      met: (feet) => safe(feet, 0),
      // Pursuers move too, so the way is planned well beyond them; but never deeper into a cave.
      standingPoint: (footing) => (safe(middle(footing), 4) && cover(footing) <= depth ? middle(footing) : null),
    }
  },

  /** On the nearest ground. */
  shore: (body) =>
    simple(
      () => 0,
      (feet) => restful(body, feet),
    ),

  /** Under the open sky. */
  sky({ terrain }) {
    /** @param {Point} at */
    const cover = ({ x, y, z }) => terrain.cover(Math.floor(x), Math.ceil(y - 0.21), Math.floor(z))
    return simple(
      (footing) => 16 * cover(footing),
      (feet) => cover(feet) === 0,
    )
  },

  /** On land under the open sky, and in no pit. */
  surface(body) {
    const relief = new Relief(body.terrain)
    /** @param {Point} feet */
    const depth = (feet) => {
      const [x, y, z] = [Math.floor(feet.x), Math.ceil(feet.y - 0.21), Math.floor(feet.z)]
      const around = AROUND.map(([dx, dz]) => heightOf(relief.at(x + dx, z + dz))).sort((a, b) => a - b)
      // Nor is the top of a pillar or a tree.
      const ways = STRAIGHT.filter(({ dx, dz }) => Math.abs(heightOf(relief.at(x + dx, z + dz)) - y) <= 1).length
      return Math.max(ways < 3 ? 0.1 : 0, heightOf(relief.at(x, z)) - y, around[2] - PIT - y)
    }
    return simple(
      (footing) => 16 * depth(footing),
      (feet) => depth(feet) === 0 && restful(body, feet),
    )
  },

  /** With a creature's box in sight and within `within` of the eyes. */
  creature(body, /** @type {{id: number, within: number}} */ { id, within }) {
    const { entity, distance, quarry } = tracking(body, id)
    const goal = simple(distance, (feet, slack) => {
      const { x, y, z } = entity.position
      const eyes = eyesOf(feet)
      const chest = { x, y: y + entity.height * 0.8, z }
      return gapTo(body.bot, entity, eyes) <= within - slack && body.terrain.clearLine(eyes, chest)
    })
    // Nobody follows a monster under water.
    const species = entity && speciesOf(entity)
    return { ...goal, quarry, stay: species?.moves === 'swims' && species.attack === 'none' ? GLANCE : undefined }
  },

  /** Near where a leader can be met, and in sight of it, at a place where a follower can stay. */
  behind(body, /** @type {{id: number, within: number, outside_pens: boolean}} */ { id, within, outside_pens }) {
    const { bot, terrain } = body
    const { entity, quarry } = tracking(body, id)
    let [tick, point] = [-1, /** @type {Point} */ (bot.entity.position)]
    const aim = () => {
      if (entity && tick !== body.tick) [tick, point] = [body.tick, meetingPoint(body, entity, outside_pens)]
      return point
    }
    const goal = simple(
      (footing) => Math.max(0, between(middle(footing), aim()) - 1),
      (feet, slack) => {
        const { x, y, z } = aim()
        if (between(feet, { x, y, z }) > within - slack) return false
        const { door, ladder } = terrain.at(Math.floor(feet.x), Math.floor(feet.y + 0.01), Math.floor(feet.z))
        const passing = door || (ladder && !onFloor(body, feet))
        return !passing && terrain.clearLine(eyesOf(feet), { x, y: y + entity.height * 0.8, z })
      },
    )
    return { ...goal, quarry: () => quarry() && aim(), lagging: () => between(bot.entity.position, aim()) > LAG }
  },

  /** With a drop inside the pickup box, leaning to the edge of a cell if that is what it takes. */
  drop(body, /** @type {{id: number, underfoot: boolean}} */ { id, underfoot }) {
    const box = underfoot ? UNDERFOOT : PICKUP
    const { entity, distance, quarry } = tracking(body, id)
    /** @param {Point} feet @param {number} side */
    const inBox = (feet, side) => {
      const { x, y, z } = entity.position
      const level = y > feet.y - box.below && y < feet.y + box.above
      return level && Math.abs(x - feet.x) < side && Math.abs(z - feet.z) < side
    }
    return {
      distance,
      quarry,
      stay: entity && sunken(body, entity.position.floored().toArray()) ? GLANCE : undefined,
      met: (feet) => inBox(feet, box.side),
      standingPoint(footing) {
        const { x, y, z } = middle(footing)
        if (inBox({ x, y, z }, box.side - 0.2)) return { x, y, z }
        const to = entity.position
        const point = { x: clamp(to.x, x - 0.2, x + 0.2), y, z: clamp(to.z, z - 0.2, z + 0.2) }
        return inBox(point, box.side) ? point : null
      },
    }
  },
}

module.exports = { between, eyesOf, gapTo, goals, visibleFace }
