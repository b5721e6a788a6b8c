// Components that minecraft-data misreads, as bytes that it had no part in writing.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Client } = require('../../node_bridge/js/bot/net/client')

const text = (words) => Buffer.from([words.length, ...Buffer.from(words)]).toString('hex')
const page = (letter) => `0a08000474797065000474657874080004746578740001${Buffer.from(letter).toString('hex')}00`
const BOOK = `01540001530002${page('p')}00${page('q')}01${page('r')}00`
const SHIELD = '3e8000003f8000000142b4000000000000003f800000404000003f8000003f800000'

/** Each is the component's number and its data. */
const SENT = [
  // As Minestom sent them.
  ['1.21.5', 'written_book_content', `2e${BOOK}`],
  ['26.1', 'written_book_content', `37${BOOK}`],
  ['26.1', 'damage_resistant', `1b00${text('minecraft:is_explosion')}`],
  ['26.1', 'provides_trim_material', '3e0b'],
  ['26.1', 'damage_type', '080a'],
  ['26.1', 'instrument', '3d03'],
  ['26.1', 'blocks_attacks', `25${SHIELD}0100${text('minecraft:bypasses_shield')}01ac0b01ad0b`],
  // In the formats that Azalea and ViaVersion have.
  ['26.1', 'jukebox_playable', '4004'],
  ['26.1', 'provides_banner_patterns', '41030102'],
  ['26.1', 'chicken/variant', '6100'],
  ['26.1', 'zombie_nautilus/variant', '6300'],
]

for (const [version, name, hex] of SENT) {
  test(`${name} is read to its last byte on ${version}`, () => {
    const client = new Client(false, version)
    client.state = 'play'
    const bytes = Buffer.from(hex, 'hex')
    const { value, size } = client.incoming.proto.read(Buffer.concat([bytes, Buffer.alloc(64)]), 0, 'SlotComponent')
    assert.deepEqual([value.type, size], [name, bytes.length])
  })
}
