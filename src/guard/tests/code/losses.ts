import { pairUp } from "../collections.ts"
import { isLiteral, isName, shapeOf, split, type Statement } from "../parse/statement.ts"
import { commonPrefix, contrast, excerpt } from "../text.ts"
import type { Alignment } from "./align.ts"
import { SOURCE, SUBTEST } from "./outline.ts"
import { headOf, type Problem, problem, quoting, textOf } from "./problem.ts"
import type { Step } from "./steps.ts"

export const EXPECTED = /expect|want|golden|answer/i

/** A step with its values blanked. */
function skeletonOf({ statement: { words } }: Step): string {
  return words
    .filter((word, at) => word !== "-" || !isLiteral(words[at + 1] ?? ""))
    .map((word) => (isLiteral(word) ? "_" : word))
    .join(" ")
}

/** Whether the first difference lies in the arguments of the code under test. */
function differsInInput(old: string[], now: string[]): boolean {
  const callees: string[] = []
  old.slice(0, commonPrefix(old, now)).forEach((word, at) => {
    if (word === "(") callees.push(old[at - 1] ?? "")
    else if (word === ")") callees.pop()
  })
  return callees.some((name) => isName(name) && !/^(assert|expect|to|is|Some|Ok|of)|equal|approx/i.test(name))
}

function describe(old: Step, now: Step): string {
  if (old.statement.words[0] === SOURCE) return "cases changed"
  if (old.statement.row) return "case or value changed"
  if (skeletonOf(old) !== skeletonOf(now)) return old.checks ? "assertion changed" : "changed"
  const expected = old.checks
    ? !differsInInput(old.statement.words, now.statement.words)
    : EXPECTED.test(old.statement.words[0] ?? "")
  return expected ? "expected value changed" : old.checks ? "input changed" : "value changed"
}

/** Whether the new step only has more named fields or arguments, or names that it passes on. */
function isExtended(old: Step, now: Step): boolean {
  const [before, after] = [old.statement.words, now.statement.words]
  const same = commonPrefix(before, after)
  const inserted = after.slice(same, same + after.length - before.length)
  if (inserted.length === 0 || before.slice(same).join(" ") !== after.slice(same + inserted.length).join(" "))
    return false
  const parts = split(inserted, ",").filter((part) => part.length > 0)
  const listed =
    inserted[0] === "," || inserted.at(-1) === "," || /^[({]$/.test(before[same - 1] ?? "") || inserted.length > 2
  return listed && parts.every((part) => /^[:=]$/.test(part[1] ?? "") || (part.length === 1 && isName(part[0])))
}

/** Whether the new step only hands on more names, such as a new collaborator, and no new value. */
function passesMore(old: Step, now: Step | undefined): boolean {
  const valuesIn = ({ statement }: Step) => statement.words.filter(isLiteral).length
  return now !== undefined && isExtended(old, now) && valuesIn(old) === valuesIn(now)
}

/** Support code may be reworked for new tests. Its checks, its cases, its values and what it returns always count. */
function mattersInSupport({ old }: Alignment, step: Step, successor: Step | undefined, asserts: boolean): boolean {
  const extended = successor !== undefined && isExtended(step, successor)
  if (step.checks) return true
  if (step.statement.row) return !extended || EXPECTED.test(old.name) || old.kind !== "function"
  if (successor && skeletonOf(step) === skeletonOf(successor)) return true
  if (extended) return EXPECTED.test(old.name)
  const reassigned = step.statement.assigns > 0 && successor?.statement.words[0] === step.statement.words[0]
  if (old.kind === "setup") return step.parent === undefined ? makesTests(step) : reassigned
  if (old.kind === "value")
    return step.statement.words.some(isLiteral) || successor?.statement.words.some(isLiteral) === true
  return (
    asserts || (old.body.length === 1 && step.parent === undefined) || /^(return|yield)\b/.test(shapeOf(step.statement))
  )
}

/** A loose call such as `check(2, 3, 5)` or `table_test!(…)`, or a row of such a macro, is a test in all but name. */
function makesTests({ statement }: Step): boolean {
  const shape = shapeOf(statement)
  return (
    /^(await )?\w+!?\(|^\w+:.*=>/.test(shape) &&
    !/^(before|after|require|setTimeout)/.test(shape) &&
    statement.words.some(isLiteral)
  )
}

/** Says what became of each old step that did not survive. `isHeld` steps of support code count as those of a test. */
export function losses(alignment: Alignment, lost: Step[], isHeld: (step: Step) => boolean): Problem[] {
  const { old, now, before, added, moved } = alignment
  const isTest = old.kind === "test"
  const asserts = before.some((step) => step.checks)
  const relocated = pairUp(lost, added, [(step) => step.key])
  const placed = (key: (step: Step) => string | undefined) => (step: Step) =>
    `${step.context} ${step.statement.row} ${key(step)}`
  const { pairs } = pairUp(
    relocated.lost,
    relocated.added.filter((step) => !step.dispensable || step.checks),
    [placed(skeletonOf), skeletonOf, placed((step) => step.statement.words[0]), placed((step) => String(step.checks))],
  )
  const gone = new Set(lost)
  const wrappers = new Set<Step>()
  const problems = lost.flatMap((step): Problem[] => {
    const same = relocated.pairs.get(step)
    const parentGone = step.parent !== undefined && gone.has(step.parent)
    const was = headOf(old.file, step.statement)
    if (same) {
      let wrapper = same.parent
      while (wrapper?.dispensable) wrapper = wrapper.parent
      if (parentGone || !(isTest || step.checks) || (wrapper && wrappers.has(wrapper))) return []
      if (!wrapper) return [problem(now, same.statement, `moved out of its block: ${excerpt(was)}`)]
      wrappers.add(wrapper)
      const inside = excerpt(headOf(now.file, wrapper.statement))
      return [problem(now, wrapper.statement, `now runs only inside ${inside}: ${excerpt(was)}`)]
    }
    const successor = pairs.get(step)
    const matters =
      isTest || mattersInSupport(alignment, step, successor, asserts) || (isHeld(step) && !passesMore(step, successor))
    if (step.key === SUBTEST || !matters) return []
    if (successor) {
      const show = was === headOf(now.file, successor.statement) ? textOf : headOf
      const texts = contrast(show(old.file, step.statement), show(now.file, successor.statement))
      return [problem(now, successor.statement, `${describe(step, successor)}: ${texts}`)]
    }
    if (parentGone && !pairs.has(step.parent as Step)) return []
    const kind = step.statement.row ? "case" : step.checks ? "assertion" : "statement"
    return [problem(old, step.statement, `${kind} removed: ${excerpt(textOf(old.file, step.statement))}`)]
  })
  const reordered = isTest && problems.length === 0 && moved && alignment.kept.get(moved)
  return reordered ? [quoting(now, reordered.statement, "steps reordered")] : problems
}

function defaultsOf({ words }: Statement): string[] {
  const parameters = split(words.slice(words.indexOf("(") + 1, Math.max(words.lastIndexOf(")"), 0)), ",")
  return parameters.flatMap((parameter) => split(parameter, "=")[1]?.join(" ") ?? [])
}

/** A default in a helper's parameters, such as a tolerance, is an input of every test that calls it. */
export function changedDefaults({ old, now }: Alignment): Problem[] {
  if (old.kind !== "function" || !old.head || !now.head) return []
  const values = new Set(defaultsOf(now.head))
  if (defaultsOf(old.head).every((value) => values.has(value))) return []
  return [
    problem(now, now.head, `default changed: ${contrast(headOf(old.file, old.head), headOf(now.file, now.head))}`),
  ]
}
