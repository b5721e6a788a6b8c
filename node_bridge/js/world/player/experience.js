/** @import { Player } from './player' */

const TICKS_BETWEEN_ORBS = 2
const DROPPED_PER_LEVEL = 7
const MOST_DROPPED = 100

/** @param {number} level @returns {number} The points from that level to the next. */
function pointsToAdvance(level) {
  if (level >= 30) return 112 + (level - 30) * 9
  return level >= 15 ? 37 + (level - 15) * 5 : 7 + level * 2
}

/** A player's experience bar. */
class Experience {
  level = 0
  /** Points gained within the level. */
  points = 0
  total = 0
  #nextOrbAt = 0

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  /** How full the bar is, from 0 to 1. */
  get progress() {
    return this.points / pointsToAdvance(this.level)
  }

  /** @param {number} points Negative takes away. */
  add(points) {
    this.total = Math.max(0, this.total + points)
    this.points += points
    while (this.points < 0 && this.level > 0) this.points += pointsToAdvance(--this.level)
    this.points = Math.max(0, this.points)
    while (this.points >= pointsToAdvance(this.level)) this.points -= pointsToAdvance(this.level++)
    this.announce()
  }

  /** The bar stays as full as it was. @param {number} levels */
  addLevels(levels) {
    const { progress } = this
    this.level = Math.max(0, this.level + levels)
    this.points = Math.floor(progress * pointsToAdvance(this.level))
    this.announce()
  }

  /** @param {number} points An orb's. @returns {boolean} False if another was taken too recently. */
  absorb(points) {
    if (this.player.ticks < this.#nextOrbAt) return false
    this.#nextOrbAt = this.player.ticks + TICKS_BETWEEN_ORBS
    this.add(points)
    return true
  }

  /** Empties the bar, as death does. @returns {number} The points left on the ground. */
  forfeit() {
    const dropped = Math.min(MOST_DROPPED, this.level * DROPPED_PER_LEVEL)
    Object.assign(this, { level: 0, points: 0, total: 0 })
    this.announce()
    return dropped
  }

  announce() {
    this.player.send('experience', { experienceBar: this.progress, level: this.level, totalExperience: this.total })
  }
}

module.exports = { Experience, pointsToAdvance }
