// The keys that work from anywhere, the palette entries and /loop.
import type { KeymapCommand } from "@opencode/plugin/tui/context"
import { createMemo } from "solid-js"
import { DEFAULT_KEYS, type Keys, NO_KEY } from "../loop/options.ts"
import type { ControlName } from "../loop/view.ts"
import { type App, PANELS } from "./app.ts"
import { control, LABELS } from "./controls.ts"
import { isComposer, replaceStart } from "./internals.ts"
import { chooseLoop, runSlash } from "./slash.ts"

const isToggle = (name: ControlName) => name === "pause" || name === "resume"

export function registerCommands(app: App) {
  const { ctx, drafts, loops, here } = app
  const equals = (a: object, b: object) => JSON.stringify(a) === JSON.stringify(b)
  const keys = createMemo(() => loops.defaults(here())?.keys ?? DEFAULT_KEYS, DEFAULT_KEYS, { equals })
  const offered = createMemo(() => (drafts.showsBar(here()) ? drafts.controls(here()) : []), [], { equals })

  function command(id: string, title: string, run: (input?: string) => unknown, more?: Partial<KeymapCommand>) {
    const closeAndRun = (input?: string) => {
      if (ctx.keymap.mode.current() === "modal") ctx.ui.dialog.clear()
      run(input)
    }
    return { id: `loop-bar.${id}`, title, group: "Loop", palette: true as const, run: closeAndRun, ...more }
  }

  function binding(name: keyof Keys): string | false {
    const { accept: _accept, ...others } = keys()
    // A key that was given to something else must never accept a review.
    const taken = name === "accept" ? Object.values(others).flatMap((list) => list.split(",")) : []
    const free = keys()
      [name].split(",")
      .filter((key) => key !== NO_KEY && !taken.includes(key))
    return free.length > 0 && free.join()
  }

  function controlCommand(name: ControlName) {
    const bind = name === "accept" ? binding("accept") : isToggle(name) && binding("pause")
    return command(name, `${LABELS[name]} loop`, () => control(app, name), { bind })
  }

  /** Unbound, the key's last letter would be typed. */
  function idleKey(name: keyof Keys, message: string) {
    const bind = binding(name)
    return bind ? [{ bind, run: () => app.toast(message) }] : []
  }

  const toggleLog = () => (ctx.ui.panel.current() ? ctx.ui.panel.close() : app.openPanel(PANELS.log))

  ctx.keymap.layer(() => ({
    mode: "global",
    commands: [
      command("focus", "Open the loop bar", (input) => runSlash(app, input), {
        description: "Work on a task until it is verified done",
        slash: { name: "loop", arguments: true },
        bind: binding("focus"),
      }),
      ...offered().map(controlCommand),
      ...(offered().some(isToggle) ? [] : idleKey("pause", "There is no loop here to pause.")),
      ...(offered().includes("accept") ? [] : idleKey("accept", "There is no review here to accept.")),
      command("log", "Show the loop log", toggleLog, { bind: binding("log") }),
      command("history", "Show the loop history", () => app.openPanel(PANELS.history)),
      command("list", "List loops", () => chooseLoop(app)),
    ],
  }))

  function catchSlash(): false | undefined {
    const focused = ctx.renderer.currentFocusedRenderable
    if (!isComposer(focused)) return false
    const typed = /^\s*\/loop(?!\S)/i.exec(focused.plainText)?.[0]
    if (!typed) return false
    if (focused.plainText.trimEnd() !== typed) {
      // The host would send any other spelling to the model. It alone can unfold pastes, so it still gets the Enter.
      if (typed !== "/loop") replaceStart(focused, typed.length, "/loop")
      return false
    }
    // For a command with arguments, the host's first Enter only completes the name.
    ctx.keymap.dispatch("prompt.autocomplete.hide")
    focused.clear()
    app.openBar()
    return undefined
  }
  ctx.keymap.layer(() => ({ mode: "global", priority: 10, commands: [{ bind: "return", run: catchSlash }] }))
}
