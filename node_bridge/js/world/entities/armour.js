/** @import { Stack } from '../stack' */

/** @typedef {{ points: number, toughness: number }} Armour */

const PIECES = ['helmet', 'chestplate', 'leggings', 'boots']

/** Points from head to feet, and each piece's toughness. @type {Record<string, { points: number[], toughness?: number } | undefined>} */
const MATERIALS = {
  leather: { points: [1, 3, 2, 1] },
  copper: { points: [2, 4, 3, 1] },
  golden: { points: [2, 5, 3, 1] },
  chainmail: { points: [2, 5, 4, 1] },
  iron: { points: [2, 6, 5, 2] },
  turtle: { points: [2] },
  diamond: { points: [3, 8, 6, 3], toughness: 2 },
  netherite: { points: [3, 8, 6, 3], toughness: 3 },
}

/** The damage types that armour does not lessen, and that do not wear it. */
const BYPASSES_ARMOUR = new Set(
  `on_fire in_wall cramming drown fly_into_wall generic wither dragon_breath starve fall ender_pearl freeze stalagmite
   magic indirect_magic out_of_world generic_kill sonic_boom outside_border`.split(/\s+/),
)

/** @param {Stack | null} stack @param {number} place 0 is the head. @returns {Armour | null} Null unless it protects there. */
function armourOf(stack, place) {
  const [name, piece] = stack?.name.split('_') ?? []
  const material = piece === PIECES[place] && MATERIALS[name]
  return material ? { points: material.points[place], toughness: material.toughness ?? 0 } : null
}

/** Each point takes off 4%, but a heavy blow cuts through some. @param {number} damage @param {Armour} armour */
function afterArmour(damage, { points, toughness }) {
  const effective = Math.min(20, Math.max(points / 5, points - damage / (2 + toughness / 4)))
  return damage * (1 - effective / 25)
}

module.exports = { BYPASSES_ARMOUR, afterArmour, armourOf }
