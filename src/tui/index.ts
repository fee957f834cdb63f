import type { Plugin } from "@opencode/plugin/tui"
import type { JSX } from "@opentui/solid"
import { createMemo, createRoot, createSignal, untrack } from "solid-js"
import { type App, createApp, PANELS } from "./app.ts"
import { bar } from "./bar.ts"
import { releaseKeyboard } from "./bar-keyboard.ts"
import { registerCommands } from "./commands.ts"
import { HOME } from "./drafts.ts"
import { box } from "./element.ts"
import { panel } from "./panel.ts"

/** Builds `view` anew for each key, and shows nothing while there is none. */
function keyed(key: () => string | false, view: (key: string) => object) {
  const current = createMemo(key)
  const shown = createMemo(() => {
    const value = current()
    return value ? untrack(() => view(value)) : undefined
  })
  // The host's slots take an accessor wherever they take an element.
  return shown as unknown as JSX.Element
}

function claimSlots(app: App) {
  const { ui, data } = app.ctx
  // The host can render a slot twice and never dispose of the first. Two bars would fight over the focus.
  const [newest, setNewest] = createSignal<object>()
  function framedBar(sessionID: () => string, frame: Parameters<typeof box>[0]) {
    const mine = setNewest({})
    return keyed(
      () => newest() === mine && app.drafts.showsBar(sessionID()) && sessionID(),
      (id) => box({ flexShrink: 0, ...frame }, bar(app, id)),
    )
  }
  ui.slot({
    append: "app",
    render() {
      registerCommands(app)
      releaseKeyboard(app)
      return null
    },
  })
  ui.slot({
    prepend: "home.footer",
    render: () =>
      framedBar(() => HOME, { width: "100%", maxWidth: 79, alignSelf: "center", paddingX: 2, marginTop: 1 }),
  })
  ui.slot({
    append: "session.composer.top",
    render: (input) => framedBar(() => data.session.root(input.sessionID), { marginBottom: 1 }),
  })
  ui.slot({
    append: "session.panel",
    render: (input) =>
      keyed(
        () => Object.values(PANELS).includes(input.name) && input.sessionID,
        () => panel(app, input),
      ),
  })
}

export default {
  id: "loop-bar",
  setup: (ctx) =>
    createRoot((dispose) => {
      claimSlots(createApp(ctx))
      return dispose
    }),
} satisfies Plugin.Definition
