// The side panel: a run's log, or the session's history.
import type { PanelInput } from "@opencode/plugin/tui/context"
import { createClipboard, createHostClipboard, createRendererClipboardAdapter } from "@opentui/core"
import { createEffect, createMemo, createSignal, mapArray, on, onMount, untrack } from "solid-js"
import type { RunSummary } from "../loop/log.ts"
import { plain } from "../loop/text.ts"
import { type App, PANELS } from "./app.ts"
import { createClock } from "./clock.ts"
import { NO_DRAFT } from "./drafts.ts"
import { box, scrollbox } from "./element.ts"
import { explain } from "./loops.ts"
import { paragraph } from "./paint.ts"
import { createRows } from "./panel-rows.ts"
import { historyLines, overview, rowLines } from "./panel-words.ts"
import { hints, say, strong } from "./phrase.ts"
import { fillBar } from "./slash.ts"

/** The columns that the padding and the scroll bar take. */
const FRAME = 6
/** The rows of a run in the history, with the gap after it. */
const RUN_ROWS = 3

async function copyReport({ ctx, loops, toast }: App, { sessionID, runID }: RunSummary) {
  const { markdown } = await loops.rpc.report({ sessionID, runID }, loops.at(sessionID))
  const clipboard = createClipboard({
    host: createHostClipboard(),
    terminal: createRendererClipboardAdapter(ctx.renderer),
  })
  const { host, terminal } = await clipboard
    .writeText(plain(markdown), { destination: "all-available" })
    .finally(() => clipboard.dispose())
  const copied = host.status === "written" || terminal.status === "attempted"
  toast(copied ? "Report copied." : "No clipboard is within reach. `opencode-loop-bar report` prints the report.")
}

function reuseBrief(app: App, { brief, detected }: RunSummary) {
  const { check: _suggested, ...withoutCheck } = brief
  app.drafts.change(app.here(), NO_DRAFT)
  fillBar(app, detected ? withoutCheck : brief)
}

/** The session's runs, newest first, with the present one as it stands now. */
function createRuns({ loops, connections }: App, sessionID: string, fail: (error: unknown) => void) {
  const [past, setPast] = createSignal<RunSummary[]>()
  const loop = createMemo(() => loops.get(sessionID))
  const runID = createMemo(() => loop()?.runID)
  createEffect(
    on([runID, connections], () => {
      loops.rpc.history({ sessionID, logs: false }, loops.at(sessionID)).then(({ runs, problems }) => {
        setPast(runs)
        if (problems.length > 0) fail(problems.join(" "))
      }, fail)
    }),
  )
  return createMemo(() => {
    const present = loop()
    const others = past()?.filter((run) => run.runID !== present?.runID)
    return present ? [{ ...present, stopped: false }, ...(others ?? [])] : others
  })
}

export function panel(app: App, input: PanelInput) {
  const { ctx } = app
  const width = () => Math.max(10, input.width - FRAME)
  const [problem, setProblem] = createSignal("")
  const fail = (error: unknown) => void setProblem(explain(error))
  const runs = createRuns(app, ctx.data.session.root(input.sessionID), fail)
  const [listing, setListing] = createSignal(false)
  const [position, setPosition] = createSignal(0)
  const run = createMemo(() => runs()?.[position()])
  const now = createClock(() => (run()?.stopped ? undefined : run()))
  createEffect(() => setListing(input.name === PANELS.history))

  const shownRunID = createMemo(() => (listing() ? undefined : run()?.runID))
  const log = createMemo(on(shownRunID, (runID) => (runID ? createRows(app, untrack(run)!, fail) : undefined)))

  const rows = mapArray(
    () => log()?.rows() ?? [],
    (row) => {
      const { title, body } = rowLines(row)
      return box(
        { flexShrink: 0, marginTop: 1 },
        paragraph(ctx, () => title),
        box(
          { paddingLeft: 2 },
          paragraph(ctx, () => body),
        ),
      )
    },
  )
  const history = () =>
    (listing() ? (runs() ?? []) : []).map((listed, index) =>
      box(
        {
          flexShrink: 0,
          marginBottom: 1,
          backgroundColor: () => (index === position() ? ctx.theme.background.raised.high : "transparent"),
          onMouseUp() {
            setPosition(index)
            setListing(false)
          },
        },
        paragraph(ctx, () => historyLines(listed, width()), { wrapMode: "none", selectable: false }),
      ),
    )
  function opening() {
    const shown = run()
    if (runs()?.length === 0) return [say("No loop has run in this session. /loop starts one.", "muted")]
    return shown && !listing() ? overview(shown, now(), width()) : []
  }

  const scroller = scrollbox(
    {
      flexGrow: 1,
      flexBasis: 0,
      viewportOptions: { paddingRight: 1 },
      verticalScrollbarOptions: () => ({
        trackOptions: { backgroundColor: "transparent", foregroundColor: ctx.theme.scrollbar.base },
      }),
      onMouseScroll: () => scroll(0),
    },
    paragraph(ctx, opening),
    box({ flexShrink: 0 }, history),
    box({ flexShrink: 0 }, rows),
    paragraph(ctx, () => (log()?.earlier() ? [say("\nScroll on for earlier rows.", "muted")] : [])),
  )
  createEffect(on(shownRunID, () => scroller.scrollTo(0)))

  function scroll(by: number) {
    if (by) scroller.scrollBy(by)
    if (scroller.scrollTop + 3 * scroller.height > scroller.scrollHeight) log()?.showEarlier()
  }
  function step(by: number) {
    if (!listing()) return scroll(by)
    setPosition(Math.max(0, Math.min(position() + by, (runs()?.length ?? 1) - 1)))
    scroller.scrollTo(position() * RUN_ROWS - Math.floor(scroller.height / 2))
  }
  const withRun = (act: (app: App, run: RunSummary) => Promise<void> | void) => () => {
    const chosen = run()
    if (chosen) act(app, chosen)?.catch(fail)
  }
  const actions = [
    { bind: "c", label: () => "copy report", run: withRun(copyReport) },
    { bind: "r", label: () => "reuse brief", run: withRun(reuseBrief) },
    { bind: "h", label: () => (listing() ? "log" : "history"), run: () => void setListing(!listing()) },
  ]

  ctx.keymap.layer(() => ({
    mode: "global",
    priority: 20,
    enabled: () => input.focused && ctx.keymap.mode.current() !== "modal",
    commands: [
      ...actions.map(({ bind, run }) => ({ bind, run })),
      { bind: "escape,ctrl+c,q", run: input.close },
      { bind: "return", run: () => void setListing(false) },
      { bind: "up,k", run: () => step(-1) },
      { bind: "down,j", run: () => step(1) },
      { bind: "pageup", run: () => step(2 - scroller.height) },
      { bind: "pagedown,space", run: () => step(scroller.height - 2) },
      { bind: "home", run: () => step(-scroller.scrollHeight) },
      { bind: "end", run: () => step(scroller.scrollHeight) },
      { bind: "f", run: input.toggleFullscreen },
    ],
  }))
  onMount(() => queueMicrotask(input.focus))

  return box(
    { flexGrow: 1, paddingX: 2, paddingY: 1, gap: 1 },
    box(
      { flexDirection: "row", flexShrink: 0, justifyContent: "space-between" },
      paragraph(ctx, () => [
        strong(listing() ? "Loop history" : "Loop log"),
        say(listing() || !run() ? "" : "  newest first", "muted"),
      ]),
      paragraph(ctx, () => hints([["esc", "close"]]), { selectable: false, onMouseUp: input.close }),
    ),
    paragraph(ctx, () => (problem() ? [say(problem(), "error")] : [])),
    scroller,
    box(
      { flexDirection: "row", flexShrink: 0, flexWrap: "wrap", columnGap: 2, visible: () => run() !== undefined },
      ...actions.map(({ bind, label, run }) =>
        paragraph(ctx, () => hints([[bind, label()]]), { selectable: false, onMouseUp: run }),
      ),
    ),
  )
}
