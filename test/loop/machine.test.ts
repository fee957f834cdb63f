import { describe, expect, test } from "vitest"
import * as given from "./machine-support.ts"

const { ASIDE, decide, ended, FAILED, files, judged, NOT_FOUND, PASSED, REQUEST, RESUME, SCOPE, Story, TEST } = given
const ACCEPT = { type: "accept" }
const update = (fields) => ({ type: "update", fields })
const paused = (reason) => ({ state: "paused", reason })

describe("limits", () => {
  test("ten steps at $0.10 reach $1, and Resume allows as much again", () => {
    const story = new Story({ limits: { cost: 1 } })
    const spend = () => story.send({ type: "tick", now: 0, spent: { cost: 0.1, tokens: 1 } }, REQUEST).loop
    expect(
      Array.from({ length: 10 }, spend)
        .map(({ state }) => state)
        .indexOf("paused"),
    ).toBe(9)
    story.send(RESUME)
    expect(
      Array.from({ length: 10 }, spend)
        .map(({ state }) => state)
        .indexOf("paused"),
    ).toBe(9)
    expect(story.loop).toMatchObject({ reason: "budget", revision: 2, used: { cost: expect.closeTo(2) } })
  })

  test("the last allowed turn can still finish", () => {
    expect(new Story({ limits: { turns: 1 } }).finish().loop.verified).toBe(true)
    expect(new Story({ limits: { turns: 1 } }).send(ended()).loop).toMatchObject(paused("budget"))
  })

  test("a limit that cuts the closing message does not cost the claim", () => {
    const story = new Story({ limits: { steps: 1 } }).claim().send(REQUEST)
    expect(story.send(judged(story.run)).loop).toMatchObject({ verified: true, used: { steps: 1 } })
  })

  test("a limit raised during that recheck leads to a turn with something to send", () => {
    const story = new Story({ limits: { steps: 1 } }).claim().send(REQUEST)
    story.send(update({ limits: { steps: 9 } }), judged(story.run))
    expect(story.state).toMatchObject({ phase: "running.starting", run: { note: { cause: "continue" } } })
  })

  test("the agent's own step cap pauses", () => {
    expect(new Story().send({ ...REQUEST, capped: true }, ended()).loop).toMatchObject(paused("budget"))
  })
})

describe("stalls", () => {
  const idle = [ended({ progress: false }), REQUEST]

  test("three idle turns pause only when they are in a row", () => {
    const story = new Story().send(...idle, ...idle, ended(), REQUEST, ...idle, ...idle)
    expect(story.loop.state).toBe("running")
    expect(story.send(...idle).loop).toMatchObject({ ...paused("stalled"), detail: expect.stringContaining("Hm.") })
  })

  test("the fifth failed decision is the last, however each failed", () => {
    const story = new Story()
    const bad = [{ text: " " }, { revision: 0 }, { runID: "x" }].flatMap((fault) => [decide(story.run, fault), REQUEST])
    expect(story.send(...bad, { ...REQUEST, badCalls: 1 }).loop.state).toBe("running")
    expect(story.claim({ missingTests: ["adds"] }).send(REQUEST).loop).toMatchObject(paused("stalled"))
  })
})

describe("the verdict", () => {
  test.each([
    ["the user's check, green at Start", { baseline: PASSED }, {}, undefined],
    ["a detected check, red at Start", { detected: true }, {}, undefined],
    ["a detected check and a new test", { detected: true, baseline: PASSED }, files({ addedTests: true }), undefined],
    ["a detected check, green at Start", { detected: true, baseline: PASSED }, {}, "nothing-new"],
    ["no check", {}, { check: undefined }, "no-check"],
    ["no repository", { guarded: false }, { files: undefined }, "no-git"],
  ])("%s", (_, run, verdict, unproven) => {
    const { loop } = new Story({}, run).finish(verdict)
    expect(loop).toMatchObject({ state: "done", reason: "success", detail: "It works.", verified: !unproven, unproven })
  })

  test("a run that changed nothing is refused once, then ends unverified", () => {
    const story = new Story().claim(files({ changed: false }))
    expect(story.reply.objections.unchanged).toBe(true)
    expect(story.send(REQUEST).finish(files({ changed: false })).loop).toMatchObject({
      reason: "no-change",
      verified: false,
    })
  })

  test("the third failed check pauses, a timeout included, and Resume hands the failure back", () => {
    const story = new Story().claim({ check: FAILED }).claim({ check: { outcome: "timeout", output: "" } })
    expect(story.reply.type).toBe("objected")
    expect(story.claim({ check: FAILED }).loop).toMatchObject(paused("repeat-failure"))
    expect(story.send(RESUME).run).toMatchObject({ failures: 0, note: { objections: { failure: FAILED.output } } })
  })

  test("an edit after the claim that breaks the check starts another turn", () => {
    const story = new Story().claim()
    story.send(REQUEST, ended(), judged(story.run, { check: FAILED }))
    expect(story.state).toMatchObject({
      phase: "running.starting",
      run: { note: { objections: { failure: FAILED.output } } },
    })
  })

  test("a check that cannot run is an error and no failure", () => {
    const story = new Story({}, { baseline: NOT_FOUND })
    expect(story.loop).toMatchObject(paused("error"))
    expect(story.send(RESUME, REQUEST).run.baseline).toBe("skipped")
    expect(story.claim({ check: NOT_FOUND }).loop).toMatchObject({ ...paused("error"), attempt: { failures: 0 } })
  })

  test("a claim is refused while a subagent works, and a blocker is not", () => {
    const story = new Story()
    expect(story.send(decide(story.run, { subagentWorking: true })).reply.fault).toBe("subagent-working")
    story.send(decide(story.run, { subagentWorking: true, kind: "blocked", text: "A key" }), REQUEST, ended())
    expect(story.loop).toMatchObject({ state: "blocked", reason: "blocker", detail: "A key" })
  })
})

describe("findings", () => {
  const edit = (...findings) => ({ type: "edit", findings })
  const weakened = files({ findings: [TEST] })

  test.each([REQUEST, ASIDE])("a weakening edit lands when repeated in a later $from step", (request) => {
    const story = new Story().send(edit(TEST))
    expect(story.send(edit(TEST)).reply.type).toBe("edit-refused")
    expect(story.send(request, edit(TEST)).reply).toBeUndefined()
  })

  test("an edit out of scope is always refused, and does not use up a test's warning", () => {
    const story = new Story().send(edit(SCOPE, TEST), REQUEST)
    expect(story.send(edit(SCOPE)).reply.findings).toEqual([SCOPE])
    expect(story.send(edit(TEST)).reply.findings).toEqual([TEST])
  })

  test("a weakened test refuses one claim, then opens a review that Accept finishes", () => {
    const story = new Story().claim(weakened)
    expect(story.reply.objections.findings).toEqual([TEST])
    expect(story.send(REQUEST).finish(weakened).loop).toMatchObject(paused("test-weakening"))
    expect(story.send(ACCEPT).effects[0]).toEqual({ type: "prepare", approve: [TEST] })
    expect(story.send(judged(story.run)).loop).toMatchObject({ verified: true, accepted: [TEST] })
  })

  test.each([
    [[TEST.file], [TEST]],
    [[], []],
  ])("Resume asks to put back only the agent's own files: %j", (ownFiles, findings) => {
    const story = new Story().claim(weakened).send(REQUEST).finish(weakened)
    expect(story.send({ type: "resume", findings: [TEST], ownFiles }).run.note.objections.findings).toEqual(findings)
  })

  test("the time limit ends the check of a claim, which then counts for nothing", () => {
    const story = new Story({ limits: { minutes: 1 } })
    expect(story.send(decide(story.run)).wait(30_000).state.phase).toBe("running.judging")
    expect(story.wait(30_000).loop).toMatchObject(paused("budget"))
  })

  test("Resume after a plain Pause has nothing put back", () => {
    const story = new Story().claim(weakened).send({ type: "pause" })
    story.send({ type: "resume", findings: [TEST], ownFiles: [TEST.file] })
    expect(story.run).toMatchObject({ findings: [TEST], note: { objections: { findings: [] } } })
  })

  test.each([
    [true, paused("budget")],
    [false, { state: "running" }],
  ])("a claim that fails at the end of a turn gets another unless the agent's cap ended it: %s", (capped, loop) => {
    const story = new Story().claim().send({ ...REQUEST, capped }, ended())
    expect(story.send(judged(story.run, { check: FAILED })).loop).toMatchObject(loop)
  })

  test.each([
    [1, paused("budget")],
    [2, { state: "running" }],
  ])("a limit lowered to %i turns in the second", (turns, loop) => {
    const story = new Story().send(ended(), REQUEST, { type: "update", fields: { limits: { turns } } }, REQUEST)
    expect(story.loop).toMatchObject(loop)
  })

  test("a scope finding pauses a turn after it was told, and Accept approves nothing else", () => {
    const story = new Story().claim(weakened).send(REQUEST, ended({ scope: [SCOPE] }))
    expect(story.run.note.objections.findings).toEqual([SCOPE])
    expect(story.send(REQUEST, ended({ scope: [SCOPE] })).loop).toMatchObject(paused("scope-break"))
    expect(story.send(ACCEPT).loop).toMatchObject({ state: "running", accepted: [SCOPE] })
  })
})

describe("plan and sign-off", () => {
  test("only Accept leaves Plan", () => {
    const story = new Story({}, { planning: true })
    expect(story.send(decide(story.run)).reply.fault).toBe("planning")
    expect(story.send(ended()).loop).toMatchObject(paused("plan"))
    expect(story.send(RESUME).effects).toContainEqual({ type: "switch-agent", agent: "plan" })
    expect(story.send(REQUEST, ended(), ACCEPT).effects).toContainEqual({ type: "switch-agent", agent: "build" })
    expect(story.send(REQUEST).finish().loop.verified).toBe(true)
  })

  test("the questions shown are the brief's, and Accept ends the run", () => {
    const story = new Story({ signoff: ["Fast?"] }).finish()
    expect(story.loop).toMatchObject({ ...paused("signoff"), detail: "Fast?" })
    expect(story.send(update({ signoff: ["Safe?"] })).loop.detail).toBe("Safe?")
    expect(story.send(ACCEPT, judged(story.run)).loop.verified).toBe(true)
  })

  test("work done after a sign-off needs a new one", () => {
    const story = new Story({ signoff: ["Fast?"] }).finish()
    expect(story.send(ACCEPT, REQUEST, ended(), judged(story.run)).loop).toMatchObject(paused("signoff"))
  })
})
