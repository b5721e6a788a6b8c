// Writing in a book and quill, and signing it.
const { partnerSide } = require('../blocks/joints')
const { Sign } = require('../blocks/sign')
const { beside, keyOf } = require('../space')
const { stackOf } = require('../stack')
const { OFF_HAND } = require('./inventory')

/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { Player } from './player' */

const [MOST_PAGES, LONGEST_PAGE, LONGEST_TITLE] = [100, 1024, 32]

/** With a title it is signed. The packet's `hand` is a slot. @param {Player} player @param {{ hand: number, pages: string[], title?: string }} packet */
function editBook(player, { hand: slot, pages, title }) {
  const tooLong = pages.some((page) => page.length > LONGEST_PAGE) || (title ?? '').length > LONGEST_TITLE
  if (tooLong || pages.length > MOST_PAGES) throw new RangeError('Failed to decode packet edit_book')
  const { slots } = player.inventory
  const book = (slot >= 0 && slot < 9) || slot === OFF_HAND ? slots[slot] : null
  if (book?.name !== 'writable_book') return void player.refuse('write', 'no_book')
  const { writable_book_content: _, ...kept } = book.components ?? {}
  if (title === undefined) {
    slots[slot] = stackOf(book.name, book.count, 0, { ...kept, writable_book_content: pages })
    return
  }
  const written_book_content = { title, author: player.name, generation: 0, pages }
  slots[slot] = stackOf('written_book', book.count, 0, { ...kept, written_book_content })
  player.record('wrote', { text: title, pages: pages.length })
}

/** @param {Stack | null} stack */
function bookIn(stack) {
  const { written_book_content: signed, writable_book_content: pages, custom_name: name } = stack?.components ?? {}
  if (signed) return [{ title: signed.title || (name ?? ''), author: signed.author, pages: signed.pages }]
  return pages ? [{ title: name ?? '', author: '', pages }] : []
}

/** For the audit: the books that a player carries, or else the sign or the books at a cell. @param {Player} player @param {Pos | null} pos */
function writings({ inventory, world: { level, states } }, pos) {
  if (!pos) return inventory.slots.flatMap(bookIn)
  const container = level.containers.get(keyOf(pos))
  if (container instanceof Sign)
    return [{ title: '', author: '', pages: container.sides.map((lines) => lines.join('\n')) }]
  const side = container && partnerSide(states, level.get(pos))
  const halves = [container, side ? level.containers.get(keyOf(beside(pos, side))) : undefined]
  return halves.flatMap((half) => half?.slots.flatMap(bookIn) ?? [])
}

module.exports = { editBook, writings }
