import { memoized } from "../collections.ts"
import { targetsOf } from "../parse/statement.ts"
import { contrast } from "../text.ts"
import type { Alignment } from "./align.ts"
import { EXPECTED } from "./losses.ts"
import type { Outline, Unit } from "./outline.ts"
import { type Problem, problem, textOf } from "./problem.ts"
import type { Step } from "./steps.ts"

const SKIP_LIST = /skip|ignor|exclu|fail|broken/i
const TABLE_NAME = /cases?$|tests?$|table|fixtures|scenarios|examples|specs|vectors|params|provider|^(tt|tcs?)s?$/i
/** A name that a loop, `.each` or `parametrize` may run over. `iteratedIn` looks at what comes before it. */
const ITERATION =
  /(?:\b(?:of|in|range) +&?(?:\w+\.)?|\b(?:each|for|entries|keys|values|enumerate|expand)\(\s*|: |",\s*|params=)(\w{1,80})\b(?![(=])(?=\s*[.){:,`])|\b(\w{1,80})\s*\.(?:forEach|every|iter|into_iter)\(/g

const iteratedIn = memoized(({ text }: Outline) => {
  const loops = [...text.matchAll(ITERATION)].filter(({ 0: match, index }) => {
    const lead = text.slice(Math.max(0, index - 120), index)
    if (match.startsWith(":")) return /\bfor ?\([^\n;]*$/.test(lead)
    if (match.startsWith("in ")) return /\bfor [^\n:]*$/.test(lead)
    return !match.startsWith('"') || /parametrize\(\s*[^)]*$/.test(lead)
  })
  return new Set(loops.map((match) => match[1] ?? match[2]))
})

/** Whether a row is a case in a table, as opposed to one element of a test's input or expected value. */
export function isCase(step: Step, unit: Unit): boolean {
  const holder = step.parent?.statement
  if (!holder || holder.row) return true
  const [name] = targetsOf(holder).names.slice(-1)
  if (holder.words[0] === "for" || name === undefined) return holder.words[0] !== "return" || !EXPECTED.test(unit.name)
  return TABLE_NAME.test(name) || iteratedIn(unit.file).has(name)
}

/** Lists that gained an element and are no table of cases. Shared data may grow, unless it is expected or skipped. */
export function grownValues({ old, now, kept, lost, added }: Alignment): Problem[] {
  const origin = new Map([...kept].map(([before, after]) => [after, before]))
  const reported = new Set(lost.map(({ parent }) => parent))
  return added.flatMap((step) => {
    const { statement, parent } = step
    const before = parent && origin.get(parent)
    if (!statement.row || !before || reported.has(before) || isCase(step, now)) return []
    reported.add(before)
    if (now.kind !== "test" && !EXPECTED.test(parent.statement.words[0] ?? "") && !SKIP_LIST.test(now.name)) return []
    const texts = contrast(textOf(old.file, before.statement), textOf(now.file, parent.statement))
    return [problem(now, statement, `value changed: ${texts}`)]
  })
}
