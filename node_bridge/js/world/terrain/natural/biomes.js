/**
 * @typedef {object} Biome
 * @property {string} name
 * @property {[string, string, string]} soil The top block, the three under it, and the three under those.
 * @property {string} bed What lies under water.
 * @property {boolean} frozen Snow lies on it, and its water has ice.
 * @property {boolean} mountain It has emeralds, and bare stone where it is steep.
 * @property {boolean} banded Its rock is terracotta.
 * @property {number} treesPerChunk
 * @property {[string, number][]} trees Shapes, with their weights.
 * @property {[string, number][]} plants Each with the share of the ground that it covers.
 * @property {[string, number][]} patches Plants that grow together, each with the share of chunks that have a patch.
 * @property {[string, number][]} waterPlants Each with the share of the water that has it.
 */

/** @typedef {Partial<Omit<Biome, 'trees' | Growth>> & { [key in 'trees' | Growth]?: Record<string, number> }} Entry */
/** @typedef {'plants' | 'patches' | 'waterPlants'} Growth */

/** @type {Record<string, Biome['soil']>} */
const SOIL = {
  grass: ['grass_block', 'dirt', 'stone'],
  sand: ['sand', 'sand', 'sandstone'],
  snow: ['snow_block', 'snow_block', 'stone'],
  stone: ['stone', 'stone', 'stone'],
}
const FLOWERS = { dandelion: 0.1, poppy: 0.1, pumpkin: 1 / 200 }
const MEADOW_FLOWERS = { ...FLOWERS, azure_bluet: 0.06, oxeye_daisy: 0.06, cornflower: 0.06 }
const FERNS = { fern: 0.06, short_grass: 0.02 }

/** @type {Entry} */
const SEA = { soil: SOIL.sand, bed: 'gravel', waterPlants: { kelp: 0.1, seagrass: 0.12 } }
/** @type {Entry} */
const BADLANDS = {
  soil: ['red_sand', 'orange_terracotta', 'terracotta'],
  bed: 'red_sand',
  banded: true,
  plants: { dead_bush: 0.02, cactus: 0.001 },
}
/** @type {Entry} */
const WOODS = { treesPerChunk: 8, plants: { short_grass: 0.04 }, patches: FLOWERS }
/** @type {Entry} */
const TAIGA = { treesPerChunk: 7, trees: { spruce: 2, pine: 1 }, plants: FERNS, patches: { sweet_berry_bush: 1 / 12 } }

/** @type {Record<string, Entry>} */
const ENTRIES = {
  ocean: SEA,
  deep_ocean: SEA,
  cold_ocean: SEA,
  frozen_ocean: { ...SEA, frozen: true, waterPlants: {} },
  warm_ocean: { ...SEA, bed: 'sand', waterPlants: { seagrass: 0.2 } },
  river: { bed: 'sand', waterPlants: { seagrass: 0.12 } },
  frozen_river: { bed: 'gravel', frozen: true },
  beach: { soil: SOIL.sand, bed: 'sand' },
  snowy_beach: { soil: SOIL.sand, bed: 'sand', frozen: true },
  stony_shore: { soil: SOIL.stone, bed: 'gravel' },
  desert: { soil: SOIL.sand, bed: 'sand', plants: { dead_bush: 0.005, cactus: 0.004 } },
  badlands: BADLANDS,
  wooded_badlands: { ...BADLANDS, soil: ['coarse_dirt', 'terracotta', 'terracotta'], treesPerChunk: 4 },
  savanna: { treesPerChunk: 1.1, trees: { acacia: 4, oak: 1 }, plants: { short_grass: 0.3 }, patches: FLOWERS },
  jungle: {
    treesPerChunk: 15,
    trees: { bush: 9, jungle: 6, giant_jungle: 2, oak: 1 },
    plants: { short_grass: 0.25, fern: 0.08 },
    patches: { melon: 1 / 6 },
  },
  swamp: {
    treesPerChunk: 2.5,
    trees: { swamp_oak: 1 },
    plants: { short_grass: 0.06, dead_bush: 0.003 },
    patches: { blue_orchid: 0.2 },
    waterPlants: { lily_pad: 0.06, seagrass: 0.1 },
  },
  plains: { treesPerChunk: 0.1, plants: { short_grass: 0.16 }, patches: MEADOW_FLOWERS },
  forest: { ...WOODS, trees: { oak: 4, birch: 1 } },
  birch_forest: { ...WOODS, trees: { birch: 1 } },
  dark_forest: { ...WOODS, treesPerChunk: 10, trees: { dark_oak: 7, oak: 2, birch: 1 } },
  taiga: TAIGA,
  old_growth_spruce_taiga: {
    ...TAIGA,
    soil: ['podzol', 'dirt', 'stone'],
    trees: { giant_spruce: 3, spruce: 4, pine: 2 },
    plants: { ...FERNS, dead_bush: 0.003 },
  },
  snowy_taiga: { ...TAIGA, frozen: true, patches: { sweet_berry_bush: 1 / 100 } },
  snowy_plains: { frozen: true, treesPerChunk: 0.1, trees: { spruce: 1 }, plants: { short_grass: 0.01 } },
  windswept_hills: { mountain: true, treesPerChunk: 0.5, trees: { spruce: 2, oak: 1 }, plants: { short_grass: 0.03 } },
  meadow: { mountain: true, treesPerChunk: 0.02, plants: { short_grass: 0.25 }, patches: MEADOW_FLOWERS },
  grove: { soil: ['snow_block', 'dirt', 'stone'], frozen: true, mountain: true, treesPerChunk: 6, trees: TAIGA.trees },
  snowy_slopes: { soil: SOIL.snow, frozen: true, mountain: true },
  jagged_peaks: { soil: ['snow_block', 'stone', 'stone'], frozen: true, mountain: true },
  frozen_peaks: { soil: ['snow_block', 'packed_ice', 'stone'], frozen: true, mountain: true },
  stony_peaks: { soil: SOIL.stone, mountain: true },
}

/** @type {Record<string, Biome>} */
const BIOMES = {}
for (const [name, entry] of Object.entries(ENTRIES)) {
  const { trees = { oak: 1 }, plants = {}, patches = {}, waterPlants = {}, ...rest } = entry
  BIOMES[name] = {
    ...{ name, soil: SOIL.grass, bed: 'dirt', frozen: false, mountain: false, banded: false, treesPerChunk: 0 },
    ...rest,
    trees: Object.entries(trees),
    plants: Object.entries(plants),
    patches: Object.entries(patches),
    waterPlants: Object.entries(waterPlants),
  }
}

module.exports = { BIOMES }
