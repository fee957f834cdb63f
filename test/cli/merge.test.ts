// What a plan merges, what it refuses to, and what a second run inherits.
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, test } from "vitest"
import { startHost } from "../../harness/host.ts"
import { complete, decide, read, shell, write } from "../../harness/model.ts"
import { git, writeFiles } from "../../harness/project.ts"
import { brief, byJob, exists, launch, writes } from "./command.ts"

let host
beforeAll(async () => {
  host = await startHost({ service: true })
})
afterAll(() => host.close())

async function plan(cwd, args = ["plan"], env = {}) {
  const { exit, stdout, stderr } = await launch(host, cwd, ["plan", ...args, "--json"], env)
  expect(exit, stderr).not.toBe(2)
  return JSON.parse(stdout).tasks
}
const project = (fields, files = {}) =>
  host.project({ ...files, "plan/a.md": brief("a", { check: exists("a"), ...fields }) })
const agent = (scripts) => (host.model.fallback = [byJob(scripts)])
const runs = (command) => [shell(command), complete(), "Done."]
const blocked = [decide({ decision: "blocked", missing: "A key" }), "Blocked."]
const results = (cwd) => git(cwd, "diff", "--name-only", "main", "loop/plan").split("\n").filter(Boolean)
const refused = (words) => ({ merged: false, why: expect.stringContaining(words) })
const CLEANLY_MERGED = [{ name: "a", merged: true }]
const AUTHOR = ["-c", "user.name=a", "-c", "user.email=a@example.invalid"]

async function chat({ sessionID, worktree }) {
  const session = host.attach(sessionID, worktree)
  const before = session.requests().length
  await session.chat("Have another look")
  await session.request(before + 1)
  await session.idle()
}

test("a submodule's edit or commit is kept and not merged; a file added by force is merged", async () => {
  const cwd = project({}, { ".gitignore": "*.local\n" })
  git(cwd, "-c", "protocol.file.allow=always", "submodule", "add", host.project({ text: "old" }), "lib")
  git(cwd, "commit", "-m", "Add lib")
  agent({ a: runs("echo x > a; echo new > lib/text; touch forced.local other.local; git add -f forced.local") })
  const args = ["plan", "--setup", "git -c protocol.file.allow=always submodule update --init"]
  const [dirty] = await plan(cwd, args)
  expect(dirty).toMatchObject(refused("edits inside a submodule"))
  const lib = join(dirty.worktree, "lib")
  git(lib, ...AUTHOR, "commit", "-am", "Edit")
  expect(await plan(cwd, args)).toMatchObject([refused("new or moved submodule")])
  git(lib, "checkout", "HEAD~")
  expect(await plan(cwd, args)).toEqual(CLEANLY_MERGED)
  expect(results(cwd)).toEqual(["a", "forced.local"])
})

test("a nested repository is kept and not merged", async () => {
  const cwd = project({})
  agent({ a: runs(`echo x > a; git init app; git -C app ${AUTHOR.join(" ")} commit --allow-empty -m Begin`) })
  const [task] = await plan(cwd)
  expect(task).toMatchObject(refused("nested repository"))
  expect(existsSync(join(task.worktree, "app/.git"))).toBe(true)
  expect(results(cwd)).toEqual([])
})

test("what the agent changes after the verdict is not merged, until it is put back", async () => {
  const cwd = project({ check: `node -e "process.exit(+(process.cwd().includes('trial') && 'FAIL' in process.env))"` })
  agent({ a: [...writes("a", "verified"), write("a", "chat"), "Changed."] })
  const [task] = await plan(cwd, ["plan"], { FAIL: "1" })
  expect(task).toMatchObject(refused("merged files"))
  await chat(task)
  expect(await plan(cwd)).toMatchObject([refused("these files differ: a.")])
  writeFiles(task.worktree, { a: "verified" })
  expect(await plan(cwd)).toEqual(CLEANLY_MERGED)
})

test.each([
  ["a tool call", [read("a"), "Read."], refused("worked on after")],
  ["only words", ["It is fine."], { merged: true }],
])("a chat with %s after a verdict that no runner saw", async (_, reply, result) => {
  const cwd = project({ signoff: "Good?" })
  agent({ a: [...writes("a", "x"), ...reply] })
  const [task] = await plan(cwd)
  expect(await host.attach(task.sessionID, task.worktree).accept()).toMatchObject({ verified: true })
  await chat(task)
  expect(await plan(cwd)).toMatchObject([result])
})

test("the user's settling of a conflict is merged, without what --setup wrote", async () => {
  const cwd = project({ files: "a" }, { a: "old\n" })
  function getThereFirst() {
    writeFiles(cwd, { a: "theirs\n" })
    git(cwd, "commit", "-am", "Get there first")
    git(cwd, "branch", "-f", "loop/plan")
    return write("a", "mine\n")
  }
  agent({ a: [getThereFirst, complete(), "Done."] })
  const args = ["plan", "--setup", "echo x > built"]
  const [task] = await plan(cwd, args)
  expect(task).toMatchObject(refused("conflicts"))
  git(task.worktree, "commit", "-am", "Work")
  git(task.worktree, "merge", "-X", "ours", "loop/plan")
  writeFiles(task.worktree, { a: "both\n", beside: "x" })
  expect(await plan(cwd, args)).toEqual(CLEANLY_MERGED)
  expect(results(cwd)).toEqual(["a", "beside"])
  expect(git(cwd, "show", "loop/plan:a")).toBe("both")
})

test("a file that --setup changed too is taken whole, and the check's output is left out", async () => {
  const cwd = project({ check: `echo x > coverage; ${exists("a")}`, files: "a" }, { a: "one\n" })
  agent({ a: runs("echo task >> a") })
  expect(await plan(cwd, ["plan", "--setup", "echo setup >> a"])).toEqual(CLEANLY_MERGED)
  expect(results(cwd)).toEqual(["a"])
  expect(git(cwd, "show", "loop/plan:a")).toBe("one\nsetup\ntask")
})

test("outside the brief's files, an accepted change is merged and the user's own is kept", async () => {
  const cwd = project({ files: "a" })
  agent({ a: [shell("echo x > a; echo x > extra"), complete(), complete(), "Done."] })
  const [task] = await plan(cwd)
  writeFiles(task.worktree, { notes: "mine" })
  const session = host.attach(task.sessionID, task.worktree)
  await session.accept()
  expect(await session.settled()).toMatchObject({ verified: true })
  expect(await plan(cwd)).toMatchObject([{ merged: true, why: expect.stringContaining("notes") }])
  expect(results(cwd)).toEqual(["a", "extra"])
  expect(readFileSync(join(task.worktree, "notes"), "utf8")).toBe("mine")
})

test("work that was dropped from the branch does not come back with a later task", async () => {
  const cwd = project({}, { "plan/b.md": brief("b", { check: exists("b") }) })
  agent({ a: writes("a", "x"), b: [...blocked, ...writes("b", "x")] })
  await plan(cwd)
  git(cwd, "branch", "-D", "loop/plan")
  git(cwd, "rm", "plan/a.md")
  git(cwd, "commit", "-m", "Drop a")
  await plan(cwd)
  expect(results(cwd)).toEqual(["b"])
})

test("two folders of one name share no session and no merged task", async () => {
  const twin = brief("a", { check: exists("a") })
  const cwd = host.project({ "web/plan/a.md": twin, "api/plan/a.md": twin })
  agent({ a: [...blocked, ...writes("a", "x")] })
  const [[web], [api]] = [await plan(cwd, ["web/plan"]), await plan(cwd, ["api/plan"])]
  expect(api).toMatchObject(refused("A key"))
  expect(api.sessionID).not.toBe(web.sessionID)
  expect(await plan(cwd, [join(cwd, "web/plan/")])).toEqual(CLEANLY_MERGED)
  expect(await plan(cwd, ["api/plan"])).toEqual(CLEANLY_MERGED)
  expect(git(cwd, "rev-list", "--count", "main..loop/plan")).toBe("2")
})

test("a field that is deleted from the brief goes back to its default", async () => {
  const files = { "package.json": JSON.stringify({ scripts: { test: exists("a") } }) }
  const cwd = project({ limits: { turns: 7, cost: 3 } }, files)
  agent({ a: [...blocked, ...blocked] })
  const [{ sessionID, worktree }] = await plan(cwd)
  writeFiles(cwd, { "plan/a.md": brief("a", { limits: { cost: 3 } }) })
  await plan(cwd)
  expect((await host.attach(sessionID, worktree).status()).brief).toMatchObject({
    check: "npm test",
    limits: { turns: 50, cost: 3 },
  })
})

test("with no SHELL, the merged check runs in bash as the host's did", async () => {
  const cwd = project({ check: "[[ -f a ]]" })
  agent({ a: writes("a", "x") })
  expect(await plan(cwd, ["plan"], { SHELL: undefined })).toEqual(CLEANLY_MERGED)
})
