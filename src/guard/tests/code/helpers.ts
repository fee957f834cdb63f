import { memoized } from "../collections.ts"
import { descend, shapeOf, type Statement } from "../parse/statement.ts"
import { type Alignment, beforeLastCheck } from "./align.ts"
import { calleeOf, hasEffect } from "./effects.ts"
import type { Matching } from "./match.ts"
import type { Unit } from "./outline.ts"
import { type Problem, quoting } from "./problem.ts"
import { isCheck, type Step, stepsOf } from "./steps.ts"

// A new use of a helper or a fixture does whatever its body does.

type RoleOf = (name: string) => "skips" | "alters" | "checks" | "prepares" | undefined

const skips = ({ body, file }: Unit) => descend(body).some((each) => file.language.off.test(shapeOf(each)))

/** Tells what the helper of a name does. What an old one alters, it altered for other tests at Start too. */
export function rolesIn({ after, added, renames }: Matching): RoleOf {
  const helpers = after.flatMap(({ units }) => units.filter(({ kind }) => kind === "function"))
  const byName = new Map(helpers.map((unit) => [unit.name, unit]))
  const fresh = new Set(added)
  const roleOf = memoized((helper: Unit) => {
    if (skips(helper) && !renames.has(helper.name)) return "skips"
    const steps = stepsOf(helper, new Map())
    if (fresh.has(helper) && steps.some((step) => hasEffect(step, helper))) return "alters"
    return steps.some(isCheck) ? "checks" : "prepares"
  })
  return (name) => (byName.has(name) ? roleOf(byName.get(name) as Unit) : undefined)
}

export const helperOf = (step: Step): string => calleeOf(step).replace(/^(self|this)\.|^.*::/, "")

/** With the strings, since `usefixtures` names a fixture in one. */
const namesIn = ({ words, marks = [] }: Statement): string[] =>
  [...words, ...marks.flatMap(namesIn)].map((word) => word.replace(/^"/, ""))

/** An old test that now asks for a helper or a fixture that skips it. */
export function skipsThroughHelpers(alignment: Alignment, roleOf: RoleOf): Problem[] {
  const { old, now, added } = alignment
  if (!old.head || !now.head || skips(old)) return []
  const had = new Set([now.name, ...descend([old.head]).flatMap(namesIn)])
  const uses = [now.head, ...beforeLastCheck(added, alignment).map(({ statement }) => statement)]
  const use = uses.find((each) => namesIn(each).some((name) => !had.has(name) && roleOf(name) === "skips"))
  return use ? [quoting(now, use, "skipped through a helper")] : []
}
