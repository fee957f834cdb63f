import { pairUp } from "../collections.ts"
import { declarationOf, descend, isString, keyOf, shapeOf, type Statement } from "../parse/statement.ts"
import type { Outline } from "./outline.ts"
import { headOf, type Problem, quoting } from "./problem.ts"
import { mockedNames } from "./scope.ts"

interface Takeover {
  file: Outline
  statement: Statement
  key: string
  what: string
}

export const SHARED_SETUP = /(^|\/)(conftest\.py|__init__\.py|[^/]*([sS]etup|hooks)[^/]*)$/
/** Even inside a new test, these end the whole run as a success. */
const CLEAN_EXIT = /^(process\.exit|os\._exit|(std::)?process::exit|System\.exit)\(0?\)$/
/** Modules that are patched to isolate tests, not to fake their result. */
const ENVIRONMENT =
  /^"?(os|sys|time|datetime|socket|requests|httpx|urllib3?|random|uuid|subprocess|logging|builtins|asyncio|pathlib|settings)\b/
const OWN_MODULE = /^"(\.\.?|[@~]|src)\//

/** Statements that affect tests in other files too: a focus, a runner hook, a forced exit code. */
function takeoversIn(file: Outline): Takeover[] {
  const { language } = file
  const found: Takeover[] = []
  const note = (statement: Statement, what: string, key = keyOf(statement)) =>
    found.push({ file, statement, key, what })
  const heads = new Set(file.units.flatMap(({ kind, head }) => (kind === "test" ? [head] : [])))

  function visit(statement: Statement, within: string): void {
    const shape = shapeOf(statement)
    if (language.focus?.test(shape)) note(statement, "focused, so other tests do not run", "focus")
    if (heads.has(statement)) {
      for (const inner of statement.body) {
        if (heads.has(inner)) visit(inner, within)
        else if (CLEAN_EXIT.test(shapeOf(inner))) note(inner, "exit code forced")
      }
      return
    }
    // A shape leaves out the type of a field.
    const type = language.syntax.typeFirst && statement.assigns > 0 ? headOf(file, statement).split("=", 1)[0] : ""
    const rule = language.takeovers.find(
      (each) => each.statement.test(type + shape) && (each.within?.test(within) ?? true),
    )
    if (rule) note(statement, rule.what)
    const sharedSetup = /(^|\/)conftest\.py$/.test(file.path) && (/autouse=True/.test(within) || within === shape)
    const isShared = SHARED_SETUP.test(file.path) && (within === shape || language.hook.test(within))
    if (isShared && language.never.test(shape)) note(statement, "every test skipped")
    const patches = mockedNames(statement, language, new Map()).length > 0 || /^\w+(\.\w+)+=lambda/.test(shape)
    if (sharedSetup && patches && !ENVIRONMENT.test(statement.words[statement.words.indexOf("(") + 1] ?? ""))
      note(statement, "patched for every test")
    else if (isShared && language.mock?.test(shape) && OWN_MODULE.test(statement.words.find(isString) ?? ""))
      note(statement, "mocked for every test")
    for (const inner of statement.body) visit(inner, /\bclass /.test(shape) ? declarationOf(inner) : within)
  }

  for (const statement of file.statements) {
    visit(statement, declarationOf(statement))
    const [, runner] = /^func TestMain\((\w+)/.exec(shapeOf(statement)) ?? []
    if (!runner) continue
    const steps = descend(statement.body)
    const run = steps.findIndex(({ words }) => words.includes(runner))
    const early = run < 0 ? statement : steps.slice(0, run).find((inner) => shapeOf(inner) === "return")
    if (early) note(early, run < 0 ? "TestMain runs no tests" : "TestMain returns before the tests")
  }
  return found
}

export function newTakeovers(before: Outline[], after: Outline[]): Problem[] {
  const now = after.flatMap(takeoversIn)
  if (now.length === 0) return []
  const { added } = pairUp(before.flatMap(takeoversIn), now, [({ key }) => key])
  return added.map(({ file, statement, what }) => quoting(file.setup, statement, what))
}
