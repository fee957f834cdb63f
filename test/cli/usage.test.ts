import { afterAll, beforeAll, expect, test } from "vitest"
import { startHost } from "../../harness/host.ts"
import { brief, launch } from "./command.ts"

let host
beforeAll(async () => {
  host = await startHost({ plugins: [] })
})
afterAll(() => host.close())

async function expectRefusal(args, words, env = {}, cwd = host.home.root) {
  const { exit, stdout, stderr } = await launch(host, cwd, args, env)
  expect({ exit, stdout }).toEqual({ exit: 2, stdout: "" })
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(words)])
  expect(stderr).not.toContain("hush")
}

test("no server, a wrong password and no plugin each give one line", async () => {
  const args = ["run", "Go", "--server", host.server.url]
  await expectRefusal(["run", "Go"], "service is not running")
  await expectRefusal(args, "refused the password", { OPENCODE_PASSWORD: "hush" })
  await expectRefusal(args, "plugin is not loaded", { OPENCODE_PASSWORD: host.server.password })
})

test.each([
  [["rnu"], "Did you mean run?"],
  [["run"], "Give a task"],
  [["run", "Go", "--chek", "x"], "Did you mean --check?"],
  [["run", "Go", "--check", "--json"], "--check needs a value"],
  [["run", "- Fix the list"], "after --"],
  [["status", ""], "There is no session"],
  [["status", "nope"], "There is no session"],
  [["plan", "nope"], "There is no folder nope."],
  [["plan", ".", "--jobs", "0"], "--jobs must be"],
])("refuses %j", (args, words) => expectRefusal(args, words))

test.each([
  [{ needs: "b" }, "a → b → a"],
  [{ needs: "bb" }, "Did you mean b?"],
  [{ chek: "x" }, "a.md: Unknown field chek"],
])("refuses a plan with %j", (fields, words) => {
  const cwd = host.project({ "plan/a.md": brief("a", fields), "plan/b.md": brief("b", { needs: "a" }) })
  return expectRefusal(["plan", "plan"], words, {}, cwd)
})

test("--version and --help exit 0", async () => {
  expect((await launch(host, ".", ["--version"])).stdout).toMatch(/^\d+\.\d+\.\d+/)
  expect(await launch(host, ".", ["run", "-h"])).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining("--max-cost"),
  })
})
