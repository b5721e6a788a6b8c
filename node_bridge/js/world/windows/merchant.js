const { isDeepStrictEqual } = require('node:util')
const { priceOf } = require('../entities/offers')
const { literal } = require('../net/text')
const { distanceToBox } = require('../space')
const { alike, resized, toWire } = require('../stack')
const { Window } = require('./window')

/** @import { Offer } from '../entities/offers' */
/** @import { Villager } from '../entities/villager' */
/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { Span } from './window' */

const MENU = 19
const RESULT = 2
/** An arm's reach to a creature, and the slack that any window has. */
const WALK_AWAY = 3 + 4

/** A price names only the components that it insists on, so a renamed emerald pays too. @param {Stack} price @param {Stack} stack */
const isCoin = (price, stack) =>
  price.name === stack.name && isDeepStrictEqual({ ...stack.components, ...price.components }, { ...stack.components })

/** @param {Stack | undefined} price @param {Stack | null} stack */
const pays = (price, stack) => (price && stack ? isCoin(price, stack) && stack.count >= price.count : !price && !stack)

/** @param {Stack[]} stacks */
const counts = (stacks) => stacks.map(({ name, count }) => [name, count])

/** Two slots for the price, and one that shows the goods while the price is met. */
class MerchantWindow extends Window {
  /** @type {(Stack | null)[]} */
  #payment = [null, null]
  /** @type {(Stack | null)[]} */
  #result = [null]
  #selected = 0

  /** @param {Player} player @param {number} id @param {Villager} villager */
  constructor(player, id, villager) {
    super(player, id, null)
    this.villager = villager
    for (const index of this.#payment.keys()) this.addSlot(this.#payment, index)
    this.addSlot(this.#result, 0, { accepts: () => false, whole: true, onTake: (taken) => this.#trade(taken) })
    this.addPlayerSlots()
  }

  /** @returns {boolean} */
  get valid() {
    const { player, villager } = this
    const there = villager.alive && player.world.entities.get(villager.id) === villager
    return there && distanceToBox(player.eyes, villager.box) < WALK_AWAY
  }

  open() {
    const { player, villager } = this
    const { tables, version } = player.world
    villager.customer = player
    player.send('open_window', { windowId: this.id, inventoryType: MENU, windowTitle: literal(villager.name) })
    this.resend()
    const trades = villager.offers.map(({ price, goods, uses, maxUses, xp, special, multiplier, demand }) => ({
      inputItem1: toWire(version, price[0]),
      outputItem: toWire(version, goods),
      inputItem2: price[1] && toWire(version, price[1]),
      tradeDisabled: uses >= maxUses,
      nbTradeUses: uses,
      maximumNbTradeUses: maxUses,
      xp,
      specialPrice: special,
      priceMultiplier: multiplier,
      demand,
    }))
    const resident = villager.type === 'villager'
    const career = { villagerLevel: villager.level, experience: villager.xp }
    player.send('trade_list', {
      windowId: this.id,
      trades,
      ...career,
      isRegularVillager: resident,
      canRestock: resident,
    })
    const offers = villager.offers.map((offer) => counts([...priceOf(tables, offer), offer.goods]))
    player.record('offered', { entity: villager.id, offers })
  }

  /** A click on an offer: the old payment goes back, and the new one is filled from the inventory. @param {number} index */
  select(index) {
    this.#selected = index
    const offer = this.villager.offers[index]
    if (offer && this.#takeBack()) for (const [number, price] of offer.price.entries()) this.#fill(number, price)
    this.refresh()
  }

  /** @returns {boolean} Whether all of it found room. */
  #takeBack() {
    const carried = this.slots.slice(this.playerStart).reverse()
    for (const number of this.#payment.keys()) {
      for (const slot of [...carried.filter(({ stack }) => stack), ...carried]) {
        const stack = this.#payment[number]
        if (stack) this.#payment[number] = slot.insert(stack)
      }
    }
    return !this.#payment.some(Boolean)
  }

  /** @param {number} number @param {Stack} price */
  #fill(number, price) {
    const target = this.slots[number]
    for (const slot of this.slots.slice(this.playerStart)) {
      const { stack } = slot
      if (stack && isCoin(price, stack) && (!target.stack || alike(target.stack, stack)))
        slot.stack = target.insert(stack)
    }
  }

  /** The offer that the payment meets, either way round. With the first one selected, any may. @returns {{offer: Offer, order: number[]} | undefined} */
  #deal() {
    const { offers } = this.villager
    const candidates = this.#selected > 0 && this.#selected < offers.length ? [offers[this.#selected]] : offers
    for (const order of [
      [0, 1],
      [1, 0],
    ]) {
      const offer = candidates.find((each) => {
        const price = priceOf(this.player.world.tables, each)
        return order.every((number, n) => pays(price[n], this.#payment[number]))
      })
      if (offer && offer.uses < offer.maxUses) return { offer, order }
    }
    return undefined
  }

  refresh() {
    this.#result[0] = this.#deal()?.offer.goods ?? null
  }

  /** @param {Stack} taken */
  #trade(taken) {
    const deal = this.#deal()
    if (!deal) return
    const { player, villager } = this
    const price = priceOf(player.world.tables, deal.offer)
    for (const [n, { count }] of price.entries()) {
      const paid = this.#payment[deal.order[n]]
      this.#payment[deal.order[n]] = paid && resized(paid, paid.count - count)
    }
    const paid = Object.fromEntries(counts(price))
    player.record('traded', { item: taken.name, count: taken.count, entity: villager.id, paid })
    villager.sold(deal.offer)
    this.refresh()
  }

  /** @param {number} number @param {Stack} stack @returns {Span[]} */
  destinations(number, stack) {
    return number === RESULT ? [this.playerSpan(true)] : super.destinations(number, stack)
  }

  get loose() {
    return [this.cursor, ...this.#payment]
  }

  close() {
    super.close()
    for (const stack of this.#payment) if (stack) this.giveBack(stack)
    this.#payment.fill(null)
    this.villager.endTrading()
  }
}

/** A right click on a villager. @param {Player} player @param {Villager} villager */
function openTrades(player, villager) {
  if (!villager.alive || villager.asleep) player.refuse('trade', villager.alive ? 'asleep' : 'dead')
  else if (villager.customer) player.refuse('trade', 'busy')
  else if (villager.baby || villager.offers.length === 0) player.refuse('trade', 'no_offers')
  else player.openWindow((id) => new MerchantWindow(player, id, villager))
}

/** @param {Player} player @param {{slot: number}} packet */
function selectTrade({ window }, { slot }) {
  if (window instanceof MerchantWindow && window.valid) window.select(slot)
}

module.exports = { openTrades, selectTrade }
