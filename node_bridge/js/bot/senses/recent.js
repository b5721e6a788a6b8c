/**
 * Adds to a set that is kept for a bot's whole life. Past `most`, the quarter that was added longest ago is forgotten.
 * @template T @param {Set<T>} set @param {T} value @param {number} most
 */
function remember(set, value, most) {
  set.delete(value)
  set.add(value)
  if (set.size <= most) return
  for (const oldest of set) {
    if (set.size <= 0.75 * most) return
    set.delete(oldest)
  }
}

module.exports = { remember }
