import { createHash } from "node:crypto"
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterEach, describe, expect, test, vi } from "vitest"
import { inRepository } from "../../src/guard/repository.ts"
import { allOn, BRIEF, FILES, flagged, folderAt, project, statuses, SUM_TEST, temporaryFolder } from "./project.ts"

const WEAKENED = { "test/sum.test.js": SUM_TEST.replace("5)", "6)") }

afterEach(() => vi.unstubAllEnvs())

function configured(...commands) {
  const repo = project()
  for (const command of commands) repo.git(...command.split(" "))
  return repo
}

const KINDS = {
  "a plain repository": () => project(),
  "a SHA-256 repository": () => project(FILES, "--object-format=sha256"),
  "a split index": () => configured("config core.splitIndex true", "update-index --split-index"),
  "a version 4 index with an untracked cache": () =>
    configured("config feature.manyFiles true", "update-index --index-version 4", "status"),
  "a sparse index": () => {
    const repo = project({ ...FILES, "far/away.test.js": SUM_TEST })
    repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "src", "test")
    return repo
  },
  "a linked worktree": () => {
    const linked = folderAt(join(temporaryFolder(), "linked é"))
    project().git("worktree", "add", "--detach", linked.root)
    return linked
  },
  "a repository with no commit": () => {
    const repo = folderAt(temporaryFolder())
    repo.git("init")
    repo.write(FILES)
    return repo
  },
  "a merge in conflict": () => {
    const repo = configured("checkout -b other")
    repo.write({ "README.md": "theirs\n" })
    repo.commit()
    repo.git("checkout", "main")
    repo.write({ "README.md": "ours\n" })
    repo.commit()
    expect(() => repo.git("merge", "other")).toThrow()
    return repo
  },
  "a clone that borrows its objects": () => {
    const clone = folderAt(temporaryFolder())
    clone.git("clone", "--shared", project().root, ".")
    return clone
  },
  "a service with GIT_ variables": () => {
    const [repo, other] = [project(), project({ "other.txt": "" })]
    vi.stubEnv("GIT_DIR", other.path(".git"))
    vi.stubEnv("GIT_WORK_TREE", other.root)
    vi.stubEnv("GIT_INDEX_FILE", other.path(".git/index"))
    return repo
  },
}

test.each(Object.keys(KINDS))("in %s, changes are seen and nothing else is", async (kind) => {
  const repo = KINDS[kind]()
  expect(await inRepository(repo.root)).toBe(true)
  const snapshot = await repo.start()
  expect(await snapshot.scan()).toEqual({})
  repo.write({ "src/sum.js": FILES["src/sum.js"], "src/new.js": "", ...WEAKENED })
  expect(await statuses(snapshot)).toEqual({ "src/new.js": "added", "test/sum.test.js": "modified" })
  expect(await flagged(snapshot, "test")).toEqual(["test/sum.test.js"])
})

test("a repository may be empty at Start", async () => {
  const repo = folderAt(temporaryFolder())
  repo.git("init")
  const snapshot = await repo.start()
  repo.write({ "test/sum.test.js": SUM_TEST })
  const review = await snapshot.review(await snapshot.scan(), { ...BRIEF, tests: ["adds", "subtracts"] })
  expect(review).toEqual({ findings: [], missingTests: ["subtracts"], addedTests: true })
})

test("widening a sparse checkout is no change, but an edit out there is", async () => {
  const repo = KINDS["a sparse index"]()
  const snapshot = await repo.start()
  repo.git("sparse-checkout", "disable")
  expect(await snapshot.scan()).toEqual({})
  repo.write({ "far/away.test.js": "" })
  expect(await flagged(snapshot, "test")).toEqual(["far/away.test.js"])
})

test.each(["subfolder", "link"])("from a %s, paths start there and the whole repository is watched", async (kind) => {
  const repo = project({ "app é/test/sum.test.js": SUM_TEST, ...FILES })
  const link = folderAt(join(temporaryFolder(), "link"))
  symlinkSync(repo.path("app é"), link.root, "junction")
  const snapshot = await (kind === "link" ? link.start() : repo.start("app é"))
  repo.write({ "app é/test/sum.test.js": "", "app é/src/a.js": "", ...WEAKENED })
  const tests = ["../test/sum.test.js", "test/sum.test.js"]
  expect(await flagged(snapshot, "test")).toEqual(tests)
  expect(await flagged(snapshot, "scope", { files: ["src"] })).toEqual(tests)
  expect(await flagged(snapshot, "scope", { files: ["**"] })).toEqual(["../test/sum.test.js"])
})

describe("nested repositories", () => {
  test.each(["submodule", "clone"])("the files of a %s are watched like any other", async (kind) => {
    const repo = project()
    repo.git(...(kind === "clone" ? ["clone"] : ["submodule", "add"]), project().root, "lib/inner")
    repo.write({ "lib/inner/notes.txt": "the user's" })
    const snapshot = await repo.start()
    expect(await snapshot.scan()).toEqual({})
    const inner = folderAt(repo.path("lib/inner"))
    inner.write(WEAKENED)
    inner.commit()
    expect(await statuses(snapshot)).toEqual({ "lib/inner/test/sum.test.js": "modified" })
    expect(await flagged(snapshot, "test")).toEqual(["lib/inner/test/sum.test.js"])
    repo.remove("lib")
    expect(Object.values(await statuses(snapshot))).toEqual(Array(4).fill("deleted"))
  })

  test("a repository made during the run hides nothing", async () => {
    const repo = project()
    const snapshot = await repo.start()
    repo.git("init", "test/new")
    repo.git("init", "src")
    repo.write({ "test/new/conftest.py": "", "src/new.js": "" })
    expect(await statuses(snapshot)).toEqual({ "src/new.js": "added", "test/new/conftest.py": "added" })
  })

  test("a submodule that git cannot open leaves the rest watched", async () => {
    const repo = project()
    repo.git("submodule", "add", project().root, "inner")
    repo.remove(".git/modules")
    const snapshot = await repo.start()
    repo.write(WEAKENED)
    expect(await statuses(snapshot)).toEqual({ "test/sum.test.js": "modified" })
  })

  test("checking out a submodule that was empty at Start is no change", async () => {
    const repo = project()
    repo.git("submodule", "add", project().root, "inner")
    repo.commit()
    repo.git("submodule", "deinit", "inner")
    const snapshot = await repo.start()
    repo.git("submodule", "update", "--init")
    expect(await snapshot.scan()).toEqual({})
  })
})

/** The content and time of everything under a folder, and of each folder, which a passing lock file would change. */
const fingerprint = (root) =>
  ["", ...readdirSync(root, { recursive: true, encoding: "utf8" }).sort()].map((name) => {
    const stats = statSync(join(root, name))
    const hash = stats.isFile()
      ? createHash("sha1")
          .update(readFileSync(join(root, name)))
          .digest("hex")
      : ""
    return `${name} ${stats.mtimeMs} ${hash}`
  })

test("it writes nothing to the repository, needs no lock there, and runs no hook, monitor or filter", async () => {
  const repo = KINDS["a split index"]()
  const ran = join(temporaryFolder(), "ran")
  const script = repo.path(".git/hooks/post-index-change")
  repo.write({ ".gitattributes": "* filter=mark\n", "copy.md": FILES["README.md"], ".git/hooks/.keep": "" })
  writeFileSync(script, `#!/bin/sh\necho > '${ran}'\ncat\n`, { mode: 0o755 })
  for (const setting of ["core.fsmonitor", "filter.mark.clean"]) repo.git("config", setting, script)
  repo.write({ ".git/index.lock": "" })
  for (const name of readdirSync(repo.path(".git"), { recursive: true, encoding: "utf8" }))
    utimesSync(repo.path(`.git/${name}`), 1000, 1000)
  const before = fingerprint(repo.path(".git"))

  await inRepository(repo.path("src"))
  const snapshot = await repo.start()
  repo.write(WEAKENED)
  await snapshot.pause()
  repo.write({ "test/sum.test.js": `// Sums\r\n${WEAKENED["test/sum.test.js"]}`, "again.md": FILES["README.md"] })
  const everything = fingerprint(repo.root)
  await snapshot.resume()
  await snapshot.review(await snapshot.scan(), { ...BRIEF, tests: ["absent"] })
  await snapshot.approve(allOn("test/sum.test.js"))
  await snapshot.describe(await snapshot.scan())

  expect(fingerprint(repo.path(".git"))).toEqual(before)
  expect(fingerprint(repo.root)).toEqual(everything)
  expect(existsSync(ran)).toBe(false)
})

test("a store inside the repository is not watched", async () => {
  const repo = project()
  const snapshot = await repo.start("src", repo.path("data/run"))
  await snapshot.pause()
  expect(await snapshot.scan()).toEqual({})
})

test("inRepository is false outside one, in an ignored folder, and without git", async () => {
  const repo = project({ ...FILES, ".gitignore": "scratch/\n", "scratch/a": "" })
  expect(await inRepository(repo.path("src"))).toBe(true)
  for (const folder of [temporaryFolder(), repo.path(".git"), repo.path("absent"), repo.path("scratch")])
    expect(await inRepository(folder)).toBe(false)
  repo.git("add", "--force", "scratch/a")
  expect(await inRepository(repo.path("scratch"))).toBe(true)
  vi.stubEnv("PATH", temporaryFolder())
  expect(await inRepository(repo.root)).toBe(false)
})
