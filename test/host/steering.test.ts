import { describe, expect, test } from "vitest"
import { complete, decide, hang, shell, write } from "../../harness/model.ts"
import { BROKEN_SUM, SUM_TEST, writeFiles } from "../../harness/project.ts"
import { CHECKED, fix, TASK, useHost } from "./support.ts"

const host = useHost()
const agentOf = async (session) => (await session.api("GET")).agent

describe("plan first", () => {
  test.each([
    ["the Plan agent", { agent: "plan" }, {}],
    ["the plan field", {}, { plan: true }],
  ])("under %s pauses after a turn; Resume plans again and Accept builds", async (_, options, fields) => {
    const script = [complete(), "Plan A.", "Plan B.", fix, complete(), "Done."]
    const session = await host().session(script, { directory: host().project(), ...options })
    await session.start({ ...CHECKED, ...fields })
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "plan", detail: "Plan A." })
    await session.resume()
    expect(await session.settled()).toMatchObject({ reason: "plan", detail: "Plan B." })
    expect(await agentOf(session)).toBe("plan")
    await session.accept()
    expect(await session.settled()).toMatchObject({ state: "done", verified: true })
    expect(await agentOf(session)).toBe("build")
  })
})

describe("sign-off", () => {
  const brief = { ...CHECKED, signoff: ["Does it read well?"] }

  test("asks at a passing claim; Resume sends it back and Accept ends the run", async () => {
    const session = await host().session([fix, complete(), "Done.", complete(), "Done."], {
      directory: host().project(),
    })
    await session.start(brief)
    expect(await session.settled()).toMatchObject({ reason: "signoff", detail: "Does it read well?", verified: false })
    await session.resume()
    expect(await session.settled()).toMatchObject({ reason: "signoff", revision: 2 })
    expect(await session.accept()).toMatchObject({ state: "done", verified: true })
    expect(session.requests()).toHaveLength(5)
  })

  test("checks again if files changed since", async () => {
    const session = await host().session([fix, complete(), "Done.", hang], { directory: host().project() })
    await session.start(brief)
    await session.settled()
    writeFiles(session.directory, { "src/sum.js": `${BROKEN_SUM}// by the user\n` })
    await session.accept()
    expect((await session.request(4)).last).toContain("The check failed")
    expect(await session.pause()).toMatchObject({ verified: false })
  })
})

describe("the record of a run", () => {
  test("has a row a turn and a check, and a report", async () => {
    const extras = [
      write("test/more.test.js", `// TODO: more cases\n${SUM_TEST}`),
      shell("npm pkg set dependencies.left-pad=1.3.0"),
    ]
    const session = await host().session(
      [shell("node --test"), "It fails.", [fix, ...extras], complete("Fixed."), "Done."],
      { directory: host().project() },
    )
    await session.start(CHECKED)
    await session.settled()
    const [{ log }] = (await session.rpc("history")).runs
    expect(log).toMatchObject([
      { kind: "check", occasion: "start", command: "node --test", exit: 1, output: expect.stringContaining("not ok") },
      {
        kind: "turn",
        turn: 1,
        steps: 2,
        files: [],
        commands: [{ command: "node --test", exit: 1 }],
        said: "It fails.",
      },
      { kind: "check", occasion: "claim", exit: 0 },
      { kind: "turn", turn: 2, steps: 3, cost: expect.closeTo(0.006, 6), fileCount: 3 },
    ])
    expect((await session.rpc("log", { from: 3 })).rows).toEqual(log.slice(3))
    const { markdown } = await session.rpc("report")
    expect(markdown).toMatch(
      /Verified[^]*Fixed\.[^]*## Changed files[^]*more\.test\.js[^]*src\/sum\.js[^]*left-pad[^]*more cases/,
    )
  })

  test("outlives Stop, and the last 20 are kept", async () => {
    const session = await host().session([hang], { directory: host().project({ "a.txt": "" }, "no git") })
    for (let number = 1; number <= 22; number++) {
      await session.start({ task: `Task ${number}` })
      await session.stop()
    }
    const { runs } = await session.rpc("history")
    expect(runs.map(({ brief }) => brief.task)).toEqual(Array.from({ length: 20 }, (_, index) => `Task ${22 - index}`))
    expect((await session.rpc("report", { runID: runs[19].runID })).markdown).toMatch(/Stopped[^]*Task 3/)
    await expect(session.rpc("report", { runID: "run_none" })).rejects.toMatchObject({ type: "invalid_input" })
  })

  test("is listed with its project's other loops, those that need the user first", async () => {
    const directory = host().project()
    const blocked = await host().session([decide({ decision: "blocked", missing: "A key." }), "Stuck."], { directory })
    const [running, neighbour, elsewhere] = await Promise.all(
      [directory, directory, host().project()].map((directory) => host().session([hang], { directory })),
    )
    await blocked.start(TASK)
    await blocked.settled()
    expect((await running.start(TASK)).notices).toEqual([])
    expect((await neighbour.start(TASK)).notices).toEqual([expect.stringContaining("Another loop")])
    await elsewhere.start(TASK)
    await neighbour.stop()
    const { loops } = await host().server.rpc(directory, "list")
    expect(loops.map(({ sessionID }) => sessionID)).toEqual([blocked.id, running.id])
  })
})
