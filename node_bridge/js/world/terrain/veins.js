/** @import { BlockStates } from '../data/block-states' */
/** @import { Random } from '../random' */
/** @import { Column } from './column' */

/**
 * Tries per chunk and heights are vanilla's; a try above the ground or in deepslate places nothing.
 * `peaked` heights are likeliest in the middle of their range.
 * @type {{ block: string, tries: number, low: number, high: number, radius: number, peaked?: boolean }[]}
 */
const VEINS = [
  ...['granite', 'diorite', 'andesite'].flatMap((block) => [
    { block, tries: 2, low: 0, high: 60, radius: 4.5 },
    { block, tries: 1 / 6, low: 64, high: 128, radius: 4.5 },
  ]),
  { block: 'coal_ore', tries: 20, low: 0, high: 192, radius: 1.65, peaked: true },
  { block: 'iron_ore', tries: 10, low: -24, high: 56, radius: 1.2, peaked: true },
  { block: 'iron_ore', tries: 10, low: -64, high: 72, radius: 0.9 },
]

/** Swaps blobs of a column's stone for ores and other rock. @param {BlockStates} states @param {Column} column @param {Random} random */
function placeVeins(states, column, random) {
  const rock = ['stone', 'granite', 'diorite', 'andesite'].map((name) => states.id(name))
  for (const { block, tries, low, high, radius, peaked } of VEINS) {
    const state = states.id(block)
    for (let left = tries; random.next() < left; left--) {
      const share = peaked ? (random.next() + random.next()) / 2 : random.next()
      const margin = radius / 2
      const [x, y, z] = [7.5 + random.around(8 - margin), low + share * (high - low), 7.5 + random.around(8 - margin)]
      const [wide, tall, long] = [0, 0, 0].map(() => radius * (1 + random.around(0.25)))
      for (let atY = Math.max(0, Math.ceil(y - tall)); atY <= y + tall; atY++) {
        for (let atZ = Math.max(0, Math.ceil(z - long)); atZ <= Math.min(15, z + long); atZ++) {
          const room = 1 - ((atY - y) / tall) ** 2 - ((atZ - z) / long) ** 2
          if (room <= 0) continue
          const half = wide * Math.sqrt(room)
          for (let atX = Math.max(0, Math.ceil(x - half)); atX <= Math.min(15, x + half); atX++) {
            if (rock.includes(column.get(atX, atY, atZ))) column.set(atX, atY, atZ, state)
          }
        }
      }
    }
  }
}

module.exports = { placeVeins }
