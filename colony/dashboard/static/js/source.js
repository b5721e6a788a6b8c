// Where the page's data comes from: the server, or the report that the page is part of.
import { lastBy } from './clock.js'

/** @typedef {{ seqs?: number[], kind?: string, actor?: string, until?: number, limit?: number }} Question */

const PATIENCE_MS = 60000
const REPEAT_TICKS = 2400

/** The server answered, and said no. */
export class Refusal extends Error {}

class Served {
  isReport = false

  /** @param {string} route @param {Record<string, unknown>} query */
  async get(route, query = {}) {
    const given = Object.entries(query).filter(([, value]) => value !== undefined)
    const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]))
    const response = await fetch(`api/${route}?${search}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    const body = await response.json()
    if (!response.ok) throw new Refusal(body.error)
    return body
  }

  /** @type {() => Promise<Api.Story>} */
  story = () => this.get('story')
  /** @type {(tick?: number) => Promise<Api.Frame>} */
  frame = (tick) => this.get('frame', { tick })
  /** @type {(tick?: number) => Promise<Api.Books>} */
  books = (tick) => this.get('books', { tick })
  /** @type {(after: number) => Promise<Api.Terrain>} */
  terrain = (after) => this.get('terrain', { after })
  /** @type {(question: Question) => Promise<Api.Lines>} */
  events = (question) => this.get('events', question)
  /** @type {(seq: number) => Promise<Api.Why>} */
  why = (seq) => this.get('why', { seq })
}

/**
 * As the server folds repeats. A report cannot hold them folded, since a fold depends on the moment shown.
 * @param {Api.Line[]} lines
 */
function folded(lines) {
  /** @type {Set<Api.Line>} */
  const kept = new Set()
  /** @type {Map<string, Api.Line>} */
  const latest = new Map()
  for (const line of lines.map((original) => ({ ...original }))) {
    const key = JSON.stringify([line.actor, line.kind, line.text, line.to])
    const before = latest.get(key)
    if (before && line.tick - before.tick <= REPEAT_TICKS) {
      line.times += before.times
      kept.delete(before)
    }
    latest.set(key, line)
    kept.add(line)
  }
  return [...kept]
}

class Embedded {
  isReport = true

  /** @param {Api.Report} report */
  constructor(report) {
    this.report = report
  }

  story = async () => this.report.story
  terrain = async () => this.report.terrain
  frame = async (tick = Infinity) => lastBy(this.report.frames, tick, (frame) => frame.tick) ?? this.report.frames[0]
  books = async (tick = Infinity) => lastBy(this.report.books, tick, (books) => books.tick) ?? this.report.books[0]

  /** @param {Question} question @returns {Promise<Api.Lines>} */
  async events({ seqs, kind, actor, until = Infinity, limit = Infinity }) {
    const kinds = kind?.split(',')
    const lines = this.report.lines.filter((line) =>
      seqs
        ? seqs.includes(line.seq)
        : line.seq <= until && (!kinds || kinds.includes(line.kind)) && (!actor || line.actor === actor),
    )
    return seqs ? { lines, total: seqs.length } : { lines: folded(lines).slice(-limit), total: lines.length }
  }

  /** @param {number} seq */
  async why(seq) {
    const why = this.report.whys[seq]
    if (!why) throw new Refusal(`This report leaves that out. "colony why RUN ${seq}" has it.`)
    return why
  }
}

const embeddedReport = document.getElementById('report')?.textContent
export const source = embeddedReport ? new Embedded(JSON.parse(embeddedReport)) : new Served()
