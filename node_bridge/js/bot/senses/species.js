// What a player knows of each kind of creature. node_bridge/bot/species.py describes the table's columns.
const { readFileSync } = require('node:fs')

/** @typedef {{monster: boolean, attack: string, speed: number, moves: string, range: number, alarm: number, provokedBy: string[]}} Species */

const [columns, ...rows] = readFileSync(`${__dirname}/species.csv`, 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','))

/** @type {Map<string | undefined, Species>} */
const SPECIES = new Map(
  rows.map((cells) => {
    const row = Object.fromEntries(columns.map((key, at) => [key, cells[at]]))
    const [range, alarm, speed] = [row.range, row.alarm, row.speed].map(Number)
    const { kind, attack, moves } = row
    return [
      kind,
      { monster: row.monster === 'yes', attack, speed, moves, range, alarm, provokedBy: row.provoked_by.split(' ') },
    ]
  }),
)

/** @param {import('prismarine-entity').Entity} entity */
const speciesOf = ({ name }) => /** @type {Species} */ (SPECIES.get(name) ?? SPECIES.get('unknown'))

module.exports = { SPECIES, speciesOf }
