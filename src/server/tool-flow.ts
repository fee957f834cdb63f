// The agent's tool calls: its decision, its edits, and the rest, which the loop only watches.
import { isAbsolute } from "node:path"
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission"
import type { Result, ToolContext } from "@opencode/plugin/promise/tool"
import * as v from "valibot"
import type { Effect } from "../loop/signals.ts"
import { clip, plain } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import { CONTROLS_ARE_THE_USERS, replyText, STAY_IN_THE_FOLDER } from "./prompts.ts"
import { callsLoopControls, movesSession } from "./self-control.ts"
import { DecideInput, NOT_RUNNING, TOOL } from "./tool-definition.ts"

const MAX_DECISION_CHARACTERS = 8000
const READ_ONLY_TOOLS = new Set([
  TOOL,
  "read",
  "glob",
  "grep",
  "webfetch",
  "websearch",
  "skill",
  "question",
  "todowrite",
])

interface Call {
  tool: string
  sessionID: string
  messageID: string
  id: string
  input: unknown
}

const Described = v.object({ command: v.optional(v.string()), description: v.optional(v.string()) })
const Launched = v.object({
  status: v.optional(v.string()),
  shellID: v.optional(v.string()),
  sessionID: v.optional(v.string()),
  exit: v.nullish(v.number()),
})
const EditedFiles = v.object({ files: v.array(v.object({ file: v.string(), patch: v.string() })) })

const replyIn = (effects: Effect[]) => effects.find((effect) => effect.type === "reply")?.reply

/** Holds a call until the check and the snapshot are out of its way. Returns why it is refused, if it is. */
export async function beforeCall(driver: Driver, call: Call): Promise<string | undefined> {
  if (driver.state.phase === "none" || driver.state.phase === "done") return undefined
  if (callsLoopControls(call.tool, call.input)) return CONTROLS_ARE_THE_USERS
  if (driver.running && movesSession(call.tool, call.input)) return STAY_IN_THE_FOLDER
  if (driver.running) await driver.verifier.settled()
  if (READ_ONLY_TOOLS.has(call.tool)) return undefined
  // A chat during a review voids the pass too.
  driver.checker.pass = undefined
  if (!driver.running) return undefined
  driver.jobs.callBegan(call.id, call.sessionID)
  driver.journal.turn?.writingSteps.add(call.messageID)
  return undefined
}

export function afterCall(driver: Driver, call: Call & ({ result: Result } | { error: { message: string } })): void {
  const { jobs, journal } = driver
  jobs.callEnded(call.id)
  if (!driver.running) return
  journal.turn?.called(call.tool, call.input, "result" in call ? call.result.content : call.error.message)
  if (!("result" in call) || !v.is(Described, call.input) || !v.is(Launched, call.result.metadata)) return
  const { command = "", description = "" } = call.input
  const { status, shellID, sessionID, exit } = call.result.metadata
  if (call.tool === "shell") journal.turn?.ran(command, exit ?? undefined)
  // The event that says so can come after the next claim.
  if (call.tool === "subagent" && sessionID && status === "completed") jobs.end(sessionID)
  if (status !== "running") return
  if (call.tool === "subagent" && sessionID) jobs.launch("subagents", sessionID, description)
  if (call.tool !== "shell" || !shellID) return
  // A subagent's command wakes the subagent, so there is nothing for the loop to wait for.
  if (call.sessionID === driver.sessionID) jobs.launch("commands", shellID, command)
  else jobs.launched.add(shellID)
}

export async function decide(driver: Driver, input: unknown, call: ToolContext): Promise<string> {
  const parsed = v.safeParse(DecideInput, input)
  const given = parsed.success
    ? parsed.output
    : { run_id: "", revision: 0, decision: "complete" as const, evidence: "", missing: "" }
  const effects = await driver.dispatch({
    type: "decide",
    runID: given.run_id.trim(),
    revision: given.revision,
    kind: given.decision,
    text: clip(
      plain((given.decision === "complete" ? given.evidence : given.missing) ?? "").trim(),
      MAX_DECISION_CHARACTERS,
    ),
    caller: call.sessionID === driver.sessionID ? "session" : "subagent",
    subagentWorking: driver.jobs.subagents.size > 0,
  })
  const judged = effects.some(({ type }) => type === "judge")
  const reply = replyIn(judged ? await driver.judgement : effects)
  return reply ? replyText(driver.run, reply) : NOT_RUNNING
}

export async function evaluatePermission(driver: Driver, asked: PermissionEvaluation): Promise<void> {
  const { run, verifier, checker } = driver
  if (!driver.running || asked.effect === "deny") return
  if (asked.source !== undefined && asked.source.id === checker.callID) {
    if (run.permitted === run.brief.check) asked.effect = "allow"
    return
  }
  if (asked.action !== "edit") return
  const edited = v.is(EditedFiles, asked.metadata) ? asked.metadata.files : []
  // The host gives an absolute path only for a file outside the project.
  const paths = asked.resources.filter((path) => !isAbsolute(path))
  const found = await Promise.all(
    paths.map((path) => verifier.judgeEdit(path, edited.find(({ file }) => file === path)?.patch)),
  )
  const findings = found.flat()
  const reply = findings.length > 0 && replyIn(await driver.dispatch({ type: "edit", findings }))
  if (!reply) return verifier.agentEdited(paths)
  asked.effect = "deny"
  asked.message = replyText(driver.run, reply)
}
