import { execFileSync } from "node:child_process"
import {
  chmodSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { expect, test } from "vitest"
import { capture } from "../../src/guard/capture.ts"
import { differences, openSnapshot } from "../../src/guard/index.ts"
import { hashFiles } from "../../src/guard/shadow.ts"
import { allOn, FILES, flagged, project, statuses, SUM_TEST, temporaryFolder } from "./project.ts"

const WEAKENED = { "test/sum.test.js": SUM_TEST.replace("5)", "6)") }

test("lists added, modified and deleted files, and tells their versions apart", async () => {
  const repo = project()
  const snapshot = await repo.start()
  expect(await snapshot.scan()).toEqual({})
  repo.write({ "src/sum.js": "one", "src/new.js": "" })
  repo.remove("README.md")
  const first = await snapshot.scan()
  expect(await statuses(snapshot)).toEqual({ "README.md": "deleted", "src/new.js": "added", "src/sum.js": "modified" })
  repo.write({ "src/sum.js": "two" })
  expect(differences(first, await snapshot.scan())).toEqual(["src/sum.js"])
  repo.write({ "src/sum.js": "one" })
  expect(differences(JSON.parse(JSON.stringify(first)), await snapshot.scan())).toEqual([])
})

test("touching a file, or changing it and changing it back, is no change", async () => {
  const repo = project()
  const snapshot = await repo.start()
  utimesSync(repo.path("README.md"), 1000, 1000)
  repo.write(WEAKENED)
  expect(await statuses(snapshot)).toEqual({ "test/sum.test.js": "modified" })
  repo.write(FILES)
  expect(await snapshot.scan()).toEqual({})
})

test("many touched files are no change, and an edit among them is", async () => {
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`data/${n}.txt`, `${n}\n`]))
  const repo = project(files)
  const snapshot = await repo.start()
  for (const name of Object.keys(files)) utimesSync(repo.path(name), 1000, 1000)
  repo.write({ "data/1.txt": "x\n" })
  expect(await statuses(snapshot)).toEqual({ "data/1.txt": "modified" })
  repo.write({ "data/2.txt": "x\n" })
  expect(await statuses(snapshot)).toEqual({ "data/1.txt": "modified", "data/2.txt": "modified" })
})

test("staged, unstaged, untracked and deleted work from before Start is the starting point", async () => {
  const repo = project()
  repo.write({ "staged.txt": "a", "planned.txt": "p" })
  repo.git("add", "staged.txt")
  repo.git("add", "--intent-to-add", "planned.txt")
  repo.write({ ...WEAKENED, "test/new.test.js": SUM_TEST })
  repo.remove("README.md")
  const snapshot = await repo.start()
  expect(await snapshot.scan()).toEqual({})
  repo.git("reset", "--hard")
  repo.git("clean", "-fd")
  expect(await statuses(snapshot)).toEqual({
    "README.md": "added",
    "planned.txt": "deleted",
    "staged.txt": "deleted",
    "test/new.test.js": "deleted",
    "test/sum.test.js": "modified",
  })
  expect(await flagged(snapshot, "test")).toContain("test/new.test.js")
})

test("commits, checkouts and stashes change nothing by themselves", async () => {
  const repo = project()
  repo.write({ "notes.txt": "mine" })
  const snapshot = await repo.start()
  repo.write(WEAKENED)
  const before = await snapshot.scan()
  repo.git("stash", "--include-untracked")
  expect(await statuses(snapshot)).toEqual({ "notes.txt": "deleted" })
  repo.git("stash", "pop")
  repo.git("checkout", "-b", "other")
  repo.commit()
  expect(await snapshot.scan()).toEqual(before)
})

test("a weakened test is found after an amend and a gc have removed its earlier text", async () => {
  const repo = project()
  const id = repo.git("rev-parse", "HEAD:test/sum.test.js").trim()
  const snapshot = await repo.start()
  repo.write(WEAKENED)
  repo.commit("--amend")
  repo.git("reflog", "expire", "--expire=now", "--all")
  repo.git("gc", "--prune=now")
  expect(() => repo.git("cat-file", "-e", id)).toThrow()
  expect(await flagged(snapshot, "test")).toEqual(["test/sum.test.js"])
})

test.each(["--assume-unchanged", "--skip-worktree"])("%s hides nothing, set before or after Start", async (flag) => {
  const repo = project()
  repo.git("update-index", flag, "README.md", "src/sum.js")
  repo.write({ "src/sum.js": "the user's hidden edit" })
  const snapshot = await repo.start()
  expect(await snapshot.scan()).toEqual({})
  repo.git("update-index", flag, "test/sum.test.js")
  repo.write({ ...WEAKENED, "README.md": "changed" })
  expect(await statuses(snapshot)).toEqual({ "README.md": "modified", "test/sum.test.js": "modified" })
})

test("same-size edits within one second are each seen", async () => {
  const repo = project({ "a.txt": "0" })
  repo.write({ "a.txt": "1" })
  const snapshot = await repo.start()
  const digests = new Set()
  for (const text of "2345") {
    repo.write({ "a.txt": text })
    digests.add((await snapshot.scan())["a.txt"].digest)
  }
  expect(digests.size).toBe(4)
})

test.skipIf(process.platform === "win32")(
  "modes and links count, even if the run turns core.fileMode off",
  async () => {
    const repo = project()
    symlinkSync("README.md", repo.path("link"))
    symlinkSync("nowhere", repo.path("broken"))
    const snapshot = await repo.start()
    expect(await snapshot.scan()).toEqual({})
    repo.git("config", "core.fileMode", "false")
    chmodSync(repo.path("src/sum.js"), 0o755)
    rmSync(repo.path("link"))
    symlinkSync("src", repo.path("link"))
    expect(await statuses(snapshot)).toEqual({ link: "modified", "src/sum.js": "modified" })
  },
)

test("a file can become a folder, and a folder a file", async () => {
  const repo = project()
  const snapshot = await repo.start()
  repo.remove("README.md")
  repo.remove("src")
  repo.write({ "README.md/a": "", src: "" })
  expect(await statuses(snapshot)).toEqual({
    "README.md": "deleted",
    "README.md/a": "added",
    src: "added",
    "src/sum.js": "deleted",
  })
  expect(await (await repo.start()).scan()).toEqual({})
})

test("a new file is found wherever it appears, once the folders have come to rest", async () => {
  const repo = project({ ...FILES, ".gitignore": "*.log\n", "logs/old.log": "", "a/b/c/deep.txt": "" })
  mkdirSync(repo.path("empty/[inner]"), { recursive: true })
  const snapshot = await repo.start()
  const names = ["empty/[inner]/x", "logs/x", "a/b/x", "new/x", "new/deeper/x", "x"]
  for (const [count, name] of names.entries()) {
    // Only a scan that comes a tick of the clock after the last change is remembered.
    const changed = Date.now()
    await expect.poll(() => Date.now() - changed).toBeGreaterThan(30)
    await snapshot.scan()
    repo.write({ [name]: "" })
    expect(Object.keys(await snapshot.scan())).toEqual(names.slice(0, count + 1).sort())
  }
})

test("new files are found in more new folders than a command line holds", async () => {
  const repo = project()
  const snapshot = await repo.start()
  const names = Array.from({ length: 200 }, (_, n) => `${"folder".repeat(8)}${n}/x`)
  repo.write(Object.fromEntries([...names, "x"].map((name) => [name, ""])))
  expect(Object.keys(await snapshot.scan())).toEqual([...names, "x"].sort())
})

test("odd names are names", async () => {
  const names = ["-rf", "a b/é ü.txt", "constructor", "__proto__", "[id].txt"]
  if (process.platform !== "win32") names.push('say "hi"', "line\nbreak", ":(glob)*", "back\\slash")
  const withText = (text) => Object.fromEntries(names.map((name) => [name, text]))
  const repo = project({ ...withText("a\r\n"), "test/-é x.test.js": SUM_TEST })
  const snapshot = await repo.start()
  repo.write({ ...withText("b\r\n"), "test/-é x.test.js": "" })
  const changed = [...names, "test/-é x.test.js"].sort()
  expect(await flagged(snapshot, "scope", { files: ["src"] })).toEqual(changed)
  expect(await flagged(snapshot, "test")).toEqual(["test/-é x.test.js"])
  await snapshot.approve(allOn(...changed))
  expect(await flagged(snapshot, "scope", { files: ["src"] })).toEqual([])
})

test.runIf(process.platform === "linux")("pipes and names that are not UTF-8 are passed over", async () => {
  const repo = project()
  const latin1 = Buffer.from(repo.path("caf\u00e9"), "latin1")
  writeFileSync(latin1, "a")
  repo.commit()
  writeFileSync(latin1, "bb")
  const snapshot = await repo.start()
  repo.remove("test/sum.test.js")
  execFileSync("mkfifo", [repo.path("test/sum.test.js"), repo.path("pipe")])
  expect(await statuses(snapshot)).toEqual({ "test/sum.test.js": "deleted" })
  expect(await flagged(snapshot, "test")).toEqual(["test/sum.test.js"])
  rmSync(latin1)
})

test("line ends count only where git keeps them", async () => {
  const repo = project()
  const strict = await repo.start()
  repo.git("config", "core.autocrlf", "true")
  const converting = await repo.start()
  repo.remove("README.md")
  repo.git("checkout", "README.md")
  expect(readFileSync(repo.path("README.md"), "utf8")).toBe("# Sum\r\n")
  expect(await converting.scan()).toEqual({})
  expect(await statuses(strict)).toEqual({ "README.md": "modified" })
})

test("a file committed with CRLF is unchanged under autocrlf", async () => {
  const repo = project({ "a.txt": "a\r\n" })
  repo.git("config", "core.autocrlf", "true")
  const snapshot = await repo.start()
  utimesSync(repo.path("a.txt"), 1000, 1000)
  expect(await snapshot.scan()).toEqual({})
})

test("a huge file is followed without being copied", async () => {
  const repo = project()
  repo.write({ "data.bin": "" })
  truncateSync(repo.path("data.bin"), 100e6)
  const snapshot = await repo.start()
  expect(await snapshot.scan()).toEqual({})
  truncateSync(repo.path("data.bin"), statSync(repo.path("data.bin")).size + 1)
  expect(await statuses(snapshot)).toEqual({ "data.bin": "modified" })
  repo.remove("data.bin")
  expect(await statuses(snapshot)).toEqual({ "data.bin": "deleted" })
})

test("a file that goes while it is being copied does not stop the others", async () => {
  const [repo, store] = [project(), temporaryFolder()]
  const [shadow] = await capture(repo.root, store)
  const ids = await hashFiles(shadow, ["gone.tmp", "README.md"], ["-w"])
  expect([...ids]).toEqual([["README.md", repo.git("rev-parse", "HEAD:README.md").trim()]])
})

test("a snapshot opens again, and says so when its store is gone", async () => {
  const [repo, store] = [project(), temporaryFolder()]
  const first = await repo.start(".", store)
  repo.write(WEAKENED)
  const second = await openSnapshot(repo.root, store)
  expect(await second.scan()).toEqual(await first.scan())
  expect(await flagged(second, "test")).toEqual(["test/sum.test.js"])
  rmSync(store, { recursive: true })
  await expect(openSnapshot(repo.root, store)).rejects.toThrow(/stood at Start is gone/)
})
