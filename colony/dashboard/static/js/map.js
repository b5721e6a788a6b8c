// The map. It keeps the colony in view, or one resident, until the reader moves it. It draws only while things move.
import { paintBuildings, paintNight, shelterBoxes } from './buildings.js'
import { Camera } from './camera.js'
import { darkness, dayAndHour } from './clock.js'
import { byId } from './dom.js'
import { paintMob, paintResidents } from './markers.js'
import { playback } from './playback.js'
import { paintLand } from './relief.js'
import { steer, ZOOM_STEP } from './steering.js'
import { counted, spaced } from './words.js'

const GLIDE_MS = 140
const FOLLOWING_SCALE = 9
const UNDERGROUND = 7
const POINTER_REACH = 12
const stillness = matchMedia('(prefers-reduced-motion: reduce)')

export class WorldMap {
  camera = new Camera()
  /** Where the camera is heading. @type {{ x: number, z: number, scale: number } | null} */
  #aim = null
  #steered = false
  /** @type {string | null} */
  #followed = null
  /** @type {Api.Frame | null} */
  #frame = null
  /** Values on their way to those of the frame. @type {Map<string, number[]>} */
  #gliding = new Map()
  /** @type {{ name: string, left: number, top: number, width: number, height: number }[]} */
  #names = []
  /** @type {number[] | null} */
  #pointer = null
  #asked = 0
  #drawnAt = 0

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas
    steer(canvas, this)
    byId('zoom-in').addEventListener('click', () => this.zoom(ZOOM_STEP))
    byId('zoom-out').addEventListener('click', () => this.zoom(1 / ZOOM_STEP))
    byId('fit').addEventListener('click', () => this.fit())
    new ResizeObserver(() => this.#redraw()).observe(canvas)
  }

  /** @param {import('./playback.js').Moment} moment */
  show({ frame }) {
    this.#frame = frame && { ...frame, residents: frame.residents.filter((card) => card.dimension === frame.dimension) }
    const living = frame.residents.filter((card) => card.state !== 'dead').length
    const monsters = frame.mobs.filter((mob) => mob.hostile).length
    const things = [
      counted(living, 'resident'),
      counted(monsters, 'monster'),
      counted(playback.land.rooms.size, 'shelter'),
    ]
    this.canvas.ariaLabel = `Map. ${dayAndHour(frame.time)}: ${things.join(', ')}`
    this.#redraw()
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#steered = true
    this.#aim = null
    this.camera.pan(right, down)
    if (playback.followed) playback.follow(null)
    this.#redraw()
  }

  /** @param {number} factor @param {number} [left] @param {number} [top] */
  zoom(factor, left, top) {
    this.#steered = true
    this.#aim = null
    this.camera.zoom(factor, left, top)
    this.#redraw()
  }

  fit() {
    this.#steered = false
    this.#aim = this.#framing()
    playback.follow(null)
  }

  /** @param {number[]} at */
  pick([x, y]) {
    const label = this.#names.find(
      (box) => x >= box.left && x < box.left + box.width && y >= box.top && y < box.top + box.height,
    )
    const name = label?.name ?? this.#frame?.residents.find((card) => this.#isNear(card.position, [x, y]))?.name
    if (name) playback.follow(name === playback.followed ? null : name)
  }

  /** @param {number[] | null} at */
  point(at) {
    this.#pointer = at
    const { camera } = this
    const [x, z] = (at ? camera.toWorld(at[0], at[1]) : [camera.x, camera.z]).map(Math.floor)
    const column = playback.land.column(x, z)
    const mob = at && this.#frame?.mobs.find((other) => this.#isNear(other.at, at))
    const ground = column && (column.water ? `water, ${column.water} deep` : `${spaced(column.block)}, y ${column.y}`)
    const text = `x ${x}, z ${z} · ${mob ? spaced(mob.kind) : (ground ?? 'not seen')}`
    if (byId('map-readout').textContent !== text) byId('map-readout').textContent = text
  }

  /** @param {number[]} position @param {number[]} at */
  #isNear([x, , z], at) {
    const [left, top] = this.camera.toScreen(x, z)
    return Math.hypot(left - at[0], top - at[1]) < POINTER_REACH
  }

  #subjects() {
    const residents = this.#frame?.residents ?? []
    const living = residents.filter((card) => card.state !== 'dead')
    return [
      ...(living.length ? living : residents).map((card) => card.position),
      ...[...playback.land.rooms.values()].map((room) => room.at),
    ]
  }

  #framing() {
    const subjects = this.#subjects()
    return subjects.length ? this.camera.framing(subjects) : null
  }

  /** The view of the colony is left alone for as long as it will do. */
  #takeAim() {
    const { camera } = this
    const followed = this.#frame?.residents.find((card) => card.name === playback.followed)
    if (followed) {
      const scale =
        followed.name === this.#followed ? (this.#aim ?? camera).scale : Math.max(camera.scale, FOLLOWING_SCALE)
      this.#aim = { x: followed.position[0], z: followed.position[2], scale }
    } else if (!this.#steered) {
      const framing = this.#framing()
      const strayed = this.#subjects().some(([x, , z]) => !camera.sees(camera.toScreen(x, z), 16))
      if (framing && (strayed || !this.#gliding.size || framing.scale > camera.scale * 1.8)) this.#aim = framing
    }
    this.#followed = playback.followed
  }

  #redraw() {
    if (this.#asked) return
    this.#drawnAt = performance.now()
    this.#asked = requestAnimationFrame(() => {
      this.#asked = 0
      if (this.#frame && this.#draw(this.#frame)) this.#redraw()
    })
  }

  /** Returns whether anything is still on its way. @param {Api.Frame} frame */
  #draw(frame) {
    const { canvas, camera } = this
    const { land } = playback
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'))
    Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 })
    Object.assign(canvas, {
      width: Math.ceil(camera.width * devicePixelRatio),
      height: Math.ceil(camera.height * devicePixelRatio),
    })
    pen.scale(devicePixelRatio, devicePixelRatio)
    this.#takeAim()

    const before = this.#gliding
    const jump = stillness.matches || !before.size
    const step = jump ? 1 : 1 - Math.exp((this.#drawnAt - performance.now() - 4) / GLIDE_MS)
    let moving = false
    /** @param {string} key @param {number[]} to @param {number[]} from */
    const glide = (key, to, from = before.get(key) ?? to) => {
      const arrived = to.every((value, index) => Math.abs(value - from[index]) < 0.03)
      const now = arrived || jump ? to : to.map((value, index) => from[index] + (value - from[index]) * step)
      moving ||= now !== to
      this.#gliding.set(key, now)
      return now
    }
    this.#gliding = new Map()
    if (this.#aim) {
      const to = [this.#aim.x, this.#aim.z, this.#aim.scale]
      const [x, z, scale] = glide('camera', to, [camera.x, camera.z, camera.scale])
      Object.assign(camera, { x, z, scale })
      if (!moving) this.#aim = null
    }

    paintLand(pen, camera, land)
    paintBuildings(pen, camera, land)
    if (frame.residents.length) paintNight(pen, camera, land, glide('night', [darkness(frame.time)])[0])
    for (const { id, at, hostile } of frame.mobs) {
      const [x, z] = glide(`mob ${id}`, [at[0] + 0.5, at[2] + 0.5])
      if (!depthOf(at)) paintMob(pen, camera.toScreen(x, z), hostile, camera.scale)
    }
    const markers = frame.residents.map((card) => {
      const [x, z] = glide(`resident ${card.name}`, [card.position[0], card.position[2]])
      return { card, at: camera.toScreen(x, z), depth: depthOf(card.position) }
    })
    const screen = { left: 0, top: 0, width: camera.width, height: camera.height }
    this.#names = paintResidents(
      pen,
      markers.filter(({ at }) => camera.sees(at)),
      screen,
      [...this.#controls(), ...shelterBoxes(camera, land)],
      playback.followed,
    )
    this.point(this.#pointer)
    return moving
  }

  #controls() {
    const overlays = /** @type {HTMLElement[]} */ ([...(this.canvas.parentElement?.children ?? [])].slice(1))
    return overlays.map((box) => ({
      left: box.offsetLeft,
      top: box.offsetTop,
      width: box.offsetWidth,
      height: box.offsetHeight,
    }))
  }
}

/** How far below the ground, or 0 if under no more than a roof or a tree. @param {number[]} position */
function depthOf([x, y, z]) {
  const column = playback.land.column(x, z)
  const depth = column && !/leaves|_log/.test(column.block) ? Math.round(column.y + 1 - y) : 0
  return depth >= UNDERGROUND ? depth : 0
}
