// Rules that hold on every edge of the machine: over its whole bounded graph, and on long random walks.
import { isDeepStrictEqual as same } from "node:util"
import fc from "fast-check"
import * as v from "valibot"
import { describe, expect, test } from "vitest"
import { adjacencyMapToArray, getAdjacencyMap } from "xstate/graph"
import { machine, stateOf, step } from "../../src/loop/machine.ts"
import { Loop, Reason } from "../../src/loop/loop.ts"
import { isRunning, NO_LOOP, PHASES, Run } from "../../src/loop/run.ts"
import { controlsOf, loopOf } from "../../src/loop/view.ts"
import * as given from "./machine-support.ts"

const { ASIDE, decide, ended, FAILED, files, judged, MINUTE, NOT_FOUND, PASSED, REQUEST, SCOPE, start, TEST } = given

const limits = { turns: 3, steps: 8, minutes: 1, cost: 1, tokens: 100, failures: 2 }
const STARTS = [
  start({ limits }),
  start({ limits, signoff: ["Good?"] }, { detected: true }),
  start({ limits }, { planning: true }),
]

function signalsFor(run) {
  const { runID, revision, now } = run
  return [
    ...STARTS,
    { type: "update", fields: { task: `Task ${revision}` } },
    { type: "update", fields: { check: `check ${revision}` } },
    given.RESUME,
    ...["pause", "accept", "stop", "alarm", "jobs.finished", "provider.answered"].map((type) => ({ type })),
    ...["turn.interrupted", "turn.lost"].map((type) => ({ type })),
    { type: "tick", now: now + MINUTE },
    { type: "tick", now, spent: { cost: 1, tokens: 1 } },
    { type: "tick", now, spent: { cost: 0, tokens: 100 } },
    REQUEST,
    ASIDE,
    { ...REQUEST, capped: true },
    { ...REQUEST, badCalls: 5 },
    ended(),
    ended({ progress: false }),
    ended({ subagent: "explore" }),
    ended({ commands: [{ id: "sh_1", command: "make" }] }),
    ended({ scope: [SCOPE] }),
    { type: "turn.failed", message: "503", transient: true },
    { type: "turn.failed", message: "401", transient: false },
    { type: "provider.retry", message: "429", delayMs: 1000 },
    { type: "asked", id: "ask_1", for: "permission", what: "shell" },
    { type: "answered", ids: ["ask_1"] },
    ...["complete", "blocked", "ambiguous"].map((kind) => decide(run, { kind })),
    decide(run, { text: " " }),
    decide(run, { revision: revision - 1 }),
    decide(run, { runID: "run_other" }),
    decide(run, { caller: "subagent" }),
    { type: "edit", findings: [TEST] },
    { type: "check.started", command: run.brief.check },
    ...[PASSED, NOT_FOUND].map((check) => ({ type: "prepared", runID, check })),
    ...[PASSED, FAILED, NOT_FOUND, undefined].map((check) => judged(run, { check })),
    judged(run, files({ changed: false })),
    judged(run, files({ findings: [TEST] })),
    judged(run, { files: undefined }),
    { ...judged(run), busy: true },
    judged(run, { missingTests: ["adds"] }),
    judged({ runID, revision: revision - 1 }),
    judged({ runID: "run_other", revision }),
    { type: "moved", directory: "/other", guarded: true },
    { type: "recovered", now },
    { type: "fault", message: "disk full" },
  ]
}

const used = (run, name) => run.used[name] - run.usedBefore[name]
const exhausted = (run) => ["steps", "minutes", "cost", "tokens"].some((name) => used(run, name) >= limits[name])
const has = (effects, ...types) => effects.some(({ type }) => types.includes(type))
const isForeign = (run, { runID, revision, caller }) =>
  runID !== run.runID || revision !== run.revision || caller === "subagent"
const shown = (state) => (state.phase === "none" ? null : loopOf(state))
const stored = (value) => JSON.parse(JSON.stringify(value))

const CONTROLS = {
  none: ["start"],
  running: ["update", "pause", "stop"],
  "paused.halted": ["update", "resume", "stop"],
  "paused.review": ["accept", "update", "resume", "stop"],
  blocked: ["update", "resume", "stop"],
  done: ["start", "stop"],
}
const REASONS = {
  "paused.halted": ["user", "budget", "stalled", "repeat-failure", "error", "restart"],
  "paused.review": ["test-weakening", "scope-break", "plan", "signoff"],
  blocked: ["blocker", "ambiguity"],
  done: ["success", "no-change"],
}
const controlsIn = (state) => CONTROLS[isRunning(state) ? "running" : state.phase]

/** Each rule is a pair: the edges that it is about, and what must be true of them. */
const EDGE_RULES = {
  "nothing continues unless running": [
    ({ to }) => !isRunning(to),
    ({ effects }) => !has(effects, "send", "judge", "retry"),
  ],
  "only the user sets a loop going": [
    ({ from, to }) => !isRunning(from) && isRunning(to),
    ({ signal }) => ["start", "resume", "accept"].includes(signal.type),
  ],
  "a loop that stops running lets go of its work": [
    ({ from, to }) => isRunning(from) && !isRunning(to),
    ({ effects }) => has(effects, "release"),
  ],
  "Pause and Stop cancel the loop's turn, and no other": [
    ({ signal }) => signal.type === "pause" || signal.type === "stop",
    ({ from, to, effects }) => !isRunning(to) && has(effects, "interrupt") === isRunning(from),
  ],
  "a stale, foreign or untimely decision is refused, and at most counted": [
    ({ from, signal }) => signal.type === "decide" && (isForeign(from.run, signal) || !isRunning(from)),
    ({ from, to, effects }) =>
      same(to, { ...from, run: { ...from.run, strikes: to.run.strikes } }) &&
      effects.length === 1 &&
      effects[0].reply.type === "refused",
  ],
  "a stale or foreign verdict settles nothing": [
    ({ from, signal }) => signal.type === "judged" && isForeign(from.run, signal),
    ({ from, to, signal }) =>
      signal.runID === from.run.runID
        ? to.run.failures === from.run.failures && (to.phase !== "done" || from.phase === "done")
        : same(to, from),
  ],
  "a request is counted within every limit, or cancelled": [
    ({ from, signal }) => signal.type === "request" && isRunning(from),
    ({ from, to, effects }) =>
      has(effects, "interrupt")
        ? same(to.run.used, from.run.used)
        : !exhausted(from.run) && to.run.used.steps === from.run.used.steps + 1,
  ],
  "a turn is begun with a note, within every limit": [
    ({ effects }) => has(effects, "send"),
    ({ to }) => to.run.note !== undefined && !exhausted(to.run) && used(to.run, "turns") <= limits.turns,
  ],
  "totals only grow, and only Resume renews the allowance": [
    ({ signal }) => signal.type !== "start",
    ({ from, to, signal }) =>
      Object.keys(to.run.used).every((name) => to.run.used[name] >= from.run.used[name]) &&
      (signal.type === "resume" ||
        (same(to.run.usedBefore, from.run.usedBefore) && to.run.failures >= from.run.failures)),
  ],
  "done follows a current claim that no verdict objects to": [
    ({ from, to }) => to.phase === "done" && from.phase !== "done",
    ({ from: { run }, signal, signal: { verdict } }) =>
      !isForeign(run, signal) &&
      !signal.busy &&
      run.decision.kind === "complete" &&
      (run.brief.signoff.length === 0 || run.decision.signed) &&
      (!verdict.check || verdict.check === PASSED) &&
      verdict.missingTests.length === 0 &&
      !verdict.files?.findings.length,
  ],
  "verified takes a passing check on changed files, with no open finding": [
    ({ from, to }) => to.phase === "done" && from.phase !== "done" && loopOf(to).verified,
    ({ to: { run }, signal: { verdict } }) =>
      verdict.check === PASSED &&
      verdict.files.changed &&
      run.findings.length === 0 &&
      !(run.detected && run.baseline === "passed"),
  ],
  "Update raises the revision and never changes the state": [
    ({ from, signal }) => signal.type === "update" && controlsIn(from).includes("update"),
    ({ from, to }) => to.phase === from.phase && to.run.revision === from.run.revision + 1,
  ],
  "a control acts exactly where the state table has it": [
    ({ signal }) => Object.values(CONTROLS).some((names) => names.includes(signal.type)),
    ({ from, to, signal }) => same(to, from) !== controlsIn(from).includes(signal.type),
  ],
}

const STATE_RULES = {
  "the controls on offer are the state table's": (state) => same(controlsOf(shown(state)), controlsIn(state)),
  "a loop at rest gives a reason that fits its state": ({ phase, run }) => REASONS[phase]?.includes(run.reason) ?? true,
  "no count is past its limit": ({ run }) =>
    used(run, "turns") <= limits.turns && used(run, "steps") <= limits.steps && run.failures <= limits.failures,
  "a held loop says what it waits for": ({ phase, run }) => phase !== "running.holding" || run.hold !== undefined,
  "it survives storage and the RPC": (state) =>
    PHASES.includes(state.phase) &&
    same(v.parse(Run, stored(state.run)), stored(state.run)) &&
    v.is(v.nullable(Loop), stored(shown(state))),
}

function edgeFrom(from, signal) {
  const { state: to, effects } = step(from, signal)
  return { from, signal, to, effects }
}

describe("over the graph", () => {
  // The graph is bounded by merging runs that differ only in what is left out here. The walks below merge nothing.
  function node(snapshot) {
    const { phase, run } = stateOf(snapshot)
    const { decision } = run
    const position = [
      phase,
      REASONS[phase] && run.reason,
      decision?.kind,
      decision?.signed,
      phase === "running.holding" && run.hold?.for,
    ]
    const kind = [run.planning, run.brief.signoff.length, run.detected && run.baseline === "passed"]
    if (phase === "none" || phase === "done") return JSON.stringify([phase, run.unproven])
    if (!isRunning({ phase }) && !decision) return JSON.stringify([position, run.planning, exhausted(run)])
    if (exhausted(run) || kind.some(Boolean)) return JSON.stringify([position, exhausted(run) || kind])
    const warning = run.told[0] ?? (run.telling[0] && `about to hear ${run.telling[0]}`)
    return JSON.stringify([position, warning ?? (run.failures ? "failed" : used(run, "turns"))])
  }
  const graph = getAdjacencyMap(machine, {
    events: ({ context }) => signalsFor(context),
    serializeState: node,
  })
  const states = Object.values(graph).map(({ state }) => stateOf(state))
  const edges = adjacencyMapToArray(graph).map(({ state, event }) => edgeFrom(stateOf(state), event))

  test("every state and every reason is reached", () => {
    expect(new Set(states.map(({ phase }) => phase))).toEqual(new Set(PHASES))
    expect(new Set(edges.map(({ to }) => to.run.reason))).toEqual(new Set([undefined, ...Reason.options]))
  })

  test.each(Object.entries(EDGE_RULES))("%s", (_, [applies, holds]) => {
    const concerned = edges.filter(applies)
    expect(concerned.length).toBeGreaterThan(0)
    expect(concerned.find((edge) => !holds(edge))).toBeUndefined()
  })

  test.each(Object.entries(STATE_RULES))("%s", (_, holds) => {
    expect(states.find((state) => !holds(state))).toBeUndefined()
  })
})

test("every rule holds on random walks, with exact counters", () => {
  // Most signals stop a loop, so a walk takes a turn's ordinary course more often than chance would.
  const ordinary = (run) => [REQUEST, REQUEST, ended(), decide(run), judged(run), given.RESUME, { type: "accept" }]
  const walks = fc.array(fc.tuple(fc.boolean(), fc.noBias(fc.nat(9999))), { maxLength: 80, size: "max" })
  const walk = fc.property(fc.constantFrom(...STARTS), walks, (first, moves) => {
    let { state } = step(NO_LOOP, first)
    for (const [usual, index] of moves) {
      const signals = (usual ? ordinary : signalsFor)(state.run)
      const edge = edgeFrom(state, signals[index % signals.length])
      const broken = [
        ...Object.entries(EDGE_RULES).filter(([, [applies, holds]]) => applies(edge) && !holds(edge)),
        ...Object.entries(STATE_RULES).filter(([, holds]) => !holds(edge.to)),
      ]
      expect(broken.map(([name]) => `${name}: ${state.phase} on ${edge.signal.type}`)).toEqual([])
      state = edge.to
    }
  })
  fc.assert(walk, { seed: 1, numRuns: 60 })
})
