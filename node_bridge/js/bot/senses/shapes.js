// What a block's collision boxes mean to a player's body, which is 0.6 wide and stands in the middle of a cell.

/** Its low corner, then its high one. @typedef {number[]} Box */

/** Carpets and thin snow are walked through, not climbed. */
const ANKLE = 0.2
/** The highest ledge that a player walks onto without jumping. */
const STEP_HEIGHT = 0.6
const HEIGHT = 1.8
/** Where a body in the middle of a cell begins and ends, along either axis. */
const NEAR = 0.2
const FAR = 0.8

/** The highest box over a part of the cell's floor; 0 if there is none. @param {Box[]} boxes */
const topOver = (boxes, left = 0, back = 0, right = 1, front = 1) =>
  Math.max(0, ...boxes.filter((b) => b[0] < right && b[3] > left && b[2] < front && b[5] > back).map((b) => b[4]))

/** The height at which a block bears a player; 0 for a plate on edge, a fence, or a tub to fall into. @param {Box[]} boxes */
function treadOf(boxes) {
  const [top, middle] = [topOver(boxes), topOver(boxes, NEAR, NEAR, FAR, FAR)]
  return middle > ANKLE && top <= 1 && top - middle <= STEP_HEIGHT ? middle : 0
}

/** Whether it bears only part of the feet, as a pane or a flower pot does. @param {Box[]} boxes */
const isNarrow = (boxes) => !boxes.some((b) => b[0] <= NEAR && b[2] <= NEAR && b[3] >= FAR && b[5] >= FAR)

/** The height that a body meets first when it comes in heading that way. @param {Box[]} boxes @param {number} dx @param {number} dz */
const firstLedge = (boxes, dx, dz) =>
  dx
    ? topOver(boxes, dx > 0 ? 0 : FAR, NEAR, dx > 0 ? NEAR : 1, FAR)
    : topOver(boxes, NEAR, dz > 0 ? 0 : FAR, FAR, dz > 0 ? NEAR : 1)

/** For an upright plate at a cell's edge, such as a ladder or a door, the side that it is on. @param {Box[]} boxes */
function edgeOf(boxes) {
  if (boxes.length !== 1 || topOver(boxes, NEAR, NEAR, FAR, FAR) > 0) return null
  const [left, , back, right, , front] = boxes[0]
  return { dx: Math.sign(left + right - 1), dz: Math.sign(back + front - 1) }
}

/**
 * The game shifts bamboo and dripstone sideways by their position, and minecraft-data has them shifted to one extreme.
 * This box covers every shift, so no server finds the body inside the real one.
 * @param {Box} box
 */
const anyShift = ([left, bottom, back, , top]) => [left, bottom, back, 1 - left, top, 1 - back]

/** Whether the line between two points meets a box. The half that a fence has above its cell is not seen. @param {Box} box @param {number[]} start @param {number[]} end */
function cuts(box, start, end) {
  let [first, last] = [0, 1]
  for (let axis = 0; axis < 3; axis++) {
    const span = end[axis] - start[axis]
    const [low, high] = [(box[axis] - start[axis]) / span, (Math.min(1, box[axis + 3]) - start[axis]) / span]
    first = Math.max(first, Math.min(low, high))
    last = Math.min(last, Math.max(low, high))
  }
  return first < last
}

module.exports = {
  ANKLE,
  FAR,
  HEIGHT,
  NEAR,
  STEP_HEIGHT,
  anyShift,
  cuts,
  edgeOf,
  firstLedge,
  isNarrow,
  topOver,
  treadOf,
}
