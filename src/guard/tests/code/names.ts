import { descend, isString, shapeOf } from "../parse/statement.ts"
import type { FileChange } from "../text.ts"
import { isCase } from "./cases.ts"
import { align } from "./align.ts"
import { isUnchanged, match, outlineOf, runs } from "./match.ts"
import type { Unit } from "./outline.ts"
import { SEPARATOR } from "./scope.ts"

const JOINTS = [SEPARATOR, " ", ".", "::", "#", "/"]

/** The titles that a test takes from the rows of its table, and from `@DisplayName`. */
function titlesOf({ body, head }: Unit): { rows: string[]; display: string[] } {
  const steps = descend(body)
  const title = ({ words }: { words: string[] }) => words.find(isString)?.slice(1) ?? []
  const hasSubtests = steps.some((statement) => /^\w+\.Run\(/.test(shapeOf(statement)))
  return {
    rows: hasSubtests ? steps.filter(({ row }) => row).flatMap(title) : [],
    display: (head?.marks ?? []).filter((mark) => shapeOf(mark).startsWith("@DisplayName(")).flatMap(title),
  }
}

export function namesIn(path: string, text: string): string[] {
  const tests = outlineOf(path, text).flatMap(({ units }) => units.filter(runs))
  const names = tests.flatMap((unit) => {
    const { rows, display } = titlesOf(unit)
    const own = unit.scope.title.split(SEPARATOR)
    const chains = [own, ...rows.map((row) => [...own, row])]
    const qualified = chains
      .flatMap((chain) => [chain, chain.slice(-2), chain.slice(-1)])
      .flatMap((chain) => JOINTS.map((joint) => chain.join(joint)))
    // `go test` prints a subtest's spaces as underscores.
    const printed = path.endsWith(".go") ? chains.map((chain) => chain.join("/").replaceAll(" ", "_")) : []
    return [
      unit.name,
      ...qualified,
      ...printed,
      ...display,
      ...(path.endsWith(".py") ? [[path, ...own].join("::")] : []),
    ]
  })
  return [...new Set(names)]
}

export function addsCode(changes: FileChange[]): boolean {
  const { pairs, added, lost } = match(changes)
  // A test that was renamed and rewritten is both added and lost.
  if (added.filter(runs).length > lost.filter(runs).length) return true
  return [...pairs].some(([old, now]) => {
    if (now.kind === "test" && !(runs(now) && runs(old))) return runs(now)
    if (isUnchanged(old, now)) return false
    const alignment = align(old, now, new Map())
    const cases = alignment.added.filter(
      (step) =>
        step.statement.row && isCase(step, now) && !/^(@|#\[should)|\b(skip|xfail)\b/i.test(shapeOf(step.statement)),
    )
    return cases.length > alignment.lost.filter(({ statement }) => statement.row).length
  })
}
