import { readFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, test } from "vitest"
import { startHost } from "../../harness/host.ts"
import { complete, gate, hang, write } from "../../harness/model.ts"
import { git, writeFiles } from "../../harness/project.ts"
import { until } from "../../harness/until.ts"
import { brief, byJob, exists, launch, writes } from "./command.ts"

let host
beforeAll(async () => {
  host = await startHost({ service: true })
})
afterAll(() => host.close())

const project = (briefs) =>
  host.project(
    Object.fromEntries(Object.entries(briefs).map(([name, fields]) => [`plan/${name}.md`, brief(name, fields)])),
  )
const plan = (cwd, ...args) => launch(host, cwd, ["plan", "plan", "--json", ...args])
const own = (name, more = {}) => ({ check: exists(name), files: name, ...more })
const leftOver = ({ stdout }) => JSON.parse(stdout).tasks.filter(({ merged }) => !merged)
const results = (cwd) => git(cwd, "diff", "--name-only", "main", "loop/plan").split("\n")
const asked = (job) => until(() => host.model.requests.find(({ text }) => text.includes(`job:${job} `)))

test("eight tasks and a killed runner leave exactly the verified work", async () => {
  const cwd = project({
    top: own("top"),
    left: own("left", { needs: "top" }),
    right: own("right", { needs: "top" }),
    bottom: own("bottom", { needs: ["left", "right"], check: `${exists("left")} && ${exists("right")}` }),
    same1: own("same"),
    same2: own("same"),
    fails: own("fails", { check: exists("never"), limits: { failures: 1 } }),
    clash: own("clash"),
  })
  const [held, clash] = [gate(write("left", "x")), gate(write("clash", "mine"))]
  host.model.fallback = [
    byJob({
      ...Object.fromEntries(["top", "right", "bottom"].map((name) => [name, writes(name, "x")])),
      left: [held, complete(), "Done."],
      clash: [clash, complete(), "Done."],
      same1: writes("same", "one"),
      same2: writes("same", "two"),
      fails: [write("fails", "x"), complete()],
    }),
  ]
  writeFiles(cwd, { staged: "x", loose: "x" })
  git(cwd, "add", "staged")
  const checkout = () => [
    readFileSync(join(cwd, ".git/index")),
    git(cwd, "rev-parse", "HEAD"),
    git(cwd, "ls-files", "-o"),
  ]
  const before = checkout()

  const first = plan(cwd, "--jobs", "4")
  await asked("left")
  expect(await plan(cwd)).toMatchObject({ exit: 2, stderr: expect.stringContaining("already running") })
  first.child.kill("SIGKILL")
  expect((await first).stderr).toContain("uncommitted work is left out")

  const elsewhere = join(host.home.root, "elsewhere")
  git(cwd, "worktree", "add", elsewhere, "loop/plan")
  writeFiles(elsewhere, { clash: "theirs" })
  git(elsewhere, "add", "clash")
  git(elsewhere, "commit", "-m", "Get there first")
  expect(await plan(cwd)).toMatchObject({ exit: 2, stderr: expect.stringContaining("is checked out") })
  git(cwd, "worktree", "remove", elsewhere)
  held.open()
  clash.open()

  const second = await plan(cwd, "--jobs", "4")
  const left = leftOver(second)
  expect(left).toMatchObject([
    { name: "clash", why: expect.stringContaining("conflicts") },
    { name: "fails", why: expect.stringContaining("keeps failing") },
  ])
  expect(second.exit).toBe(1)
  expect(second.stderr).toContain("left    Merged")
  expect(results(cwd)).toEqual(["bottom", "clash", "left", "right", "same", "top"])
  expect(["clash", "same"].map((file) => git(cwd, "show", `loop/plan:${file}`))).toEqual(["theirs", "two"])
  expect(readFileSync(join(left[0].worktree, "clash"), "utf8")).toBe("mine")
  expect(checkout()).toEqual(before)
}, 120_000)

test("Ctrl+C pauses, and the next runs pick up a paused and an accepted task", async () => {
  const cwd = project({ slow: own("slow", { signoff: "Good?" }) })
  host.model.fallback = [byJob({ slow: [hang, ...writes("slow", "x")] })]
  const setup = ["--setup", `node -e "fs.writeFileSync('built', '')"`]
  const first = plan(cwd, ...setup)
  const { sessionID } = await asked("slow")
  first.child.kill("SIGINT")
  expect(leftOver(await first)).toMatchObject([{ why: "Paused: interrupted.", sessionID }])
  expect(await plan(cwd, ...setup)).toMatchObject({ exit: 3 })
  expect(await launch(host, cwd, ["accept"])).toMatchObject({ exit: 0 })
  expect(await plan(cwd, ...setup)).toMatchObject({ exit: 0 })
  expect(results(cwd)).toEqual(["slow"])
  expect(git(cwd, "worktree", "list").split("\n")).toHaveLength(1)
})

test("a check that fails on the merged files leaves the branch as it was", async () => {
  const alone = (other) => `node -e "process.exit(+fs.existsSync('${other}'))"`
  const cwd = project({ one: own("one", { check: alone("two") }), two: own("two", { check: alone("one") }) })
  host.model.fallback = [byJob({ one: writes("one", "x"), two: writes("two", "x") })]
  expect(leftOver(await plan(cwd, "--jobs", "2"))).toMatchObject([{ why: expect.stringContaining("merged files") }])
  expect(results(cwd)).toHaveLength(1)
})

test("the total cost stops the plan", async () => {
  const cwd = project({ dear: own("dear"), later: own("later") })
  host.model.fallback = [byJob({ dear: [write("dear", "x"), hang] })]
  const left = leftOver(await plan(cwd, "--max-total-cost", "0.001"))
  expect(left.map(({ why }) => why)).toEqual(Array(2).fill(expect.stringContaining("cost limit")))
})

test("a mistyped model is put right by the next run", async () => {
  const cwd = project({ only: own("only") })
  host.model.fallback = [byJob({ only: writes("only", "x") })]
  expect(leftOver(await plan(cwd, "--model", "scripted/typo"))[0].why).toContain("scripted/typo")
  expect(await plan(cwd, "--model", "scripted/other")).toMatchObject({ exit: 0 })
  expect(host.model.requests.at(-1).body.model).toBe("other")
})

test("a task with no check is refused before anything starts", async () => {
  const cwd = project({ bare: {} })
  expect(await plan(cwd)).toMatchObject({ exit: 2, stderr: expect.stringContaining("bare.md has no check") })
  expect(git(cwd, "branch", "--list", "loop/*")).toBe("")
})
