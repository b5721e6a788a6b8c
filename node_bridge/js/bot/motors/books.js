// Signing a book, and the whole text of one.
const { pagesOf } = require('../senses/stacks')

/** @typedef {import('../body').Body} Body */

/** The server may first put the text through a filter. */
const PATIENCE = 60
/** Paper kicks a player who edits books less than a second apart. */
const PAUSE = 21

/** The one in hand. The server answers only by changing the slot. @param {Body} body @param {{ title: string, pages: string[] }} args @returns {import('../body').Job} */
function* sign_book(body, { title, pages }) {
  const { slots } = body
  const { hand } = slots
  yield* body.until(() => false, PAUSE)
  body.client.write('edit_book', { hand, pages, title })
  return { confirmed: yield* body.until(() => slots.held?.item === 'written_book', PATIENCE) }
}

/** Of a book that is carried or in the open window. @param {Body} body @param {{ variant: string }} args */
function pages({ slots: { inventory, window } }, { variant }) {
  const book = [...inventory, ...(window?.slots ?? [])].find((stack) => stack?.variant === variant)
  return book ? pagesOf(book) : []
}

module.exports = { pages, sign_book }
