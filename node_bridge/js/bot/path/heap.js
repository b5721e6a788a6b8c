// A search's frontier: an array from which the lowest rank comes first.

/** @template {{rank: number}} T @param {T[]} heap @param {T} step */
function push(heap, step) {
  let at = heap.length
  for (; at > 0 && heap[(at - 1) >> 1].rank > step.rank; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1]
  heap[at] = step
}

/** @template {{rank: number}} T @param {T[]} heap */
function pop(heap) {
  const first = heap[0]
  const last = /** @type {T} */ (heap.pop())
  let at = 0
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].rank < heap[child].rank) child++
    if (heap[child].rank >= last.rank) break
    heap[at] = heap[child]
  }
  if (heap.length > 0) heap[at] = last
  return first
}

module.exports = { pop, push }
