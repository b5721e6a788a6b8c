/** @import { Recipe } from '../data/tables' */

/** @param {(string[] | null)[][]} shape @param {(string | null)[][]} rows Trimmed, like the shape. */
function fitsShape(shape, rows) {
  const width = rows[0].length
  if (shape.length !== rows.length || shape[0].length !== width) return false
  return [false, true].some((mirrored) =>
    rows.every((row, y) =>
      row.every((item, x) => {
        const wanted = shape[y][mirrored ? width - 1 - x : x]
        return wanted && item ? wanted.includes(item) : !wanted && !item
      }),
    ),
  )
}

/** Whether each item can stand for a different ingredient. @param {string[][]} ingredients @param {string[]} items @returns {boolean} */
function pairsUp(ingredients, items) {
  if (ingredients.length !== items.length) return false
  if (!items.every((item) => ingredients.some((set) => set.includes(item)))) return false
  if (items.length === 0) return true
  const tried = new Set()
  return ingredients.some((set, i) => {
    // Equal ingredients are interchangeable, and trying each would take factorial time.
    if (!set.includes(items[0]) || tried.has(set.join())) return false
    tried.add(set.join())
    return pairsUp(ingredients.toSpliced(i, 1), items.slice(1))
  })
}

/**
 * @param {Recipe[]} recipes
 * @param {(string | null)[]} grid Item names, row by row, in a square.
 * @returns {Recipe | undefined}
 */
function findRecipe(recipes, grid) {
  const size = Math.sqrt(grid.length)
  const filled = grid.flatMap((item, i) => (item ? [{ item, x: i % size, y: Math.floor(i / size) }] : []))
  if (filled.length === 0) return undefined
  const xs = filled.map(({ x }) => x)
  /** @type {(string | null)[][]} */
  const rows = []
  for (let y = filled[0].y; y <= filled[filled.length - 1].y; y++) {
    rows.push(grid.slice(y * size + Math.min(...xs), y * size + Math.max(...xs) + 1))
  }
  const items = filled.map(({ item }) => item)
  return recipes.find(({ shape, ingredients = [] }) => (shape ? fitsShape(shape, rows) : pairsUp(ingredients, items)))
}

module.exports = { findRecipe }
