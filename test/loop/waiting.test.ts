// What takes minutes or hours on a real host.
import { describe, expect, test } from "vitest"
import { nextAlarm } from "../../src/loop/budget.ts"
import { ended, MINUTE, REQUEST, RESUME, SECOND, Story } from "./machine-support.ts"

const HOUR = 60 * MINUTE
const NEXT_TURN = [{ type: "send" }]

describe("background work", () => {
  const commands = [{ id: "sh_1", command: "npm run dev" }]

  test("a dev server holds the loop for five minutes, once", () => {
    const story = new Story().send(ended({ commands })).wait(5 * MINUTE - SECOND)
    expect(story.loop).toMatchObject({ activity: "waiting", waiting: { for: "command", what: "npm run dev" } })
    expect(nextAlarm(story.run, { time: true, hold: true })).toBe(SECOND)
    expect(story.wait(SECOND).effects).toEqual(NEXT_TURN)
    expect(story.send(REQUEST, ended({ commands })).effects).toEqual(NEXT_TURN)
  })

  test("a half-hour build is waited out without a stall", () => {
    const story = new Story()
    for (let turn = 0; turn < 6; turn++)
      story
        .send(ended({ commands, progress: false }))
        .wait(5 * MINUTE)
        .send(REQUEST)
    expect(story.send(ended({ commands, progress: false })).loop.activity).toBe("waiting")
    expect(story.send({ type: "jobs.finished" }).effects).toEqual(NEXT_TURN)
    expect(story.run.stalls).toBe(0)
  })

  test("a subagent holds the loop until the time limit", () => {
    const story = new Story({ limits: { minutes: 30 } }).send(ended({ subagent: "explore" })).wait(29 * MINUTE)
    expect(story.loop).toMatchObject({ waiting: { for: "subagent" }, used: { turns: 1, steps: 1 } })
    expect(story.wait(MINUTE).loop).toMatchObject({ state: "paused", reason: "budget" })
  })
})

describe("a provider outage", () => {
  const FAILURE = { type: "turn.failed", message: "Overloaded", transient: true }
  const retry = (story, delayMs = 2 * SECOND) =>
    story.send({ type: "provider.retry", message: "Overloaded", delayMs }).effects[0].delayMs

  test("waits grow to five minutes and add up to an hour, then the loop pauses with the message", () => {
    const story = new Story()
    const waits = []
    for (let wait = retry(story); wait !== undefined; wait = retry(story.wait(wait).send(REQUEST))) waits.push(wait)
    expect(waits.slice(0, 4)).toEqual([2000, 2000, 4000, 8000])
    expect(Math.max(...waits)).toBe(5 * MINUTE)
    expect(waits.reduce((sum, wait) => sum + wait)).toBe(HOUR)
    expect(story.send(FAILURE).loop).toMatchObject({ state: "paused", reason: "error", detail: "Overloaded" })
    expect(retry(story.send(RESUME, REQUEST))).toBe(2 * SECOND)
  })

  test("when the host's own retries run out, a new turn follows within the same hour", () => {
    const story = new Story()
    const since = story.run.now
    retry(story)
    story.wait(10 * MINUTE).send(REQUEST, FAILURE, { type: "jobs.finished" })
    expect(story.loop.waiting).toMatchObject({ for: "provider", since, until: since + 15 * MINUTE })
    expect(story.wait(5 * MINUTE).effects).toEqual(NEXT_TURN)
    while (story.send(REQUEST, FAILURE).loop.waiting) story.wait(story.loop.waiting.until - story.run.now)
    expect(story.loop).toMatchObject({ reason: "error", updatedAt: since + HOUR })
  })

  test("the provider's own delay is kept, up to the hour", () => {
    expect(retry(new Story(), 20 * MINUTE)).toBe(20 * MINUTE)
    expect(retry(new Story(), 6 * HOUR)).toBe(HOUR)
  })

  test("an answer ends the outage, and sleep does not lengthen it", () => {
    const [answered, slept] = [new Story(), new Story()]
    retry(answered)
    expect(retry(answered.wait(HOUR).send(REQUEST, { type: "provider.answered" }))).toBe(2 * SECOND)
    retry(slept)
    expect(retry(slept.jump(8 * HOUR).send(REQUEST))).toBe(MINUTE)
  })

  test("Pause cancels the wait, and a lasting error has none", () => {
    expect(new Story().send(FAILURE, { type: "pause" }).wait(MINUTE).loop).toMatchObject({ reason: "user" })
    expect(new Story().send({ ...FAILURE, transient: false }).loop).toMatchObject({ reason: "error" })
  })
})

describe("the time limit", () => {
  const ask = (id) => ({ type: "asked", id, for: "permission", what: "shell" })
  const answer = (id) => ({ type: "answered", ids: [id] })

  test("cuts a request that hangs", () => {
    const story = new Story().wait(4 * HOUR - SECOND)
    expect(story.loop.state).toBe("running")
    expect(story.wait(SECOND).effects).toContainEqual({ type: "interrupt" })
    expect(story.loop.detail).toBe("Reached the time limit: 4h.")
  })

  test.each([
    ["a night's sleep, past its first minute", (story) => story.jump(8 * HOUR), 1],
    ["a pause", (story) => story.send({ type: "pause" }).wait(HOUR).send(RESUME), 0],
    ["a dead server", (story) => story.send({ type: "recovered", now: story.run.now + HOUR }), 0],
    ["a clock set back", (story) => story.jump(-HOUR), 0],
    ["open questions", (story) => story.send(ask(1), ask(2), answer(1)).wait(HOUR).send(answer(2)), 0],
  ])("does not count %s", (_, interlude, counted) => {
    const story = interlude(new Story().wait(MINUTE)).wait(MINUTE)
    expect(story.loop).toMatchObject({ state: "running", used: { minutes: 2 + counted } })
  })
})
