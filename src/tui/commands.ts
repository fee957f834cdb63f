// The keys that work from anywhere, the palette entries and /loop.
import type { KeymapCommand } from "@opencode/plugin/tui/context"
import { createMemo } from "solid-js"
import { DEFAULT_KEYS } from "../loop/options.ts"
import type { ControlName } from "../loop/view.ts"
import { type App, PANELS } from "./app.ts"
import { control, LABELS } from "./controls.ts"
import { isComposer } from "./internals.ts"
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

  function controlCommand(name: ControlName) {
    // A key that was given to something else must never accept a review.
    const { accept: acceptKey, ...others } = keys()
    const accept = !Object.values(others).includes(acceptKey) && acceptKey
    const bind = name === "accept" ? accept : isToggle(name) && keys().pause
    return command(name, `${LABELS[name]} loop`, () => control(app, name), { bind })
  }

  const toggleLog = () => (ctx.ui.panel.current() ? ctx.ui.panel.close() : app.openPanel(PANELS.log))

  ctx.keymap.layer(() => ({
    mode: "global",
    commands: [
      command("focus", "Open the loop bar", (input) => runSlash(app, input), {
        description: "Work on a task until it is verified done",
        slash: { name: "loop", arguments: true },
        bind: keys().focus,
      }),
      ...offered().map(controlCommand),
      // Unbound, the key's last letter would be typed.
      ...(offered().some(isToggle)
        ? []
        : [{ bind: keys().pause, run: () => app.toast("There is no loop here to pause.") }]),
      command("log", "Show the loop log", toggleLog, { bind: keys().log }),
      command("history", "Show the loop history", () => app.openPanel(PANELS.history)),
      command("list", "List loops", () => chooseLoop(app)),
    ],
  }))

  // For a command with arguments, the host's first Enter only completes the name.
  function openOnBareSlash(): false | undefined {
    const focused = ctx.renderer.currentFocusedRenderable
    if (!isComposer(focused) || focused.plainText.trim().toLowerCase() !== "/loop") return false
    ctx.keymap.dispatch("prompt.autocomplete.hide")
    focused.clear()
    app.openBar()
    return undefined
  }
  ctx.keymap.layer(() => ({ mode: "global", priority: 10, commands: [{ bind: "return", run: openOnBareSlash }] }))
}
