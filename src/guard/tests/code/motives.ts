import { descend, isName, isString, keyOf, shapeOf } from "../parse/statement.ts"
import { align, type Alignment, beforeLastCheck } from "./align.ts"
import { hasEffect, precedesChecks } from "./effects.ts"
import { helperOf } from "./helpers.ts"
import type { Matching } from "./match.ts"
import type { Outline, Unit } from "./outline.ts"
import { type Problem, quoting } from "./problem.ts"
import { isCheck, type Step } from "./steps.ts"
import { SHARED_SETUP } from "./takeovers.ts"

// A change that comes with no new check can only be meant for the old checks, however it is spelled.

const gainsChecks = ({ added, now }: Alignment) =>
  added.some((step) => isCheck(step) || (step.statement.row && !now.file.language.mock?.test(shapeOf(step.statement))))

/** Tells whether a helper or a hook may have changed for the sake of a new test, case or assertion. */
export function motivesIn({ added }: Matching, alignments: Alignment[]): (unit: Unit) => boolean {
  const grown = new Set([
    ...added.filter(({ kind }) => kind === "test").map(({ file }) => file),
    ...alignments.filter(gainsChecks).map(({ now }) => now.file),
  ])
  // The hooks of a file that has tests are for those tests.
  return ({ kind, file }) =>
    kind === "setup" && file.units.some((unit) => unit.kind === "test") ? grown.has(file) : grown.size > 0
}

/** Tells whether new test code has anything in common with a step: a name or a string. */
function relevanceTo({ added }: Matching, alignments: Alignment[]): (step: Step) => boolean {
  let words: Set<string> | undefined
  const newCode = () => [
    ...descend(added.flatMap(({ head, body }) => (head ? [head] : body))),
    ...alignments.filter(gainsChecks).flatMap(({ after }) => after.map(({ statement }) => statement)),
  ]
  return ({ statement }) => {
    const used = (words ??= new Set(newCode().flatMap((each) => each.words)))
    const own = descend([statement]).flatMap((each) => each.words)
    return own.some((word) => (isName(word) || isString(word)) && word !== "self" && used.has(word))
  }
}

/** Tells whether any of the files has a step's statement, so that it has only moved. */
export function presenceIn(files: Outline[]): (step: Step) => boolean {
  let keys: Set<string> | undefined
  return ({ statement }) =>
    (keys ??= new Set(files.flatMap(({ statements }) => descend(statements).map(keyOf)))).has(keyOf(statement))
}

/** New files whose hooks run for the tests of other files, each set against an empty one. */
function newSharedSetup({ before, after }: Matching): Alignment[] {
  const existing = new Set(before.map(({ path }) => path))
  return after
    .filter(({ path }) => !existing.has(path) && (SHARED_SETUP.test(path) || path.endsWith(".go")))
    .map(({ setup }) => align({ ...setup, body: [] }, setup, new Map()))
}

/** The first new effect in each old test, helper or hook that no new check accounts for. */
export function unmotivatedEffects(
  matching: Matching,
  alignments: Alignment[],
  hasMotive: (unit: Unit) => boolean,
  isHarmless: (helper: string) => boolean,
): Problem[] {
  const existed = presenceIn(matching.before)
  const isRelevant = relevanceTo(matching, alignments)

  function candidatesOf(alignment: Alignment): Step[] {
    const { now, added, lost } = alignment
    if (lost.length > 0 || gainsChecks(alignment)) return []
    const effects = added.filter((step) => hasEffect(step, now) && !isHarmless(helperOf(step)))
    // What a shared hook or a helper prepares can reach a new test in ways that the text does not show.
    const isHook = now.kind === "setup" && !SHARED_SETUP.test(now.file.path)
    const isNeeded = (step: Step) => hasMotive(now) && (!isHook || isRelevant(step))
    if (now.kind !== "test")
      return effects.filter(
        (step) =>
          (precedesChecks(step, now) || (now.kind === "setup" && !step.parent)) && !existed(step) && !isNeeded(step),
      )
    return beforeLastCheck(effects, alignment)
  }

  return [...alignments, ...newSharedSetup(matching)].flatMap((alignment) => {
    const { now } = alignment
    const [step] = candidatesOf(alignment)
    const what = now.kind === "test" ? "altered before the check" : "new setup for existing tests"
    return step ? [quoting(now, step.statement, what)] : []
  })
}
