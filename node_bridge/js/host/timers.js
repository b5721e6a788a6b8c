// Virtual timers for the stepped clock. They must be installed before Mineflayer loads.

/** @typedef {{due: number, every: number | null, run: () => void}} Timer */

/** Puts this process's timers and clocks on game time. @returns {(ms: number) => void} moves that time on */
function installVirtualTimers() {
  /** @type {Map<object, Timer>} */
  const timers = new Map()
  const epoch = Date.now()
  let now = 0

  /** @param {boolean} repeats */
  const scheduler =
    (repeats) =>
    (/** @type {Function} */ callback, delay = 0, /** @type {unknown[]} */ ...args) => {
      const handle = { ref: () => handle, unref: () => handle }
      const run = () => callback(...args)
      timers.set(handle, { due: now + delay, every: repeats ? Math.max(delay, 1) : null, run })
      // Mineflayer's login waits on setTimeout(0), which has to fire while the clock stands still.
      if (!repeats && delay <= 1) setImmediate(() => timers.delete(handle) && run())
      return handle
    }
  /** @param {object} handle */
  const clear = (handle) => void timers.delete(handle)

  Object.assign(globalThis, {
    setTimeout: scheduler(false),
    setInterval: scheduler(true),
    clearTimeout: clear,
    clearInterval: clear,
  })
  performance.now = () => now
  Date.now = () => epoch + now

  return (ms) => {
    now += ms
    for (const [handle, timer] of timers) {
      if (timer.due > now) continue
      if (timer.every === null) timers.delete(handle)
      else timer.due = now + timer.every
      timer.run()
    }
  }
}

module.exports = { installVirtualTimers }
