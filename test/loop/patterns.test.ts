import fc from "fast-check"
import { expect, test } from "vitest"
import { allowedBy, mayOverlap, patternProblem } from "../../src/loop/patterns.ts"

const SRC = [
  ["src/a.ts", "src/deep/.env"],
  ["vendor/src/a.ts", "src2/a.ts", "../src/a.ts", "a.ts"],
]

test.each([
  [[], ["a", "../b"], []],
  ...["src", "src/", "./src/**", "src\\**", ".\\src", " src/** ", "src/*", "src//"].map((one) => [[one], ...SRC]),
  [["."], ["a", ".x/b"], ["../a"]],
  [["**"], ["a", ".x/b"], ["../a"]],
  [["*.md"], ["a.md", "docs/deep/a.md"], ["a.mdx", "../a.md"]],
  [["./*.md"], ["a.md"], ["docs/a.md"]],
  [["README.md"], ["README.md"], ["docs/README.md", "readme.md"]],
  [["src/*.ts"], ["src/a.ts"], ["src/deep/a.ts", "lib/src/a.ts"]],
  [["{src,lib}/**/*.{ts,tsx}"], ["src/a.ts", "lib/x/b.tsx"], ["src/a.js", "test/a.ts"]],
  [["{src,lib}"], ["src/a.ts", "lib/b"], ["x/src/a.ts"]],
  [["app/[id]/page.tsx"], ["app/[id]/page.tsx"], ["app/id/page.tsx"]],
  [["app/(shop)/[...slug]/**"], ["app/(shop)/[...slug]/page.tsx"], ["app/shop/[...slug]/page.tsx"]],
  [["app/[[...all]]/*.tsx"], ["app/[[...all]]/page.tsx"], ["app/x/page.tsx"]],
  [
    ["routes/+page.*", "c++/**", "a/$id/*"],
    ["routes/+page.ts", "c++/a", "a/$id/b"],
    ["routes/page.ts", "cc/a"],
  ],
  [["v[12]/*"], ["v1/a"], ["v3/a"]],
  [["caf\u00e9/**"], ["cafe\u0301/a"], ["cafe/a"]],
  [["cafe\u0301"], ["caf\u00e9/a"], ["cafe/a"]],
  [["../shared/**"], ["../shared/a"], ["shared/a", "../other/a"]],
  [["!test/**"], ["src/a", "../a", "src/test/a"], ["test/a", "test/.deep/b"]],
  [["!*.lock"], ["a"], ["a.lock", "x/a.lock", "../a.lock"]],
  [["!src/gen", "src"], ["src/a"], ["src/gen/a", "a"]],
])("%j", (patterns, allowed, refused) => {
  expect([...allowed, ...refused].filter(allowedBy(patterns))).toEqual(allowed)
  expect(patterns.filter(patternProblem)).toEqual([])
})

test.each([
  ["  ", /blank/],
  ["!", /blank/],
  ["/home/me/src", /absolute/],
  ["!C:\\src", /absolute/],
  ["~/src", /absolute/],
  ["src/**, lib/**", /comma/],
  ["{src,lib/**", /brace/],
  ["src/../lib", /\.\./],
  ["a\nb", /line break/],
  ["a".repeat(2000), /at most/],
])("refuses pattern %#", (pattern, reason) => {
  expect(patternProblem(pattern)).toMatch(reason)
})

test.each([
  [["src/a/**"], ["src/b/**"], false],
  [["src"], ["src2"], false],
  [["a.md"], ["b.md"], false],
  [["src"], ["!src/**"], false],
  [["src", "!src/ui"], ["src/ui/*.ts"], false],
  [["src"], ["./src/a.ts"], true],
  [["Src"], ["src"], true],
  [["*.md"], ["src"], true],
  [[], ["src"], true],
  [["!test"], ["!src"], true],
])("%j and %j may overlap: %s", (a, b, expected) => {
  expect([mayOverlap(a, b), mayOverlap(b, a)]).toEqual([expected, expected])
})

const joined = (...parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((chosen) => chosen.join("/"))

test("lists that allow the same path may overlap", () => {
  const glob = joined("a", "b", "ab", "*", "**", "a*", "{a,b}", "[ab]", ".", "..")
  const pattern = fc.tuple(fc.constantFrom("", "", "!"), glob).map((parts) => parts.join(""))
  const list = fc.array(pattern, { maxLength: 3 })
  fc.assert(
    fc.property(list, list, joined("a", "b", "ab", "[ab]"), (a, b, path) => {
      if (allowedBy(a)(path) && allowedBy(b)(path)) expect(mayOverlap(a, b)).toBe(true)
    }),
    { seed: 1, numRuns: 2000 },
  )
})

test("any name that is accepted allows itself and what is in it", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab.*?[](){},|+@$^\"'-:é".split("")), minLength: 1 })
  fc.assert(
    fc.property(name, (text) => {
      fc.pre(!patternProblem(text))
      expect([`x/${text}`, `x/${text}/a`].every(allowedBy([`x/${text}`]))).toBe(true)
      expect(allowedBy([`x/${text}`])("y/a")).toBe(false)
    }),
    { seed: 1, numRuns: 1000 },
  )
})
