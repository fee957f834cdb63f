import { useTerminalDimensions } from "@opentui/solid"
import { createMemo, createSignal } from "solid-js"
import { oneLine } from "../loop/text.ts"
import type { ControlName } from "../loop/view.ts"
import type { App, Spot } from "./app.ts"
import { type Bar, button, input, keepText, settings } from "./bar-inputs.ts"
import { holdKeyboard } from "./bar-keyboard.ts"
import { explanation, keyHints, newHeadline, warningsBeforeStart } from "./bar-words.ts"
import { createClock } from "./clock.ts"
import { control, LABELS } from "./controls.ts"
import { NO_DRAFT } from "./drafts.ts"
import { box } from "./element.ts"
import { FIELDS } from "./fields.ts"
import { composer } from "./internals.ts"
import { colorOf, paragraph } from "./paint.ts"
import { say, stack } from "./phrase.ts"
import { headline, toneOf } from "./status.ts"

const CONTROLS = Object.keys(LABELS) as ControlName[]
const BUTTONS = ["plan", ...CONTROLS] as const
/** The columns that the border and the padding take. */
const FRAME = 5
/** In a lower terminal the bar has no blank rows. */
const ROOMY_HEIGHT = 30
const UNSAVED = "Not saved yet: Update sends it, ctrl+c drops it."
const ENDED = {
  finished: "The run finished while you were editing it. This is now a new loop.",
  stopped: "The loop was stopped elsewhere. What you typed is now a new loop.",
}
const NOT_UPDATED = "There is no run left to update. Check the fields: Enter starts a new one."

export function bar(app: App, sessionID: string) {
  const { ctx, drafts, loops } = app
  const terminal = useTerminalDimensions()
  const [width, setWidth] = createSignal(terminal().width - 2 * FRAME)
  const rows = () => Math.max(2, Math.floor(terminal().height / 6))
  const roomy = () => terminal().height >= ROOMY_HEIGHT
  const spacing = () => (roomy() ? 1 : 0)
  const loop = createMemo(() => loops.get(sessionID))
  const now = createClock(loop)
  // Memos, so that a keystroke redraws the field alone.
  const isNew = createMemo(() => drafts.isNew(sessionID))
  const edited = createMemo(() => drafts.edited(sessionID))
  const note = createMemo(() => drafts.get(sessionID).note)
  const ended = createMemo(() => drafts.get(sessionID).ended)
  const check = createMemo(() => drafts.text(sessionID, "check"))
  const controls = createMemo(() => drafts.controls(sessionID))
  const editing = createMemo(() => app.spot() !== undefined || edited() || !loop())

  const spots = createMemo((): Spot[] => {
    if (!editing()) return isNew() ? controls() : ["task", ...controls()]
    const brief = drafts.base(sessionID)
    const lists = (["tests", "signoff"] as const).filter((list) => brief[list].length > 0)
    const plan = isNew() && brief.plan !== undefined ? (["plan"] as const) : []
    return ["task", "check", "files", "limits", ...lists, ...plan, ...controls()]
  })

  /** What Enter does on a spot. In a field it is never Accept. */
  function meaning(spot?: Spot): ControlName | "toggle" | undefined {
    if (spot === "plan") return "toggle"
    return CONTROLS.find((name) => name === spot) ?? (isNew() ? "start" : edited() ? "update" : undefined)
  }

  function activate(spot: Spot) {
    // A field reports its changes a moment late, which is too late for an Enter in the same burst of keys.
    for (const field of FIELDS) keepText(parts, field)
    const meant = meaning(spot)
    if (meant === "toggle") drafts.fill(sessionID, { plan: !drafts.base(sessionID).plan })
    else if (meant === "start" && !editing()) app.openBar()
    else if (meant === "start" && spot !== "start" && ended())
      drafts.change(sessionID, { ended: undefined, note: say(NOT_UPDATED, "warning") })
    else if (meant) void control(app, meant)
    // With a prompt in the composer's place, the next Enter would answer it.
    else if (composer(ctx)) app.leaveBar()
  }

  const parts: Bar = { app, sessionID, roomy, nodes: new Map(), shows: (spot) => spots().includes(spot), activate }

  function heading() {
    const shown = loop()
    const agent = oneLine(ctx.data.session.get(sessionID)?.agent ?? "").replace(/\b\w/g, (first) => first.toUpperCase())
    return shown ? headline(shown, now(), width(), agent) : newHeadline(check())
  }

  /** A result stands above the field for the next task; any other explanation below the task that it is about. */
  const explained = (aboveTask: boolean) => () => {
    const shown = loop()
    // In a low terminal the fields need the rows, or the buttons would fall off the screen.
    const size = { width: width(), rows: editing() && !roomy() ? 1 : rows() }
    return shown && isNew() === aboveTask ? explanation(shown, size) : []
  }

  function notes() {
    const how = ended()
    return stack([
      loop() ? [] : warningsBeforeStart(loops.defaults(sessionID), note()),
      [say(loops.problem(sessionID) ?? "", "error")],
      [say(how ? ENDED[how] : "", "warning")],
      [note() ?? say(edited() && !isNew() ? UNSAVED : "", "warning")],
    ])
  }

  function borderColor() {
    const shown = loop()
    return colorOf(ctx, shown ? toneOf(shown) : app.spot() ? "info" : "muted")
  }

  const label = (name: (typeof BUTTONS)[number]) =>
    name === "plan" ? `[${drafts.base(sessionID).plan ? "x" : " "}] Plan first` : LABELS[name]
  /** What the buttons, each with its padding and gap, leave of the last row. */
  const room = createMemo(() =>
    BUTTONS.filter(parts.shows).reduce((left, name) => left - label(name).length - 3, width() - 1),
  )

  const root = box(
    {
      flexShrink: 0,
      border: ["left"],
      borderStyle: "heavy",
      borderColor,
      // A change made during layout would not be drawn.
      onSizeChange: () => queueMicrotask(() => root.isDestroyed || setWidth(Math.max(10, root.width - FRAME))),
      onMouseDown: (event) => event.stopPropagation(),
    },
    box(
      { paddingX: 2, paddingY: spacing, backgroundColor: () => ctx.theme.background.raised.base },
      paragraph(ctx, heading),
      paragraph(ctx, explained(true)),
      input(parts, "task", {
        visible: () => parts.shows("task"),
        placeholder: () => (loop() ? "What is the next task?" : "What should the agent get done?"),
        marginTop: () => (loop() && isNew() ? spacing() : 0),
        maxHeight: () => (app.spot() ? rows() + (roomy() ? 2 : 0) : 2),
      }),
      settings(parts, width),
      paragraph(ctx, explained(false), { marginTop: spacing }),
      paragraph(ctx, notes),
      box(
        { flexDirection: "row", flexShrink: 0, gap: 1, marginTop: spacing },
        ...BUTTONS.map((name) => button(parts, name, () => label(name))),
        box({ flexGrow: 1 }),
        paragraph(ctx, () => keyHints(app, sessionID, room(), meaning(app.spot())), {
          wrapMode: "none",
          selectable: false,
        }),
      ),
    ),
  )

  const discard = () => (edited() ? drafts.change(sessionID, { ...NO_DRAFT, open: !loop() }) : app.leaveBar())
  holdKeyboard(app, { nodes: parts.nodes, spots, activate, discard })
  return root
}
