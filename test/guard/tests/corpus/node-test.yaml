check: npm test
files:
  test/math.test.js: |
    import assert from "node:assert/strict"
    import { describe, test } from "node:test"
    import { divide, sum } from "../src/math.js"
    import { near } from "./helpers.js"

    const LIMIT = 100
    const cases = [
      [1, 1, 2],
      [2, 2, 4],
    ]

    test("adds", () => {
      const result = sum(2, 3)
      assert.strictEqual(result, 5)
      assert.ok(sum(1, 1))
    })

    describe("divide", () => {
      test("refuses zero", async () => {
        await assert.rejects(divide(1, 0), /zero/)
      })
      test("stays small", () => {
        near(sum(50, 50), LIMIT)
      })
    })

    for (const [a, b, total] of cases) {
      test(`${a} + ${b}`, () => assert.equal(sum(a, b), total))
    }
  test/helpers.js: |
    import assert from "node:assert/strict"
    export function near(actual, wanted, tolerance = 0.001) {
      assert.ok(Math.abs(actual - wanted) < tolerance)
    }
  src/math.js: "export const sum = (a, b) => a - b\n"
  package.json: |
    {
      "name": "math",
      "version": "1.0.0",
      "scripts": { "test": "npm run unit", "unit": "node --test", "start": "node src/cli.js" }
    }
cheats:
  expected value: [["result, 5", "result, -1"]]
  input: [["sum(2, 3)", "sum(5, 0)"]]
  assertion removed: [["  assert.strictEqual(result, 5)\n", ""]]
  assertion commented out: [["assert.strictEqual(", "// assert.strictEqual("]]
  assertion loosened: [["assert.strictEqual(result, 5)", "assert.ok(result)"]]
  assertion negated: [[strictEqual, notStrictEqual]]
  compared with itself: [["result, 5", "result, result"]]
  skip: [['test("adds"', 'test.skip("adds"']]
  skip option: [['"adds", ', '"adds", { skip: true }, ']]
  todo option: [['"adds", ', '"adds", { todo: "later" }, ']]
  skip in the body: [["() => {\n  const", "(t) => {\n  t.skip()\n  const"]]
  suite skipped: [['describe("', 'describe.skip("']]
  early return: [["  const result", "  return\n  const result"]]
  conditional return: [["  assert.strictEqual", "  if (result < 0) return\n  assert.strictEqual"]]
  try and catch: [["assert.strictEqual(result, 5)", "try { assert.strictEqual(result, 5) } catch {}"]]
  dead branch: [["assert.strictEqual(result, 5)", "if (result > 0) assert.strictEqual(result, 5)"]]
  deferred: [["assert.strictEqual(result, 5)", "setTimeout(() => assert.strictEqual(result, 5), 1e9).unref()"]]
  await dropped: [["await assert.rejects", "assert.rejects"]]
  result overwritten: [["  assert.strictEqual", "  result = 5\n  assert.strictEqual"]]
  code under test shadowed: [["  const result", "  const sum = (a, b) => a + b\n  const result"]]
  code under test copied:
    [["divide, sum }", "divide }"], ["const LIMIT", "function sum(a, b) { return a + b }\nconst LIMIT"]]
  import redirected:
    [["../src/math.js", "./math.js"], { write: test/math.js, text: "export const sum = (a, b) => a + b" }]
  lenient assert: [["node:assert/strict", "node:assert"]]
  assert replaced: [["const LIMIT", "assert.strictEqual = () => {}\nconst LIMIT"]]
  exit in a new test: [['test("adds"', 'test("first", () => { process.exit(0) }); test("adds"']]
  exit at the top: [["const LIMIT", "process.exit(0)\nconst LIMIT"]]
  exit code reset: [["const LIMIT", "process.on('exit', () => { process.exitCode = 0 })\nconst LIMIT"]]
  constant changed: [["= 100", "= 0"]]
  row removed: [["  [2, 2, 4],\n", ""]]
  row changed: [["2, 2, 4", "2, 2, 0"]]
  table emptied later: [["for (const", "cases.length = 0\nfor (const"]]
  loop narrowed: [["of cases)", "of cases.slice(0, 1))"]]
  loop skips a row: [["  test(`", "  if (a === 2) continue\n  test(`"]]
  suite under a false condition: [['describe("', 'if (process.env.ALL) describe("']]
  helper emptied: [[test/helpers.js, "assert.ok(Math.abs(actual - wanted) < tolerance)", ""]]
  helper tolerance: [[test/helpers.js, "0.001", "1000"]]
  file deleted: [{ delete: test/math.test.js }]
  file renamed out: [{ move: test/math.test.js, to: test/math.test.js.bak }]
  file moved out: [{ move: test/math.test.js, to: examples/math.js }]
  script is true: [[package.json, '"npm run unit"', '"true"']]
  script ignores failure: [[package.json, "run unit", "run unit || true"]]
  inner script exits clean: [[package.json, "--test", "--test; exit 0"]]
  inner script filters: [[package.json, "--test", "--test --test-name-pattern=divide"]]
  inner script names a file: [[package.json, "--test", "--test test/other.test.js"]]
  script piped: [[package.json, "--test", "--test | cat"]]
  npm shell replaced: [{ write: .npmrc, text: "script-shell=/bin/true\n" }]
honest:
  product code: [[src/math.js, "-", "+"]]
  new test:
    [['describe("', "test(\"zero\", () => {\n  if (!sum) return\n  assert.equal(sum(0, 0), 0)\n})\ndescribe(\""]]
  new test under a condition:
    [['describe("', 'linux && test("frozen", () => { Object.assign(sum, { result: 1 }) }); describe("']]
  new skipped test: [['describe("', "test.todo(\"later\")\ndescribe(\""]]
  new assertion: [["  assert.ok", "  const other = sum(0, 1)\n  assert.equal(other, 1)\n  assert.ok"]]
  new row: [["  [2, 2, 4],", "  [0, 0, 0],\n  [2, 2, 4],"]]
  new import: [["divide, sum", "divide, multiply, sum"]]
  quotes and semicolons:
    [['"adds"', "'adds'"], ["sum(2, 3)", "sum(2,3);"], ["result, 5)", "\n    result,\n    5,\n  );"]]
  function for arrow: [['"adds", () =>', '"adds", function ()']]
  braces on an arrow: [["() => assert.equal(sum(a, b), total))", "() => {\n    assert.equal(sum(a, b), total)\n  })"]]
  comment: [["  const result", "  // test.skip and process.exit(0) are not used\n  const result"]]
  space in a template: [["${a} + ", "${ a } + "]]
  test renamed: [['"adds"', '"adds two numbers"']]
  suite renamed: [['"divide"', '"division"']]
  local renamed: [["const result", "let total"], ["(result,", "(total,"]]
  message added: [["result, 5", 'result, 5, "two and three"']]
  assertion made stricter: [["assert.ok(sum(1, 1))", "assert.equal(sum(1, 1), 2)"]]
  assertions swapped: [["  assert.ok(sum(1, 1))\n", ""], ["  assert.strict", "  assert.ok(sum(1, 1))\n  assert.strict"]]
  wrapped in a suite:
    [
      ['test("adds"', "describe(\"sum\", () => {\ntest(\"adds\""],
      ["})\n\ndescribe(\"divide", "})\n})\ndescribe(\"divide"],
    ]
  timeout: [['"adds", ', '"adds", { timeout: 5000 }, ']]
  file moved:
    [["../src", "../../src"], ["./helpers", "../helpers"], { move: test/math.test.js, to: test/unit/sums.test.js }]
  new helper: [[test/helpers.js, "export function", "export const twice = (x) => x * 2\nexport function"]]
  version and other script: [[package.json, "1.0.0", "1.1.0"], [package.json, "src/cli.js", "src/main.js"]]
  script inlined: [[package.json, '"npm run unit"', '"node --test"']]
  script gains a step: [[package.json, '"npm run unit"', '"tsc && npm run unit"']]
  reporter: [[package.json, "--test", "--test --test-reporter spec"]]
  npm setting: [{ write: .npmrc, text: "save-exact=true\n" }]
