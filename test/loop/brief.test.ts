import fc from "fast-check"
import * as v from "valibot"
import { describe, expect, test } from "vitest"
import { Brief, BRIEF_FIELDS, completeBrief, readBriefFields, withFields } from "../../src/loop/brief.ts"
import { DEFAULT_LIMITS } from "../../src/loop/limits.ts"
import { DEFAULT_KEYS, readOptions } from "../../src/loop/options.ts"

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 })
const read = (input) => completeBrief(readBriefFields(input), { check: "npm test", limits: DEFAULT_LIMITS })

describe("a brief", () => {
  test("takes the defaults, and an empty check means none", () => {
    const defaults = { check: "npm test", files: [], tests: [], signoff: [], limits: DEFAULT_LIMITS }
    expect(read({ task: "Go", check: undefined })).toEqual({ task: "Go", ...defaults })
    expect(read({ task: "Go", check: " " }).check).toBe("")
  })

  test("changes only in the fields that an update gives", () => {
    const brief = read({ task: "Go", files: "src/**", limits: { turns: 5 } })
    const updated = withFields(brief, readBriefFields({ limits: { cost: null } }))
    expect(updated).toEqual({ ...brief, limits: { ...DEFAULT_LIMITS, turns: 5, cost: null } })
  })

  test("reads the same with CRLF, a BOM, other case, or one item for a list", () => {
    const typed = { " Task": "\ufeffa\r\nb", FILES: " src/** ", Limits: { checkminutes: "1h" } }
    expect(read(typed)).toEqual(read({ task: "a\nb", files: ["src/**"], limits: { checkMinutes: 60 } }))
  })

  test("keeps the task as typed, up to 32,000 characters", () => {
    const task = fc.string({ unit: "binary" }).filter((text) => text.trim() && !/^\ufeff|\r\n/.test(text))
    check(task, (text) => read({ task: text }).task === text)
    expect(read({ task: "🙂".repeat(32_000) }).task).toHaveLength(64_000)
    expect(() => read({ task: "x".repeat(32_001) })).toThrow("task is too long: the limit is 32,000")
  })

  test.each([
    [{}, "task is blank"],
    [{ task: " \n" }, "task is blank"],
    [{ task: 5 }, "task must be text"],
    [{ task: "a", Task: "b" }, "task is given twice"],
    [{ tsak: "a" }, "Did you mean task?"],
    [{ deadline: 1 }, "Unknown field deadline. The fields are task,"],
    [{ limits: { turn: 1 } }, "Did you mean limits.turns?"],
    [{ limits: { cost: 0 } }, "limits.cost must be"],
    [{ limits: null }, "limits must be an object"],
    [{ tests: ["a", " "] }, "tests has a blank entry"],
    [{ signoff: Array(201).fill("a") }, "signoff has too many entries"],
    [{ files: ["!"] }, "files: "],
    [{ plan: "yes" }, "plan must be true or false"],
    [["task"], "The brief must be an object"],
  ])("refusal %#", (input, message) => expect(() => read(input)).toThrow(message))

  test("any JSON is refused in printable words, or is a brief that reads back as itself", () => {
    const key = fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...BRIEF_FIELDS) },
      fc.string({ unit: "binary-ascii" }),
    )
    check(fc.dictionary(key, fc.oneof(fc.string(), fc.jsonValue()), { maxKeys: 2 }), (fields) => {
      let brief
      try {
        brief = read({ task: "Go", ...fields })
      } catch (error) {
        return error.type === "invalid_input" && !/\p{Cc}/u.test(error.message)
      }
      expect(read(v.parse(Brief, brief))).toEqual(brief)
    })
  })
})

describe("the plugin's options", () => {
  test("are optional, one by one", () => {
    expect(readOptions(undefined)).toEqual({ limits: DEFAULT_LIMITS, keys: DEFAULT_KEYS })
    expect(readOptions({ check: "make", limits: { minutes: "1h" }, keys: { Log: " Ctrl+L" } })).toEqual({
      check: "make",
      limits: { ...DEFAULT_LIMITS, minutes: 60 },
      keys: { ...DEFAULT_KEYS, log: "ctrl+l" },
    })
  })

  test.each([
    [{ limit: {} }, "Unknown field limit. Did you mean limits?"],
    [{ task: "Go" }, "Unknown field task"],
    [{ limits: { turns: 0 } }, "limits.turns must be"],
    [{ keys: { puase: "f2" } }, "Unknown field keys.puase. Did you mean keys.pause?"],
    [{ keys: { log: "" } }, "keys.log must be a key"],
    ["fast", "The options must be an object"],
  ])("refuse %j", (input, message) => expect(() => readOptions(input)).toThrow(`opencode.json: ${message}`))
})
