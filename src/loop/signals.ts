import type { BriefFields } from "./brief.ts"
import type { Spend } from "./budget.ts"
import type { Finding } from "./finding.ts"
import type { CheckRow } from "./log.ts"
import type { DecisionKind, NewRun, Objections, Run } from "./run.ts"

export type CheckResult = Pick<CheckRow, "outcome" | "exit" | "output">

/** What the plugin found when it examined a claim. `check` is absent without one, `files` outside git. */
export interface Verdict {
  check?: CheckResult
  files?: { changed: boolean; addedTests: boolean; findings: Finding[] }
  missingTests: string[]
}

export interface TurnEnd {
  progress: boolean
  lastWords: string
  /** The description of a subagent that still works. */
  subagent?: string
  /** Background commands that still run. An `adopted` one dates from before Start or Resume. */
  commands: { id: string; command: string; adopted?: boolean }[]
  /** The scope findings that stand, if there was cause to look. */
  scope?: Finding[]
}

export interface Decision {
  runID: string
  revision: number
  kind: DecisionKind
  text: string
  caller: "session" | "subagent"
  subagentWorking: boolean
}

export type Control =
  | { type: "start"; run: NewRun }
  | { type: "update"; fields: BriefFields }
  | { type: "pause"; detail?: string }
  /** `findings` are those that stand now, and `ownFiles` those among their files that the agent's steps changed. */
  | { type: "resume"; findings: Finding[]; ownFiles: string[] }
  | { type: "accept" }
  | { type: "stop" }

/** Everything that the machine is told. A `tick` goes before every other event, so none carries the time. */
export type Signal =
  | Control
  | { type: "tick"; now: number; spent?: Spend }
  | { type: "alarm" }
  /** A model request is about to be sent. `badCalls` counts decisions that failed before they reached the tool. */
  | {
      type: "request"
      from: "agent" | "aside"
      plan?: boolean
      capped?: boolean
      badCalls?: number
      lastWords?: string
    }
  | ({ type: "turn.ended" } & TurnEnd)
  | { type: "turn.interrupted" }
  | { type: "turn.failed"; message: string; transient: boolean }
  | { type: "turn.lost" }
  | { type: "provider.retry"; message: string; delayMs: number }
  | { type: "provider.answered" }
  | { type: "jobs.finished" }
  | { type: "asked"; id: string; for: "permission" | "question"; what: string }
  | { type: "answered"; ids: string[] }
  | ({ type: "decide" } & Decision)
  | { type: "edit"; findings: Finding[] }
  | { type: "check.started"; command: string }
  | { type: "prepared"; runID: string; check?: CheckResult }
  /** `busy`: the agent is answering a message of the user's or is about to, or a subagent works. */
  | { type: "judged"; runID: string; revision: number; verdict: Verdict; busy?: boolean }
  | { type: "moved"; directory: string; guarded: boolean }
  | { type: "recovered"; now: number }
  | { type: "fault"; message: string }

export type DecisionFault =
  | "not-running"
  | "other-session"
  | "wrong-run"
  | "stale"
  | "blank"
  | "busy"
  | "repeated"
  | "planning"
  | "subagent-working"

/** What the model is told in answer to a decision or an edit. */
export type Reply =
  | { type: "accepted" }
  | { type: "refused"; fault: DecisionFault }
  | { type: "objected"; objections: Objections }
  | { type: "edit-refused"; findings: Finding[] }

/** Everything that the machine asks for, in the order to do it. */
export type Effect =
  /** Make the guards ready before any tool runs: the snapshot, the check at Start, the user's own changes. */
  | { type: "prepare"; approve: Finding[] }
  | { type: "switch-agent"; agent: "plan" | "build" }
  /** Begin a turn with the run's `note`. */
  | { type: "send" }
  | { type: "judge"; occasion: "claim" | "recheck" }
  /** The claim that is being examined has gone stale, so its check need not finish. */
  | { type: "overtake" }
  | { type: "reply"; reply: Reply }
  /** When to try the provider again. Without a delay, give up. */
  | { type: "retry"; delayMs?: number }
  /** Cancel the turn in progress. */
  | { type: "interrupt" }
  /** The loop no longer runs: cancel its subagents and its check. */
  | { type: "release" }
  | { type: "archive"; stopped: boolean }

export type Outcome = Pick<Run, "reason" | "detail">
