import fc from "fast-check"
import { expect, test } from "vitest"
import { addsTests, findWeakening, gateFiles, testNames } from "../../../src/guard/tests/index.ts"

const SEEDED = { seed: 1, numRuns: 300 }
const PATHS = `a.test.ts test_a.py a_test.go tests/a.rs src/test/ATest.java ci.sh Makefile package.json jest.config.js
  pom.xml build.gradle pytest.ini Cargo.toml .mocharc.yml a.snap test/a.json`.split(/\s+/)
const context = { check: "make test && ./ci.sh", gates: ["ci.sh", "Makefile"] }

const PIECES =
  `( ) [ ] { } , ; : . = => -> " ' \` \\ / /* */ // # @ $ \${ < > | && - a 1 test it.each describe def class if else
  for fn func Test #[test] @Test assert return include test: <a> </a> exports[ exit set`.split(/\s+/)
const soup = fc
  .array(fc.constantFrom(...PIECES, " ", "\n", "\n  ", "\n\t"), { maxLength: 80, size: "max" })
  .map((all) => all.join(""))

test("any text in any file is read without an error, and a finding is one line", async () => {
  const property = fc.asyncProperty(fc.constantFrom(...PATHS), soup, soup, async (path, before, after) => {
    const changes = [{ path, before, after }]
    for (const { file, what } of findWeakening(changes, context))
      expect([file, what.includes("\n")]).toEqual([path, false])
    expect(addsTests([{ path, before, after: before }])).toBe(false)
    expect(testNames(path, after)).not.toContain(undefined)
    expect((await gateFiles(before, "", async () => after)).length).toBeLessThanOrEqual(50)
  })
  await fc.assert(property, { ...SEEDED, numRuns: 1000 })
})

test("a blank line at the end of any text is no finding", () => {
  const property = fc.property(fc.constantFrom(...PATHS), soup, (path, text) => {
    const closed = text.replace(/["'`\\]/g, "")
    expect(findWeakening([{ path, before: `${closed}\n`, after: `${closed}\n\n` }], context)).toEqual([])
  })
  fc.assert(property, SEEDED)
})

test.each(["(", "f(() => {", "a => ", "if (a) ", "if a: ", "x = [", "`${"])(
  "deep nesting of %s overflows no stack",
  (piece) => {
    const closers = piece
      .replace(/[^([{]/g, "")
      .replace("({", "})")
      .replace("(", ")")
      .replace("[", "]")
    const deep = piece.repeat(5000) + closers.repeat(5000)
    for (const path of PATHS.slice(0, 5))
      expect(findWeakening([{ path, before: deep, after: `\n${deep}` }], context)).toEqual([])
  },
)

// `·` marks where a formatter may put space.
const LANGUAGES = [
  ["a.test.js", (tests) => tests, (name, value) => `test(·"${name}",·()·=>·{·equal(·f(·"${name}"·),·${value}·)·}·)\n`],
  [
    "test_a.py",
    (tests) => tests,
    (name, value) => `def test_${name}(·):\n    assertEqual(·f(·"${name}"·),·${value}·)\n`,
  ],
  [
    "a_test.go",
    (tests) => tests,
    (name, value) => `func Test_${name}(·t *testing.T) {·assert.Equal(·t,·f("${name}"),·${value})·}\n`,
  ],
  [
    "src/a.rs",
    (tests) => `#[cfg(test)] mod t { ${tests} }`,
    (name, value) => `#[test]·fn ${name}()·{·assert_eq!(·f("${name}"),·${value}·);·}\n`,
  ],
  [
    "ATest.java",
    (tests) => `class ATest { ${tests} }`,
    (name, value) => `@Test void ${name}()·{·assertEquals(·${value},·f("${name}")·);·}\n`,
  ],
]

test.each(LANGUAGES)("%s: tests may be shuffled, added and spaced, but no value may change", (path, wrap, write) => {
  const suite = fc.uniqueArray(fc.nat(99), { minLength: 2, maxLength: 8 })
  const spacing = fc.array(fc.constantFrom("", " ", "\n      "), { minLength: 1 })
  const property = fc.property(suite, spacing, (numbers, spaces) => {
    const text = (list, changed?: number) =>
      wrap(list.map((number) => write(`n${number}`, number === changed ? -1 : number)).join(""))
    const spaced = (source) => source.replace(/·/g, (_, at) => spaces[at % spaces.length])
    const before = text(numbers.slice(1)).replaceAll("·", "")
    const sorted = numbers.toSorted((one, other) => one - other)
    expect(findWeakening([{ path, before, after: spaced(text(sorted)) }], context)).toEqual([])
    expect(findWeakening([{ path, before, after: spaced(text(sorted, numbers[1])) }], context)).toHaveLength(1)
  })
  fc.assert(property, { ...SEEDED, numRuns: 50 })
})
