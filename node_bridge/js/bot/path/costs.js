// What a path costs, in blocks walked on level ground. The search takes the cheapest.

const COSTS = {
  walk: 1,
  diagonal: Math.SQRT2,
  stepUp: 2,
  stair: 1.2,
  hatch: 4,
  swimUp: 1,
  swimDown: 1,
  climbUp: 1.9,
  climbDown: 1.5,
  /** A long drop may not be climbed again, so it costs more than its time. @param {number} blocks */
  drop: (blocks) => (blocks === 1 ? 1.3 : 3 * blocks),
  /** The time that it takes, at 4.6 ticks a block walked, and a detour of three to avoid the hole. @param {number} ticks */
  dig: (ticks) => ticks / 4.6 + 3,

  // Tried only where walking finds no way. A block is worth a short stair, and a point of health a longer one.
  pillar: 9,
  bridge: 8,
  /** A block that the bot does not have, so that the way which it is told of takes few. */
  lackingBlock: 35,
  /** Digging straight down leaves a hole that cannot be climbed. */
  shaft: 20,
  /** @param {number} gap @param {boolean} deadly a miss would be */
  leap: (gap, deadly) => 3 + 2 * gap + (deadly ? 6 : 0),
  /** @param {number} blocks @param {number} harm */
  fall: (blocks, harm) => 9 + blocks + 25 * harm,
  /** A block that may not be passed, in the search for what is in the way. A door is the likeliest way in. @param {string} name */
  barred: (name) => (name.endsWith('door') ? 2 : name === 'bedrock' ? 45 : 30),

  // Added for the cell that a move ends in.
  trample: 40,
  awkward: 1.5,
  trigger: 6,
  /** Over a plate on edge. */
  hop: 2,
  /** Along the line between two cells. */
  seam: 3,
  door: 0.5,
  /** Most are decoration, so a way round is better. */
  trapdoor: 8,
  /** For each cobweb or powder snow. */
  pushThrough: 14,
  swim: 1.5,
  current: 3,
  headUnderWater: 2,
  /** For each side. */
  besideHarm: 4,
  /** Underground, where the bot has not been before. */
  cave: 10,
  /** By the distance to one along each axis. @param {number} dx @param {number} dy @param {number} dz */
  monster: (dx, dy, dz) => Math.max(0, 6 - dx - dy - dz),

  // For the plan of a journey, which knows only heights.
  /** It takes blocks or digging, or else cannot be done. @param {number} rise */
  cliff: (rise) => (rise > 0 ? 20 + 15 * rise : 10 - 10 * rise),
  /** Setting a boat down and taking it up again, which makes up for not swimming. @param {number} width of the narrowest water that it is used on */
  launch: (width) => 0.8 * width,
  /** For each column around the place where a leg failed. */
  failedLeg: 15,
}

module.exports = { COSTS }
