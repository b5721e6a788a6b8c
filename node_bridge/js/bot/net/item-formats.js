// Item components whose format minecraft-data has wrong. They carry no length, so a misread one shifts every later slot.

/** A registry's entry by its number, or given whole. @param {string} type */
const holder = (type) => ['registryEntryHolder', { baseName: 'id', otherwise: { name: 'data', type } }]

/** From 26.1 no entry is sent by its name, and where there was a tag there may also be a list of entries. */
const FROM_26_1 = {
  instrument: holder('InstrumentData'),
  jukebox_playable: holder('JukeboxSongData'),
  provides_trim_material: holder('ArmorTrimMaterial'),
  provides_banner_patterns: 'IDSet',
  damage_resistant: 'IDSet',
  damage_type: 'varint',
  'chicken/variant': 'varint',
  'chicken/sound_variant': 'varint',
  'zombie_nautilus/variant': 'varint',
}

/** @param {any} container @param {string} name */
const fieldOf = (container, name) => container[1].find((/** @type {{name: string}} */ field) => field.name === name)

/** Call it before the version's packets of play are compiled. @param {any} data of one version */
function correctItemFormats({ protocol: { types }, version }) {
  // A server that filters text sends both forms of a page, the second after a flag.
  fieldOf(types.ItemWrittenBookPage, 'filteredContent').type = ['option', 'anonymousNbt']
  if (version['<']('26.1')) return
  const formats = fieldOf(types.SlotComponent, 'data').type[1].fields
  Object.assign(formats, FROM_26_1)
  fieldOf(formats.blocks_attacks, 'bypassedBy').type = ['option', 'IDSet']
}

module.exports = { correctItemFormats }
