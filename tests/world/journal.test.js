const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Journal } = require('../../node_bridge/js/host/journal')

test('the journal says when it has forgotten entries since a mark', () => {
  const journal = new Journal(null)
  journal.add({ seq: 1, tick: 0, kind: 'joined' })
  journal.add({ seq: 2, tick: 1, kind: 'ate' })
  assert.equal(journal.reaches(1), true)
  journal.add({ seq: 3, tick: 50000, kind: 'ate' })
  assert.deepEqual([journal.reaches(1), journal.reaches(2)], [false, true])
})
