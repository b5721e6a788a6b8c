// Mail between the host and a shard is lines of JSON on a pipe. Node's own channel would encode each a second time.

/** The shard's end of the pipe. */
const MAIL_FD = 3

/** @param {import('node:stream').Readable} pipe @param {(line: string) => void} take */
function readLines(pipe, take) {
  let begun = ''
  pipe.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const lines = text.split('\n')
    lines[0] = begun + lines[0]
    begun = /** @type {string} */ (lines.pop())
    for (const line of lines) take(line)
  })
}

module.exports = { MAIL_FD, readLines }
