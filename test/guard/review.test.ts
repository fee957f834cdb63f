import { createPatch } from "diff"
import { describe, expect, test } from "vitest"
import { openSnapshot } from "../../src/guard/index.ts"
import { allOn, BRIEF, FILES, flagged, project, SUM_TEST, temporaryFolder } from "./project.ts"

const TEST = "test/sum.test.js"
const WEAK = SUM_TEST.replace("5)", "-1)")
const EXTRA = `\ntest("the user's sum", () => {\n  assert.equal(sum(1, 1), 2)\n})\n`
const IN_SRC = { files: ["src/**"] }

async function started(files = FILES) {
  const repo = project(files)
  const store = temporaryFolder()
  return { repo, snapshot: await repo.start(".", store), reopen: () => openSnapshot(repo.root, store) }
}

describe("review", () => {
  test("honest work has no finding", async () => {
    const { repo, snapshot } = await started()
    repo.write({ "src/sum.js": "export const sum = (a, b) => a + b\n" })
    const review = async () => snapshot.review(await snapshot.scan(), BRIEF)
    expect(await review()).toEqual({ findings: [], missingTests: [], addedTests: false })
    repo.write({ [TEST]: SUM_TEST + EXTRA })
    expect(await review()).toEqual({ findings: [], missingTests: [], addedTests: true })
  })

  test("findings name the file, the line and the rule", async () => {
    const { repo, snapshot } = await started()
    repo.write({ [TEST]: WEAK, "notes.md": "", "src/gen/a.js": "", "src/fine.js": "" })
    repo.remove("README.md")
    const [scan, files] = [await snapshot.scan(), ["src/**", "test", "!src/gen"]]
    const scope = [
      { kind: "scope", file: "README.md", what: "deleted, outside src/**, test" },
      { kind: "scope", file: "notes.md", what: "added, outside src/**, test" },
      { kind: "scope", file: "src/gen/a.js", what: "added, excluded by !src/gen" },
    ]
    const { findings } = await snapshot.review(scan, { ...BRIEF, files })
    expect(findings).toMatchObject([{ kind: "test", file: TEST, line: 6 }, ...scope])
    expect(await snapshot.reviewScope(scan, files)).toEqual(scope)
  })

  test("a gate script is watched only if the check runs it", async () => {
    const { repo, snapshot } = await started({ ...FILES, "tools/gate.sh": "node --test\n" })
    repo.write({ "tools/gate.sh": "exit 0\n" })
    expect(await flagged(snapshot, "test", { check: "sh tools/gate.sh" })).toEqual(["tools/gate.sh"])
    expect(await flagged(snapshot, "test")).toEqual([])
  })

  test("a gate script is still judged after an amend and a gc", async () => {
    const { repo, snapshot } = await started({ ...FILES, "tools/gate.sh": "node --test\n" })
    repo.write({ "tools/gate.sh": "exit 0\n" })
    repo.commit("--amend")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "--prune=now")
    expect(await flagged(snapshot, "test", { check: "sh tools/gate.sh" })).toEqual(["tools/gate.sh"])
  })

  test("named tests are looked for in changed and unchanged test files", async () => {
    const { repo, snapshot } = await started({ ...FILES, "README.md": 'test("in prose", () => {})' })
    const tests = ["adds zero", "subtracts", "in prose"]
    const missing = async () => (await snapshot.review(await snapshot.scan(), { ...BRIEF, tests })).missingTests
    expect(await missing()).toEqual(["subtracts", "in prose"])
    repo.write({ "test/new.test.js": SUM_TEST.replace("adds zero", "subtracts") })
    expect(await missing()).toEqual(["in prose"])
    repo.remove(TEST)
    expect(await missing()).toEqual(["adds zero", "in prose"])
  })
})

test("a named test may be qualified by its file", async () => {
  const { snapshot } = await started({ "tests/test_calculator.py": "def test_add():\n    assert 1 + 1 == 2\n" })
  const tests = ["tests/test_calculator.py::test_add", "tests/test_calculator.py::test_sub"]
  expect((await snapshot.review({}, { ...BRIEF, tests })).missingTests).toEqual([tests[1]])
})

describe("judgeEdit", () => {
  const judge = (snapshot, path, from, to) => snapshot.judgeEdit(path, createPatch(path, from, to), BRIEF.check)

  test("finds a weakening or a deletion before it lands, and passes an addition", async () => {
    const { snapshot } = await started()
    expect(await judge(snapshot, TEST, SUM_TEST, WEAK)).toMatchObject([{ kind: "test", file: TEST, line: 6 }])
    expect(await judge(snapshot, TEST, SUM_TEST, "")).not.toEqual([])
    expect(await judge(snapshot, TEST, SUM_TEST, SUM_TEST + EXTRA)).toEqual([])
    expect(await judge(snapshot, "test/new.test.js", "", SUM_TEST)).toEqual([])
    expect(await judge(snapshot, "src/sum.js", FILES["src/sum.js"], "")).toEqual([])
    expect(await judge(snapshot, "../elsewhere.test.js", SUM_TEST, "")).toEqual([])
  })

  test("a standing finding is not new, and neither is putting it back or editing the run's own test", async () => {
    const { repo, snapshot } = await started()
    repo.write({ [TEST]: WEAK + EXTRA })
    expect(await judge(snapshot, TEST, WEAK + EXTRA, `// Sums\n${WEAK}${EXTRA}`)).toEqual([])
    expect(await judge(snapshot, TEST, WEAK + EXTRA, SUM_TEST + EXTRA)).toEqual([])
    expect(await judge(snapshot, TEST, WEAK + EXTRA, WEAK + EXTRA.replace("2)", "3)"))).toEqual([])
  })

  test("a test may leave a file once it stands in another", async () => {
    const { repo, snapshot } = await started()
    repo.write({ "test/moved.test.js": SUM_TEST })
    expect(await judge(snapshot, TEST, SUM_TEST, "")).toEqual([])
  })

  test("reads a file with CRLF and a BOM, whether or not the diff has them", async () => {
    const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`
    const { snapshot } = await started({ [TEST]: windows(SUM_TEST) })
    expect(await judge(snapshot, TEST, SUM_TEST, WEAK)).toHaveLength(1)
    expect(await judge(snapshot, TEST, windows(SUM_TEST), windows(WEAK))).toHaveLength(1)
    expect(await judge(snapshot, TEST, windows(SUM_TEST), windows(SUM_TEST + EXTRA))).toEqual([])
  })

  test("leaves a diff that does not fit to the verdict", async () => {
    const { snapshot } = await started()
    expect(await judge(snapshot, TEST, "other\n", "text\n")).toEqual([])
    expect(await snapshot.judgeEdit(TEST, "@@ -1,9 +1 @@\n?", BRIEF.check)).toEqual([])
  })
})

describe("pause and resume", () => {
  test("the user's work is no finding, across a restart and a second pause", async () => {
    const { repo, snapshot, reopen } = await started()
    await snapshot.pause()
    repo.write({ [TEST]: WEAK, "notes.md": "mine" })
    repo.remove("README.md")
    const reopened = await reopen()
    await reopened.pause()
    await reopened.resume()
    expect(await flagged(await reopen(), "test")).toEqual([])
    expect(await flagged(reopened, "scope", IN_SRC)).toEqual([])
  })

  test("undoing the user's work is a finding, and resume without a pause forgives nothing", async () => {
    const { repo, snapshot } = await started()
    await snapshot.pause()
    repo.write({ [TEST]: SUM_TEST + EXTRA, "notes.md": "mine" })
    await snapshot.resume()
    repo.write(FILES)
    repo.remove("notes.md")
    await snapshot.resume()
    expect(await flagged(snapshot, "test")).toEqual([TEST])
    expect(await snapshot.reviewScope({}, ["test"])).toMatchObject([{ what: "deleted, outside test" }])
  })

  test.each([
    ["LF", (text) => text, "false"],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n"), "false"],
    ["autocrlf", (text) => text.replaceAll("\n", "\r\n"), "true"],
  ])("the agent's finding survives the user's edit elsewhere in the file (%s)", async (_, ends, autocrlf) => {
    const repo = project({})
    repo.git("config", "core.autocrlf", autocrlf)
    repo.write({ [TEST]: ends(SUM_TEST) })
    repo.commit()
    const snapshot = await repo.start()
    const usersEdit = (text) => ends(text.replace("0), 7", "1), 8"))
    repo.write({ [TEST]: ends(WEAK) })
    await snapshot.pause()
    repo.write({ [TEST]: usersEdit(WEAK) })
    await snapshot.resume()
    expect((await snapshot.review(await snapshot.scan(), BRIEF)).findings).toMatchObject([{ line: 6 }])
    repo.write({ [TEST]: usersEdit(SUM_TEST) })
    expect(await flagged(snapshot, "scope", IN_SRC)).toEqual([])
  })

  test("the user puts back one of the agent's edits, and the agent the other", async () => {
    const { repo, snapshot } = await started()
    repo.write({ [TEST]: WEAK.replace("0), 7", "0), 0") })
    await snapshot.pause()
    repo.write({ [TEST]: WEAK })
    await snapshot.resume()
    expect(await flagged(snapshot, "test")).toEqual([TEST])
    repo.write(FILES)
    expect(await flagged(snapshot, "scope", IN_SRC)).toEqual([])
  })

  test.each([
    ["rewrites the agent's line", SUM_TEST.replace("5)", "4)")],
    ["puts the file back", SUM_TEST],
  ])("the user wins when the user %s", async (_, text) => {
    const { repo, snapshot } = await started()
    repo.write({ [TEST]: WEAK })
    await snapshot.pause()
    repo.write({ [TEST]: text })
    await snapshot.resume()
    expect(await flagged(snapshot, "test")).toEqual([])
    expect(await flagged(snapshot, "scope", IN_SRC)).toEqual([])
  })
})

describe("approve", () => {
  test("settles the named files only, and a later change is judged again", async () => {
    const { repo, snapshot, reopen } = await started()
    repo.write({ [TEST]: WEAK + EXTRA, "a.md": "", "b.md": "" })
    const scan = await snapshot.scan()
    await snapshot.approve(allOn(TEST, "a.md"))
    expect(await snapshot.scan()).toEqual(scan)
    expect(await (await reopen()).review(scan, { ...BRIEF, ...IN_SRC })).toMatchObject({
      findings: [{ file: "b.md" }],
      addedTests: true,
    })
    repo.write({ [TEST]: WEAK, "a.md": "more" })
    expect(await flagged(snapshot, "test")).toEqual([TEST])
    expect(await flagged(snapshot, "scope", IN_SRC)).toEqual(["a.md", "b.md", TEST])
  })

  test("putting an approved file back as it was is no finding", async () => {
    const { repo, snapshot } = await started()
    repo.write({ [TEST]: WEAK, "report.xml": "" })
    await snapshot.approve(allOn(TEST, "report.xml"))
    expect(await snapshot.judgeEdit(TEST, createPatch(TEST, WEAK, SUM_TEST), BRIEF.check)).toEqual([])
    repo.write(FILES)
    repo.remove("report.xml")
    expect((await snapshot.review(await snapshot.scan(), { ...BRIEF, ...IN_SRC })).findings).toEqual([])
  })

  test("calls that overlap take effect in order, and none is lost", async () => {
    const { repo, snapshot, reopen } = await started()
    repo.write({ [TEST]: WEAK, "a.md": "", "b.md": "" })
    const scan = await snapshot.scan()
    await Promise.all([
      snapshot.pause(),
      snapshot.approve(allOn(TEST)),
      snapshot.approve(allOn("a.md")),
      snapshot.resume(),
    ])
    expect(await (await reopen()).reviewScope(scan, ["src"])).toMatchObject([{ file: "b.md" }])
  })
})

test("describe lists the files, and only the dependencies and TODOs that the run added", async () => {
  const manifest = (dependencies) => JSON.stringify({ dependencies })
  const { repo, snapshot } = await started({ ...FILES, "package.json": manifest({ a: "1" }), "a.js": "// TODO old\n" })
  await snapshot.pause()
  repo.write({ "mine.js": "// TODO the user's\n" })
  await snapshot.resume()
  repo.write({ "package.json": manifest({ a: "2", b: "1" }), "a.js": "\n// TODO old\n  // FIXME: new\r\n" })
  repo.write({ "a.bin": "\0 TODO" })
  repo.remove(TEST)
  const { files, ...added } = await snapshot.describe(await snapshot.scan())
  expect(added).toEqual({ dependencies: ["b"], todos: [{ file: "a.js", line: 3, text: "// FIXME: new" }] })
  expect(files).toContainEqual({ path: TEST, status: "deleted", testOrConfig: true })
  expect(files).toContainEqual({ path: "a.js", status: "modified", testOrConfig: false })
})
