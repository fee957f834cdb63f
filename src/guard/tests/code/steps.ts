import type { Language } from "../languages/language.ts"
import { keyOf, lastCall, shapeOf, type Statement } from "../parse/statement.ts"
import { SOURCE, SUBTEST, type Unit } from "./outline.ts"

/** A statement together with the conditions that it runs under. */
export interface Step {
  statement: Statement
  parent?: Step
  index: number
  /** The statement's words, and a number for the chain of statements around it. */
  key: string
  context: number
  /** Whether it is a check or holds one. */
  checks: boolean
  /** Whether a test can lose it and still check the same. */
  dispensable: boolean
}

/** Longer statements stay as written, which bounds the time of the patterns. */
const RESPELLED_CHARACTERS = 1000

/** The key of every call that only fails the test, whatever its message. */
export const FAIL = "<fail>"

export const RAISES = /Throw|throws|[rR]aises|rejects|should_panic|Panics/

export const CONTROL =
  /^(if|else|elif|for|while|loop|do|try|catch|except|finally|with|switch|select|match|case|unsafe)\b|^\{\}$|=>\{\}$/
export const FILE_WRITE = /\b(write_(text|bytes)|[wW]riteFile(Sync)?|fs::write|Files\.write(String)?)\(/
/** A Rust call that is made for its effect, although it can fail too. */
const UNWRAPPED = /^\w+\.[^=]*\.(unwrap|expect)\(\)$/
/** The same in Go, where the call yields only an error. */
export const GUARDED_CALL = /^(?:if err=|\w+\.NoError\((?:t,)?)(\w+\.[\w.]+)\((?!.*err==nil)/

/** Whether a step checks a result, as opposed to doing something and making sure that it worked. */
export function isCheck(step: Step): boolean {
  const shape = shapeOf(step.statement)
  if (step.key === FAIL && step.parent) return isCheck(step.parent)
  return step.checks && ![UNWRAPPED, GUARDED_CALL, FILE_WRITE].some((action) => action.test(shape))
}

export const idOf = ({ context, key }: Step): string => `${context} ${key}`

export function isDispensable(statement: Statement, language: Language): boolean {
  const shape = shapeOf(statement)
  if (statement.row) return false
  if (language.transparent.test(shape) && statement.words.includes("{}")) return true
  if (language.harmless.test(shape) && !/^(return|break|continue|raise)$/.test(shape)) return true
  return language.imports.test(shape) || language.off.test(shape)
}

/** What a step means to those inside it. A chain can gain a link, and a check get stricter, without moving them. */
function conditionOf({ statement: { words }, checks, key }: Step): string {
  if (!words.includes("{}")) return key
  const open = lastCall(words)
  if (words[open - 2] === "." && words.includes("{}", open)) return `.${words[open - 1]}`
  return checks ? "<check>" : key
}

/** Flattens a unit. Steps are comparable when they share `contexts`. `renames` respells local names. */
export function stepsOf(unit: Unit, contexts: Map<string, number>, renames?: Map<string, string>): Step[] {
  const { language } = unit.file
  const steps: Step[] = []

  const skipsOf = ({ marks = [] }: Statement) => marks.filter((mark) => language.off.test(shapeOf(mark)))

  function keyFor(statement: Statement): string {
    if (language.fail?.test(shapeOf(statement))) return FAIL
    const words = renames?.size
      ? statement.words.map((word, at, all) => (all[at - 1] === "." ? word : (renames.get(word) ?? word)))
      : statement.words
    const key = (statement.marks ? [...skipsOf(statement).map(keyOf), ...words] : words).join(" ")
    const respellings = key.length < RESPELLED_CHARACTERS ? (language.respellings ?? []) : []
    return respellings.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), key)
  }

  function add(statements: Statement[], context: number, parent?: Step): void {
    for (const statement of statements) {
      const shape = shapeOf(statement)
      const checks = language.check.test(shape) || shape === SUBTEST || statement.words[0] === SOURCE
      const dispensable = isDispensable(statement, language)
      const key = keyFor(statement)
      const step: Step = { statement, parent, index: steps.length, key, context, checks, dispensable }
      steps.push(step)
      if (statement.body.length > 0) {
        const inner = `${context} ${conditionOf(step)}`
        if (!contexts.has(inner)) contexts.set(inner, contexts.size + 1)
        const transparent = dispensable && skipsOf(statement).length === 0 && language.transparent.test(shape)
        add(statement.body, transparent ? context : (contexts.get(inner) as number), step)
        // A condition that only guards a skip or a log line can go with it.
        const guards =
          /^(if|else)\b/.test(shape) &&
          statement.body.every((child) => isDispensable(child, language) && !child.body.length)
        step.dispensable ||= guards
      }
      if (parent && step.checks) parent.checks = true
    }
  }

  add(unit.body, 0)
  return steps
}
