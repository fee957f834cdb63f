// A running loop: its states, and the signals that mean the same in all of them.
import { account } from "./budget.ts"
import { beginTurn, NO_WAITS, recordBaseline, relocate, updateBrief } from "./changes.ts"
import { change, effect, interrupt, kit, type Of, prepare, refuse, reply, stopIf, when } from "./machine-kit.ts"
import { overLimit, requestInTurn, timeUp } from "./machine-requests.ts"
import { fromSubagent, holding, strike, working } from "./machine-turn.ts"
import { closing, judging } from "./machine-verdict.ts"
import { againstEdit, blocker, cannotRun, tell } from "./verdict.ts"
import { providerHold, SHORTEST_RESTART_MS } from "./waiting.ts"

// A decision was made about the brief as it stood.
const update = change<Of<"update">>((run, { fields }) => ({ ...updateBrief(run, fields), decision: undefined }))
const noteBaseline = change<Of<"prepared">>((run, { check }) => recordBaseline(run, check))

export const running = kit.createStateConfig({
  id: "running",
  initial: "next",
  exit: change({ ...NO_WAITS, note: undefined }),
  states: {
    /** The one way by which the loop begins a turn. */
    next: {
      always: [stopIf("#halted", (run) => overLimit(run)), { target: "starting", actions: change(beginTurn) }],
    },
    /** The turn's note is on its way to the model. */
    starting: {
      entry: [change((run) => tell(run, run.note?.objections ?? {})), effect({ type: "send" })],
      on: { request: requestInTurn },
    },
    working,
    judging,
    closing,
    holding,
    /** A turn was cut short. A decision that it had made still counts: only the closing message is lost. */
    cut: {
      id: "cut",
      always: [
        stopIf("#blocked", blocker),
        { guard: when((run) => run.decision), target: "closing" },
        { target: "#halted" },
      ],
    },
  },
  on: {
    tick: { actions: change((run, { now, spent }) => account(run, now, spent, "running")) },
    alarm: timeUp,
    update: [
      {
        // The check at Start is under way, with a command that has just been replaced.
        guard: when(
          (run, { fields }) => run.baseline === "pending" && (fields.check ?? run.brief.check) !== run.brief.check,
        ),
        actions: [update, prepare],
      },
      { actions: [update, effect({ type: "overtake" })] },
    ],
    pause: { target: "#halted", actions: [change((_, { detail }) => ({ reason: "user", detail })), interrupt] },
    stop: {
      target: "#none",
      actions: [
        change({ reason: "user", detail: undefined }),
        interrupt,
        effect({ type: "release" }),
        effect({ type: "archive", stopped: true }),
      ],
    },
    decide: [fromSubagent, { actions: [refuse("busy"), strike] }],
    edit: {
      guard: when((run, { findings }) => againstEdit(run, findings).length > 0),
      actions: [
        reply((run, { findings }) => ({ type: "edit-refused", findings: againstEdit(run, findings) })),
        change((run, { findings }) => tell(run, { findings: againstEdit(run, findings) })),
      ],
    },
    asked: {
      actions: change((run, ask) => ({
        asks: [...run.asks, { id: ask.id, for: ask.for, what: ask.what, since: run.now }],
      })),
    },
    answered: { actions: change((run, { ids }) => ({ asks: run.asks.filter(({ id }) => !ids.includes(id)) })) },
    "provider.answered": { actions: change({ outageSince: undefined }) },
    "check.started": { actions: change((_, { command }) => ({ checking: true, permitted: command })) },
    prepared: [
      { guard: when((run, { runID }) => runID !== run.runID) },
      stopIf<Of<"prepared">, "#halted">(
        "#halted",
        (run, { check }) => check?.outcome === "unrunnable" && cannotRun(run, check),
        { after: [noteBaseline, interrupt] },
      ),
      { actions: noteBaseline },
    ],
    "turn.interrupted": { target: "#halted", actions: change({ reason: "user", detail: "The turn was interrupted." }) },
    "turn.failed": [
      {
        guard: when((run, { transient, message }) => transient && !run.decision && providerHold(run, message, 0)),
        target: ".holding",
        actions: change((run, { message }) => {
          const hold = providerHold(run, message, SHORTEST_RESTART_MS)
          return { hold, outageSince: hold?.since }
        }),
      },
      { target: ".cut", actions: change((_, { message }) => ({ reason: "error", detail: message })) },
    ],
    "turn.lost": {
      target: "#halted",
      actions: change({ reason: "restart", detail: "The server went away and did not resume the turn." }),
    },
    recovered: { target: ".working", actions: [change((_, { now }) => ({ ...NO_WAITS, now })), prepare] },
    moved: { target: "#halted", actions: [change(relocate), interrupt] },
    fault: {
      target: "#halted",
      actions: [change((_, { message }) => ({ reason: "error", detail: message })), interrupt],
    },
  },
})
