import { describe, expect, test } from "vitest"
import { CHECKOUT } from "../../harness/home.ts"
import { call, complete, decide, decision, gate, hang, read, shell, subagent } from "../../harness/model.ts"
import { until } from "../../harness/until.ts"
import { busywork, expectCacheKept, expectSilence, TASK, useHost } from "./support.ts"

const host = useHost()

describe("a run", () => {
  test("continues once a turn until the model decides, with three folders open", async () => {
    const script = ["Planning.", busywork, "Half way.", complete("Sum adds."), "Done."]
    const sessions = await Promise.all([1, 2, 3].map(() => host().session(script, { directory: host().project() })))
    const started = await Promise.all(sessions.map((session) => session.start(TASK)))
    expect(started[0]).toMatchObject({
      state: "running",
      revision: 1,
      verified: false,
      brief: { limits: { turns: 50 } },
    })
    for (const session of sessions) {
      expect(await session.settled()).toMatchObject({
        state: "done",
        reason: "success",
        detail: "Sum adds.",
        verified: false,
        unproven: "no-check",
        used: { turns: 3, steps: 5, tokens: 5500, cost: expect.closeTo(0.01) },
      })
      expect(session.requests()).toHaveLength(5)
      expect(session.requests()[4].text.match(/TASK LOOP continues/g)).toHaveLength(2)
      expect((await session.api("GET")).title).toBe("Fix sum.")
    }
  })

  test("keeps the prompt cache through chat, Start, Update, Pause, Resume and Stop", async () => {
    const [beforeCall, beforeText] = [gate(read("src/sum.js")), gate("Thinking.")]
    const session = await host().session(["Hello.", beforeCall, beforeText, hang, busywork, hang, "Hello again."])
    await session.chat("Hi")
    await session.request(1)
    await session.idle()
    await session.start(TASK)
    await session.request(2)
    expect(await session.update({ task: "Second text." })).toMatchObject({ state: "running", revision: 2 })
    beforeCall.open()
    expect(await session.request(3)).toMatchObject({ revision: 2, last: expect.stringContaining("Second text.") })
    await session.update({ task: "Third text." })
    beforeText.open()
    expect((await session.request(4)).text).toContain("Third text.")
    await session.pause()
    expect(await session.resume()).toMatchObject({ state: "running", revision: 4 })
    await session.request(6)
    await session.stop()
    await session.chat("Bye")
    await session.request(7)
    expectCacheKept(session.requests())
  })

  test.each([
    ["blocked", "blocker"],
    ["ambiguous", "ambiguity"],
  ])("that the model calls %s waits for the user", async (kind, reason) => {
    const session = await host().session([
      decide({ decision: kind, missing: "The key." }),
      "Stuck.",
      complete(),
      "Done.",
    ])
    await session.start(TASK)
    expect(await session.settled()).toMatchObject({ state: "blocked", reason, detail: "The key." })
    expect(await session.update({ task: "The key is 4." })).toMatchObject({ state: "blocked", revision: 2 })
    await session.resume()
    expect(await session.settled()).toMatchObject({ state: "done", revision: 3 })
    expect(session.requests()[2].last).toContain("The key is 4.")
  })

  test("can follow another in the same session, and takes nothing over from it", async () => {
    const session = await host().session([complete(), "Done.", hang])
    const first = await session.start({ ...TASK, limits: { turns: 7 } })
    await session.settled()
    const second = await session.start({ task: "Again." })
    expect(second).toMatchObject({
      revision: 1,
      used: { steps: 0 },
      brief: { check: "npm test", limits: { turns: 50 } },
    })
    expect(second.runID).not.toBe(first.runID)
    await session.stop()
  })
})

describe("the tool", () => {
  test("refuses a wrong run, a stale revision and blank text, and says what to do", async () => {
    const stale = gate((request) => decision(request, { decision: "complete", evidence: "Old." }))
    const session = await host().session([
      decide({ decision: "complete", evidence: "Yes.", run_id: "run_other" }),
      decide({ decision: "complete", evidence: " \n" }),
      decide({ decision: "blocked" }),
      stale,
      hang,
    ])
    const { runID } = await session.start(TASK)
    await session.request(4)
    await session.update({ task: "The new task." })
    stale.open()
    await session.request(5)
    const [, wrongRun, blank, noMissing, afterStale] = session.requests()
    expect(wrongRun.last).toContain(`Call again with run_id=${runID}`)
    expect(blank.last).toContain("needs evidence")
    expect(noMissing.last).toContain("need missing")
    expect(afterStale.text).toMatch(/revision is stale[^]*The new task\./)
    expect(await session.status()).toMatchObject({ state: "running", revision: 2 })
    await session.stop()
  })

  test("refuses a subagent, a fork and a paused loop's chat", async () => {
    const session = await host().session([subagent(), hang, complete(), "Paused."])
    const claim = () => call("task_goal_decide", { run_id: runID, revision: 1, decision: "complete", evidence: "Yes." })
    host().model.subagentScript(session.id, [claim, "Refused."])
    const { runID } = await session.start(TASK)
    await session.request(2)
    expect(session.allRequests()[2].last).toContain("only the loop's own session")

    const fork = host().attach((await session.api("POST", "/fork", {})).id, session.directory)
    host().model.script(fork.id, [claim, "Refused."])
    await fork.chat("Finish it.")
    expect((await fork.request(2)).last).toContain("no task loop is running")
    expect(await fork.status()).toBeNull()

    const paused = await session.pause()
    await session.chat("Finish it.")
    expect((await session.request(4)).last).toContain("no task loop is running")
    await session.idle()
    expect(await session.status()).toEqual(paused)
  })

  test("is the model's only power: its own call of the controls is refused", async () => {
    const session = await host().session([
      shell("npx opencode-loop-bar accept"),
      shell("echo opencode-loop-bar status"),
      hang,
    ])
    await session.start(TASK)
    await session.request(3)
    expect(session.requests()[1].last).toContain("only the user controls")
    expect(session.requests()[2].last.trim()).toBe("opencode-loop-bar status")
    await session.stop()
  })
})

describe("the controls", () => {
  test("that a state does not allow are declared errors", async () => {
    const session = await host().session([hang])
    const notAllowed = { type: "not_allowed" }
    await expect(session.resume()).rejects.toMatchObject(notAllowed)
    expect(await session.status()).toBeNull()
    await session.start(TASK)
    for (const control of [() => session.start(TASK), session.resume, session.accept]) {
      await expect(control()).rejects.toMatchObject(notAllowed)
    }
    await session.pause()
    for (const control of [() => session.start(TASK), session.pause, session.accept]) {
      await expect(control()).rejects.toMatchObject(notAllowed)
    }
    expect(await session.stop()).toBeNull()
    await expect(session.resume()).rejects.toMatchObject(notAllowed)
  })

  test.each([
    [{ task: "  " }, "task is blank"],
    [{ task: "x".repeat(32_001) }, "task is too long"],
    [{ task: "x", limits: { turns: 0 } }, "limits.turns"],
    [{ task: "x", limits: { minutes: "1,5h" } }, "limits.minutes"],
    [{ task: "x", chek: "make" }, "Did you mean check?"],
  ])("refuse bad brief %#", async (brief, message) => {
    const session = await host().session([])
    await expect(session.start(brief)).rejects.toMatchObject({
      type: "invalid_input",
      message: expect.stringContaining(message),
    })
    expect(await session.status()).toBeNull()
  })

  test.each(["pause", "stop"])(
    "%s closes the request and leaves nothing behind, also just after Update",
    async (control) => {
      const session = await host().session([hang])
      await session.start(TASK)
      const request = await session.request(1)
      await session.update({ task: "Never sent." })
      await session[control]()
      await until(() => request.closedAt)
      await expectSilence(host(), session)
      expect(session.requests().at(-1)?.text).not.toContain("Never sent.")
      expect((await session.status())?.state).toBe(control === "pause" ? "paused" : undefined)
    },
  )

  test("pause straight after Start leaves nothing queued", async () => {
    const session = await host().session([hang])
    await session.start(TASK)
    await session.pause()
    expect(await session.inbox()).toEqual([])
  })

  test("include the host's own interrupt", async () => {
    const session = await host().session([hang])
    await session.start(TASK)
    await session.request(1)
    await session.api("POST", "/interrupt")
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "user" })
    await expectSilence(host(), session)
  })

  test("leave chat alone: it steers a running loop, and Stop on a paused one lets it finish", async () => {
    const [working, chatting] = [gate(busywork), gate("Here is your answer.")]
    const session = await host().session([working, hang, chatting])
    await session.start(TASK)
    await session.request(1)
    await session.chat("Use tabs.")
    working.open()
    expect((await session.request(2)).last).toBe("Use tabs.")
    await session.pause()
    await session.chat("A question.")
    await session.request(3)
    expect(await session.status()).toMatchObject({ state: "paused" })
    await session.stop()
    chatting.open()
    await session.idle()
    expect((await session.api("GET")).outcome).toBe("succeeded")
  })

  test("announce each change", async () => {
    const listening = new AbortController()
    const events = await host().server.listen(listening.signal)
    const session = await host().session([hang])
    await session.start(TASK)
    await session.pause()
    await session.stop()
    const states = () =>
      events
        .filter(({ type, data }) => type === "rpc.loop-bar.changed" && data.sessionID === session.id)
        .map(({ data }) => data.loop?.state)
    await until(() => states().includes(undefined))
    expect([...new Set(states())]).toEqual(["running", "paused", undefined])
    listening.abort()
  })
})

describe("plugin options", () => {
  const configured = (options) => ({ "opencode.json": JSON.stringify({ plugins: [{ package: CHECKOUT, options }] }) })
  const bare = useHost({ plugins: [] })

  test("set the defaults", async () => {
    const directory = bare().project(
      configured({ check: "node -v", limits: { cost: "$5" }, keys: { log: "<leader>k" } }),
    )
    const session = await bare().session([hang], { directory })
    expect(await session.start({ task: "x" })).toMatchObject({
      detected: false,
      brief: { check: "node -v", limits: { cost: 5 } },
    })
    expect((await bare().server.rpc(directory, "defaults")).keys.log).toBe("<leader>k")
    await session.stop()
  })

  test("that are bad refuse Start, and chat works", async () => {
    const session = await bare().session([], { directory: bare().project(configured({ limits: { turns: -1 } })) })
    await expect(session.start(TASK)).rejects.toThrow(/opencode.json: limits.turns/)
    await expectSilence(bare(), session)
  })
})
