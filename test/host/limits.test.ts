import { existsSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { CHECKOUT, HOST_VERSION } from "../../harness/home.ts"
import { call, complete, decide, gate, hang, read, shell, subagent, write } from "../../harness/model.ts"
import { writeFiles } from "../../harness/project.ts"
import { until } from "../../harness/until.ts"
import { busywork, CHECKED, expectCacheKept, expectSilence, fix, TASK, useHost, waitFor } from "./support.ts"

const host = useHost({ config: { agents: { brief: { mode: "primary", steps: 3 } } } })

async function run(script, limits = {}, options = {}) {
  const session = await host().session(script, options)
  await session.start({ ...TASK, limits })
  return session
}
const BUDGET = { state: "paused", reason: "budget" }
const failure = (status, message) => ({ error: { status, message } })
const look = read("src/sum.js")

describe("a limit", () => {
  // A scripted step is 1,100 tokens and $0.002.
  const LIMITS = [[{ steps: 4 }], [{ cost: 0.008 }], [{ tokens: 4400 }]]

  test.each(LIMITS)("%j cuts a turn that never ends, and Resume renews it", async (limits) => {
    const session = await run([look], limits)
    expect(await session.settled()).toMatchObject({ ...BUDGET, used: { turns: 1, steps: 4, tokens: 4400 } })
    expect(session.requests()).toHaveLength(4)
    await session.resume()
    expect(await session.settled()).toMatchObject({ ...BUDGET, used: { steps: 8, cost: expect.closeTo(0.016, 6) } })
    expect(session.requests()).toHaveLength(8)
  })

  test.each(LIMITS)("%j counts a subagent", async (limits) => {
    const session = await host().session([subagent({ background: true }), "Waiting."])
    const waiting = () => session.loopWhere((loop) => loop.waiting).then(() => look)
    host().model.subagentScript(session.id, [waiting, look])
    await session.start({ ...TASK, limits })
    expect(await session.settled()).toMatchObject({ ...BUDGET, used: { steps: 4, tokens: 4400 } })
    expect(session.allRequests()).toHaveLength(4)
  })

  test("on turns holds", async () => {
    const session = await run([({ index }) => (index % 2 ? "More to do." : busywork)], { turns: 2 })
    expect(await session.settled()).toMatchObject({ ...BUDGET, used: { turns: 2, steps: 4 } })
    await expectSilence(host(), session)
  })

  test("on time cuts a request that hangs", async () => {
    const session = await run([hang], { minutes: "2s" })
    expect(await session.settled()).toMatchObject({ ...BUDGET, detail: expect.stringContaining("time limit") })
    await until(() => session.requests().every((request) => request.closedAt))
  })

  test("leaves out cache reads and earlier chat, and keeps a decision that it cuts short", async () => {
    const cached = (request) => ({ calls: [complete()(request)], usage: { input: 10, output: 5, cached: 9000 } })
    const session = await host().session(["Hello.", cached])
    await session.chat("Hi")
    await session.request(1)
    await session.idle()
    await session.start({ ...TASK, limits: { steps: 1 } })
    expect(await session.settled()).toMatchObject({ state: "done", used: { steps: 1, tokens: 15 } })
  })

  test("of the agent's own is not restarted", async () => {
    const capped = await run([look, look, "Out of steps."], {}, { agent: "brief" })
    expect(await capped.settled()).toMatchObject({ ...BUDGET, used: { turns: 1, steps: 3 } })
    const within = await run([look, "One turn.", complete(), "Done."], {}, { agent: "brief" })
    expect(await within.settled()).toMatchObject({ state: "done" })
  })

  test("on cost is said not to hold for a model with no price", async () => {
    const session = await run([complete(), "Done."], {}, { model: { providerID: "scripted", id: "free" } })
    expect((await session.settled()).notices).toContainEqual(expect.stringContaining("no price"))
  })
})

describe("a stall", () => {
  const denied = { permissions: [{ action: "task_goal_decide", resource: "*", effect: "deny" }] }

  test.each([
    ["talk", ["I will soon."], {}, 3, "I will soon."],
    ["the same read", [({ index }) => (index % 2 ? "Read it." : look)], {}, 8, "Read it."],
    ["stale decisions", [decide({ decision: "complete", evidence: "Yes.", revision: 9 })], {}, 5, "5 decisions"],
    [
      "invalid input",
      [{ text: "Trying.", calls: [call("task_goal_decide", { decision: "finished" })] }],
      {},
      5,
      "Trying.",
    ],
    ["malformed input", [call("task_goal_decide", "{ no")], {}, 5, "5 decisions"],
    ["a denied tool", [complete()], denied, 5, "5 decisions"],
  ])("of %s pauses", async (_, script, options, requests, words) => {
    const session = await run(script, {}, options)
    expect(await session.settled()).toMatchObject({ reason: "stalled", detail: expect.stringContaining(words) })
    expect(session.requests()).toHaveLength(requests)
  })

  test("is not research, nor a turn or two of talk", async () => {
    const research = ["package.json", "src/sum.js", "test/sum.test.js", "src"].flatMap((path) => [read(path), "Noted."])
    const session = await run(["Hm.", "Well.", ...research, "So.", complete(), "Done."])
    expect(await session.settled()).toMatchObject({ state: "done" })
  })
})

describe("background work", () => {
  const inOwnFolder = () => ({ directory: host().project() })
  const build = shell(waitFor("built"), { background: true })

  test("of a command holds the loop at no cost, then one request follows", async () => {
    const session = await run([build, "Building.", complete(), "Done."], {}, inOwnFolder())
    expect((await session.loopWhere((loop) => loop.activity === "waiting")).waiting).toMatchObject({ for: "command" })
    await session.idle()
    expect(session.requests()).toHaveLength(2)
    writeFiles(session.directory, { built: "" })
    expect(await session.settled()).toMatchObject({ state: "done", used: { turns: 2, steps: 4 } })
    expect(session.requests()).toHaveLength(4)
  })

  test("of a dev server holds neither a turn that made progress nor the verdict", async () => {
    const session = await run([build, "Serving.", busywork, "Working.", complete(), "Done."], {}, inOwnFolder())
    await session.loopWhere((loop) => loop.waiting)
    await session.chat("Carry on.")
    expect(await session.settled()).toMatchObject({ state: "done", used: { turns: 3 } })
    writeFiles(session.directory, { built: "" })
  })

  test.each(["pause", "stop"])("of a command runs on after %s, but starts no turn", async (control) => {
    const session = await run(
      [shell(`${waitFor("built")}; touch ended`, { background: true }), "Building."],
      {},
      inOwnFolder(),
    )
    await session.loopWhere((loop) => loop.waiting)
    await session[control]()
    writeFiles(session.directory, { built: "" })
    await until(async () => JSON.stringify(await session.api("GET", "/context")).includes('state=\\"completed'))
    await session.idle()
    expect(existsSync(join(session.directory, "ended"))).toBe(true)
    expect(session.requests()).toHaveLength(2)
    await expectSilence(host(), session)
  })

  test.each([
    ["pause", "Waiting."],
    ["stop", hang],
  ])("of subagents is cancelled by %s", async (control, next) => {
    const session = await host().session([[subagent({ background: true }), subagent({ background: true })], next])
    host().model.subagentScript(session.id, [hang])
    await session.start(TASK)
    await until(() => session.allRequests().length === 4)
    await session[control]()
    await until(() => session.allRequests().every((request) => request.closedAt))
    await until(
      async () => JSON.stringify(await session.api("GET", "/context")).split('state=\\"cancelled').length === 3,
    )
    await expectSilence(host(), session)
    expect(session.allRequests()).toHaveLength(5)
  })
})

describe("an open permission or question", () => {
  const asking = { permissions: [{ action: "shell", resource: "*", effect: "ask" }] }
  const question = call("question", {
    questions: [{ header: "Port", question: "Which port?", options: [{ label: "80", description: "HTTP" }] }],
  })

  test.each([
    ["once", "done"],
    ["reject", "paused"],
  ])("in a subagent waits, and the answer %s leads to %s", async (decision, state) => {
    const session = await host().session([subagent(), complete(), "Done."], asking)
    host().model.subagentScript(session.id, [shell("echo hi"), "Helped."])
    await session.start(TASK)
    const waiting = await session.loopWhere((loop) => loop.waiting)
    expect(waiting.waiting).toMatchObject({ for: "permission", what: "shell echo hi" })
    const child = host().attach(session.allRequests()[1].sessionID, session.directory)
    const [{ id }] = await child.api("GET", "/permission")
    await child.api("POST", `/permission/${id}/reply`, { decision })
    expect(await session.settled()).toMatchObject({ state })
    expect(session.allRequests()).toHaveLength(state === "done" ? 5 : 2)
  })

  test("of a chat turn is shown when the loop starts", async () => {
    const session = await host().session([shell("echo hi")], asking)
    await session.chat("Say hi.")
    await until(async () => (await session.api("GET", "/permission")).length)
    await session.start(TASK)
    expect((await session.loopWhere((loop) => loop.waiting)).waiting).toMatchObject({ what: "shell echo hi" })
    await session.stop()
  })

  test.each(["open", "interrupted"])(
    "of a chat that is %s at Start holds the loop only while it stands",
    async (fate) => {
      const session = await host().session([question, hang])
      await session.chat("Ask me.")
      await until(async () => (await session.api("GET", "/form")).length)
      if (fate === "interrupted") await session.api("POST", "/interrupt", {}).then(session.idle)
      await session.start(TASK)
      await (fate === "open" ? session.loopWhere((loop) => loop.waiting) : session.request(2))
      expect((await session.status()).waiting?.for).toBe(fate === "open" ? "question" : undefined)
      await session.stop()
    },
  )

  test("that is dismissed pauses", async () => {
    const session = await run([question])
    expect((await session.loopWhere((loop) => loop.waiting)).waiting).toMatchObject({
      for: "question",
      what: expect.stringContaining("Which port?"),
    })
    const [{ id }] = await session.api("GET", "/form")
    await session.api("DELETE", `/form/${id}`)
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "user" })
    await expectSilence(host(), session)
  })
})

describe("the provider", () => {
  test("is waited for with the next try shown, and Pause cancels the wait", async () => {
    const session = await run([failure(429, "Slow down.")])
    const { waiting } = await session.loopWhere((loop) => loop.waiting)
    expect(waiting).toMatchObject({ for: "provider", what: expect.stringContaining("Slow down.") })
    expect(waiting.until).toBeGreaterThan(waiting.since)
    await session.pause()
    await expectSilence(host(), session)
  })

  test.each([401, 402])("that answers %i pauses with its message", async (status) => {
    const session = await run([failure(status, "No credit.")])
    expect(await session.settled()).toMatchObject({
      reason: "error",
      detail: expect.stringContaining("No credit."),
      brief: TASK,
    })
    expect(session.requests()).toHaveLength(1)
  })

  test("that cannot compact the context pauses", async () => {
    const session = await run([look, failure(400, "This model's maximum context length is 8000 tokens.")])
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "error", brief: TASK })
  })

  describe("that outlasts the host's own retries", () => {
    const quick = useHost({ plugins: [CHECKOUT, join(CHECKOUT, "test", "host", "quick-retries")] })

    test("is tried again", async () => {
      const session = await quick().session([...Array(13).fill(failure(503, "Down.")), complete(), "Done."])
      await session.start(TASK)
      expect(await session.settled()).toMatchObject({ state: "done", used: { steps: 15 } })
    })
  })
})

describe("the conversation", () => {
  const isSummary = (request) => /summar/i.test(request.last) && !request.last.includes("TASK LOOP")
  const SUMMARY = "## Objective\n- Something.\n\n## Work State\n### Active\n- Reading.\n\n## Next Move\n1. Go on."

  test("holds the task in the very next request after compaction, and in the same place from then on", async () => {
    const full = { calls: [look], usage: { input: 195_000, output: 10 } }
    const long = { text: "words ".repeat(20_000), calls: [look] }
    const steps = [long, long, full, busywork, complete(), "Done."]
    const session = await run([(request) => (isSummary(request) ? SUMMARY : steps.shift())])
    const { runID, used } = await session.settled()
    const after = session.requests().slice(session.requests().findLastIndex(isSummary) + 1)
    expect(after).toHaveLength(3)
    expect(after[0]).toMatchObject({ runID, revision: 1, last: expect.stringContaining(TASK.task) })
    expectCacheKept(after)
    expect(used.steps).toBe(session.requests().length)
  })

  test.each([
    ["a last step", "An answer."],
    ["a tool call", look],
  ])("takes Start during %s of chat, once", async (_, reply) => {
    const chatting = gate(reply)
    const session = await host().session([chatting, complete(), "Done."])
    await session.chat("A question.")
    await session.request(1)
    await session.start(TASK)
    expect(await session.inbox()).toEqual([])
    chatting.open()
    expect(await session.settled()).toMatchObject({ state: "done", used: { turns: 1, steps: 2 } })
    expect(session.requests()[2].text.match(/TASK LOOP/g)).toHaveLength(1)
    expectCacheKept(session.requests())
  })

  test("takes Start during a compaction, once", async () => {
    const compacting = gate(SUMMARY)
    const session = await host().session(["Hello.", compacting, complete(), "Done."])
    await session.chat("Hi")
    await session.request(1)
    await session.idle()
    await session.api("POST", "/compact", {})
    await session.request(2)
    await session.start(TASK)
    compacting.open()
    expect(await session.settled()).toMatchObject({ state: "done", used: { turns: 1, steps: 2 } })
  })

  test("goes on with the model that the user chose last", async () => {
    const working = gate("Working.")
    const session = await run([working, complete(), "Done."])
    await session.request(1)
    await session.api("POST", "/model", { model: { providerID: "scripted", id: "other" } })
    working.open()
    await session.settled()
    expect(session.requests().map(({ body }) => body.model)).toEqual(["m", "other", "other"])
  })

  test("resumes after an undo", async () => {
    const session = await host().session(["Hello.", hang, complete(), "Done."], { directory: host().project() })
    const { id: messageID } = await session.chat("Hi")
    await session.request(1)
    await session.idle()
    await session.start(TASK)
    await session.request(2)
    await session.pause()
    await session.api("POST", "/revert/stage", { messageID })
    await session.resume()
    expect(await session.settled()).toMatchObject({ state: "done" })
  })

  test("pauses when the session moves, and resumes in the new folder", async () => {
    const working = gate(look)
    const session = await host().session(
      [working, (request) => (request.revision === 1 ? hang() : write("a.txt", "a"))],
      { directory: host().project() },
    )
    await session.start(CHECKED)
    await session.request(1)
    const moved = host().attach(session.id, host().project())
    await session.api("POST", "/move", { directory: moved.directory })
    working.open()
    expect(await moved.settled()).toMatchObject({ state: "paused", directory: moved.directory })
    const steps = [fix, complete(), "Done."]
    host().model.script(session.id, [() => steps.shift()])
    await moved.resume()
    expect(await moved.settled()).toMatchObject({ state: "done", verified: true })
  })

  test.runIf(HOST_VERSION !== "2.1.2")("refuses Start while /goal is active", async () => {
    const session = await host().session([hang])
    await session.api("POST", "/command", { name: "goal", text: "Fix it." })
    await expect(session.start(TASK)).rejects.toThrow(/\/goal is active/)
    await session.api("POST", "/command", { name: "goal", text: "clear" })
    expect(await session.start(TASK)).toMatchObject({ state: "running" })
    await session.stop()
  })
})
