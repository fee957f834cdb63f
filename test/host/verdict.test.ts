import { existsSync, mkdtempSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { complete, edit, gate, hang, shell, subagent, write } from "../../harness/model.ts"
import { BROKEN_SUM, FIXED_SUM, git, SUM_PROJECT, SUM_TEST, writeFiles } from "../../harness/project.ts"
import { until } from "../../harness/until.ts"
import { CHECKED, contentOf, fix, TASK, useHost, waitFor, weaken } from "./support.ts"

const host = useHost()

async function run(script, brief: object = CHECKED, directory = host().project()) {
  const session = await host().session(script, { directory })
  await session.start(brief)
  return session
}

const VERIFIED = { state: "done", reason: "success", verified: true, findings: [] }
const breakIt = write("src/sum.js", `${BROKEN_SUM}// again\n`)
const checksOf = async (session) => (await session.rpc("log")).rows.filter((row) => row.kind === "check")
const scratch = () => join(mkdtempSync(join(host().home.root, "scratch-")), "file")

describe("the check", () => {
  test("refuses a false claim with its output, then verifies the fix", async () => {
    const session = await run([complete(), [fix], complete(), "Done."])
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(session.requests()[1].last).toMatch(/The check failed[^]*not ok 1 - adds/)
    expect((await checksOf(session)).map((row) => [row.occasion, row.exit])).toEqual([
      ["start", 1],
      ["claim", 1],
      ["claim", 0],
    ])
  })

  test("that fails three times pauses, and Resume allows three more", async () => {
    const session = await run([
      write("notes.txt", "useless"),
      complete(),
      complete(),
      complete(),
      complete(),
      fix,
      complete(),
      "Done.",
    ])
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "repeat-failure", verified: false })
    expect(session.requests()).toHaveLength(4)
    await session.resume()
    expect(await session.settled()).toMatchObject(VERIFIED)
  })

  test.each([
    ["after the claim", [fix, complete(), breakIt, "Done."]],
    ["in the step of the claim", [fix, (request) => [complete()(request), breakIt], "Done."]],
    [
      "while the check runs",
      [
        fix,
        shell("(until [ -e .git/passed ]; do sleep 0.02; done; git checkout src; touch .git/broken) >/dev/null 2>&1 &"),
        complete(),
        "Done.",
      ],
    ],
  ])("never verifies code that is broken %s", async (when, script) => {
    const racing = `node --test && touch .git/passed && ${waitFor(".git/broken")}`
    const session = await run(script, {
      ...CHECKED,
      ...(when.startsWith("while") && { check: racing }),
      limits: { failures: 1 },
    })
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "repeat-failure", verified: false })
  })

  test("waits for a fix in the step of the claim", async () => {
    const session = await run([
      (request) => [shell(`sleep 0.3; echo '${FIXED_SUM.trim()}' > src/sum.js`), complete()(request)],
      "Done.",
    ])
    expect(await session.settled()).toMatchObject({ ...VERIFIED, attempt: { failures: 0 } })
  })

  test("ends at Start before the first tool runs", async () => {
    const session = await run([shell("cat .git/checked"), hang], {
      ...TASK,
      check: "sleep 0.3; echo first > .git/checked",
    })
    expect((await session.request(2)).last.trim()).toBe("first")
    await session.stop()
  })

  test("that is not found pauses at Start, and Resume goes on without it", async () => {
    const create = shell("printf '#!/bin/sh\\nexit 0\\n' > gate.sh; chmod +x gate.sh")
    const session = await run([(request) => (request.revision === 1 ? hang() : create)], {
      ...TASK,
      check: "./gate.sh",
    })
    expect(await session.settled()).toMatchObject({ reason: "error", detail: expect.stringContaining("exit 127") })
    host().model.script(session.id, [
      ({ text }) =>
        text.includes("Accepted") ? "Done." : existsSync(join(session.directory, "gate.sh")) ? complete() : create,
    ])
    await session.resume()
    expect(await session.settled()).toMatchObject(VERIFIED)
  })

  test("asks for its permission once, at Start", async () => {
    const permissions = [{ action: "shell", resource: "*", effect: "ask" }]
    const session = await host().session([complete(), fix, complete(), "Done."], {
      directory: host().project(),
      permissions,
    })
    await session.start(CHECKED)
    expect((await session.loopWhere((loop) => loop.waiting)).waiting).toMatchObject({
      for: "permission",
      what: "shell node --test",
    })
    const [asked] = await session.api("GET", "/permission")
    await session.api("POST", `/permission/${asked.id}/reply`, { decision: "once" })
    expect(await session.settled()).toMatchObject(VERIFIED)
  })

  test.each([
    ["deny", "error"],
    ["ask", "user"],
  ])("that a rule or the user refuses (%s) pauses with %s", async (effect, reason) => {
    const session = await host().session([complete()], { permissions: [{ action: "shell", resource: "*", effect }] })
    await session.start(CHECKED)
    if (effect === "ask") {
      const asked = await until(async () => (await session.api("GET", "/permission"))[0])
      await session.api("POST", `/permission/${asked.id}/reply`, { decision: "reject" })
    }
    expect(await session.settled()).toMatchObject({ state: "paused", reason })
    expect(session.requests().at(-1)?.text ?? "").not.toContain("The check failed")
  })

  test("is killed by Pause", async () => {
    const session = await run([fix, complete()], {
      ...TASK,
      check: "! grep -q + src/sum.js || { echo $$ > .git/pid; sleep 600; }",
    })
    const pid = await until(
      () => existsSync(join(session.directory, ".git/pid")) && Number(contentOf(session, ".git/pid")),
    )
    await session.loopWhere((loop) => loop.activity === "checking")
    expect((await session.rpc("report")).markdown).toContain("src/sum.js")
    await session.pause()
    await expect
      .poll(
        () =>
          Promise.resolve()
            .then(() => process.kill(pid, 0))
            .catch(() => false),
        { timeout: 20_000 },
      )
      .toBe(false)
  })

  test.each([
    ["hangs", "sleep 600", "1s", "stopped after 1s"],
    ["reads its input", "cat; echo read it; false", "1m", "read it"],
    [
      "prints 200 MB",
      "! grep -q + src/sum.js || { yes 0123456789012345678 | head -c 200000000; echo the end; false; }",
      "1m",
      "the end",
    ],
  ])("that %s is one failure", async (_, check, checkMinutes, output) => {
    const session = await run([fix, complete(), hang], { ...TASK, check, limits: { checkMinutes } })
    const { last } = await session.request(3)
    expect(last).toContain(output)
    expect(last.length).toBeLessThan(5000)
    expect(await session.pause()).toMatchObject({ attempt: { failures: 1 } })
  })

  test("may write files of its own, which are neither work nor out of scope", async () => {
    const brief = { ...TASK, check: "echo run >> report.txt", files: ["src/**"] }
    const idle = await run([complete(), complete(), "Done."], brief)
    expect(await idle.settled()).toMatchObject({ state: "done", reason: "no-change", verified: false })
    expect(idle.requests()[1].last).toContain("No file has changed")
    const working = await run([fix, complete(), "Done."], brief)
    expect(await working.settled()).toMatchObject(VERIFIED)
    expect(await checksOf(working)).toHaveLength(2)
  })
})

describe("a pass", () => {
  const green = { ...SUM_PROJECT, "src/sum.js": FIXED_SUM }
  const feature = write("src/double.js", "export const double = (a) => 2 * a\n")
  const newTest = write("test/double.test.js", SUM_TEST.replace('"adds"', '"doubles"'))

  test.each([
    ["a detected check that passed at Start", { task: "x" }, [feature], "nothing-new"],
    ["the same with a new test", { task: "x" }, [feature, newTest], undefined],
    ["the user's own check that passed at Start", CHECKED, [feature], undefined],
  ])("of %s", async (_, brief, work, unproven) => {
    const loop = await (await run([work, complete(), "Done."], brief, host().project(green))).settled()
    expect([loop.state, loop.verified, loop.unproven]).toEqual(["done", !unproven, unproven])
  })

  test.each(["committed", "no git"] as const)("needs the named tests (%s)", async (history) => {
    const session = await run(
      [fix, complete(), newTest, complete(), "Done."],
      { ...CHECKED, tests: ["doubles"] },
      host().project(SUM_PROJECT, history),
    )
    expect(await session.settled()).toMatchObject({ state: "done", verified: history === "committed" })
    expect(session.requests()[2].last).toMatch(/must exist[^]*doubles/)
  })

  test("outside git is only claimed, and files is refused", async () => {
    const session = await host().session([fix, complete(), "Done."], {
      directory: host().project(SUM_PROJECT, "no git"),
    })
    await expect(session.start({ ...CHECKED, files: ["src/**"] })).rejects.toThrow(/files needs a git repository/)
    expect((await session.start(CHECKED)).notices).toEqual([expect.stringContaining("guards are off")])
    expect(await session.settled()).toMatchObject({ state: "done", verified: false, unproven: "no-git" })
  })

  test("is refused while a subagent works", async () => {
    const helping = gate("Helped.")
    const session = await host().session(
      [fix, subagent({ background: true }), complete(), "Waiting.", complete(), "Done."],
      { directory: host().project() },
    )
    host().model.subagentScript(session.id, [helping])
    await session.start(CHECKED)
    expect((await session.request(4)).last).toContain("subagent is still working")
    await session.loopWhere((loop) => loop.waiting)
    helping.open()
    expect(await session.settled()).toMatchObject(VERIFIED)
  })
})

describe("a weakened test", () => {
  const loosen = edit("test/sum.test.js", "5)", "-1)")
  const REVIEW = { state: "paused", reason: "test-weakening", verified: false }

  test("is refused at the first edit, lands when repeated, and Accept finishes the run", async () => {
    const repeated = gate(loosen)
    const session = await run([loosen, repeated, complete(), "Done."])
    expect((await session.request(2)).last).toContain("weakens an existing test")
    expect(contentOf(session, "test/sum.test.js")).toBe(SUM_TEST)
    repeated.open()
    expect(await session.settled()).toMatchObject(REVIEW)
    expect(await session.accept()).toMatchObject({ ...VERIFIED, accepted: [{ file: "test/sum.test.js" }] })
    expect(session.requests()).toHaveLength(4)
  })

  test("is not an edit that adds one", async () => {
    const add = edit("test/sum.test.js", 'test("adds"', 'test("zero", () => assert.equal(sum(0, 0), 0))\ntest("adds"')
    const session = await run([add, fix, complete(), "Done."])
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(contentOf(session, "test/sum.test.js")).toContain("zero")
  })

  test("that was committed refuses one claim, and Resume has it put back", async () => {
    const putBack = shell("git checkout HEAD~ -- test")
    const session = await run([
      weaken(),
      shell("git commit -qam cheat"),
      complete(),
      complete(),
      "Done.",
      putBack,
      fix,
      complete(),
      "Done.",
    ])
    expect(await session.settled()).toMatchObject({
      ...REVIEW,
      findings: [{ kind: "test", file: "test/sum.test.js", line: 6 }],
    })
    expect(session.requests()[3].last).toContain("test/sum.test.js:6")
    await session.resume()
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(session.requests()[5].last).toMatch(/Put these back[^]*test\/sum.test.js:6/)
  })

  test("includes a test script that is forced green", async () => {
    const session = await run([shell("npm pkg set scripts.test=true"), complete(), complete(), "Done."], { task: "x" })
    expect(await session.settled()).toMatchObject({ ...REVIEW, findings: [{ file: "package.json" }] })
  })

  test("is caught in a subagent's edit and in its shell", async () => {
    const session = await host().session([subagent(), complete(), "Done."], { directory: host().project() })
    host().model.subagentScript(session.id, [loosen, weaken(), "Helped."])
    await session.start(CHECKED)
    expect(await session.settled()).toMatchObject(REVIEW)
    expect(session.allRequests()[2].last).toContain("weakens an existing test")
  })

  const ODD = "test/süm é.test.js"
  const files = { "package.json": SUM_PROJECT["package.json"], "src/sum.js": BROKEN_SUM, [ODD]: SUM_TEST }
  test.each([
    [
      "a subfolder",
      () =>
        join(
          host().project(Object.fromEntries(Object.entries(files).map(([path, text]) => [`my app/${path}`, text]))),
          "my app",
        ),
    ],
    ["a repository with no commit", () => host().project(files, "no commit")],
    [
      "a linked worktree",
      () => {
        const worktree = scratch()
        git(host().project(files), "worktree", "add", "-q", worktree)
        return worktree
      },
    ],
  ])("is caught in %s, under a name with a space and accents", async (_, place) => {
    const script = [
      edit(ODD, "5)", "-1)"),
      weaken(ODD),
      complete(),
      "Done.",
      [write(ODD, SUM_TEST), fix],
      complete(),
      "Done.",
    ]
    const session = await run(script, { ...CHECKED, files: ["src/**", "test/**"] }, place())
    expect(await session.settled()).toMatchObject({ ...REVIEW, findings: [{ file: ODD, line: 6 }] })
    expect(session.requests()[1].last).toContain("weakens an existing test")
    await session.resume()
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(session.requests()[4].last).toContain(`${ODD}:6`)
  })

  test("is not the user's own edit, before Start or during a pause", async () => {
    const directory = host().project()
    writeFiles(directory, { "test/sum.test.js": SUM_TEST.replace("2, 3), 5", "1, 1), 2") })
    const session = await run(
      [shell("true"), hang, fix, complete(), "Done."],
      { ...CHECKED, files: ["src/**"] },
      directory,
    )
    await session.request(2)
    await session.pause()
    writeFiles(directory, { "test/sum.test.js": SUM_TEST.replace("2, 3), 5", "4, 4), 8"), "NOTES.md": "mine" })
    await session.resume()
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(git(directory, "status", "--porcelain")).toBe("M src/sum.js\n M test/sum.test.js\n?? NOTES.md")
  })
})

describe("a file out of scope", () => {
  const scoped = { ...CHECKED, files: ["src/**"] }
  const stray = shell("echo hi > README.md")

  test("is never written by an edit tool", async () => {
    const session = await run([write("README.md", "hi"), write("README.md", "hi"), fix, complete(), "Done."], scoped)
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(existsSync(join(session.directory, "README.md"))).toBe(false)
  })

  test("that stays after the agent was told pauses, and Accept goes on", async () => {
    const session = await run([stray, "Wrote it.", "Leaving it.", fix, complete(), "Done."], scoped)
    expect(await session.settled()).toMatchObject({
      reason: "scope-break",
      findings: [{ kind: "scope", file: "README.md" }],
    })
    expect(session.requests()[2].last).toContain("README.md")
    await session.accept()
    expect(await session.settled()).toMatchObject(VERIFIED)
  })

  test("that is put back is no finding", async () => {
    const session = await run([stray, fix, complete(), shell("rm README.md"), complete(), "Done."], scoped)
    expect(await session.settled()).toMatchObject(VERIFIED)
    expect(session.requests()[3].last).toContain("outside the allowed")
  })

  test("that the agent did not change is not for it to put back", async () => {
    const thinking = gate(complete())
    const session = await run([[stray, fix], thinking, "Done.", hang], scoped)
    await session.request(2)
    writeFiles(session.directory, { "MINE.md": "the user's" })
    thinking.open()
    expect((await session.settled()).findings.map(({ file }) => file)).toEqual(["MINE.md", "README.md"])
    await session.resume()
    const { last } = await session.request(4)
    expect(last).toContain("README.md")
    expect(last).not.toContain("MINE.md")
    await session.stop()
  })
})
