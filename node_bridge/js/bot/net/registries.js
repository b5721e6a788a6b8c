// A server may send a registry's names without their bodies, trusting the client to have the game's own.
// Mineflayer has none, and throws.

const EMPTY = { type: 'compound', name: '', value: {} }

/** It also keeps each registry's names. @param {import('../body').Body} body */
function completeRegistries({ bot, client, registries }) {
  client.prependListener('registry_data', ({ id, entries }) => {
    registries.set(
      id,
      entries.map((/** @type {{key: string}} */ { key }) => key.slice(key.indexOf(':') + 1)),
    )
    /** @type {{key: string, value: object}[]} */
    const usual = /** @type {any} */ (bot.registry).loginPacket.dimensionCodec[id]?.entries ?? []
    for (const entry of entries) {
      // An entry that is newer than our data keeps its number, and looks like the first of its kind.
      entry.value ??= (usual.find(({ key }) => key === entry.key) ?? usual[0])?.value ?? EMPTY
    }
  })
}

module.exports = { completeRegistries }
