// Other creatures' moves, applied straight from their bytes. Every bot hears every move near it, so in a crowd these
// are nearly all of its packets. The entity ends up as Mineflayer would leave it, but `entityMoved` is not emitted.
const { fromNotchianPitch, fromNotchianPitchByte, fromNotchianYaw, fromNotchianYawByte } =
  /** @type {Record<string, (angle: number) => number>} */ (
    require(/** @type {string} */ ('mineflayer/lib/conversions'))
  )

/** @param {(angle: number) => number} convert */
const bySignedByte = (convert) => Float64Array.from({ length: 256 }, (_, byte) => convert((byte << 24) >> 24))
const YAWS = bySignedByte(fromNotchianYawByte)
const PITCHES = bySignedByte(fromNotchianPitchByte)

/** @typedef {(entity: any, bytes: Buffer, at: number) => void} Apply */

/** @param {Buffer} bytes @param {number} at */
const stride = (bytes, at) => (((bytes[at] << 24) >> 16) | bytes[at + 1]) / 4096

/** @type {Apply} */
function shift({ position }, bytes, at) {
  position.x += stride(bytes, at)
  position.y += stride(bytes, at + 2)
  position.z += stride(bytes, at + 4)
}

/** @type {Apply} */
function turn(entity, bytes, at) {
  entity.yaw = YAWS[bytes[at]]
  entity.pitch = PITCHES[bytes[at + 1]]
}

/** @type {Apply} */
function shiftAndTurn(entity, bytes, at) {
  shift(entity, bytes, at)
  turn(entity, bytes, at + 6)
}

/** @type {Apply} */
function turnHead(entity, bytes, at) {
  entity.headYaw = YAWS[bytes[at]]
}

/** @type {Apply} */
function place(entity, bytes, at) {
  entity.position.set(bytes.readDoubleBE(at), bytes.readDoubleBE(at + 8), bytes.readDoubleBE(at + 16))
  entity.velocity.set(bytes.readDoubleBE(at + 24), bytes.readDoubleBE(at + 32), bytes.readDoubleBE(at + 40))
  entity.yaw = fromNotchianYaw(bytes.readFloatBE(at + 48))
  entity.pitch = fromNotchianPitch(bytes.readFloatBE(at + 52))
}

/** Each with its length after the entity's id. @type {Record<string, [number, Apply]>} */
const MOVES = {
  rel_entity_move: [7, shift],
  entity_move_look: [9, shiftAndTurn],
  entity_look: [3, turn],
  entity_head_rotation: [1, turnHead],
  sync_entity_position: [57, place],
}

/** @param {import('mineflayer').Bot} bot @param {import('../net/client').Client} client */
function followMoves(bot, client) {
  // A bot has so many fields that reading one is a search.
  let { entities } = bot
  client.on('login', () => ({ entities } = bot))
  for (const [name, [length, apply]] of Object.entries(MOVES)) {
    client.shortcut(name, (fields, end) => {
      const entity = entities[fields.varInt()]
      if (!entity || end - fields.at !== length) return false
      apply(entity, fields.bytes, fields.at)
      return true
    })
  }
}

module.exports = { followMoves }
