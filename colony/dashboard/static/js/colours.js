// Each resident keeps one colour, on the map and off it. A name always stands beside it.
import { playback } from './playback.js'

const RESIDENT_COLOURS = '#f6a623 #4db5f5 #f27eb2 #f4e04d #a98bfa #3fd6c0 #ff7f5c #b6e35a #e9e4f5 #6f8dff'.split(' ')

/** @param {string | null} name */
export function colourOf(name) {
  const number = playback.moment?.frame.residents.findIndex((card) => card.name === name) ?? -1
  if (number < 0) return '#9aa39e'
  return RESIDENT_COLOURS[number] ?? `hsl(${Math.round(number * 137.5) % 360} 75% 68%)`
}
