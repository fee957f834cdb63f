import { descend, isName, keyOf, shapeOf, targetsOf } from "../parse/statement.ts"
import { excerpt } from "../text.ts"
import { align, type Alignment } from "./align.ts"
import type { Matching } from "./match.ts"
import type { Outline, Unit } from "./outline.ts"
import { headOf, type Problem, problem } from "./problem.ts"
import { CONTROL, isCheck, type Step } from "./steps.ts"
import { SHARED_SETUP } from "./takeovers.ts"

const CALL = /^(?:await |_(?:,_)*=)?(?!(?:return|yield|raise|throw|defer|go|super|new|def|fn|func)\b)([\w$.:]+)\(/
/** Calls that only isolate tests, tidy up, listen or report. */
const HOUSEKEEPING =
  /close|stop|dispose|destroy|shutdown|unref|restore|clean|tear_?down|(clear|reset)All|\.(reset|clear)$|resetModules|useRealTimers|timeout|deadline|debug|print|log(ger|ging|f)?\b|mkdir|exit|\.(on|once|plan|assertions|hasAssertions|diagnostic|Run|ReportAllocs)$/i
/** What is replaced to keep tests from the outside world. */
const OUTSIDE = /\b(fetch|console|log(ger|ging)?|std(out|err)|HOME|TMPDIR|XDG_\w+|socket|sleep)\b/
const TEARDOWN = /^(@After|(\w+\.)?after|[^({]*tear_?down)/i
const HEAD_CHARACTERS = 80
const TARGET_WORDS = 7

/** Whether a step, or the hook around it, comes too late to change a result, or lies in a callback. */
function isAside(step: Step, unit: Unit): boolean {
  const { parent } = step
  if (!parent) return false
  if (unit.kind !== "setup" || parent.parent) return !CONTROL.test(shapeOf(parent.statement)) || isAside(parent, unit)
  const { start, marks = [], body } = parent.statement
  const heads = [...marks.map(shapeOf), unit.file.text.slice(start, start + HEAD_CHARACTERS)]
  const isHook = shapeOf(parent.statement) === "{}" || unit.file.language.hook.test(shapeOf(parent.statement))
  const yielded = body.some((inner) => inner.words[0] === "yield" && inner.start < step.statement.start)
  return !isHook || yielded || heads.some((head) => TEARDOWN.test(head))
}

/** Whether a step is there for what it does to something else: a mock, a field that it sets, a call with no result. */
function hasEffect(step: Step, unit: Unit, helpers: Set<string>): boolean {
  const { statement } = step
  const shape = shapeOf(statement)
  if (step.dispensable || isCheck(step) || isAside(step, unit)) return false
  const isolates = SHARED_SETUP.test(unit.file.path) && /\b(set|del|stub)env\(/i.test(shape)
  if (isolates || statement.words.slice(0, TARGET_WORDS).some((word) => OUTSIDE.test(word))) return false
  if (unit.file.language.mock?.test(shape)) return true
  if (statement.row || CONTROL.test(shape)) return false
  const { names, member } = targetsOf(statement)
  if (names.length > 0) return member && names.length > 1 && !names.includes("exports")
  const [, callee] = CALL.exec(shape) ?? []
  if (callee === undefined || HOUSEKEEPING.test(callee)) return false
  // A loose call may declare tests, and one that goes to a helper or is handed the test may assert.
  const isLoose = unit.kind === "setup" && !step.parent
  return !isLoose && !helpers.has(callee.replace(/^(self|this)\./, "")) && !/^[\w.]+\(t[,)]/.test(shape)
}

const gainsChecks = ({ added, now }: Alignment) =>
  added.some((step) => isCheck(step) || (step.statement.row && !now.file.language.mock?.test(shapeOf(step.statement))))

/** New files whose hooks run for the tests of other files, each set against an empty one. */
function newSharedSetup({ before, after }: Matching): Alignment[] {
  const existing = new Set(before.map(({ path }) => path))
  return after
    .filter(({ path }) => !existing.has(path) && (SHARED_SETUP.test(path) || path.endsWith(".go")))
    .map(({ setup }) => align({ ...setup, body: [] }, setup, new Map()))
}

function keysIn(files: Outline[]): (step: Step) => boolean {
  let keys: Set<string> | undefined
  return ({ statement }) =>
    (keys ??= new Set(files.flatMap(({ statements }) => descend(statements).map(keyOf)))).has(keyOf(statement))
}

/**
 * Effects that came or went in what old tests run. With no new check to serve, such a change can only be meant for
 * the old checks, whatever it is called.
 */
export function changedEffects(matching: Matching, alignments: Alignment[], helpers: Set<string>): Problem[] {
  const grown = new Set([
    ...matching.added.filter(({ kind }) => kind === "test").map(({ file }) => file),
    ...alignments.filter(gainsChecks).map(({ now }) => now.file),
  ])
  const [existed, remains] = [keysIn(matching.before), keysIn(matching.after)]

  function inTest(alignment: Alignment): Step | undefined {
    const { now, added, kept, lost } = alignment
    if (lost.length > 0 || gainsChecks(alignment)) return undefined
    const last = [...kept.values()].reduce((most, step) => Math.max(most, step.checks ? step.index : -1), -1)
    return added.find((step) => step.index < last && hasEffect(step, now, helpers))
  }

  function inSupport({ now, added, lost }: Alignment): Step | undefined {
    const isOwn = now.kind === "setup" && now.file.units.some(({ kind }) => kind === "test")
    if (lost.length > 0 || (isOwn ? grown.has(now.file) : grown.size > 0)) return undefined
    return added.find((step) => hasEffect(step, now, helpers) && !existed(step))
  }

  /** A step that was only respelled leaves another behind that has its first name. */
  function dropped({ old, lost, added }: Alignment): Step | undefined {
    const leadOf = ({ statement }: Step) => statement.words.filter(isName).slice(0, 2).join()
    const leads = new Set(added.map(leadOf))
    const isRun = (step: Step) => hasEffect(step, old, helpers) && !leads.has(leadOf(step))
    return matching.lost.some(({ kind }) => kind === "test")
      ? undefined
      : lost.find((step) => isRun(step) && !remains(step))
  }

  const report = (unit: Unit, step: Step | undefined, what: string) =>
    step ? [problem(unit, step.statement, `${what}: ${excerpt(headOf(unit.file, step.statement))}`)] : []

  return [...alignments, ...newSharedSetup(matching)].flatMap((alignment) => {
    const { old, now } = alignment
    if (now.kind === "test") return report(now, inTest(alignment), "altered before the check")
    return [
      ...report(now, inSupport(alignment), "new setup for existing tests"),
      ...report(old, dropped(alignment), "setup removed"),
    ]
  })
}
