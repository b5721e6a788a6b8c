// Views are described with `h` and brought into the page by `patch`, which touches only what differs, so that focus,
// scroll and open details outlive an update. Strings become text nodes: nothing here parses markup.

/** @typedef {{ tag: string, props: Record<string, any>, children: (View | string)[] }} View */
/**
 * @typedef {View | string | number | null | undefined | false | { length: number, [index: number]: Content }} Content
 */

const SVG_TAGS = new Set(['svg', 'g', 'path', 'circle', 'text'])
/** @type {WeakMap<Node, View>} */
const drawnFrom = new WeakMap()

/**
 * @param {string} selector a tag and its classes, as in `p.note`
 * @param {Record<string, any> | null} [props] attributes, `on…` handlers, `vars` for CSS, and a `key` among siblings
 * @param {Content[]} content
 * @returns {View}
 */
export function h(selector, props, ...content) {
  const [tag, ...classes] = selector.split('.')
  const names = [...classes, props?.class].filter(Boolean).join(' ')
  return { tag, props: { ...props, class: names || null }, children: flatten(content) }
}

/** @param {Content} content @returns {(View | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten)
  if (content === null || content === undefined || content === false || content === '') return []
  return [typeof content === 'number' ? String(content) : /** @type {View | string} */ (content)]
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/** Leaves alone a panel in which the reader has selected text. @param {Element} panel @param {Content} content */
export function patch(panel, content) {
  const selection = getSelection()
  if (selection?.type === 'Range' && panel.contains(selection.anchorNode)) return
  patchChildren(panel, flatten(content))
}

/** @param {View | string | undefined} view */
function identity(view) {
  return typeof view === 'object' ? `${view.tag} ${view.props.key ?? ''}` : ''
}

/** @param {Element} parent @param {(View | string)[]} views */
function patchChildren(parent, views) {
  const spare = Map.groupBy([...parent.childNodes], (node) =>
    node instanceof Text || drawnFrom.has(node) ? identity(drawnFrom.get(node)) : 'static',
  )
  const nodes = views.map((view) => updated(spare.get(identity(view))?.shift(), view))
  for (const node of [...spare.values()].flat()) node.remove()
  let next = parent.firstChild
  for (const node of nodes) {
    // Moving a node would blur it, so those before it make way instead.
    if (node.contains(document.activeElement)) while (next && next !== node) next = evict(next)
    if (node === next) next = node.nextSibling
    else parent.insertBefore(node, next)
  }
}

/** @param {ChildNode} node */
function evict(node) {
  const following = node.nextSibling
  node.remove()
  return following
}

/** @param {ChildNode | undefined} node @param {View | string} view @returns {ChildNode} */
function updated(node, view) {
  if (typeof view === 'string') {
    if (node && node.nodeValue !== view) node.nodeValue = view
    return node ?? new Text(view)
  }
  const space = SVG_TAGS.has(view.tag) ? 'http://www.w3.org/2000/svg' : 'http://www.w3.org/1999/xhtml'
  const element = /** @type {HTMLElement} */ (node ?? document.createElementNS(space, view.tag))
  const before = drawnFrom.get(element)?.props ?? {}
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name]
    if (name === 'key' || value === before[name]) continue
    if (name === 'vars') setVariables(element, before.vars, value)
    else if (name.startsWith('on')) Object.assign(element, { [name]: value ?? null })
    else if (value === null || value === undefined) element.removeAttribute(name)
    else element.setAttribute(name, value)
  }
  drawnFrom.set(element, view)
  patchChildren(element, view.children)
  return element
}

/**
 * The content security policy refuses a style attribute, but not the style object.
 * @param {HTMLElement} element @param {Record<string, any>} before @param {Record<string, any>} after
 */
function setVariables(element, before = {}, after = {}) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] !== after[name]) element.style.setProperty(`--${name}`, after[name] ?? null)
  }
}
