// Villagers, and the offers in the window of one.
const { isAsleep, isDead, metadata } = require('../senses/snapshot')
const { resendWindow } = require('./clicks')

/** @import { Body, Job } from '../body' */

/** In the order of the game's registry, which no server sends. */
const PROFESSIONS = `none armorer butcher cartographer cleric farmer fisherman fletcher leatherworker librarian mason
  nitwit shepherd toolsmith weaponsmith`.split(/\s+/)
const MOST_OFFERS = 128

/** The latest list, and the window that it is for. @type {WeakMap<Body, {window: object, trades: any[]}>} */
const lists = new WeakMap()

/** @param {Body} body */
function followOffers(body) {
  body.client.on('trade_list', (/** @type {any} */ { windowId, trades }) => {
    const { window } = body.slots
    if (window && window.id === windowId) lists.set(body, { window, trades: trades.slice(0, MOST_OFFERS) })
    body.note('slots')
  })
}

/** With prices as the game shows them: raised by demand, in 32-bit floats, and by the buyer's name. @param {Body} body @param {any} trade */
function describe({ bot, slots }, trade) {
  const wanted = [trade.inputItem1, trade.inputItem2].filter((cost) => cost?.itemCount)
  const price = wanted.map(({ itemId, itemCount }) => slots.stack({ itemId, itemCount }))
  const [first, goods] = [price[0], slots.stack(trade.outputItem)]
  if (!first || !goods) return null
  const raise = Math.max(0, Math.floor(Math.fround(first.count * trade.demand * trade.priceMultiplier)))
  const most = bot.registry.itemsByName[first.item]?.stackSize ?? first.count
  return {
    price: [
      { ...first, count: Math.max(1, Math.min(most, first.count + raise + trade.specialPrice)) },
      ...price.slice(1),
    ],
    usual: first.count,
    particular: wanted.some((cost) => cost.components?.length > 0),
    goods,
    left: trade.tradeDisabled ? 0 : Math.max(0, trade.maximumNbTradeUses - trade.nbTradeUses),
  }
}

/** Of the open window, as they were when it opened. Null if it has sent none. @param {Body} body */
function offers(body) {
  const list = lists.get(body)
  if (!list || list.window !== body.slots.window) return null
  return list.trades.flatMap((trade, index) => {
    const offer = describe(body, trade)
    return offer ? [{ index, ...offer }] : []
  })
}

/** What their clothes and bearing show. @param {Body} body */
function traders({ bot }) {
  const all = Object.values(bot.entities).filter(({ name }) => name === 'villager' || name === 'wandering_trader')
  return all
    .filter((entity) => !isDead(bot, entity))
    .map((entity) => {
      const { villagerProfession = 0, level = 1 } = metadata(bot, entity, 'villager_data') ?? {}
      const profession = entity.name === 'villager' ? (PROFESSIONS[villagerProfession] ?? 'villager') : entity.name
      return { id: entity.id, profession, level, asleep: isAsleep(bot, entity) }
    })
}

/** The server then fills the price from the inventory, with whatever stack comes first. @param {Body} body @param {{index: number}} args @returns {Job} */
function* select_trade(body, { index }) {
  body.client.write('select_trade', { slot: index })
  const { window } = body.slots
  const price = offers(body)?.find((offer) => offer.index === index)?.price
  if (window) window.price = price?.filter((stack) => stack !== null)
  // A game client predicts what moves, so only a click makes sure of the whole window.
  return yield* resendWindow(body)
}

module.exports = { followOffers, offers, select_trade, traders }
