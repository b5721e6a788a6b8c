// Reads the server's reports of its age and the time, not all of which mean what they do on vanilla.

const DAY = 24000
/** A time up to this, after one in the night, is the first of a new day. */
const DAWN = 40
/** The most that the age moves between two reports, even if some were lost. */
const LONGEST_GAP = 200

class Calendar {
  #dawns = 0
  /** @type {{age: number, time: number, alike: boolean} | null} */
  #last = null

  /**
   * @param {number} age @param {number} time @param {number} tick The bot's own count.
   * @returns {{age: number, time: number}} with the time counted from the first dawn
   */
  read(age, time, tick) {
    const last = this.#last
    // Some servers send only the time of day, which starts again at dawn.
    if (last && time <= DAWN && last.time > DAY / 2 && last.time < DAY) this.#dawns++
    // A proxy that does not know the age may repeat the time in its place.
    const alike = (age - time) % DAY === 0
    const madeUp = alike && last !== null && (!last.alike || age < last.age || age > last.age + LONGEST_GAP)
    this.#last = { age: madeUp ? tick : age, time, alike }
    return { age: this.#last.age, time: time + this.#dawns * DAY }
  }
}

module.exports = { Calendar }
