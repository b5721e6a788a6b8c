// What Python can ask of a body: jobs, which take game time, and queries, which are answered at once.
const { built, placed } = require('./senses/buildings')
const { click, close_window, select } = require('./motors/clicks')
const { offers, select_trade, traders } = require('./motors/trading')
const vision = require('./senses/vision')
const { gaze_of } = require('./senses/pointing')
const { pages, sign_book } = require('./motors/books')
const { signs } = require('./senses/signs')
const { shoot, vantages } = require('./motors/archery')
const boating = require('./motors/boating')
const portals = require('./motors/portals')
const { darkness } = require('./senses/darkness')
const hands = require('./motors/hands')
const { probe_protection } = require('./motors/probe-protection')
const { speak } = require('./motors/speech')
const { cast } = require('./motors/fishing')
const { herd_way } = require('./path/herding')
const { enclosure } = require('./senses/pens')
const { use_on } = require('./motors/using')
const { strike } = require('./motors/fighting')
const { viewQuery } = require('./senses/view-query')
const { next_leg } = require('./path/overland')
const { reachable } = require('./path/reach')
const { scaffold } = require('./motors/scaffolding')
const scan = require('./senses/scan')
const { names, sights } = require('./senses/sights')
const { route, travel } = require('./path/travel')
const { catch_up } = require('./net/round-trip')
const { survey } = require('./senses/history')
const { snapshot } = require('./senses/snapshot')

/** @import { Body, Job } from './body' */

/** @type {Record<string, (body: Body, args: any) => Job>} */
const jobs = {
  travel,
  next_leg,
  strike,
  cast,
  work_gate: (body, { cell, shut }) => body.doors.workGate(cell, shut),
  shoot,
  ...boating.jobs,
  scaffold,
  use_on,
  probe_protection,
  catch_up,
  sign_book,
  ...hands,
  click,
  close_window,
  select,
  select_trade,
  ...portals,
  come_up: (body) => body.treading.comeUp(),
  respawn: (body) => body.respawn(),
}
/** The jobs that name no place, or expect the change. Any other stops when the dimension changes. */
const IN_ANY_DIMENSION = new Set(['wait', 'catch_up', 'respawn', 'chat', 'close_window', ...Object.keys(portals)])
/** @type {Record<string, (body: Body, args: any) => unknown>} */
const queries = {
  senses: (body) => snapshot(body),
  region: scan.region,
  find: scan.find,
  ...vision,
  gaze_of,
  traders,
  offers,
  block_options: scan.blockOptions,
  darkness,
  survey,
  signs,
  pages,
  sights,
  names,
  placed,
  built,
  view_query: viewQuery,
  uuids: ({ bot }) => Object.fromEntries(Object.values(bot.players).map(({ username, uuid }) => [username, uuid])),
  person: (body, { name }) => body.people.describe(name),
  reachable,
  enclosure,
  herd_way,
  livestock: (body, query) => body.livestock.describe(query),
  release_gates: (body) => body.doors.releaseGates(),
  route,
  vantages,
  slipway: boating.slipway,
  speak,
  cancel: (body) => body.cancel(),
  trace: (body, filter) => body.tap.trace(filter),
}

module.exports = { IN_ANY_DIMENSION, jobs, queries }
