// Virtual timers for the stepped clock. They must be installed before Mineflayer loads.

/** @typedef {{due: number, every: number | null, run: () => void}} Timer */

/**
 * Puts this process's timers and clocks on game time.
 * @param {() => void} onSoon Is told when something waits for `runSoon`.
 */
function installVirtualTimers(onSoon) {
  /** @type {Map<object, Timer>} */
  const timers = new Map()
  /** What takes no time: immediates, and timers of 1 ms at most. @type {Map<object, () => void>} */
  const soon = new Map()
  const epoch = Date.now()
  let now = 0

  /** @param {boolean} repeats */
  const scheduler =
    (repeats) =>
    (/** @type {Function} */ callback, delay = 0, /** @type {unknown[]} */ ...args) => {
      const handle = { ref: () => handle, unref: () => handle }
      const run = () => callback(...args)
      // Mineflayer's login waits on setTimeout(0), which has to fire while the clock stands still.
      if (!repeats && delay <= 1) {
        soon.set(handle, run)
        onSoon()
      } else timers.set(handle, { due: now + delay, every: repeats ? Math.max(delay, 1) : null, run })
      return handle
    }
  /** @param {object} handle */
  const clear = (handle) => void (timers.delete(handle) || soon.delete(handle))
  const once = scheduler(false)

  Object.assign(globalThis, {
    setTimeout: once,
    setImmediate: (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => once(callback, 0, ...args),
    setInterval: scheduler(true),
    clearTimeout: clear,
    clearImmediate: clear,
    clearInterval: clear,
  })
  performance.now = () => now
  Date.now = () => epoch + now

  return {
    count: () => timers.size + soon.size,

    /** @param {number} ms */
    advance(ms) {
      now += ms
      for (const [handle, timer] of timers) {
        if (timer.due > now) continue
        if (timer.every === null) timers.delete(handle)
        else timer.due = now + timer.every
        timer.run()
      }
    },

    /** @returns {boolean} whether anything was waiting */
    runSoon() {
      if (soon.size === 0) return false
      for (const [handle, run] of [...soon]) if (soon.delete(handle)) run()
      return true
    },
  }
}

module.exports = { installVirtualTimers }
