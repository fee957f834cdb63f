// The bar's fields and buttons.
import { type MouseEvent, type Renderable, TextareaRenderable } from "@opentui/core"
import { createEffect, createMemo, on } from "solid-js"
import { plain } from "../loop/text.ts"
import type { App, Spot } from "./app.ts"
import { box, text, textarea } from "./element.ts"
import type { Field } from "./fields.ts"
import { brightest } from "./paint.ts"

export interface Bar {
  app: App
  sessionID: string
  /** Whether the terminal has rows to spare. */
  roomy: () => boolean
  nodes: Map<Spot, Renderable>
  shows: (spot: Spot) => boolean
  activate: (spot: Spot) => void
}

const enter = (app: App, spot: Spot) => (event: MouseEvent) => {
  event.stopPropagation()
  app.hold(spot)
}

/** Copies a field's text into the draft. */
export function keepText({ app, sessionID, nodes }: Bar, field: Field) {
  const node = nodes.get(field)
  if (!(node instanceof TextareaRenderable) || node.isDestroyed) return
  const typed = node.plainText
  if (typed !== app.drafts.text(sessionID, field)) app.drafts.type(sessionID, field, typed)
}

export function input(bar: Bar, field: Field, props: Parameters<typeof textarea>[0]) {
  const { app, sessionID, nodes } = bar
  const { ctx, drafts } = app
  const value = createMemo(() => drafts.text(sessionID, field))
  const node = textarea({
    initialValue: value(),
    wrapMode: "word",
    minHeight: 1,
    textColor: () => ctx.theme.text.base,
    focusedTextColor: () => ctx.theme.text.base,
    placeholderColor: () => ctx.theme.text.muted,
    cursorColor: () => brightest(ctx),
    onMouseDown: enter(app, field),
    onContentChange: () => keepText(bar, field),
    onPaste(event) {
      event.preventDefault()
      node.insertText(plain(new TextDecoder().decode(event.bytes)))
    },
    ...props,
  })
  const focused = createMemo(() => app.spot() === field)
  // At rest a long text shows its start; typing goes on at its end.
  const placeCursor = () => (focused() ? node.gotoBufferEnd() : node.gotoBufferHome())
  createEffect(on(focused, placeCursor))
  createEffect(
    on(value, (next) => {
      if (next === node.plainText) return
      // Unlike setText, this can be undone.
      node.replaceText(next)
      placeCursor()
    }),
  )
  nodes.set(field, node)
  return node
}

function labelled(bar: Bar, field: Field, label: string, placeholder: string, props: Parameters<typeof box>[0]) {
  const { app } = bar
  const fg = () => (app.spot() === field ? app.ctx.theme.text.feedback.info.base : app.ctx.theme.text.muted)
  const maxHeight = () => (bar.roomy() || app.spot() === field ? 3 : field === "check" ? 2 : 1)
  return box(
    { flexDirection: "row", gap: 1, visible: () => bar.shows(field), onMouseDown: enter(app, field), ...props },
    text({ fg, flexShrink: 0, selectable: false }, label),
    input(bar, field, { placeholder, flexGrow: 1, flexBasis: 0, maxHeight }),
  )
}

/** Below this width, Limits gets a row of its own. */
const ONE_ROW_WIDTH = 84

/** Every field but the task. */
export function settings(bar: Bar, width: () => number) {
  const oneRow = () => width() >= ONE_ROW_WIDTH
  const share = (parts: number) => ({
    flexGrow: () => (oneRow() ? parts : 0),
    flexBasis: () => (oneRow() ? 0 : ("auto" as const)),
  })
  return box(
    { flexShrink: 0, visible: () => bar.shows("check") },
    box(
      { flexDirection: () => (oneRow() ? "row" : "column"), columnGap: 2 },
      box(
        { flexDirection: "row", gap: 2, ...share(5) },
        labelled(bar, "check", "Check", "none", { flexGrow: 5, flexBasis: 0 }),
        labelled(bar, "files", "Files", "any", { flexGrow: 4, flexBasis: 0 }),
      ),
      labelled(bar, "limits", "Limits", "defaults", share(3)),
    ),
    labelled(bar, "tests", "Tests", "none", {}),
    labelled(bar, "signoff", "Sign-off", "none", {}),
  )
}

export function button({ app, nodes, shows, activate }: Bar, spot: Spot, label: () => string) {
  const { ctx } = app
  const focused = () => app.spot() === spot
  const resting = () => (spot === "pause" ? brightest(ctx) : ctx.theme.text.base)
  const node = box(
    {
      visible: () => shows(spot),
      // The renderer gives a click's focus to anything focusable, and a click should leave the keyboard where it is.
      focusable: focused,
      flexShrink: 0,
      paddingX: 1,
      backgroundColor: () =>
        focused() ? ctx.theme.background.action.primary.focused : ctx.theme.background.raised.high,
      onMouseUp: (event) => event.button === 0 && !event.isDragging && activate(spot),
    },
    text({ fg: () => (focused() ? ctx.theme.text.action.primary.focused : resting()), selectable: false }, label),
  )
  nodes.set(spot, node)
  return node
}
