/** Keeps the random streams of one seed apart. */
const STREAM = {
  relief: 11,
  caves: 12,
  rock: 13,
  soil: 14,
  ravines: 15,
  pools: 16,
  trees: 17,
  shapes: 18,
  cavities: 19,
  plants: 20,
}

module.exports = { STREAM }
