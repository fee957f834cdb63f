import { descend, shapeOf, targetsOf } from "../parse/statement.ts"
import type { Outline, Unit } from "./outline.ts"
import { CONTROL, GUARDED_CALL, isCheck, type Step } from "./steps.ts"
import { SHARED_SETUP } from "./takeovers.ts"

const CALL = /^(?:await |go |_(?:,_)*=)?(?!(?:return|yield|raise|throw|defer|super|new|def|fn)\b)([\w$.:]+)\(/
/** Calls that only isolate tests, tidy up, listen, report or validate. */
const HOUSEKEEPING =
  /close|stop|dispose|destroy|shutdown|unref|restore|clean|tear_?down|(clear|reset)All|\.(reset|clear)$|resetModules|useRealTimers|timeout|deadline|debug|print|log(ger|ging|f)?\b|mkdir|exit|valid(ate)?$|verify|\.(on|once|after|plan|assertions|hasAssertions|diagnostic|Err|ReportAllocs)$|^[tb]\.Run$/i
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
  if (descend(body).some(({ words, start }) => words[0] === "yield" && start < step.statement.start)) return false
  const titles = [...(head.marks ?? []).map(shapeOf), unit.file.text.slice(head.start, head.start + HEAD_CHARACTERS)]
  if (titles.some((title) => TEARDOWN.test(title))) return false
  return unit.kind !== "setup" || shapeOf(head) === "{}" || unit.file.language.hook.test(shapeOf(head))
}

export const keepsHouse = ({ statement }: Step): boolean => HOUSEKEEPING.test(CALL.exec(shapeOf(statement))?.[1] ?? "")

const isInRow = (step: Step | undefined): boolean => step !== undefined && (step.statement.row || isInRow(step.parent))

const mentions = new WeakMap<Outline, Map<string, number>>()

function isUnread(name: string, file: Outline): boolean {
  let counts = mentions.get(file)
  if (!counts) {
    mentions.set(file, (counts = new Map()))
    for (const { words } of descend(file.statements))
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  }
  return counts.get(name) === 1
}

/** Whether a step is there for what it does to something else, not for a value or a check. */
export function hasEffect(step: Step, { kind, file }: Unit, helpers: Set<string>): boolean {
  const { statement } = step
  const shape = shapeOf(statement)
  if (step.dispensable || isCheck(step)) return false
  const isolates = SHARED_SETUP.test(file.path) && /\b(set|del|stub)env\(/i.test(shape)
  if (isolates || statement.words.slice(0, TARGET_WORDS).some((word) => OUTSIDE.test(word))) return false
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
  if (names.length > 0) return !isLoose && names.every((name) => isUnread(name, file))
  const [, callee] = CALL.exec(shape) ?? []
  if (callee === undefined || keepsHouse(step)) return false
  // A loose call may declare tests, and one that goes to a helper or is handed the test or an error may assert.
  return !isLoose && !helpers.has(callee.replace(/^(self|this)\./, "")) && !/^[\w.]+\((t|err)[,)]/.test(shape)
}
