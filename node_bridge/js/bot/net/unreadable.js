// An item's components carry no length, so one that minecraft-data lacks or misreads spoils its whole packet. Left to
// itself, minecraft-protocol then drops the packet, passes on nonsense, or stops reading for good.

/** @typedef {{ itemCount: number, itemId?: number, unread?: boolean, lost?: boolean, maybe?: Stack[] }} Stack */
/** @typedef {(type: string, at: number) => { value: any, end: number } | null} Read */

/** The fields before the one stack that ends each of these packets. @type {Record<string, Record<string, string>>} */
const BEFORE_STACK = {
  set_slot: { windowId: 'varint', stateId: 'varint', slot: 'i16' },
  set_player_inventory: { slotId: 'varint' },
  set_cursor_item: {},
}
const BEFORE_STACKS = { windowId: 'varint', stateId: 'varint', count: 'varint' }
/** Bytes left over in any other packet are harmless. */
const WITH_ITEMS = new Set([...Object.keys(BEFORE_STACK), 'window_items', 'entity_metadata'])
const HEADER = { itemCount: 'varint', itemId: 'varint', added: 'varint', removed: 'varint' }
const MOST_IN_STACK = 99
const MOST_COMPONENTS = 32
const MOST_SLOTS = 512
const MOST_READINGS = 4
const NBT_COMPOUND = 10
/** Bounds the search through one window. */
const MOST_STEPS = 200_000
/** Once a packet has proved unreadable, the length of any other component is in doubt. */
const TRUSTED = `damage repair_cost enchantments stored_enchantments custom_name
  writable_book_content written_book_content`.split(/\s+/)
/** Mods number their items after the game's own. */
const MOST_ITEMS = 2 ** 16
const EMPTY = { itemCount: 0 }
const LOST = { itemCount: 0, lost: true }

/** @param {Read} read @param {Record<string, string>} types @param {number} at @returns {{ value: any, end: number } | null} */
function readFields(read, types, at) {
  /** @type {Record<string, unknown>} */
  const value = {}
  let end = at
  for (const [name, type] of Object.entries(types)) {
    const field = read(type, end)
    if (!field) return null
    value[name] = field.value
    end = field.end
  }
  return { value, end }
}

/** Of a stack whose components are not understood. @param {Stack} stack */
const bare = ({ itemCount, itemId }) => ({ itemCount, itemId, components: [], removeComponents: [], unread: true })

/** @param {{ components?: { type: string }[] }} stack */
const typesIn = ({ components = [] }) => components.map(({ type }) => type)

/** An unknown component is read as a number with no data, which can shift every later slot and still add up. @param {any} parsed @param {Buffer} bytes */
function isSound({ name, params, size }, bytes) {
  if (!WITH_ITEMS.has(name)) return true
  const types = name === 'window_items' ? params.items.flatMap(typesIn) : []
  return size === bytes.length && types.every((/** @type {unknown} */ type) => typeof type === 'string')
}

/** @param {Stack[] | null} a @param {Stack[] | null} b What two readings agree on, and elsewhere what either has. */
function agreed(a, b) {
  if (!a || !b) return a ?? b
  return a.map((stack, i) => {
    const other = b[i]
    if (stack === other) return stack
    if (!stack.lost && !other.lost && stack.itemId === other.itemId && stack.itemCount === other.itemCount) {
      return other.unread ? other : stack
    }
    const maybe = new Set([...(stack.maybe ?? [stack]), ...(other.maybe ?? [other])])
    return { ...LOST, maybe: [...maybe].slice(0, MOST_READINGS) }
  })
}

/**
 * A component with no form of its own for packets is sent as NBT, which shows its own length.
 * @param {Read} read @param {Buffer} bytes @param {{ value: any, end: number }} header
 * @returns {number | null} The stack's end, if each unknown component is a compound.
 */
function endAsNbt(read, bytes, { value: { added, removed }, end }) {
  /** @type {number | undefined} */
  let at = end
  let unknown = false
  for (let left = added; left > 0 && at !== undefined; left--) {
    const component = read('SlotComponent', at)
    if (!component) return null
    at = component.end
    if (typeof component.value.type === 'string') continue
    unknown = true
    at = bytes[at] === NBT_COMPOUND ? read('anonymousNbt', at)?.end : undefined
  }
  for (let left = removed; left > 0 && at !== undefined; left--) at = read('varint', at)?.end
  return unknown ? (at ?? null) : null
}

/**
 * Reads stacks up to the packet's end, trying every length for each doubtful one. A slot on which the readings
 * differ is `lost`, so no item is made up.
 * @param {Read} read @param {Buffer} bytes @param {number} start @param {number} count @param {(id: number) => boolean} isItem
 * @param {string[]} trusted @param {{ steps: number }} spent On this packet, by all tries.
 * @returns {Stack[] | null}
 */
function readStacks(read, bytes, start, count, isItem, trusted, spent) {
  /** @type {Map<string, Stack[] | null>} */
  const known = new Map()
  /** Each place is tried for many slots. @type {Map<number, ReturnType<Read>>} */
  const parsed = new Map()

  /** @param {number} at @param {number} left @returns {Stack[] | null} */
  function from(at, left) {
    if (left === 0 || at >= bytes.length || ++spent.steps > MOST_STEPS)
      return left === 0 && at === bytes.length ? [] : null
    const key = `${at} ${left}`
    if (!known.has(key)) known.set(key, readings(at, left))
    return known.get(key) ?? null
  }

  /** @type {typeof from} */
  function readings(at, left) {
    /** @param {Stack} stack @param {Stack[] | null} rest */
    const before = (stack, rest) => rest && [stack, ...rest]
    if (bytes[at] === 0) return before(EMPTY, from(at + 1, left - 1))
    const header = bytes[at] <= MOST_IN_STACK && readFields(read, HEADER, at)
    if (!header || !isItem(header.value.itemId)) return null
    const components = header.value.added + header.value.removed
    if (components < 0 || components > MOST_COMPONENTS) return null
    if (!parsed.has(at)) parsed.set(at, read('Slot', at))
    const whole = parsed.get(at) ?? null
    const sure = header.value.added === 0 || (whole && typesIn(whole.value).every((type) => trusted.includes(type)))
    if (sure) return whole && before(whole.value, from(whole.end, left - 1))
    const nbtEnd = endAsNbt(read, bytes, header)
    let rest = nbtEnd === null ? null : from(nbtEnd, left - 1)
    if (rest) return before(bare(header.value), rest)
    for (let end = header.end + 1; end <= bytes.length && spent.steps <= MOST_STEPS; end++) {
      rest = agreed(rest, from(end, left - 1))
    }
    const understood =
      whole && typesIn(whole.value).every((type) => typeof type === 'string') && from(whole.end, left - 1)
    return before(understood ? whole.value : bare(header.value), rest)
  }

  const stacks = from(start, count)
  return spent.steps > MOST_STEPS ? null : stacks
}

/** When no reading of the whole adds up, the stacks before the first doubtful one still hold. @param {Read} read @param {number} start @param {number} count @returns {Stack[]} */
function untilDoubt(read, start, count) {
  const stacks = []
  for (let next = read('Slot', start); next && stacks.length < count; next = read('Slot', next.end)) {
    if (!typesIn(next.value).every((type) => TRUSTED.includes(type))) break
    stacks.push(next.value)
  }
  return [...stacks, ...new Array(count - stacks.length).fill(LOST)]
}

/** @param {number} id */
const mayBeItem = (id) => id > 0 && id < MOST_ITEMS

/** A stack starts with its count and item, which is all that a bot needs. @param {Read} read @param {string} name @param {Buffer} bytes @param {number} at @param {(id: number) => boolean} isItem */
function salvage(read, name, bytes, at, isItem) {
  if (name in BEFORE_STACK) {
    const fields = readFields(read, { ...BEFORE_STACK[name], ...HEADER }, at)?.value
    return fields && mayBeItem(fields.itemId) ? { ...fields, item: bare(fields), contents: bare(fields) } : null
  }
  const head = name === 'window_items' && readFields(read, BEFORE_STACKS, at)
  if (!head || head.value.count < 0 || head.value.count > MOST_SLOTS) return null
  const count = head.value.count + 1
  const spent = { steps: 0 }
  /** The cursor's stack comes last. @param {string[]} trusted @param {typeof isItem} items */
  const trusting = (trusted, items) => readStacks(read, bytes, head.end, count, items, trusted, spent)
  const stacks =
    trusting(TRUSTED, isItem) ??
    trusting(TRUSTED, mayBeItem) ??
    trusting([], isItem) ??
    untilDoubt(read, head.end, count)
  return { ...head.value, items: stacks.slice(0, -1), carriedItem: stacks.at(-1) }
}

/** Keeps a bot reading, with what can be saved of such a packet, and reports each kind once. @param {import('../body').Body} body */
function surviveUnreadable(body) {
  const { bot } = body
  const client = /** @type {import('./client').Client} */ (/** @type {unknown} */ (body.client))
  /** @param {number} id */
  const isItem = (id) => id > 0 && id in bot.registry.items
  const reported = new Set()
  // Few listen during the login, so what is told then is told again.
  body.joined.then(
    () => reported.clear(),
    () => {},
  )

  const parse = client.parse.bind(client)
  client.parse = (bytes) => {
    if (client.state !== 'play') return parse(bytes)
    try {
      const parsed = parse(bytes)
      if (isSound(parsed, bytes)) return parsed
    } catch {
      // Reported below.
    }
    const { proto, names } = client.incoming
    /** @type {Read} */
    const read = (type, at) => {
      try {
        const { value, size } = proto.read(bytes, at, type)
        return { value, end: at + size }
      } catch {
        return null
      }
    }
    const id = read('varint', 0) ?? { value: 0xff, end: 0 }
    const packet = names[id.value] ?? `0x${id.value.toString(16).padStart(2, '0')}`
    const params = salvage(read, packet, bytes, id.end, isItem)
    const news = { kind: 'unreadable', packet, salvaged: params !== null }
    if (!reported.has(JSON.stringify(news))) body.tell(news, true)
    reported.add(JSON.stringify(news))
    return { name: params ? packet : 'unreadable', params: params ?? { packet }, size: bytes.length }
  }
}

module.exports = { surviveUnreadable }
