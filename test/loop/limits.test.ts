import fc from "fast-check"
import { expect, test } from "vitest"
import { formatAmount, formatCost, formatMinutes } from "../../src/loop/format.ts"
import { LIMIT_NAMES, readLimit } from "../../src/loop/limits.ts"

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 })
const anyName = fc.constantFrom(...LIMIT_NAMES)
const amount = fc.integer({ min: 1, max: 999 })

test.each([
  ["minutes", "30m", 30],
  ["minutes", " 1H  30 Min\r\n", 90],
  ["minutes", "1.5h", 90],
  ["minutes", "45", 45],
  ["checkMinutes", "30s", 0.5],
  ["tokens", "200k", 200_000],
  ["tokens", "1.1M", 1_100_000],
  ["steps", "1,000", 1000],
  ["cost", "$5", 5],
  ["cost", ".50 USD", 0.5],
  ["turns", 7, 7],
  ["turns", "None", null],
  ["cost", null, null],
])("%s reads %j", (name, value, limit) => expect(readLimit(name, value)).toBe(limit))

test.each([
  ["minutes", ["1,5h", "1,500h", "1h30", "30m1h", "h", "1:30", "$5", "0m"]],
  ["tokens", ["1,5k", "1.000", "1e6", "0x10", "200kb", 2 ** 53]],
  ["turns", ["", " ", "0", "-1", "30m", "unlimited", 0, -1, 1.5, NaN, true, [5], {}, undefined]],
  ["cost", ["1,50", "€5", "$", "$5$", "Infinity", Infinity, "9".repeat(400)]],
])("%s refuses by name what it cannot be sure of", (name, values) => {
  for (const value of values)
    expect(() => readLimit(name, value), JSON.stringify(value)).toThrow(`limits.${name} must be`)
})

test("a stray character anywhere makes a limit unreadable", () => {
  const readable = fc.constantFrom(["minutes", "1h30m"], ["tokens", "200k"], ["cost", "$12.50"], ["steps", "1,000"])
  const stray = fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((text) => !/[\d\s.dhkms]/iu.test(text))
  check(
    readable,
    fc.oneof(stray, fc.constantFrom(..."-+_,e%/".split(""))),
    fc.nat(6),
    ([name, text], character, at) => {
      expect(() => readLimit(name, text.slice(0, at) + character + text.slice(at))).toThrow(name)
    },
  )
})

test("any value is refused, or is a finite amount above zero; only null and none lift a limit", () => {
  const numberLike = fc.string({ unit: fc.constantFrom(..."0159.,$kmhse- ".split("")), maxLength: 6 })
  check(anyName, fc.oneof(numberLike, fc.double(), fc.jsonValue()), (name, value) => {
    try {
      const limit = readLimit(name, value)
      return value === null ? limit === null : limit > 0 && Number.isFinite(limit)
    } catch (error) {
      return error.type === "invalid_input" && error.message.includes(name)
    }
  })
})

test("a decimal comma is never read", () => {
  check(anyName, amount, fc.nat(99), fc.constantFrom("", "h", "m", "k"), (name, whole, part, unit) => {
    expect(() => readLimit(name, `${whole},${part}${unit}`)).toThrow(name)
  })
})

test("a time or a price reads back as it is shown", () => {
  check(amount, (count) => {
    expect(readLimit("minutes", formatMinutes(count))).toBe(count)
    expect(readLimit("cost", formatCost(count / 100))).toBe(count / 100)
  })
})

test.each([
  ["turns", 1, "1 turn"],
  ["steps", 1000, "1,000 steps"],
  ["minutes", 0, "0s"],
  ["cost", 0.00042, "$0.00042"],
  ["tokens", 1_250_000, "1.25M tokens"],
])("%s shows %d as %s", (name, value, text) => expect(formatAmount(name, value)).toBe(text))
