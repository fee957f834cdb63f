import { completeBrief } from "../../src/loop/brief.ts"
import { DEFAULT_LIMITS } from "../../src/loop/limits.ts"
import { step } from "../../src/loop/machine.ts"
import { NO_LOOP } from "../../src/loop/run.ts"
import { loopOf } from "../../src/loop/view.ts"

export const SECOND = 1000
export const MINUTE = 60 * SECOND

export const TEST = { kind: "test", file: "a.test.js", line: 3, what: "skipped adds" }
export const SCOPE = { kind: "scope", file: "README.md", what: "outside src/**" }
export const PASSED = { outcome: "passed", exit: 0, output: "ok" }
export const FAILED = { outcome: "failed", exit: 1, output: "1 failing" }
export const NOT_FOUND = { outcome: "unrunnable", exit: 127, output: "nmp: not found" }

export const REQUEST = { type: "request", from: "agent" }
export const ASIDE = { type: "request", from: "aside" }
export const RESUME = { type: "resume", findings: [], ownFiles: [] }

export function start(fields = {}, run = {}) {
  const brief = completeBrief({ task: "Fix it", ...fields }, { check: "npm test", limits: DEFAULT_LIMITS })
  const place = { sessionID: "ses_1", runID: "run_0123456789ab", directory: "/project", now: 1e12 }
  const traits = { detected: false, guarded: true, shared: false, planning: false }
  return { type: "start", run: { ...place, ...traits, brief, ...run } }
}

export const ended = (turn = {}) => ({ type: "turn.ended", progress: true, lastWords: "Hm.", commands: [], ...turn })

export function decide({ runID, revision }, decision = {}) {
  const valid = { kind: "complete", text: "It works.", caller: "session", subagentWorking: false }
  return { type: "decide", runID, revision, ...valid, ...decision }
}

export const files = (given = {}) => ({ files: { changed: true, addedTests: false, findings: [], ...given } })

export function judged({ runID, revision }, verdict = {}) {
  return { type: "judged", runID, revision, verdict: { check: PASSED, ...files(), missingTests: [], ...verdict } }
}

/** Steps the machine as the server does, on a clock that the test moves. It begins inside the first turn. */
export class Story {
  state = NO_LOOP
  effects = []

  constructor(fields = {}, { baseline = FAILED, ...run } = {}) {
    this.send(start(fields, run))
    this.send(REQUEST, { type: "prepared", runID: this.run.runID, check: baseline })
  }

  get run() {
    return this.state.run
  }

  get loop() {
    return loopOf(this.state)
  }

  get reply() {
    return this.effects.find(({ type }) => type === "reply")?.reply
  }

  send(...signals) {
    return Object.assign(this, step(this.state, ...signals))
  }

  /** Time passes in one piece, as when the computer sleeps. */
  jump(ms) {
    return this.send({ type: "tick", now: this.run.now + ms }, { type: "alarm" })
  }

  /** Time passes while the server is awake. */
  wait(ms) {
    for (let left = ms; left > 0; left -= 30 * SECOND) this.jump(Math.min(left, 30 * SECOND))
    return this
  }

  claim(verdict = {}) {
    return this.send(decide(this.run), judged(this.run, verdict))
  }

  /** A claim, the closing message, and the same verdict at the end of the turn. */
  finish(verdict = {}) {
    return this.claim(verdict).send(REQUEST, ended(), judged(this.run, verdict))
  }
}
