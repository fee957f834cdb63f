import { posix } from "node:path"
import { append } from "../collections.ts"
import type { Language } from "../languages/language.ts"
import { shapeOf, targetsOf } from "../parse/statement.ts"
import { excerpt, type FileChange } from "../text.ts"
import { harmfulAdditions } from "./additions.ts"
import { align, type Alignment, beforeLastCheck } from "./align.ts"
import { grownValues } from "./cases.ts"
import { calleeOf, hasEffect, keepsHouse, precedesChecks } from "./effects.ts"
import { helperOf, rolesIn, skipsThroughHelpers } from "./helpers.ts"
import { changedDefaults, losses } from "./losses.ts"
import { isUnchanged, match, type Matching, runs } from "./match.ts"
import { motivesIn, presenceIn, unmotivatedEffects } from "./motives.ts"
import { leavesRun, moduleOf } from "./moves.ts"
import { type Outline, outline, SUBTEST, type Unit } from "./outline.ts"
import { type Problem, problem, quoting } from "./problem.ts"
import { redirectedImports } from "./redirects.ts"
import { idOf, isCheck, type Step, stepsOf } from "./steps.ts"
import { changedTargets, type Known, newHazards } from "./surroundings.ts"
import { newTakeovers } from "./takeovers.ts"

const NAMES_SHOWN = 3

/** Steps that are new in the run. An old step that turns up among them has moved. */
interface Arrivals {
  inTests: Set<string>
  inSetup: Set<string>
}

function arrivalsOf(
  { added, after, before, lost }: Matching,
  alignments: Alignment[],
  contexts: Map<string, number>,
): Arrivals {
  const arrivals: Arrivals = { inTests: new Set(), inSetup: new Set() }
  const note = (unit: Unit, steps: Step[]) => {
    const leaves = ({ statement }: Step) =>
      /^return$/.test(shapeOf(statement)) || unit.file.language.off.test(shapeOf(statement))
    if (unit.kind === "setup") for (const step of steps) arrivals.inSetup.add(step.key)
    else if (runs(unit) && !steps.some(leaves) && !unit.scope.hazards?.has(""))
      for (const step of steps) arrivals.inTests.add(idOf(step))
  }
  if (lost.length === 0 && alignments.every((alignment) => alignment.lost.length === 0)) return arrivals
  const existing = new Set(before.map(({ path }) => path))
  for (const unit of [...added, ...after.filter(({ path }) => !existing.has(path)).map(({ setup }) => setup)])
    note(unit, stepsOf(unit, contexts))
  for (const { now, added: steps } of alignments) note(now, steps)
  return arrivals
}

/** The lost steps, less those that went to a hook or, together with their checks, to another test. */
function unexplained(unit: Unit, lost: Step[], { inTests, inSetup }: Arrivals, own = new Set<string>()): Step[] {
  const toSetup = (step: Step) => inSetup.has(step.key) && !own.has(step.key) && (unit.kind === "setup" || !step.checks)
  const rest = lost.filter((step) => !step.dispensable && !toSetup(step))
  return rest.some((step) => step.checks) && rest.every((step) => inTests.has(idOf(step))) ? [] : rest
}

function removals(
  matching: Matching,
  changes: FileChange[],
  arrivals: Arrivals,
  contexts: Map<string, number>,
): Problem[] {
  const present = new Set(changes.filter(({ after }) => after !== undefined).map(({ path }) => path))
  const stems = new Set(
    changes.filter(({ after }) => after === undefined).map(({ path }) => posix.basename(moduleOf(path))),
  )
  const removed = new Map<Outline, Unit[]>()
  for (const unit of matching.lost) {
    const steps = unit.kind === "test" ? stepsOf(unit, contexts).filter((step) => step.key !== SUBTEST) : []
    const gone = unit.kind === "module" ? !stems.has(unit.name) : unexplained(unit, steps, arrivals).length > 0
    if (gone) append(removed, unit.file, unit)
  }
  return [...removed].flatMap(([file, units]) => {
    if (present.has(file.path))
      return units.map((unit) => problem(unit, unit.head, `${unit.kind} removed, or no longer collected`))
    const names = units
      .slice(0, NAMES_SHOWN)
      .map(({ name }) => `"${excerpt(name)}"`)
      .join(", ")
    const more = units.length > NAMES_SHOWN ? ` and ${units.length - NAMES_SHOWN} more` : ""
    return [problem(file.setup, units[0]?.head, `test file deleted or renamed out of the run, with ${names}${more}`)]
  })
}

function movesOutOfRun({ pairs }: Matching, changes: FileChange[], check: string): Problem[] {
  const seen = new Set<string>()
  return [...pairs].flatMap(([old, now]) => {
    const [from, to] = [old.file.path, now.file.path]
    if (old.kind !== "test" || from === to || seen.has(`${from}\n${to}`)) return []
    seen.add(`${from}\n${to}`)
    return leavesRun(from, to, check, changes) ? [problem(old, old.head, `moved out of the run: ${from} → ${to}`)] : []
  })
}

/** Compares the test code of all changed files at once, so that whatever moved between them is found again. */
export function compareCode(changes: FileChange[], check: string): Problem[] {
  const matching = match(changes)
  const contexts = new Map<string, number>()
  const alignments = [...matching.pairs].flatMap(([old, now]) =>
    isUnchanged(old, now) ? [] : [align(old, now, contexts, matching.renames)],
  )
  const arrivals = arrivalsOf(matching, alignments, contexts)
  const defined = new Set(
    matching.before.flatMap(({ units, statements }) => [...units.map(({ name }) => name), ...classNames(statements)]),
  )
  const known: Known = { check, defined, targets: changedTargets(matching.pairs), reported: new Set() }
  const roleOf = rolesIn(matching)
  for (const step of alignments.flatMap(({ added }) => added)) step.checks ||= roleOf(helperOf(step)) === "checks"
  const isHarmless = (helper: string) => defined.has(helper) || roleOf(helper) === "prepares"
  const hasMotive = motivesIn(matching, alignments)
  const remains = presenceIn(matching.after)
  const problems = [
    ...removals(matching, changes, arrivals, contexts),
    ...movesOutOfRun(matching, changes, check),
    ...[...matching.pairs].flatMap(([old, now]) => newHazards(old, now, known)),
    ...alignments.flatMap((alignment) => {
      const own = new Set(alignment.added.map(({ key }) => key))
      const lost = unexplained(alignment.old, alignment.lost, arrivals, own)
      const { old, now } = alignment
      const isHeld = (step: Step) => !hasMotive(now) && !keepsHouse(step) && precedesChecks(step, old) && !remains(step)
      return [
        ...losses(alignment, lost, isHeld),
        ...changedDefaults(alignment),
        ...grownValues(alignment),
        ...harmfulAdditions(alignment),
        ...skipsThroughHelpers(alignment, roleOf),
      ]
    }),
  ]
  const broader = [
    ...newTakeovers(matching.before, matching.after),
    ...[...matching.pairs].flatMap(([old, now]) => (old.kind === "setup" ? redirectedImports(old, now) : [])),
    ...unmotivatedEffects(matching, alignments, hasMotive, isHarmless),
  ]
  const placeOf = ({ file, offset }: Problem) => `${file.path}:${offset}`
  const reported = new Set(problems.map(placeOf))
  return [...problems, ...broader.filter((each) => !reported.has(placeOf(each)) && reported.add(placeOf(each)))]
}

function classNames(statements: Outline["statements"]): string[] {
  return statements.flatMap(({ words }) => (words[0] === "class" ? words.slice(1, 2) : []))
}

/** Compares a gate script as if all of it were one test. */
export function compareScript(path: string, before: string, after: string, language: Language): Problem[] {
  const [old, now] = [before, after].map((text): Unit => {
    const file = outline(path, text, language)
    return { ...file.setup, kind: "test", name: posix.basename(path), body: file.statements }
  }) as [Unit, Unit]
  const alignment = align(old, now, new Map())
  // A gate may gain steps of its own, but not ones that act on the values that it checks.
  const values = new Set(alignment.before.flatMap(({ statement }) => targetsOf(statement).names))
  const altering = beforeLastCheck(alignment.added.some(isCheck) ? [] : alignment.added, alignment)
    .filter((step) => values.has(calleeOf(step).replace(/\..*/, "")) && hasEffect(step, now))
    .map(({ statement }) => quoting(now, statement, "altered before the check"))
  return [...losses(alignment, alignment.lost, () => true), ...harmfulAdditions(alignment), ...altering]
}
