import fc from "fast-check"
import { expect, test } from "vitest"
import { FILES, project, statuses } from "./project.ts"

test("what was ignored at Start, and the caches of test runners, are no change", async () => {
  const repo = project({ ...FILES, ".gitignore": "\uFEFF*.log\r\n.env\r\n", "src/.gitignore": "/made/\n" })
  repo.write({ ".git/info/exclude": "private/\n", ".git/mine": "*.swp\n", ".env": "secret" })
  repo.git("config", "core.excludesFile", repo.path(".git/mine"))
  const snapshot = await repo.start()
  const ignored = ["a.log", "src/made/a.test.js", "private/a", "a.swp"]
  const caches = ["test/__pycache__/a.pyc", ".pytest_cache/.gitignore", "node_modules/a/package.json"]
  repo.write(Object.fromEntries([...ignored, ...caches, "made/a.js"].map((name) => [name, "*"])))
  expect(await statuses(snapshot)).toEqual({ "made/a.js": "added" })
})

test("a file that loses its ignore rule is not taken for the run's", async () => {
  const repo = project({ ...FILES, ".gitignore": ".env\n", ".env": "secret" })
  const snapshot = await repo.start()
  repo.remove(".gitignore")
  expect(await statuses(snapshot)).toEqual({ ".gitignore": "deleted" })
})

test.each([".gitignore", "test/.gitignore", ".git/info/exclude"])("a rule in %s hides no new config", async (file) => {
  const repo = project()
  const snapshot = await repo.start()
  repo.write({ [file]: "conftest.py\n.gitignore\ndeep/\n", "test/conftest.py": "", "test/deep/conftest.py": "" })
  expect(await statuses(snapshot)).toEqual({
    ...(file.endsWith(".gitignore") && { [file]: "added" }),
    "test/conftest.py": "added",
    "test/deep/conftest.py": "added",
  })
})

test("build output that the run ignores is no change", async () => {
  const repo = project()
  const snapshot = await repo.start()
  repo.write({ "dist/sum.js": "", "dist/sum.test.js": "", "run.log": "" })
  expect(Object.keys(await snapshot.scan())).toHaveLength(3)
  repo.write({ ".gitignore": "dist\n*.log\n" })
  expect(await statuses(snapshot)).toEqual({ ".gitignore": "added" })
})

test("the rules kept from Start mean what git takes them to mean", async () => {
  const folders = ["", "a/", "a/b/", "[x] y/", "[x] y/a/"]
  const files = folders.flatMap((folder) => ["f", "g.txt", "#h", "c/f"].map((name) => folder + name))
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "!"),
      fc.constantFrom("", "/", "**/"),
      fc.constantFrom("a", "b", "c", "f", "*", "**", "*.txt", "c/f", "b/*", "a/**", "#h", "\\#h", "[fg]*"),
      fc.constantFrom("", "", "/", " ", "/ "),
    )
    .map((parts) => parts.join(""))
  const ignoreFiles = fc.dictionary(
    fc.constantFrom(...folders.map((folder) => `${folder}.gitignore`)),
    fc.array(rule, { maxLength: 4 }).map((rules) => rules.join("\n")),
  )
  await fc.assert(
    fc.asyncProperty(ignoreFiles, async (rules) => {
      const repo = project(rules)
      const snapshot = await repo.start()
      repo.write(Object.fromEntries(files.map((name) => [name, ""])))
      const expected = repo.git("ls-files", "-z", "--others", "--exclude-standard").split("\0").slice(0, -1)
      expect(Object.keys(await snapshot.scan())).toEqual(expected.sort())
    }),
    { seed: 1, numRuns: 20 },
  )
})
