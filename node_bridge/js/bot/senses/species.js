// What a player knows of each kind of creature. node_bridge/bot/species.py describes the table's columns.
const { readFileSync } = require('node:fs')

/** @typedef {{monster: boolean, range: number, alarm: number, provokedBy: string[]}} Species */

const [columns, ...rows] = readFileSync(`${__dirname}/species.csv`, 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','))

/** @type {Map<string | undefined, Species>} */
const SPECIES = new Map(
  rows.map((cells) => {
    const { kind, monster, range, alarm, provoked_by } = Object.fromEntries(columns.map((key, at) => [key, cells[at]]))
    return [
      kind,
      { monster: monster === 'yes', range: Number(range), alarm: Number(alarm), provokedBy: provoked_by.split(' ') },
    ]
  }),
)

/** @param {import('prismarine-entity').Entity} entity */
const speciesOf = ({ name }) => /** @type {Species} */ (SPECIES.get(name) ?? SPECIES.get('unknown'))

module.exports = { SPECIES, speciesOf }
