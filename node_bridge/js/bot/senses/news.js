// Turns the packets that matter into events for Python.
const { listenForHarm } = require('./harm')
const { DROP_SIGHT, describe, isAsleep, metadata } = require('./snapshot')
const { FIRST_HOTBAR } = require('./slots')

/** No drop that a bot waits for is further off. */
const THROW = 6
const STATUS_ATE = 9
/** The game has a status for a thing that breaks in the main hand, and then one for each of these slots. */
const STATUS_BROKE = 47
const BREAKING_SLOTS = [45, 5, 6, 7, 8]

/** @param {import('mineflayer').Bot} bot @param {any} component @returns {import('prismarine-chat').ChatMessage} */
function chatMessage(bot, component) {
  return /** @type {any} */ (require('prismarine-chat'))(bot.registry).fromNotch(component)
}

/** @param {import('mineflayer').Bot} bot @param {any} component */
const plainText = (bot, component) => chatMessage(bot, component).toString()

/**
 * The name of the player behind a line that came without an id, if there is one. A command block may bear any name, but
 * only a player's is set to insert itself on a click. Data packs often `say` things as a player. No command makes plain
 * chat, which some servers send by name alone.
 * @param {import('prismarine-chat').ChatMessage} label @param {string} type The line's chat type.
 */
function authorOf(label, type) {
  if (type.includes('say_')) return undefined
  return type.includes('_command') ? label.json?.insertion : label.toString()
}

/** @param {import('../body').Body} body */
function listen(body) {
  const { bot, client } = body
  /** @param {number} id */
  const nameOf = (id) => bot.entities[id]?.username ?? bot.entities[id]?.name ?? null

  const lastCause = listenForHarm(body, nameOf)

  let vitals = ''
  client.on('update_health', ({ health, food }) => {
    if (vitals !== `${health} ${food}`) body.tell({ kind: 'vitals', health, food }, true)
    vitals = `${health} ${food}`
  })

  client.on('death_combat_event', ({ message }) => {
    const position = bot.entity.position.toArray()
    body.tell({ kind: 'died', cause: lastCause(), message: plainText(bot, message), position }, true)
  })

  client.on('entity_status', ({ entityId, entityStatus }) => {
    if (entityId !== bot.entity.id) return
    if (entityStatus === STATUS_ATE) body.tell({ kind: 'swallowed' }, false)
    // The slot is emptied afterwards.
    const slot = [FIRST_HOTBAR + body.slots.hand, ...BREAKING_SLOTS][entityStatus - STATUS_BROKE]
    const broken = body.slots.inventory[slot]
    if (broken) body.tell({ kind: 'broke', item: broken.item }, false)
  })

  client.on('experience', ({ level, totalExperience }) => {
    body.tell({ kind: 'experience', level, points: totalExperience }, false)
  })

  client.on('collect', ({ collectedEntityId, collectorEntityId, pickupItemCount }) => {
    const entity = bot.entities[collectedEntityId]
    if (!entity) return
    const distance = collectorEntityId === bot.entity.id ? 0 : entity.position.distanceTo(bot.entity.position)
    // Python knows of no drop so far off, and in a crowd such news would be most of its mail.
    const item = distance <= DROP_SIGHT + 8 && describe(bot, entity)?.item
    if (!item) return
    // In a crowd somebody picks something up at every tick, which must not end a wait for one's own.
    if (distance <= THROW) body.note('pickup_near')
    const by = nameOf(collectorEntityId) ?? 'someone'
    const position = entity.position.toArray()
    body.tell({ kind: 'pickup', entity: collectedEntityId, item, count: pickupItemCount, by, position }, false)
  })

  let asleep = false
  bot.on('entityUpdate', (entity) => {
    if (entity !== bot.entity || metadata(bot, entity, 'pose') === undefined || isAsleep(bot, entity) === asleep) return
    asleep = !asleep
    // A sleeper lies inside the bed's box, where physics would have it fall or walk.
    bot.physicsEnabled = !asleep
    const head = asleep ? metadata(bot, entity, 'sleeping_pos') : null
    body.tell({ kind: 'bed', asleep, at: head ? [head.x, head.y, head.z] : null }, false)
  })

  bot.on('actionBar', (message) =>
    body.tell({ kind: 'notice', key: message.translate ?? '', text: `${message}` }, false),
  )

  // Only the server can send a line by its key. A team may decorate the name, but not what a click on it inserts.
  bot.on('message', (/** @type {any} */ { translate: key, with: named }, position) => {
    if (position !== 'system' || !`${key}`.startsWith('death.') || !named?.[0]) return
    body.tell({ kind: 'obituary', who: `${named[0].json?.insertion ?? named[0]}`, key }, false)
  })

  // Mineflayer's own 'chat' event matches patterns in any line, so a player could forge another's words.
  client.on('playerChat', (/** @type {any} */ chat) => {
    const players = Object.values(bot.players)
    const type = /** @type {any} */ (bot.registry).chatFormattingById?.[chat.type?.chatType ?? chat.type]?.name ?? ''
    const label = chat.senderName && chatMessage(bot, chat.senderName)
    const author = chat.sender
      ? players.find((player) => player.uuid === chat.sender)
      : label && players.find((player) => player.username === authorOf(label, type))
    const speaker = author?.username ?? label?.toString()
    if (!speaker) return
    const text = chat.plainMessage ?? plainText(bot, chat.formattedMessage)
    body.tell({ kind: 'chat', speaker, uuid: author?.uuid ?? null, text, whisper: type.includes('msg_') }, true)
  })

  // Some servers pass a player's line on as their own message, in the game's form for chat. No player can type that
  // form, but a command can make it in any name, so it has no id and carries nobody's authority.
  bot.on('message', (message, position) => {
    if (position !== 'system' || message.translate !== 'chat.type.text') return
    const [speaker, text] = /** @type {any} */ (message).with?.map(String) ?? []
    if (text !== undefined && Object.hasOwn(bot.players, speaker)) {
      body.tell({ kind: 'chat', speaker, uuid: null, text, whisper: false }, true)
    }
  })
}

module.exports = { listen, plainText }
