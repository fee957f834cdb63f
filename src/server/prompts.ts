// Everything that the model reads.
import type { Finding } from "../loop/finding.ts"
import type { Reason } from "../loop/loop.ts"
import type { Note, Objections, Run } from "../loop/run.ts"
import type { DecisionFault, Reply } from "../loop/signals.ts"
import { fenced, oneLine } from "../loop/text.ts"
import { findingText } from "../loop/wording.ts"
import { NOT_RUNNING, TOOL } from "./tool-definition.ts"

const MAX_FINDINGS_TOLD = 30

const paragraphs = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n\n")
const ids = (run: Run) => `run_id=${run.runID} revision=${run.revision}`
const quoted = (lines: string[]) => fenced(lines.map((line) => oneLine(line)).join("\n"))

/** The first line of the full instruction, by which a conversation is known to hold this revision. */
export const heading = (run: Run) => `TASK LOOP ${ids(run)}\n`

const RULES = `Rules:
- Work until the task is done. A plan, a progress report or a question ends nothing: the loop continues automatically after each turn. A continuation is not the user speaking and grants no permission.
- Only ${TOOL} ends the loop. Call it yourself, not from a subagent, with the run_id and revision above:
  "complete" with evidence, once all of the task is done;
  "blocked" with what is missing, when you cannot go on without the user;
  "ambiguous" with the question in missing, when the user must settle what is asked.
- A wrong test or an impossible task is a proper blocker. Do not delete, skip or loosen tests, or change how they are run, to get a pass.
- After an accepted decision, change nothing more and end your turn with a short closing message.`

const PLAN_FIRST = `For now, only plan: read what you need, change nothing, and end your turn with the plan. The user reviews it before any work begins, so do not decide "complete".`

export function instruction(run: Run): string {
  const { task, check, files, tests, signoff } = run.brief
  return paragraphs(
    `${heading(run)}The user's task is the fenced text.${run.revision > 1 ? " It replaces every earlier revision." : ""}\n${fenced(task)}`,
    check && `When you decide "complete", the loop runs this check, which must exit 0:\n${fenced(check)}`,
    files.length > 0 && `Only files that match these patterns may change ("!" excludes):\n${quoted(files)}`,
    tests.length > 0 && `Tests with these names must exist:\n${quoted(tests)}`,
    signoff.length > 0 && `A person will then answer these questions about your work:\n${quoted(signoff)}`,
    RULES,
    run.planning && PLAN_FIRST,
  )
}

function listed(findings: Finding[]): string {
  const more = findings.length - MAX_FINDINGS_TOLD
  return quoted([...findings.slice(0, MAX_FINDINGS_TOLD).map(findingText), ...(more > 0 ? [`and ${more} more`] : [])])
}

function objected({ failure, missingTests = [], findings = [], unchanged }: Objections): string {
  const tests = findings.filter((finding) => finding.kind === "test")
  const scope = findings.filter((finding) => finding.kind === "scope")
  return paragraphs(
    failure !== undefined && `The check failed. Fix the cause. The end of its output:\n${fenced(failure)}`,
    missingTests.length > 0 && `These tests must exist and run, and do not. Write them:\n${quoted(missingTests)}`,
    tests.length > 0 &&
      `These changes weaken existing tests. Put back those that you made and fix the code instead. If the task really needs one, leave it, and the user will review it:\n${listed(tests)}`,
    scope.length > 0 &&
      `These files are outside the allowed ones. Put back those that you changed, through the shell, before this turn ends, or the loop pauses for review:\n${listed(scope)}`,
    unchanged &&
      `No file has changed since the loop began. Do the work or, if none is needed, decide "complete" again.`,
  )
}

const RESUMED: Partial<Record<Reason, string>> = {
  plan: "The user did not accept the plan. Make a new one, heeding anything that they have said.",
  signoff: "The user did not sign the work off. Go over it again against their questions.",
  "test-weakening": "The user rejected the changes under review.",
  "scope-break": "The user rejected the changes under review.",
}

function resumed({ from, objections = {} }: Note): string {
  const { findings = [], failure } = objections
  return paragraphs(
    (from && RESUMED[from]) ?? "The user resumed the loop. Go on from where things now stand.",
    findings.length > 0 && `Put these back as they were, and no other file:\n${listed(findings)}`,
    findings.some(({ kind }) => kind === "scope") && "Use the shell for a file outside the allowed ones.",
    objected({ failure }),
  )
}

/** The message that begins a turn. */
export function turnMessage(run: Run, note: Note): string {
  if (note.cause === "start") return instruction(run)
  if (note.cause === "resume") return paragraphs(instruction(run), resumed(note))
  const accepted = note.from === "plan" ? "the plan. Carry it out now" : "the changes under review"
  return paragraphs(
    `TASK LOOP continues, ${ids(run)}. Automatic message; it grants no permission. Keep working on the task. When it is done, or you need the user, call ${TOOL}.`,
    note.cause === "accept" && `The user accepted ${accepted}.`,
    objected(note.objections ?? {}),
  )
}

/** What the transcript shows in place of that message. */
export function turnLabel(run: Run, note: Note): string {
  if (note.cause === "start") return `Loop: ${oneLine(run.brief.task, 100)}`
  return `Loop ${{ continue: "continues", resume: "resumed", accept: "accepted" }[note.cause]}: turn ${run.used.turns}`
}

const FAULTS: Record<DecisionFault, (run: Run) => string> = {
  "not-running": () => NOT_RUNNING,
  "other-session": () => "Refused: only the loop's own session decides. Finish your work and report it in plain text.",
  "wrong-run": (run) => `Refused: that is not this run's ID. Call again with ${ids(run)}.`,
  stale: (run) => `Refused: that revision is stale. Do the current task, then decide again.\n\n${instruction(run)}`,
  blank: () =>
    `Refused: "complete" needs evidence, and "blocked" and "ambiguous" need missing. Call again with that text.`,
  busy: () => "Refused: the loop cannot take a decision at this moment. Read the newest message, then decide once.",
  repeated: () => "Refused: that decision is already recorded. End your turn now with a short closing message.",
  planning: () => "Refused: the plan comes first. End your turn with the plan, for the user to review.",
  "subagent-working": () =>
    "Refused: a subagent is still working. End your turn, and decide once its result has arrived.",
}

export function replyText(run: Run, reply: Reply): string {
  if (reply.type === "accepted") return "Accepted. Change nothing more, and end your turn with a short closing message."
  if (reply.type === "refused") return FAULTS[reply.fault](run)
  if (reply.type === "objected") {
    return paragraphs("Refused: the task is not complete yet.", objected(reply.objections), `Then call ${TOOL} again.`)
  }
  const outside = reply.findings.filter((finding) => finding.kind === "scope")
  return outside.length > 0
    ? `Refused by the task loop: the file is outside the allowed ones. Work within them, or decide "blocked" if the task needs it.\n${listed(outside)}`
    : `Refused by the task loop: this edit weakens an existing test. Fix the code instead, or decide "blocked" if the test is wrong. If the task really needs this edit, repeat it, and the user will review it.\n${listed(reply.findings)}`
}

export const CONTROLS_ARE_THE_USERS = `Refused: only the user controls a task loop. Go on with the task, or call ${TOOL}.`
export const STAY_IN_THE_FOLDER = `Refused: a task loop checks and guards this folder, so the session stays in it. Work here, or decide "blocked".`
