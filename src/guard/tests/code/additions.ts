import { isName, isString, shapeOf, type Statement, targetsOf } from "../parse/statement.ts"
import { excerpt } from "../text.ts"
import type { Alignment } from "./align.ts"
import { EXPECTED } from "./losses.ts"
import { headOf, type Problem, problem, textOf } from "./problem.ts"
import { mockedNames, shrunkName } from "./scope.ts"
import { CONTROL, isCheck, RAISES, type Step } from "./steps.ts"

const LOOP = /^(for|while|loop|do|switch|select)\b/

function enclosing(step: Step, stops: (shape: string) => boolean): Step | undefined {
  let outer = step.parent
  while (outer && !stops(shapeOf(outer.statement))) outer = outer.parent
  return outer
}

const functionOf = (step: Step) => enclosing(step, (shape) => !CONTROL.test(shape))

/** For each added step, the strings, and the names with their present value, that an old step goes on to use. */
function readLater(after: Step[], kept: Set<Step>, visit: (step: Step, live: Set<string>) => void): void {
  const live = new Set<string>()
  for (const step of after.toReversed()) {
    const { words, assigns } = step.statement
    if (!kept.has(step)) {
      visit(step, live)
      continue
    }
    if (step.dispensable && !step.statement.body.length) continue
    const { names, member } = targetsOf(step.statement)
    if (!member) for (const name of names) live.delete(name)
    if (words[0] === "for") for (const name of words.slice(1, 4)) live.delete(name)
    const from = words[0] === "for" ? words.findIndex((word) => /^(in|of|:|=)$/.test(word)) : member ? 0 : assigns
    words.forEach((word, at) => {
      if (isString(word)) live.add(word)
      else if (at >= from && isName(word) && !/^[:=]$/.test(words[at + 1] ?? ""))
        live.add(words[at - 1] === "." ? `.${word}` : word)
    })
  }
}

function overwrites(statement: Statement, live: Set<string>, addsChecks: boolean): boolean {
  const { names, member } = targetsOf(statement)
  const declared =
    /^(?:def|function|fn|class|macro_rules!) ?(\w+)/.exec(shapeOf(statement))?.[1] ??
    (addsChecks ? undefined : shrunkName(statement))
  if (declared) return live.has(declared)
  if (/^(if|for|while|with|switch)$/.test(statement.words[0] ?? "")) return false
  if (!member) return names.some((name) => live.has(name))
  // Beside new checks, setting a field is their setup, unless it is a field of the result or of the assertions.
  const root = statement.words[0] as string
  return (
    names.length > 0 &&
    live.has(root) &&
    (!addsChecks || EXPECTED.test(root) || /^(result|actual|got|assert)$/.test(root))
  )
}

/** The added steps that keep old steps from running or failing as they did. */
export function harmfulAdditions({ now, before: oldSteps, after, added, lost, kept: pairs }: Alignment): Problem[] {
  if (added.length === 0) return []
  const { language } = now.file
  const isTest = now.kind === "test"
  const kept = new Set(pairs.values())
  /** The last old step inside each step, and under `undefined`, of the whole unit. */
  const lastKept = new Map<Step | undefined, number>()
  const previous = new Map<Step, Step | undefined>()
  const lastChild = new Map<Step | undefined, Step>()
  for (const step of after) {
    previous.set(step, lastChild.get(step.parent))
    lastChild.set(step.parent, step)
    if (!kept.has(step) || step.dispensable) continue
    lastKept.set(undefined, step.index)
    for (let outer = step.parent; outer; outer = outer.parent) lastKept.set(outer, step.index)
  }
  const asserts = isTest || after.some((step) => step.checks && kept.has(step))
  const expectsPanic = after.some(
    (step) => step.statement.row && kept.has(step) && /should_panic|expected=/.test(shapeOf(step.statement)),
  )

  // An assignment that was changed is reported as that, and one that is repeated sets up more checks.
  const reassigned = new Set(lost.flatMap(({ statement }) => targetsOf(statement).names))
  const addsChecks = added.some(isCheck)
  const addsCase = added.some(({ statement }) => statement.words[0] === "case")
  const oldKeys = new Set(oldSteps.map(({ key }) => key))

  function harm(step: Step, live: Set<string>): string | undefined {
    const { statement, parent } = step
    const shape = shapeOf(statement)
    const boundary = functionOf(step)
    const precedes = (scope: Step | undefined) => (lastKept.get(scope) ?? -1) > step.index
    if (mockedNames(statement, language, new Map()).some((name) => live.has(name) || live.has(`.${name}`)))
      return "mocked"
    if (statement.row || (boundary?.statement.row && !kept.has(boundary))) return undefined
    if (language.off.test(shape)) return lastKept.has(boundary) ? "skipped or expected to fail" : undefined
    if (isTest && !boundary && /^yield\b/.test(shape)) return "made a generator, which never runs"
    if (shape.startsWith("_=>") && precedes(parent)) return "cut short"
    if (shape === "break" && addsCase && parent?.statement.words[0] === "switch") return undefined
    const handled = parent !== undefined && !kept.has(parent) && previous.get(step)?.checks
    const leaves = /^(break|continue)\b/.test(shape) ? enclosing(step, (outer) => LOOP.test(outer)) : boundary
    const returns = /^(return|break|continue)\b(?! ?(done\(\w|Err\(|err$))/.test(shape) || language.exit?.test(shape)
    // Leaving a loop at its end still drops its later rounds.
    const loop = shape.startsWith("continue") ? undefined : enclosing(step, (outer) => /^(for|while)\b/.test(outer))
    const endsLoop = loop?.checks && lastKept.has(loop) && (leaves === loop || leaves === functionOf(loop))
    if (returns && !handled && (precedes(leaves) || endsLoop) && (asserts || !parent || /^return true$/i.test(shape)))
      return "cut short"
    if (returns && asserts && parent?.statement.words[0] === "finally" && lastKept.has(boundary))
      return "failure swallowed"
    const raises = /^(raise|throw|panic)\b/.test(shape)
    if (raises && (expectsPanic || (parent && kept.has(parent) && RAISES.test(shapeOf(parent.statement)))))
      return "expected error faked"
    if (!asserts) return undefined
    if (language.swallow.test(shape) && !step.checks) {
      const tried = previous.get(step)
      const catches = /^(catch|except)\b/.test(shape)
      const guards = catches
        ? tried && (kept.has(tried) || lastKept.has(tried))
        : precedes(boundary && functionOf(boundary)) && !boundary?.checks
      if (guards) return "failure swallowed"
    }
    const next = after[step.index + 1]?.statement.words[0]
    if (statement.words[0] === "case" && parent && kept.has(parent) && next === "default")
      return "one more result accepted"
    if (shape === "default" && parent && kept.has(parent) && shapeOf(parent.statement) === "select{}" && !addsChecks)
      return "no longer waits"
    const inReach = parent === undefined || lastKept.has(parent) || (lastKept.has(boundary) && !parent.checks)
    const isNew =
      !step.dispensable &&
      !(addsChecks && oldKeys.has(step.key)) &&
      !targetsOf(statement).names.some((name) => reassigned.has(name))
    return inReach && isNew && overwrites(statement, live, addsChecks) ? "overwritten before the check" : undefined
  }

  const problems: Problem[] = []
  const fresh = new Set(added)
  readLater(after, kept, (step, live) => {
    if (!fresh.has(step)) return
    const { statement, parent } = step
    const what = now.kind === "setup" ? undefined : harm(step, live)
    const shown =
      parent && fresh.has(parent) && CONTROL.test(shapeOf(parent.statement))
        ? textOf(now.file, parent.statement)
        : headOf(now.file, statement)
    if (what) problems.push(problem(now, statement, `${what}: ${excerpt(shown)}`))
  })
  return problems.reverse()
}
