import { afterAll, beforeAll, expect, test } from "vitest"
import { startHost } from "../../harness/host.ts"
import { complete, decide, hang, shell, write } from "../../harness/model.ts"
import { until } from "../../harness/until.ts"
import { byJob, exists, launch, writes } from "./command.ts"

let host
beforeAll(async () => {
  host = await startHost({
    service: true,
    config: { permissions: [{ action: "shell", resource: "echo ask*", effect: "ask" }] },
  })
  host.model.fallback = [
    byJob({
      write: writes("out", "x"),
      block: [decide({ decision: "blocked", missing: "A key" }), "Blocked."],
      ask: [shell("echo ask")],
      talk: ["Thinking."],
      hang: [hang, write("out", "x"), complete(), "Done."],
    }),
  ]
})
afterAll(() => host.close())

const cli = (cwd, ...args) => launch(host, cwd, args)

async function hanging(cwd) {
  const before = host.model.requests.length
  const running = cli(cwd, "run", "job:hang", "--check", exists("out"), "--json")
  const { sessionID } = await until(() =>
    host.model.requests.slice(before).find(({ text }) => text.includes("job:hang")),
  )
  return { running, sessionID }
}

test("runs to verified with the caller's environment and model, and reports", async () => {
  const cwd = host.project()
  const check = `node -e "process.exit(process.env.TOKEN && !process.env.OPENCODE_PASSWORD ? 0 : 1)"`
  const args = ["run", "job:write", "--check", check, "-m", "scripted/other", "--json", "--server", host.server.url]
  const result = await launch(host, cwd, args, { TOKEN: "hush", OPENCODE_PASSWORD: host.server.password })
  expect(result).toMatchObject({ exit: 0 })
  expect(JSON.parse(result.stdout)).toMatchObject({ state: "done", verified: true })
  expect(result.stdout + result.stderr).not.toContain("hush")
  expect(host.model.requests.at(-1).body.model).toBe("other")
  expect((await cli(cwd, "status")).stdout).toContain("Verified")
  expect((await cli(cwd, "report")).stdout).toContain("job:write")
})

test.each([
  ["write", 4, "there was no check"],
  ["block", 3, "A key"],
  ["ask", 3, "nobody can answer"],
  ["talk", 1, "stalled"],
])("job %s exits %i", async (job, exit, words) => {
  const result = await cli(host.project(), "run", `job:${job}`, "--check", "")
  expect(result).toMatchObject({ exit })
  expect(result.stdout + result.stderr).toContain(words)
})

test("Ctrl+C pauses; the loop's own shell cannot resume it, and the user can", async () => {
  const cwd = host.project()
  const { running, sessionID } = await hanging(cwd)
  running.child.kill("SIGINT")
  expect(JSON.parse((await running).stdout)).toMatchObject({ state: "paused", reason: "user" })
  const refused = await launch(host, cwd, ["resume"], { OPENCODE_SESSION_ID: sessionID })
  expect(refused).toMatchObject({ exit: 2, stderr: expect.stringContaining("Only the user") })
  const { id } = await host.session([])
  expect(await launch(host, cwd, ["resume"], { OPENCODE_SESSION_ID: id })).toMatchObject({ exit: 0 })
})

test("asks which of two loops is meant, and accepts a sign-off", async () => {
  const cwd = host.project()
  expect(await cli(cwd, "status", "--json")).toMatchObject({ exit: 0, stdout: "null\n" })
  const signed = await cli(cwd, "run", "job:write", "--check", exists("out"), "--signoff", "Good?")
  expect(signed).toMatchObject({ exit: 3 })
  const blocked = JSON.parse((await cli(cwd, "run", "job:block", "--check=", "--json")).stdout)
  expect(await cli(cwd, "stop")).toMatchObject({ exit: 2, stderr: expect.stringContaining(blocked.sessionID) })
  expect(await cli(cwd, "accept")).toMatchObject({ exit: 0 })
  // It is the loop that moved last, though the other is unfinished and newer.
  expect((await cli(cwd, "report")).stdout).toMatch(/Verified[^]*job:write/)
  expect(await cli(cwd, "stop", blocked.sessionID)).toMatchObject({ exit: 0 })
  expect(await cli(cwd, "stop", blocked.sessionID)).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining("no loop"),
  })
  expect(JSON.parse((await cli(cwd, "list", "--json")).stdout).map(({ state }) => state)).not.toContain("blocked")
})

test("follows a loop through a restart of the service", async () => {
  const { running } = await hanging(host.project())
  await host.restart()
  expect(await running).toMatchObject({ exit: 0 })
})
