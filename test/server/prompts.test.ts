import fc from "fast-check"
import { expect, test } from "vitest"
import { heading, instruction, replyText, turnMessage } from "../../src/server/prompts.ts"
import { TOOL_DEFINITION } from "../../src/server/tool-definition.ts"
import { hostile, splitFences } from "../loop/hostile.ts"
import { ended, FAILED, Story, TEST } from "../loop/machine-support.ts"

const { run } = new Story()

test("the instruction starts with TASK LOOP and carries the IDs and the rules", () => {
  const text = turnMessage(run, { cause: "start" })
  expect(text).toMatch(/^TASK LOOP run_id=run_0123456789ab revision=1\n/)
  for (const rule of ["task_goal_decide", "ends nothing", "grants no permission", "proper blocker", "npm test"]) {
    expect(text).toContain(rule)
  }
})

test("only a planning run is told to plan", () => {
  expect(instruction({ ...run, planning: true })).toContain("only plan")
  expect(instruction(run)).not.toContain("only plan")
})

test("the task arrives as typed, and no text of the user's or a command's leaves its fence", () => {
  function message(text) {
    const brief = { ...run.brief, task: text, check: `x${text}`, files: [text], tests: [text], signoff: [text] }
    const objections = { failure: text, findings: [{ ...TEST, file: text }] }
    return splitFences(turnMessage({ ...run, brief }, { cause: "resume", objections }))
  }
  const fencedIn = fc.property(fc.oneof(hostile, fc.string({ unit: "binary" })), (text) => {
    expect(message(text).blocks[0]).toBe(text)
    expect(message(text).outside).toEqual(message("text").outside)
  })
  fc.assert(fencedIn, { seed: 1 })
})

test("a continuation is at most 300 bytes, however long the task", () => {
  const long = new Story({ task: "x".repeat(32_000) }).send(ended()).run
  const text = turnMessage({ ...long, revision: 1000 }, long.note)
  expect(text).toContain("run_id=run_0123456789ab revision=1000")
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(300)
})

test("a heading is not mistaken for a later revision's or a continuation's", () => {
  expect(instruction(run).startsWith(heading(run))).toBe(true)
  expect(instruction({ ...run, revision: 10 }).startsWith(heading(run))).toBe(false)
  expect(turnMessage(run, { cause: "continue" }).startsWith(heading(run))).toBe(false)
})

test("a stale refusal carries the current task, and a failed check its output", () => {
  const updated = new Story().send({ type: "update", fields: { task: "Another task" } }).run
  expect(replyText(updated, { type: "refused", fault: "stale" })).toMatch(/^Refused.*revision=2.*Another task/s)
  expect(replyText(run, new Story().claim({ check: FAILED }).reply)).toMatch(/^Refused.*1 failing.*task_goal_decide/s)
})

test("the tool's definition is at most 800 bytes", () => {
  const { name, description, input } = TOOL_DEFINITION
  const sent = { type: "function", function: { name, description, parameters: input } }
  expect(Buffer.byteLength(JSON.stringify(sent))).toBeLessThanOrEqual(800)
})
