// Chat needs no hands, so it is no job: a body speaks whatever else it is doing.

/** Python has made the text safe: one line, no command. @param {import('../body').Body} body @param {{text: string, to: string | null}} args */
function speak({ bot }, { text, to }) {
  if (to) bot.whisper(to, text)
  else bot.chat(text)
  return null
}

module.exports = { speak }
