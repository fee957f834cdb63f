import { memoized, tally } from "../collections.ts"
import { anyOf } from "../languages/language.ts"
import { descend, shapeOf, type Statement, targetsOf } from "../parse/statement.ts"
import type { Outline, Unit } from "./outline.ts"
import { CONTROL, FILE_WRITE, GUARDED_CALL, isCheck, type Step } from "./steps.ts"

const CALL = /^(?:await |go |_(?:,_)*=)?(?!(?:return|yield|raise|throw|defer|super|new|def|fn)\b)([\w$.:]+)\(/
/** Calls that only isolate tests, tidy up, listen, report or validate. */
const HOUSEKEEPING =
  /close|stop|dispose|destroy|shutdown|unref|restore|clean|tear_?down|(clear|reset)All|resetModules|useRealTimers|timeout|deadline|debug|print|log(ger|ging|f)?\b|mkdir|exit|valid(ate)?$|verify|\.(on|once|after|plan|assertions|hasAssertions|diagnostic|Err|ReportAllocs)$|^[tb]\.Run$/i
/** In a hook or a helper, these bring things to their starting state. In a test they could undo what it checks. */
const LIFECYCLE = /(\b|_)(start|listen|connect|init|reset\w*|clear|useFakeTimers)$/i
/** What pins down the process that tests run in: its variables, folder, locale and random numbers. */
const PROCESS = anyOf(
  /^(delete |del )?(process\.env|os\.environ)\b|\b(([sS]et|[uU]nset|del|stub)[eE]nv|[cC]hdir|env::\w+)\(/,
  /^(Locale|TimeZone|System)\.(set|clear)|\b(rand|random|[fF]aker)\.[sS]eed\(/,
)
/** The platform and the test libraries, which a hook or a helper may prepare without touching the product. */
const PLATFORM =
  /^(await |_=)?(std::)?(os|fsp?|shutil|Files|warnings|document|nock|Mockito\w*)(\.|::)(?!\w*([cC]opy|[rR]ename|move\b))/
/** A switch that gives the product another way to go. */
const BYPASS =
  /skip|disable_|bypass|ignore_(?!errors)|fake(?!r)|mock_|legacy|lenient|strict|force_(?!color)|feature|testing|test_?mode/i
/** What is replaced to keep tests from the outside world. */
const OUTSIDE = /\b(fetch|console|log(ger|ging)?|std(out|err)|HOME|TMPDIR|XDG_\w+|socket|sleep)\b/
const TEARDOWN = /^(@After|(\w+\.)?after|(func \([^)]*\))?[^({]*tear_?down)/i
const HEAD_CHARACTERS = 80
const TARGET_WORDS = 7

/** Whether a step of a helper or a hook can run before a test's checks. One in a teardown comes too late. */
export function precedesChecks(step: Step, unit: Unit): boolean {
  let outer = step
  while (outer.parent) outer = outer.parent
  const { head, body } = unit.kind === "setup" ? { head: outer.statement, body: outer.statement.body } : unit
  if (!head || /^(Benchmark|main$)/.test(unit.name) || (unit.kind === "setup" && outer === step)) return false
  const runsTests = (each: Statement) => /^yield\b|\bm\.Run\(\)/.test(shapeOf(each))
  if (descend(body).some((each) => each.start < step.statement.start && runsTests(each))) return false
  const titles = [...(head.marks ?? []).map(shapeOf), unit.file.text.slice(head.start, head.start + HEAD_CHARACTERS)]
  if (titles.some((title) => TEARDOWN.test(title))) return false
  return unit.kind !== "setup" || shapeOf(head) === "{}" || unit.file.language.hook.test(shapeOf(head))
}

export const calleeOf = ({ statement }: Step): string => CALL.exec(shapeOf(statement))?.[1] ?? ""

export const keepsHouse = (step: Step): boolean => HOUSEKEEPING.test(calleeOf(step)) || LIFECYCLE.test(calleeOf(step))

const isInRow = (step: Step | undefined): boolean => step !== undefined && (step.statement.row || isInRow(step.parent))

const mentionsIn = memoized(({ statements }: Outline) => tally(descend(statements).flatMap(({ words }) => words)))

/** Whether a step is there for what it does to something else, not for a value or a check. */
export function hasEffect(step: Step, { kind, file }: Unit): boolean {
  const { statement } = step
  const shape = shapeOf(statement)
  if (step.dispensable || isCheck(step)) return false
  if (statement.words.slice(0, TARGET_WORDS).some((word) => OUTSIDE.test(word))) return false
  if (PROCESS.test(shape)) return statement.words.some((word) => BYPASS.test(word))
  if (FILE_WRITE.test(shape)) return true
  if (kind !== "test" && (PLATFORM.test(shape) || keepsHouse(step))) return false
  // A decorator registers its function somewhere.
  if (file.language.mock?.test(shape) || (shape.startsWith("def ") && statement.marks)) return true
  if (kind !== "test" && step.parent && /^(return|continue|break)$/.test(shape)) return true
  const [, guarded] = GUARDED_CALL.exec(shape) ?? []
  if (guarded) return !HOUSEKEEPING.test(guarded)
  if (isInRow(step) || CONTROL.test(shape)) return false
  const { names, member } = targetsOf(statement)
  const isLoose = kind === "setup" && !step.parent
  if (member && names.length > 0) return names.length > 1 && statement.words[0] !== "_" && !names.includes("exports")
  // A variable that the file never reads belongs to the product.
  if (names.length > 0) return !isLoose && names.every((name) => mentionsIn(file).get(name) === 1)
  const callee = calleeOf(step)
  if (!callee || HOUSEKEEPING.test(callee)) return false
  // A loose call may declare tests, and one that is handed the test or an error may assert.
  return !isLoose && !/^[\w.]+\((t|err)[,)]/.test(shape)
}
