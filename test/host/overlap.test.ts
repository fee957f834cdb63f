// A loop beside other work: chats, background jobs, and the user's own changes.
import { existsSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { call, complete, hang, shell, subagent, write } from "../../harness/model.ts"
import { SUM_PROJECT, SUM_TEST, writeFiles } from "../../harness/project.ts"
import { until } from "../../harness/until.ts"
import { busywork, CHECKED, expectSilence, fix, TASK, useHost, waitFor, weaken } from "./support.ts"

const host = useHost()
const open = (script, directory = host().project()) => host().session(script, { directory })

async function run(script, brief: object = CHECKED, directory?: string) {
  const session = await open(script, directory)
  await session.start(brief)
  return session
}

const appears = (session, path) => until(() => existsSync(join(session.directory, path)))
const release = (session) => writeFiles(session.directory, { ".git/go": "" })
const inBackground = (command) => shell(command, { background: true })
const IN_SRC = { files: ["src/**"] }
const ONE_FAILURE = { limits: { failures: 1 } }
const FAILED = { state: "paused", reason: "repeat-failure", verified: false }
/** It passes once sum adds, and then waits. */
const HELD_CHECK = `grep -q + src/sum.js && touch .git/passed && ${waitFor(".git/go")}`

describe("a background command during the check", () => {
  const meanwhile = (command) => inBackground(`${waitFor(".git/passed")}; ${command}; touch .git/go`)

  test("that adds a failing test has the check run again", async () => {
    const add = meanwhile("sed 's/, 5)/, 6)/' test/sum.test.js > test/new.test.js")
    const check = `node --test && ${HELD_CHECK}`
    const session = await run([fix, add, complete(), "Done."], { ...TASK, check, ...ONE_FAILURE })
    expect(await session.settled()).toMatchObject(FAILED)
  })

  test("that leaves the allowed files is a finding", async () => {
    const script = [fix, meanwhile("echo >> package.json"), complete(), complete(), "Done."]
    const session = await run(script, { ...TASK, check: HELD_CHECK, ...IN_SRC })
    expect(await session.settled()).toMatchObject({ reason: "scope-break", findings: [{ file: "package.json" }] })
  })
})

test("the check's report stays its own when the agent runs the check too, but not once it edits it", async () => {
  const check = "echo $$ > report.txt"
  const ran = await run([shell(check), "Ran it.", complete(), complete(), "Done."], { ...TASK, check, ...IN_SRC })
  expect(await ran.settled()).toMatchObject({ state: "done", reason: "no-change", findings: [] })
  const edited = await run([write("report.txt", "mine"), complete(), "Done."], { ...TASK, check })
  expect(await edited.settled()).toMatchObject({ verified: true })
})

describe("a file that the check writes", () => {
  async function outcome(script, check) {
    const directory = host().project({ ...SUM_PROJECT, "NOTES.md": "" })
    const session = await run(
      [fix, ...script, complete(), complete(), "Done."],
      { ...TASK, check, ...IN_SRC },
      directory,
    )
    return session.settled()
  }

  test.each([
    ["a file from Start", "NOTES.md", "echo >> NOTES.md"],
    ["a file that it creates once", ".env", "test -e .env || echo 0 > .env"],
  ])("hides no change of the agent's to %s", async (_, file, check) => {
    const loop = await outcome([shell(`echo 1 >> ${file}`)], check)
    expect(loop).toMatchObject({ reason: "scope-break", findings: [{ file }] })
  })

  test("is no finding when it is tracked and made only by a pass", async () => {
    expect(await outcome([], "grep -q + src/sum.js && cp src/sum.js NOTES.md")).toMatchObject({ verified: true })
  })

  test("fails no check when a background command has written it too", async () => {
    const check = "grep -q + src/sum.js && echo $$ > dev.log"
    expect(await outcome([inBackground("while [ -e .git ]; do sleep 1; done"), shell(check)], check)).toMatchObject({
      verified: true,
    })
  })
})

describe("a check under way", () => {
  async function checking(script) {
    const session = await run([fix, complete(), ...script], { ...TASK, check: HELD_CHECK })
    await appears(session, ".git/passed")
    return session
  }

  test("is ended by an Update, and the model hears the new task", async () => {
    const session = await checking([complete(), "Done."])
    await session.update({ task: "Fix it well.", check: "true" })
    expect(await session.settled()).toMatchObject({ verified: true, attempt: { failures: 0 } })
    expect(session.requests()[2].text).toMatch(/revision is stale[^]*Fix it well/)
  })

  test("has not failed when the user moves it to the background", async () => {
    const session = await checking([])
    await session.api("POST", "/background")
    expect(await session.settled()).toMatchObject({ reason: "error", attempt: { failures: 0 } })
    release(session)
  })
})

describe("a chat", () => {
  const SIGNED = { ...TASK, check: "grep -q + src/sum.js", signoff: ["Good?"], ...ONE_FAILURE }

  test("that is under way at Accept is checked too", async () => {
    const undo = shell(`touch .git/began; ${waitFor(".git/go")}; git checkout src`)
    const session = await run([fix, complete(), "Done.", undo, "Undone."], SIGNED)
    await session.settled()
    await session.chat("Tidy up.")
    await appears(session, ".git/began")
    expect(await session.accept()).toMatchObject({ state: "running" })
    release(session)
    expect(await session.settled()).toMatchObject(FAILED)
  })

  test.each([
    ["rm .git/needed", FAILED],
    ["true", { verified: true }],
  ])("that runs %s during a review has the check run again", async (command, outcome) => {
    const script = [[fix, shell("touch .git/needed")], complete(), "Done.", shell(command), "There."]
    const session = await run(script, { ...SIGNED, check: "test -e .git/needed" })
    await session.settled()
    await session.chat("Tidy up.")
    await session.request(5).then(session.idle)
    await session.accept()
    expect(await session.settled()).toMatchObject(outcome)
  })

  test("that was cut off with a message queued does not hold Accept", async () => {
    const session = await run([fix, complete(), "Done.", hang], SIGNED)
    await session.settled()
    await session.chat("Explain.")
    await session.request(4)
    await session.chat("Briefly.")
    await session.api("POST", "/interrupt", {}).then(session.idle)
    await session.accept()
    expect(await session.settled()).toMatchObject({ verified: true })
  })

  test("that left a subagent working holds Accept", async () => {
    const session = await run([fix, complete(), "Done.", subagent({ background: true }), "Launched."], SIGNED)
    host().model.subagentScript(session.id, [hang])
    await session.settled()
    await session.chat("Get help.")
    await until(() => session.allRequests().length === 6).then(session.idle)
    await session.accept()
    expect((await session.loopWhere((loop) => loop.waiting)).waiting.for).toBe("subagent")
    await session.stop()
  })

  async function afterLaunching(job, script) {
    const session = await open([job, "Launched.", ...script])
    host().model.subagentScript(session.id, [hang])
    await session.chat("Launch it.")
    await session.request(2).then(session.idle)
    return session
  }

  test("that left a subagent working has no claim taken, and Pause cancels it", async () => {
    const session = await afterLaunching(subagent({ background: true }), [complete(), "Waiting."])
    const helping = await until(() => session.allRequests().find(({ parentID }) => parentID))
    await session.start(TASK)
    expect((await session.request(4)).last).toContain("subagent is still working")
    await session.pause()
    await until(() => helping.closedAt)
    await expectSilence(host(), session)
  })

  test("that left a command running holds only a turn without progress, after Resume too", async () => {
    const session = await afterLaunching(inBackground(waitFor(".git/go")), [busywork, "Worked.", "Waiting."])
    const held = async () => (await session.loopWhere((loop) => loop.waiting?.for === "command")).used.turns
    await session.start(TASK)
    expect(await held()).toBe(2)
    await session.pause().then(session.resume)
    expect(await held()).toBe(3)
    await session.stop()
    release(session)
  })
})

describe("a review", () => {
  const anyPass = { ...TASK, check: "true" }

  test("of scope, when accepted, approves no weakened test in that file", async () => {
    const session = await run([weaken(), "Edited.", "Leaving it.", complete(), complete(), "Done."], {
      ...anyPass,
      ...IN_SRC,
    })
    expect(await session.settled()).toMatchObject({ reason: "scope-break" })
    await session.accept()
    expect(await session.settled()).toMatchObject({ reason: "test-weakening", findings: [{ line: 6 }] })
  })

  test("has nothing put back that the user has since rewritten or allowed", async () => {
    const script = [[weaken(), shell("touch A.md B.md")], complete(), complete(), "Done.", hang]
    const session = await run(script, { ...anyPass, files: ["test/**"] })
    await session.settled()
    writeFiles(session.directory, { "test/sum.test.js": SUM_TEST.replace("2, 3), 5", "4, 4), 8") })
    await session.update({ files: ["test/**", "A.md"] })
    expect((await session.resume()).findings).toMatchObject([{ file: "B.md" }])
    const [, order] = (await session.request(5)).last.split("Put these back")
    expect(order.match(/^\S+\.(md|js)/gm)).toEqual(["B.md"])
    await session.stop()
  })
})

test("the model cannot move the session from under its guards", async () => {
  const move = call("execute", { code: 'return await tools.opencode.session_move({ directory: "src" })' })
  const session = await run([move, hang], TASK)
  expect((await session.request(2)).last).toContain("the session stays")
  expect(await session.pause()).toMatchObject({ directory: session.directory })
})

test("Start tells of another loop in the same work tree, and not of one elsewhere", async () => {
  const top = host().project()
  const sessions = [await run([hang], TASK, join(top, "src")), await run([hang], TASK, join(top, "test"))]
  sessions.push(await run([hang], TASK))
  const loops = await Promise.all(sessions.map((session) => session.pause()))
  expect(loops.map(({ notices }) => notices.length)).toEqual([0, 1, 0])
})

test("repositories with no commit do not list each other's loops", async () => {
  const begin = () => run([complete(), "Done."], TASK, host().project(SUM_PROJECT, "no commit"))
  const [, session] = [await begin(), await begin()]
  expect((await host().server.rpc(session.directory, "list")).loops).toMatchObject([{ sessionID: session.id }])
})
