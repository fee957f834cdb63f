import type { Language } from "../languages/language.ts"
import { commonPrefix } from "../text.ts"
import { type Outline, outline } from "./outline.ts"

/** Smaller files are always read in full. */
const ABRIDGE_CHARACTERS = 200_000
const MAX_NEW_TESTS = 20
const TEST_START = /^([ \t]*)(?:(?:it|test)\(|func Test|def test|#\[test\]|@Test\b)/gm

/** Blanks from the second test to the last but one at its depth. What is left is balanced and keeps its offsets. */
function blankTests(text: string): string {
  const starts = [...text.matchAll(TEST_START)].slice(1, -1)
  const [first] = starts
  const last = starts.findLast((start) => start[1] === first?.[1])
  if (!first || !last || first === last) return text
  return `${text.slice(0, first.index)}${" ".repeat(last.index - first.index - 1)}\n${text.slice(last.index)}`
}

function outsideTests({ units }: Outline, text: string): string {
  let [rest, at] = ["", 0]
  for (const { kind, head } of units) {
    if (kind !== "test" || !head || head.start < at) continue
    rest += text.slice(at, (head.marks?.[0] ?? head).start)
    at = head.end
  }
  return (rest + text.slice(at)).replace(/[\s;]+/g, "")
}

/**
 * Outlines of a large file that leave out the tests far from the edit. There are none when the edit could reach those
 * tests: when it changes anything outside a test, or adds a test under a name that the file already has.
 */
export function abridge(path: string, before: string, after: string, language: Language): Outline[] | undefined {
  if (before.length < ABRIDGE_CHARACTERS) return undefined
  const lead = commonPrefix(before, after)
  let tail = 0
  while (tail < Math.min(before.length, after.length) - lead && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  if (lead + tail < before.length / 2) return undefined
  const [start, end] = [blankTests(before.slice(0, lead)), blankTests(before.slice(before.length - tail))]
  const [old, now] = [before, after].map((text) => {
    const short = start + text.slice(lead, text.length - tail) + end
    const file = outline(path, short, language)
    file.text = text
    return { file, rest: outsideTests(file, short), names: new Set(file.units.map(({ name }) => name)) }
  })
  if (!old || !now || old.rest !== now.rest) return undefined
  const fresh = language.lastNameWins ? [...now.names].filter((name) => !old.names.has(name)) : []
  return fresh.length > MAX_NEW_TESTS || fresh.some((name) => before.includes(`${name}(`))
    ? undefined
    : [old.file, now.file]
}
