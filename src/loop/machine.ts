import { type SnapshotFrom, transition } from "xstate"
import { account } from "./budget.ts"
import * as changes from "./changes.ts"
import { change, dropDecision, effect, kit, type Of, prepare, refuse, when } from "./machine-kit.ts"
import { running } from "./machine-running.ts"
import { newRun, NO_RUN, type Phase, type State } from "./run.ts"
import type { Effect, Signal } from "./signals.ts"

const release = effect({ type: "release" })
const toPlan = effect({ type: "switch-agent", agent: "plan" })

// `assign` merges, so the optional fields of an earlier run have to be cleared by name.
const beginRun = change<Of<"start">>((earlier, { run }) => ({
  ...Object.fromEntries(Object.keys(earlier).map((field) => [field, undefined])),
  ...newRun(run),
  note: { cause: "start" },
}))
const start = [
  { guard: when<Of<"start">>((_, { run }) => run.planning), target: "#running", actions: [beginRun, toPlan, prepare] },
  { target: "#running", actions: [beginRun, prepare] },
]

const freshAttempt = change<Of<"resume">>(changes.freshAttempt)
const atRest = {
  update: { actions: change<Of<"update">>((run, { fields }) => changes.updateBrief(run, fields)) },
  resume: [
    { guard: when<Of<"resume">>((run) => run.planning), target: "#running", actions: [freshAttempt, toPlan, prepare] },
    { target: "#running", actions: [freshAttempt, prepare] },
  ],
  stop: { target: "#none", actions: effect<Of<"stop">>({ type: "archive", stopped: true }) },
}

const approve = [
  effect<Of<"accept">>((run) => ({ type: "prepare", approve: changes.underReview(run) })),
  change<Of<"accept">>(changes.acceptReview),
]

/** Every rule of a loop. The server steps it with `step`; the bar asks it which controls to offer. */
export const machine = kit.createMachine({
  id: "loop",
  context: NO_RUN,
  initial: "none",
  states: {
    none: { id: "none", on: { start, moved: {} } },
    running,
    paused: {
      initial: "halted",
      entry: release,
      on: atRest,
      states: {
        halted: { id: "halted", entry: dropDecision },
        review: {
          id: "review",
          on: {
            accept: [
              {
                guard: when((run) => run.reason === "plan"),
                target: "#running",
                actions: [...approve, effect({ type: "switch-agent", agent: "build" })],
              },
              { guard: when((run) => run.decision), target: "#running.closing", actions: approve },
              { target: "#running", actions: approve },
            ],
          },
        },
      },
    },
    blocked: { id: "blocked", entry: [dropDecision, release], on: atRest },
    done: {
      id: "done",
      entry: [release, effect({ type: "archive", stopped: false })],
      on: { start, stop: "none", moved: { actions: change((_, { directory }) => ({ directory })) } },
    },
  },
  on: {
    tick: { actions: change((run, { now, spent }) => account(run, now, spent, "stopped")) },
    decide: { actions: refuse("not-running") },
    moved: { target: ".paused.halted", actions: change(changes.relocate) },
  },
})

export type Snapshot = SnapshotFrom<typeof machine>

export function resolve({ phase, run }: State): Snapshot {
  const [outer = phase, inner] = phase.split(".")
  return machine.resolveState({ value: inner ? { [outer]: inner } : outer, context: run })
}

export function stateOf({ value, context }: Snapshot): State {
  const phase = typeof value === "string" ? value : Object.entries(value).flat().join(".")
  return { phase: phase as Phase, run: context }
}

/** Pure: the state after the signals, and what the server must then do. */
export function step(state: State, ...signals: Signal[]): { state: State; effects: Effect[] } {
  let snapshot = resolve(state)
  const effects: Effect[] = []
  for (const signal of signals) {
    const [next, actions] = transition(machine, snapshot, signal)
    snapshot = next
    effects.push(...actions.flatMap((action) => (action.type === "effect" ? [action.params] : [])))
  }
  return { state: stateOf(snapshot), effects }
}
