// Keeps the keyboard in the bar from when the user enters it until the user leaves it.
import { EditBufferRenderable, type Renderable } from "@opentui/core"
import { createEffect, createMemo, on, onCleanup } from "solid-js"
import type { App, Spot } from "./app.ts"
import { composer, onStrayPress } from "./internals.ts"

const MODE = "loop-bar"
const MAX_MOVES_PER_TICK = 50

/** With a mode of our own on top, no key reaches a permission prompt or a question. */
function keepMode({ ctx }: App) {
  const { mode } = ctx.keymap
  let pop = mode.push(MODE)
  onCleanup(() => pop())
  createEffect(
    on(
      () => mode.current(),
      (current) => {
        if (current === MODE || current === "modal") return
        pop()
        pop = mode.push(MODE)
      },
    ),
  )
}

/** The composer and a question's input take the focus by themselves, in the middle of a word. */
function keepFocus(app: App, nodes: Map<Spot, Renderable>) {
  const { renderer, keymap } = app.ctx
  function reclaim() {
    const spot = app.spot()
    if (spot && keymap.mode.current() !== "modal") nodes.get(spot)?.focus()
  }
  function afterMove() {
    const focused = renderer.currentFocusedRenderable
    const byItself = !focused || focused instanceof EditBufferRenderable || [...nodes.values()].includes(focused)
    if (byItself || keymap.mode.current() === "modal") reclaim()
    else app.hold(undefined)
  }
  // If something else insists on the focus too, an endless chain of microtasks would freeze the terminal.
  let moves = 0
  function onMove() {
    if (moves === 0) setTimeout(() => (moves = 0))
    if (++moves <= MAX_MOVES_PER_TICK) queueMicrotask(afterMove)
  }
  renderer.on("focused_renderable", onMove)
  onCleanup(() => renderer.off("focused_renderable", onMove))
  createEffect(on([app.spot, () => keymap.mode.current()], reclaim))
  onStrayPress(app.ctx, () => keymap.mode.current() !== "modal" && app.leaveBar())
}

/** Hands the keyboard back safely. It runs outside the bar, which may be gone by then. */
export function releaseKeyboard(app: App) {
  const { ctx } = app
  const inDialog = () => ctx.keymap.mode.current() === "modal"
  const orphaned = () => app.spot() !== undefined && !app.drafts.showsBar(app.here()) && !inDialog()
  createEffect(() => {
    if (!orphaned()) return
    app.expectStrayEnter()
    queueMicrotask(() => orphaned() && app.leaveBar())
  })

  function swallow(): false | undefined {
    if (!app.isStrayEnter() || app.spot() || inDialog() || composer(ctx)) return false
    // A key that is held down keeps repeating.
    app.expectStrayEnter()
    return undefined
  }
  ctx.keymap.layer(() => ({ mode: "global", priority: 20, commands: [{ bind: "return", run: swallow }] }))
}

interface BarKeys {
  nodes: Map<Spot, Renderable>
  /** The spots that are showing, in Tab order. */
  spots: () => Spot[]
  activate: (spot: Spot) => void
  discard: () => void
}

export function holdKeyboard(app: App, { nodes, spots, activate, discard }: BarKeys) {
  const { keymap } = app.ctx
  const inBar = createMemo(() => app.spot() !== undefined)
  const onButton = createMemo(() => !(nodes.get(app.spot() ?? "task") instanceof EditBufferRenderable))

  createEffect(() => {
    if (!inBar()) return
    keepMode(app)
    keepFocus(app, nodes)
  })
  // A button that goes away must not leave Enter on another one.
  createEffect(() => inBar() && !spots().includes(app.spot() ?? "task") && app.hold("task"))

  const move = (by: number) => () => app.hold(spots().at((spots().indexOf(app.spot() ?? "task") + by) % spots().length))
  function press() {
    app.expectStrayEnter()
    activate(app.spot() ?? "task")
  }
  // Escape is the way to a prompt, so an Enter after it is meant for that.
  function escape() {
    app.forgetStrayEnter()
    app.leaveBar()
  }
  // Read outside the layer: shortcuts change with every layer, so a layer that read them would never settle.
  const [paletteKey = "ctrl+p"] = keymap.shortcuts("command.palette.show")
  const palette = () => {
    app.leaveBar()
    keymap.dispatch("command.palette.show")
  }
  keymap.layer(() => ({
    mode: MODE,
    priority: 20,
    commands: [
      { bind: "tab", run: move(1) },
      { bind: "shift+tab", run: move(-1) },
      { bind: "return", run: press },
      { bind: "escape", run: escape },
      { bind: "ctrl+c", run: discard },
      { bind: paletteKey, run: palette },
      { bind: "right", enabled: onButton, run: move(1) },
      { bind: "left", enabled: onButton, run: move(-1) },
      { bind: "space", enabled: () => app.spot() === "plan", run: press },
    ],
  }))
}
