import { createPatch } from "diff"
import fc from "fast-check"
import { expect, test } from "vitest"
import { afterPatch, plain } from "../../src/guard/patch.ts"

const SEEDED = { seed: 1, numRuns: 2000 }
const line = fc.constantFrom("a", "b", "c", "", " ", "-- x", "++ x", "@@ -1 +1 @@", "\\ x", "x\ry", "x\u2028y")
const text = fc.array(line, { maxLength: 20, size: "max" }).map((lines) => lines.join("\n"))

test("the diff of two texts leads from one to the other", () => {
  const property = fc.property(text, text, fc.nat(4), (before, after, context) => {
    fc.pre(before !== after)
    expect(afterPatch(before, createPatch("f", before, after, "", "", { context }))).toBe(after || undefined)
  })
  fc.assert(property, SEEDED)
})

test.each([
  ["in the file only", plain],
  ["in the diff too", (same) => same],
])("a BOM and CRLF %s make no difference", (_, inDiff) => {
  const [before, after] = ["\uFEFFa\r\nb\r\n", "\uFEFFa\r\nc\r\n"]
  expect(afterPatch(before, createPatch("f", inDiff(before), inDiff(after)))).toBe("a\nc\n")
})

test("a diff of a new file needs no text", () => {
  expect(afterPatch(undefined, createPatch("f", "", "a\n"))).toBe("a\n")
})

test.each(["", "not a diff", "@@ -x +y @@\n+a\n", createPatch("f", "other\n", "b\n")])("%j does not fit", (patch) => {
  expect(afterPatch("a\n", patch)).toBe(false)
})
