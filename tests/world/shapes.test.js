const assert = require('node:assert/strict')
const { test } = require('node:test')
const { orient } = require('../../node_bridge/js/world/blocks/orientation')
const { bareWorld } = require('./bare')

/** Each case sets blocks in order, and names what the cell at 0 64 0 must then be. */
const CASES = {
  'a stair across the back makes an outer corner': [
    ['0 64 0 oak_stairs[facing=north]', '0 64 -1 oak_stairs[facing=east]'],
    'oak_stairs[shape=outer_right]',
  ],
  'a stair across the front makes an inner corner': [
    ['0 64 0 oak_stairs[facing=north]', '0 64 1 stone_stairs[facing=west]'],
    'oak_stairs[shape=inner_left]',
  ],
  'a stair in a row stays straight': [
    ['0 64 0 oak_stairs[facing=north]', '-1 64 0 oak_stairs[facing=north]', '0 64 -1 oak_stairs[facing=east]'],
    'oak_stairs[shape=straight]',
  ],
  'a stair ignores one that is upside down': [
    ['0 64 0 oak_stairs[facing=north]', '0 64 -1 oak_stairs[facing=east,half=top]'],
    'oak_stairs[shape=straight]',
  ],
  'a covered run of wall is tall and has no post': [
    ['0 64 0 diorite_wall', '1 64 0 stone', '-1 64 0 stone', '0 65 0 stone'],
    'diorite_wall[east=tall,west=tall,north=none,up=false]',
  ],
  'a torch raises a post': [
    ['0 64 0 diorite_wall', '1 64 0 stone', '-1 64 0 stone', '0 65 0 torch'],
    'diorite_wall[east=low,up=true]',
  ],
  'an arm that the wall above gains makes the one below tall': [
    ['0 64 0 diorite_wall', '1 64 0 stone', '0 65 0 diorite_wall', '1 65 0 stone'],
    'diorite_wall[east=tall,up=true]',
  ],
  'a gate sinks between walls': [['0 64 0 oak_fence_gate', '1 64 0 diorite_wall'], 'oak_fence_gate[in_wall=true]'],
  'a lantern falls with its ceiling': [['0 65 0 stone', '0 64 0 lantern[hanging=true]', '0 65 0 air'], 'air'],
  'a bell keeps to the wall that is left': [
    ['1 64 0 stone', '-1 64 0 stone', '0 64 0 bell[attachment=double_wall,facing=east]', '1 64 0 air'],
    'bell[attachment=single_wall,facing=west]',
  ],
  'grass is snowy under snow': [['0 64 0 grass_block', '0 65 0 snow'], 'grass_block[snowy=true]'],
}

const { run, world } = bareWorld()
for (const [name, [blocks, shown]] of Object.entries(CASES)) {
  test(name, () => {
    run('fill -1 64 -1 1 65 1 air', ...blocks.map((block) => `setblock ${block}`))
    assert.match(String(run(`execute if block 0 64 0 ${shown}`)), /passed/)
  })
}

test('a sign or a torch takes the hold that the game would give it', () => {
  const pos = { x: 0, y: 64, z: 0 }
  /** The player looks nearly south and a little down. */
  const placed = (block, face, ...blocks) => {
    run('fill -1 64 -1 1 65 1 air', ...blocks.map((each) => `setblock ${each}`))
    const state = orient(world, block, { pos, face, hit: pos, yaw: 20, pitch: 30, sneaking: false })
    return state && `${world.states.name(state)} ${['facing', 'rotation'].map((key) => world.states.get(state, key)).join('')}`
  }
  assert.equal(placed('oak_hanging_sign', 'west', '1 64 0 oak_fence'), null)
  assert.equal(placed('oak_hanging_sign', 'west', '1 64 0 stone'), 'oak_wall_hanging_sign north')
  assert.equal(placed('oak_hanging_sign', 'down', '0 65 0 stone'), 'oak_hanging_sign 8')
  assert.equal(placed('oak_hanging_sign', 'down', '0 65 0 oak_fence'), 'oak_hanging_sign 9')
  assert.equal(placed('torch', 'west', '1 64 0 oak_fence', '0 64 -1 stone'), 'wall_torch south')
})
