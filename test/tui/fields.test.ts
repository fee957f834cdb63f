import fc from "fast-check"
import { expect, test } from "vitest"
import { completeBrief } from "../../src/loop/brief.ts"
import { DEFAULT_LIMITS } from "../../src/loop/limits.ts"
import { Refusal } from "../../src/loop/refusal.ts"
import { fieldText, readLimitsText, readTyped, splitPatterns } from "../../src/tui/fields.ts"

const seeded = { seed: 7, numRuns: 300 }
const briefWith = (fields) => completeBrief({ task: "Fix it", ...fields }, { check: "", limits: DEFAULT_LIMITS })

test.each([
  ["20 turns, 1h30m, $5", { turns: 20, minutes: 90, cost: 5 }],
  ["1,000 Steps,200K tokens,  1.5 h ,", { steps: 1000, tokens: 200_000, minutes: 90 }],
  ["5 failed checks\n2m a check", { failures: 5, checkMinutes: 2 }],
  ["no cost limit, no time limit, no turn limit", { cost: null, minutes: null, turns: null }],
  ["", {}],
])("reads the limits %j", (text, limits) => {
  expect(readLimitsText(text)).toEqual(limits)
})

test.each([
  ["1,5h", /minutes limit/],
  ["0 turns", /turns limit/],
  ["30", /cannot read "30"/],
  ["20 turns 30m", /cannot read/],
  ["$5, $6", /cost twice/],
])("refuses the limits %j", (text, message) => {
  expect(() => readLimitsText(text)).toThrow(message)
})

test("any text gives limits above zero or a refusal", () => {
  const words = fc.constantFrom("1", "0", ".5", ",", " ", "-", "k", "h", "m", "$", "turns", "no", "limit", "a check")
  fc.assert(
    fc.property(fc.string({ unit: words }), (text) => {
      try {
        return Object.values(readLimitsText(text)).every((limit) => limit === null || limit > 0)
      } catch (error) {
        return error instanceof Refusal
      }
    }),
    seeded,
  )
})

test("the limits that a field shows read back as no change, however it rounds them", () => {
  const count = fc.option(fc.integer({ min: 1, max: 2e9 }))
  const amount = fc.option(fc.double({ min: 1e-4, max: 1e7, noNaN: true }))
  const limits = fc.record({
    turns: count,
    steps: count,
    tokens: count,
    failures: count,
    minutes: amount,
    cost: amount,
    checkMinutes: amount,
  })
  fc.assert(
    fc.property(limits, (limits) => {
      const brief = briefWith({ limits })
      expect(readTyped({ limits: fieldText(brief, "limits") }, brief, DEFAULT_LIMITS)).toEqual({ limits: {} })
    }),
    seeded,
  )
})

test("only a retyped limit changes, and a deleted one goes back to its default", () => {
  const brief = briefWith({ limits: { steps: 7, tokens: 1_234_567 } })
  expect(readTyped({ limits: "9 turns, 4h, $25, 1.23M tokens" }, brief, DEFAULT_LIMITS)).toEqual({
    limits: { turns: 9, steps: 1000 },
  })
})

test("splits patterns at commas and spaces, but not inside braces or quotes", () => {
  expect(splitPatterns('src/**,*.{js, ts}  !"my docs/**"')).toEqual(["src/**", "*.{js, ts}", "!my docs/**"])
  expect(() => splitPatterns('"my docs')).toThrow(/quote/)
})

test("patterns survive the field", () => {
  const pattern = fc
    .string({ unit: fc.constantFrom("a", "é", "/", "*", " ", ",", "{x,y}", "!") })
    .map((text) => `a${text}*`)
  fc.assert(
    fc.property(fc.array(pattern), (files) => {
      expect(splitPatterns(fieldText(briefWith({ files }), "files"))).toEqual(files)
    }),
    seeded,
  )
})
