const assert = require('node:assert/strict')
const { EventEmitter } = require('node:events')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { Shots, ownArrows } = require('../../node_bridge/js/bot/senses/shots')

test("an ownerless arrow at the eyes is the bot's own only once for each shot", () => {
  const bot = { entity: { id: 1, position: new Vec3(0, 64, 0) }, entities: {}, game: {} }
  const [client, slots] = [new EventEmitter(), { hand: 0, inventory: { 36: { item: 'bow', count: 1 } } }]
  const shots = new Shots({ bot, client, slots, tick: 0, terrain: { at: () => ({}) }, roundTrips: { lag: 0 } })
  const isOwn = (entityId) => {
    bot.entities[entityId] = { name: 'arrow', position: new Vec3(0.3, 65.5, 0) }
    client.emit('spawn_entity', { entityId, objectData: 0, velocity: { x: -8000, y: 0, z: 0 } })
    return ownArrows.has(bot.entities[entityId])
  }
  assert.deepEqual([isOwn(2), shots.incoming.length], [false, 1])
  shots.awaited = true
  assert.deepEqual([isOwn(3), isOwn(4), shots.latest], [true, false, 3])
})
