// What blocks look like from above.

/** The first that fits. @type {[RegExp, number][]} */
const BLOCK_COLOURS = [
  [/^(grass_block|moss)/, 0x79a65b],
  [/^(spruce|pine)_leaves/, 0x35603f],
  [/^birch_leaves/, 0x66934a],
  [/^cherry_leaves/, 0xe5aec6],
  [/leaves|vine|cactus|bamboo|lily|azalea/, 0x437c3b],
  [/^(wheat|hay_block)/, 0xd2b24c],
  [/^(carrots|potatoes|beetroots|sugar_cane|melon)/, 0x8fbf45],
  [/pumpkin|^jack_o|copper/, 0xd18238],
  [/^farmland|^mud|podzol/, 0x68472c],
  [/dirt/, 0x94704c],
  [/^red_sand|terracotta|granite|^brick/, 0xb4714b],
  [/sand|^birch|^end_stone/, 0xe0d3a3],
  [/snow|quartz|calcite|diorite|^white/, 0xeef1f2],
  [/ice|glass/, 0xaccdee],
  [/lava|magma|fire/, 0xf0701f],
  [/water|kelp|seagrass/, 0x4a86c5],
  [/_(log|wood|stem)$/, 0x74582f],
  [/planks|door|fence|crafting|chest|barrel|^(oak|spruce|jungle|acacia)/, 0xbb955a],
  [/torch|lantern|glowstone|gold/, 0xf6cf5b],
  [/_bed$|^red|nether/, 0xb5443c],
  [/deepslate|bedrock|obsidian|basalt|black|coal/, 0x4d4d55],
  [/gravel|clay|iron/, 0xa09a96],
  [/^(void_|cave_)?air$|^barrier$/, 0x1a201e],
]
const STONE = 0x8b8d8e
const SHALLOWS = [104, 172, 208]
const DEEPS = [36, 84, 150]

export const CROPS = /^(wheat|carrots|potatoes|beetroots)$/
export const LIGHTS = /torch|lantern|campfire|glowstone/

/** @type {Map<string, number[]>} */
const blockTints = new Map()

/** @param {number[]} from @param {number[]} to @param {number} share */
const blend = (from, to, share) => from.map((channel, index) => channel + (to[index] - channel) * share)

/** Red, green and blue, under so many blocks of water. @param {string} block @param {number} depth */
export function tintOf(block, depth) {
  let tint = blockTints.get(block)
  if (!tint) {
    const hex = BLOCK_COLOURS.find(([names]) => names.test(block))?.[1] ?? STONE
    tint = [hex >> 16, (hex >> 8) & 255, hex & 255]
    blockTints.set(block, tint)
  }
  if (!depth) return tint
  return blend(tint, blend(SHALLOWS, DEEPS, Math.min(1, depth / 10)), Math.min(1, 0.62 + depth * 0.09))
}
