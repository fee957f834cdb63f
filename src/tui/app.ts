// The state that outlives the slots, and the ways into the bar and the panel.
import type { Plugin } from "@opencode/plugin/tui"
import { createEffect, createMemo, createSignal, on, onCleanup } from "solid-js"
import type { ControlName } from "../loop/view.ts"
import { alert } from "./alerts.ts"
import { createDrafts, HOME } from "./drafts.ts"
import type { Field } from "./fields.ts"
import { composer } from "./internals.ts"
import { createLoops, explain } from "./loops.ts"
import { say } from "./phrase.ts"

/** A place in the bar that can hold the keyboard. */
export type Spot = Field | "plan" | ControlName

export const PANELS = { log: "loop-bar.log", history: "loop-bar.history" }

/** Long enough for a double press, and for a held key to start repeating. */
const STRAY_ENTER_MS = 1000

export function createApp(ctx: Plugin.Context) {
  const loops = createLoops(ctx, (sessionID, loop, before) => {
    if (before) drafts.follow(sessionID, loop, before, held()?.sessionID === sessionID)
    if (loop) alert(ctx, loop, before)
  })
  const drafts = createDrafts(loops)
  const [held, setHeld] = createSignal<{ sessionID: string; spot: Spot }>()
  const [connections, setConnections] = createSignal(0)
  let strayUntil = 0

  /** The session whose loop is on screen: a subagent's screen shows that of its parent. */
  const here = createMemo(() => {
    const route = ctx.ui.router.current()
    return route.type === "session" ? ctx.data.session.root(route.sessionID) : HOME
  })
  const directory = createMemo(() => loops.at(here()).location.directory)

  function reconnect() {
    loops.catchUp()
    setConnections((count) => count + 1)
  }
  onCleanup(ctx.data.on("server.connected", reconnect))
  onCleanup(ctx.data.on("plugin.updated", reconnect))
  // A failure here would be noise in a plain chat. Opening the bar tries again and shows it.
  createEffect(on([directory, connections], () => void loops.loadDefaults(here()).catch(() => {})))
  createEffect(on([here, directory, connections], ([sessionID]) => sessionID !== HOME && void loops.refresh(sessionID)))
  createEffect(on(here, (sessionID) => held()?.sessionID !== sessionID && setHeld(undefined)))

  const toast = (message: string) => ctx.ui.toast.show({ title: "Loop", message })

  function fail(sessionID: string, error: unknown) {
    if (drafts.showsBar(sessionID)) drafts.change(sessionID, { note: say(explain(error), "error") })
    else ctx.ui.toast.show({ title: "Loop", message: explain(error), variant: "error" })
  }

  return {
    ctx,
    loops,
    drafts,
    here,
    connections,
    toast,
    fail,
    /** Where in the bar the keyboard is, if it is in the bar. */
    spot: () => (held()?.sessionID === here() ? held()?.spot : undefined),
    hold: (spot?: Spot) => void setHeld(spot && { sessionID: here(), spot }),
    openBar() {
      const sessionID = here()
      ctx.ui.panel.close()
      if (!loops.get(sessionID)) drafts.change(sessionID, { open: true })
      setHeld({ sessionID, spot: "task" })
      // The project may have gained a test command since it was opened.
      loops.loadDefaults(sessionID).catch((error: unknown) => fail(sessionID, error))
    },
    leaveBar() {
      if (!held()) return
      setHeld(undefined)
      if (drafts.get(here()).ended && !drafts.edited(here())) drafts.change(here(), { ended: undefined })
      ctx.renderer.currentFocusedRenderable?.blur()
      composer(ctx)?.focus()
    },
    /** For a moment from now, an Enter counts as one that was meant for the bar. */
    expectStrayEnter: () => void (strayUntil = performance.now() + STRAY_ENTER_MS),
    forgetStrayEnter: () => void (strayUntil = 0),
    isStrayEnter: () => performance.now() < strayUntil,
    openPanel(name: string) {
      if (ctx.ui.panel.open(name)) setHeld(undefined)
      else toast("The log belongs to a session. Open one, or try /loop list.")
    },
    shortcut: (command: string) => ctx.keymap.shortcuts(`loop-bar.${command}`)[0],
  }
}

export type App = ReturnType<typeof createApp>
