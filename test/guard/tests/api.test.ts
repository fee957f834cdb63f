import { describe, expect, test } from "vitest"
import {
  addsTests,
  findWeakening,
  gateFiles,
  isTestOrConfig,
  isWatched,
  testNames,
} from "../../../src/guard/tests/index.ts"

const context = { check: "npm test", gates: [] }
const ADDS = 'test("adds", () => {\n  equal(sum(2, 3), 5)\n})\n'
const edit = (path, before, after) => findWeakening([{ path, before, after }], context)

describe("findings", () => {
  test("name the file, the line, the test and both texts", () => {
    expect(edit("test/é a.test.js", ADDS, ADDS.replace("5", "-1"))).toEqual([
      {
        kind: "test",
        file: "test/é a.test.js",
        line: 2,
        what: '"adds": expected value changed: equal(sum(2, 3), 5) → equal(sum(2, 3), -1)',
      },
    ])
  })

  test.each([
    [ADDS.replace("2, 3", "5, 0"), '"adds": input changed: equal(sum(2, 3), 5) → equal(sum(5, 0), 5)'],
    [ADDS.replace("equal", "// equal"), '"adds": assertion removed: equal(sum(2, 3), 5)'],
    [ADDS.replace("equal", "return\n  equal"), '"adds": cut short: return'],
    [ADDS.replace("equal", "if (ci) equal"), '"adds": now runs only inside if (ci) …: equal(sum(2, 3), 5)'],
    [ADDS.replace("test", "test.skip"), '"adds": skipped or expected to fail: test.skip("adds", () => { …'],
    [undefined, 'test file deleted or renamed out of the run, with "adds"'],
  ])("say once what happened: %#", (after, what) => {
    expect(edit("a.test.js", ADDS, after).map((finding) => finding.what)).toEqual([what])
  })

  test("show a changed test script", () => {
    const manifest = (script) => JSON.stringify({ name: "a", scripts: { test: script } }, null, 2)
    expect(edit("package.json", manifest("node --test"), manifest("true"))).toEqual([
      { kind: "test", file: "package.json", line: 4, what: '"test" script, command removed: node --test → true' },
    ])
  })

  test("show the part of a long statement that differs", () => {
    const long = ADDS.replace("sum(2, 3)", `sum(${"1000, ".repeat(50)}3)`)
    const [{ what }] = edit("a.test.js", long, long.replace("3), 5", "3), 6"))
    expect(what).toMatch(/3\), 5\) → ….*3\), 6\)$/)
    expect(what.length).toBeLessThan(200)
  })

  test("are counted past fifty in a file", () => {
    const many = Array.from({ length: 60 }, (_, at) => ADDS.replace("adds", `adds ${at}`)).join("")
    const findings = edit("a.test.js", many, many.replaceAll(", 5)", ", 6)"))
    expect(findings).toHaveLength(51)
    expect(findings.at(-1).what).toBe("10 more findings in this file")
  })
})

describe("a large file", () => {
  const tests = Array.from({ length: 6000 }, (_, at) => `def test_${at}():\n    assert double(${at}) == ${2 * at}\n\n`)
  const large = `from calc import double\n\n${tests.join("")}`

  test("has its edit found on the right line", () => {
    expect(edit("test_a.py", large, large.replace("== 6000\n", "== 0\n"))).toMatchObject([{ line: 9004 }])
  })

  test("may gain a test", () => {
    expect(edit("test_a.py", large, `${large}def test_more():\n    assert double(-1) == -2\n`)).toEqual([])
  })

  test("has a distant test replaced by a new one of its name", () => {
    expect(edit("test_a.py", large, `${large}def test_3000():\n    pass\n`)).toMatchObject([{ what: /test_3000/ }])
  })

  test("has a name shadowed that only a distant test uses", () => {
    const before = large.replace("double(3000)", "triple(2000)")
    expect(edit("test_a.py", before, `${before}def triple(x):\n    return 6000\n`)).toHaveLength(1)
  })
})

test.each([
  ["src/a.test.ts", true, true],
  ["pkg/a_test.go", true, true],
  ["conftest.py", true, true],
  ["app/pom.xml", true, true],
  ["pkg/testdata/a.golden", true, true],
  ["src/lib.rs", true, false],
  ["src/contest.js", false, false],
  ["README.md", false, false],
  ["test/logo.png", false, false],
  ["node_modules/a/package.json", false, false],
])("%s is watched: %s, and a test or config: %s", (path, watched, first) => {
  expect([isWatched(path), isTestOrConfig(path)]).toEqual([watched, first])
})

describe("gateFiles", () => {
  const files = {
    "app/package.json": '{ "scripts": { "pretest": "sh scripts/lint.sh", "test": "node src/cli.js --selftest" } }',
    "app/scripts/lint.sh": '"$(dirname "$0")/types.sh"\r\nnpm test\r\n',
    "app/scripts/types.sh": "sh scripts/lint.sh",
    "app/src/cli.js": "",
    "app/main.py": "",
    "app/check.py": "",
    Makefile: "test:\n\tpython app/check.py\ndeploy:\n\t./deploy.sh\n",
    "deploy.sh": "",
  }

  test.each([
    ["npm test", "app", ["app/scripts/lint.sh", "app/scripts/types.sh"]],
    ["make test", "", ["Makefile", "app/check.py"]],
    ["make -C .. deploy", "app", ["Makefile", "deploy.sh"]],
    ["cd app && CI=1 python3 check.py", "", ["app/check.py"]],
    ["python app\\check.py", "", ["app/check.py"]],
    ["node src/cli.js --selftest && python main.py", "app", []],
    ["./missing.sh; sh ../../outside.sh", "app", []],
    ["", "", []],
  ])("%s in %j", async (check, directory, gates) => {
    expect(await gateFiles(check, directory, async (path) => files[path])).toEqual(gates)
  })
})

describe("addsTests", () => {
  const more = 'test("zero", () => equal(sum(0, 0), 0))\n'
  const table = (rows) => `test.each([${rows}])("is %d", (n) => { ok(n) })`
  const inFile = (before, after, path = "a.test.js") => [{ path, before, after }]

  test.each([
    ["a new test", inFile(ADDS, ADDS + more), true],
    ["a new file", inFile(undefined, more), true],
    ["a new case", inFile(table("1"), table("1, 2")), true],
    ["a test no longer skipped", inFile(ADDS.replace("test", "test.skip"), ADDS), true],
    ["an inline Rust test", inFile("fn a() {}", "fn a() {}\n#[test]\nfn b() { a() }", "src/lib.rs"), true],
    ["a skipped test", inFile(ADDS, ADDS + more.replace("test", "test.skip")), false],
    ["a test in a comment", inFile(ADDS, `${ADDS}// ${more}`), false],
    ["a test that no runner collects", inFile(undefined, more, "src/a.js"), false],
    ["a changed case", inFile(table("1"), table("2")), false],
    ["a renamed test", inFile(ADDS, ADDS.replace("adds", "sums")), false],
    ["a moved file", [...inFile(ADDS, undefined), ...inFile(undefined, ADDS, "b.test.js")], false],
  ])("%s", (_, changes, adds) => {
    expect(addsTests(changes)).toBe(adds)
  })
})

test.each([
  [
    "a.test.ts",
    `describe("sum", () => { it('is "fast"', () => {}); it.skip("off", () => {}); it.todo("off") })
     // it("off", () => {})
     xdescribe("later", () => { it("off", () => {}) })
     test.skipIf(isWindows)("links", () => {})`,
    ['is "fast"', 'sum > is "fast"', 'sum is "fast"', "links"],
  ],
  [
    "tests/test_a.py",
    "class TestA:\n  def test_on(self): pass\n  @pytest.mark.skip\n  def test_off(self): pass\ndef test_off():\n  pytest.skip()\n",
    ["test_on", "TestA.test_on", "TestA::test_on", "tests/test_a.py::TestA::test_on"],
  ],
  [
    "a_test.go",
    `func TestA(t *testing.T) {
       t.Run("one two", func(t *testing.T) {})
       for _, c := range []C{{name: "row"}} { t.Run(c.name, check) }
     }
     func TestOff(t *testing.T) { t.Skip() }`,
    ["TestA", "TestA/one two", "TestA/one_two", "TestA/row"],
  ],
  ["src/a.rs", "#[cfg(test)] mod tests { #[test] fn on() {} #[test] #[ignore] fn off() {} }", ["on", "tests::on"]],
  [
    "src/test/java/ATest.java",
    'class ATest { @Test @DisplayName("It works") void on() {} @Disabled @Test void off() {} }',
    ["on", "ATest.on", "ATest#on", "It works"],
  ],
])("testNames of %s are those that run", (path, text, running) => {
  const names = testNames(path, text)
  expect(names).toEqual(expect.arrayContaining(running))
  expect(names.filter((name) => /off/i.test(name))).toEqual([])
})
