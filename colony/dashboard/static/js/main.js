// Draws every panel from the moment that is being shown.
import { answers, masthead, notice } from './answers.js'
import { chart } from './chart.js'
import { chatLog } from './chat.js'
import { diaries, foodAccount, promises } from './claims.js'
import { cost } from './cost.js'
import { byId, patch } from './dom.js'
import { gdp, help } from './economy.js'
import { failureList } from './failures.js'
import { familyTree } from './family.js'
import { jobBoard } from './jobs.js'
import { WorldMap } from './map.js'
import { playback } from './playback.js'
import { cards, roster } from './residents.js'
import { ladder, pillars, verdict } from './score.js'
import { teams } from './teams.js'
import { drawTimeline, wireTimeline } from './timeline.js'

/**
 * By the id of its element.
 * @type {Record<string, (moment: import('./playback.js').Moment) => import('./dom.js').Content>}
 */
const PANELS = {
  title: masthead,
  answers,
  roster,
  teams,
  ladder,
  'score-chart': (moment) => chart(moment, 'score', 'The score'),
  pillars,
  verdict,
  cost,
  gdp,
  help,
  jobs: jobBoard,
  family: familyTree,
  cards,
  promises,
  food: foodAccount,
  diaries,
  failures: failureList,
  chat: chatLog,
}

function drawPage() {
  const { moment } = playback
  patch(byId('notice'), notice())
  if (!moment) return
  playback.land.goTo(moment.frame.tick)
  document.title = `${moment.story.name} · colony-bridge`
  for (const [id, panel] of Object.entries(PANELS)) patch(byId(id), panel(moment))
  drawTimeline(moment)
  worldMap.show(moment)
  Object.assign(document.body.dataset, { ready: true, tick: moment.frame.tick })
}

function wireTheme() {
  const button = byId('theme')
  button.ariaPressed = String(matchMedia('(prefers-color-scheme: dark)').matches)
  button.addEventListener('click', () => {
    const dark = button.ariaPressed !== 'true'
    button.ariaPressed = String(dark)
    document.documentElement.style.colorScheme = dark ? 'dark' : 'light'
  })
}

const worldMap = new WorldMap(/** @type {HTMLCanvasElement} */ (byId('map')))
const linkedTick = Number.parseInt(new URLSearchParams(location.search).get('tick') ?? '', 10)
if (linkedTick >= 0) playback.tick = linkedTick
playback.changed = drawPage
// A panel that was held for a selection catches up once that is gone.
document.addEventListener('selectionchange', () => getSelection()?.type !== 'Range' && drawPage())
wireTheme()
wireTimeline()
playback.poll()
