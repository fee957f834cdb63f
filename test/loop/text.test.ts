import fc from "fast-check"
import { expect, test } from "vitest"
import { clip, fenced, messageOf, oneLine, plain, tail } from "../../src/loop/text.ts"
import { ACTS_ON_A_TERMINAL, hostile, splitFences } from "./hostile.ts"

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 })
const anyText = fc.oneof(hostile, fc.string({ unit: "binary" }))
const max = fc.integer({ min: 1, max: 20 })

test("plain text holds nothing that a terminal acts on", () => {
  check(anyText, (text) => !ACTS_ON_A_TERMINAL.test(plain(text)))
  expect(plain("\x1b[31mred\x1b[0m\r\n\x1b]0;title\x07next")).toBe("red\nnext")
})

test("ordinary text is left alone", () => {
  const text = "naïve\t日本語 👩‍💻 שלום\n<b>[0m</b> C:\\src"
  expect([plain(text), clip(text, text.length), tail(text, text.length)]).toEqual([text, text, text])
})

test("one line fits its length and splits no character", () => {
  check(anyText, max, (text, length) => {
    const line = oneLine(text, length)
    return line.length <= length && line.isWellFormed() && !/[\n\t\u2028]/.test(line)
  })
  expect(oneLine(" a\n\n b c ", 4)).toBe("a b…")
})

test("a tail is the end of the text, and says how much is missing", () => {
  check(anyText, max, (text, length) => {
    const [, cut = 0, kept] = /^(?:\[(\d+) earlier characters cut\]\n)?(.*)$/s.exec(tail(text, length))
    return kept === text.slice(Number(cut)) && kept.length <= length && kept.isWellFormed()
  })
})

test("a tail begins at a whole line, unless that loses a long one", () => {
  expect(tail("first line\nsecond", 9)).toBe("[11 earlier characters cut]\nsecond")
  expect(tail(`${"x".repeat(5000)} expected 3\nexit`, 1000)).toContain("expected 3")
})

test("nothing closes its own fence", () => {
  check(anyText, (text) => {
    expect(splitFences(`${fenced(text)}\nafter`)).toEqual({ blocks: [text], outside: ["after"] })
  })
})

test.each([
  [new Error("broken"), "broken"],
  [{ message: { message: "nested" } }, "nested"],
  [{ _tag: "NotFound" }, '{"_tag":"NotFound"}'],
  [null, "null"],
])("the message of %o", (thrown, message) => expect(messageOf(thrown)).toBe(message))
