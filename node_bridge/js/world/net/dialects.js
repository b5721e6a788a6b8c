// The world is written in the packets of 1.21.4. These are the later versions' changes to the ones that it uses.

/** @typedef {(params: any) => [name: string, params: any]} Rewrite */
/** @typedef {{ since: string, sent?: Record<string, Rewrite>, read?: Record<string, Rewrite> }} Change */

const OVERWORLD_CLOCK = 0
const USE_ENTITY = { interact: 0, attack: 1 }

/** @param {string} hand */
const handNumber = (hand) => ['main_hand', 'off_hand'].indexOf(hand)

/** @param {string} name @returns {Rewrite} */
const numberingHand = (name) => (params) => [name, { ...params, hand: handNumber(params.hand) }]

/** From 8,000ths to blocks a tick. @param {string} name @returns {Rewrite} */
const inBlocks = (name) => (params) => {
  const { x, y, z } = params.velocity
  return [name, { ...params, velocity: { x: x / 8000, y: y / 8000, z: z / 8000 } }]
}

/**
 * A click now names each stack by item, count and a hash of every component. No hash is checked here, so a stack with
 * components counts as mispredicted and is sent again.
 * @param {{ itemId: number, itemCount: number } | undefined} hashed
 */
const unhashed = (hashed) => (hashed ? { itemId: hashed.itemId, itemCount: hashed.itemCount } : { itemCount: 0 })

/** @type {Change[]} */
const CHANGES = [
  {
    since: '1.21.5',
    sent: { map_chunk: (chunk) => ['map_chunk', { ...chunk, heightmaps: [] }] },
    read: {
      window_click(click) {
        const changedSlots = click.changedSlots.map((/** @type {any} */ s) => ({ ...s, item: unhashed(s.item) }))
        return ['window_click', { ...click, changedSlots, cursorItem: unhashed(click.cursorItem) }]
      },
    },
  },
  {
    since: '1.21.6',
    read: {
      player_input: ({ inputs }) => [
        'entity_action',
        { actionId: inputs.shift ? 'start_sneaking' : 'stop_sneaking', inputs },
      ],
    },
  },
  {
    since: '1.21.9',
    sent: {
      spawn_entity: inBlocks('spawn_entity'),
      entity_velocity: inBlocks('entity_velocity'),
      explosion: ({ x, y, z, ...rest }) => [
        'explosion',
        { ...rest, center: { x, y, z }, blockCount: 0, blockParticles: [] },
      ],
      spawn_position: ({ location, angle }) => [
        'spawn_position',
        { globalPos: { dimensionName: 'minecraft:overworld', location }, yaw: angle, pitch: 0 },
      ],
    },
  },
  {
    since: '26.1',
    sent: {
      // A clock is told only when it is set, and the client runs it on from the age.
      update_time({ age, time, tickDayTime, routine }) {
        const clock = { id: OVERWORLD_CLOCK, totalTicks: Number(time), partialTick: 0, rate: tickDayTime ? 1 : 0 }
        return ['update_time', { age, clockUpdates: routine ? [] : [clock] }]
      },
    },
    read: {
      attack: ({ entityId }) => ['use_entity', { target: entityId, mouse: USE_ENTITY.attack }],
      use_entity: ({ target, hand }) => ['use_entity', { target, mouse: USE_ENTITY.interact, hand: handNumber(hand) }],
      arm_animation: numberingHand('arm_animation'),
      block_place: numberingHand('block_place'),
      use_item: numberingHand('use_item'),
    },
  },
]

/** @param {(version: string) => boolean} since @returns {Record<'sent' | 'read', Map<string, Rewrite>>} */
function dialect(since) {
  const changes = CHANGES.filter((change) => since(change.since))
  return {
    sent: new Map(changes.flatMap((change) => Object.entries(change.sent ?? {}))),
    read: new Map(changes.flatMap((change) => Object.entries(change.read ?? {}))),
  }
}

module.exports = { USE_ENTITY, dialect }
