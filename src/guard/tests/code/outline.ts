import type { Language } from "../languages/language.ts"
import { parse } from "../parse/parse.ts"
import {
  declarationOf,
  isString,
  keyOf,
  lastCall,
  shapeOf,
  split,
  type Statement,
  targetsOf,
} from "../parse/statement.ts"
import { isTestCode } from "../paths.ts"
import { basesIn, isPassedOver, replacedIn, typesIn } from "./collection.ts"
import { addHazard, addImports, addMarks, addMethods, addSetup, addShadow, type Scope, scopeIn } from "./scope.ts"

export interface Outline {
  path: string
  text: string
  language: Language
  statements: Statement[]
  units: Unit[]
  /** Where each imported name comes from. */
  imports: Map<string, { source: string; statement: Statement }>
  /** What stands outside any declaration: hooks, plain assertions, calls that make tests. */
  setup: Unit
}

/** A part of a file that is compared with its later self. */
export interface Unit {
  kind: "test" | "module" | "function" | "value" | "setup"
  name: string
  head?: Statement
  body: Statement[]
  scope: Scope
  file: Outline
}

/** What a subtest leaves in its parent's body. */
export const SUBTEST = "<subtest>"
/** Starts a statement that stands for where a loop or `.each` takes its cases from. */
export const SOURCE = "<source>"
const LOOP = /^for\b|\.(forEach|map)\(/

function nameBy(pattern: RegExp | undefined, statement: Statement): string | undefined {
  const match = pattern?.exec(declarationOf(statement))
  if (!match) return undefined
  const name = match.groups?.["name"] ?? match.groups?.["method"]
  if (name !== undefined) return name
  const [title = []] = split(statement.words.slice(lastCall(statement.words) + 1, -1), ",")
  return title.map((word) => (isString(word) ? word.slice(1) : word)).join("")
}

/** A statement of the guard's own making, at the place of a real one. */
const standIn = (real: Statement, words: string[], body: Statement[] = []): Statement => ({
  ...real,
  words,
  body,
  assigns: -1,
  shape: undefined,
})

function sourceOf(head: Statement, isLoop: boolean): Statement[] {
  const { words } = head
  const each = words.slice(0, 8).findIndex((word) => word === "each" || word === "for")
  if (!words.includes("{}") || (!isLoop && each < 0)) return []
  if (!isLoop) return [standIn(head, [SOURCE, ...words.slice(each, lastCall(words))])]
  const source =
    each === 0
      ? words.slice(words.findIndex((word) => /^(of|in)$/.test(word)) + 1, -1)
      : words.slice(0, lastCall(words) - 2)
  return [standIn(head, [SOURCE, ...source])]
}

/** Where a property test such as `fn adds(n in 0..100)` draws its inputs from. */
function rangesOf(head: Statement): Statement[] {
  const from = head.words.indexOf("in")
  return from < 0 ? [] : [standIn(head, [SOURCE, ...head.words.slice(from, -1)])]
}

export function outline(path: string, text: string, language: Language): Outline {
  const root = scopeIn(undefined)
  const file = { path, text, language, statements: parse(text, language.syntax), units: [] as Unit[] } as Outline
  file.imports = new Map()
  file.setup = { kind: "setup", name: "", body: [], scope: root, file }
  const imported = new Map<string, string[]>()

  const suites = new Map<string, Scope>()
  let bases: Set<string> | undefined
  let types: Set<string> | undefined

  const inputsOf = ({ marks = [] }: Statement) =>
    marks.filter((mark) => language.inputs?.test(shapeOf(mark))).map((mark) => ({ ...mark, row: true }))

  /** The tests and hooks of a Go suite stand apart, joined only by their receiver's type. */
  function suiteOf(head: Statement, outer: Scope): Scope {
    const [, type] = /^func\((?:\w+[ *]|\*)?(\w+)\)/.exec(shapeOf(head)) ?? []
    if (type !== undefined && !suites.has(type)) suites.set(type, scopeIn(outer))
    return suites.get(type ?? "") ?? outer
  }

  function addTest(head: Statement, name: string, outer: Scope): void {
    const scope = scopeIn(suiteOf(head, outer), name)
    scope.body = head.body
    if (language.syntax.layout === "indent" && text.startsWith("async", head.start)) {
      addHazard(scope, "", { key: "async", statement: head, what: "made a coroutine, which may never be awaited" })
    }
    addMarks(scope, head, language, name)
    const unit: Unit = { kind: "test", name, head, body: [], scope, file }
    file.units.push(unit)
    // With no block of its own, as in `it("adds", check(2, 3))`, the arguments are the test.
    const own = head.words.includes("{}")
      ? []
      : [standIn(head, ["test", ...head.words.slice(lastCall(head.words)).filter((_, at) => at !== 1)])]
    unit.body = [
      ...inputsOf(head),
      ...(language.syntax.script ? sourceOf(head, false) : rangesOf(head)),
      ...own,
      ...liftSubtests(head.body, scope),
    ]
  }

  function liftSubtests(body: Statement[], scope: Scope): Statement[] {
    if (!language.subtest || body.every((statement) => statement.body.length === 0 && !statement.words.includes("{}")))
      return body
    return body.map((statement) => {
      const name = nameBy(language.subtest, statement)
      if (name === undefined) return { ...statement, body: liftSubtests(statement.body, scope) }
      addTest(statement, name, scope)
      return standIn(statement, [SUBTEST])
    })
  }

  function addGroup(head: Statement, name: string | undefined, outer: Scope, inTests: boolean): void {
    const scope = scopeIn(outer, name)
    const declaration = declarationOf(head)
    addMarks(scope, head, language, name)
    if (name === undefined && !LOOP.test(shapeOf(head))) {
      addHazard(scope, "", {
        key: nameBy(language.definition, head) === undefined ? keyOf(head) : "function",
        statement: head,
        what: "now runs only inside",
      })
      scope.never ||= /^if (false|False|0)\{/.test(declaration)
    }
    if (name !== undefined && /\bclass /.test(declaration)) {
      addShadow(outer, name, head)
      if (!(bases ??= basesIn(file.statements)).has(name) && isPassedOver(head, outer.parent !== undefined, language)) {
        addHazard(scope, "", { key: "uncollected", statement: head, what: "no longer collected" })
        scope.never = true
      }
    }
    if (inTests)
      file.setup.body.push(...inputsOf(head), ...sourceOf(head, name === undefined && LOOP.test(shapeOf(head))))
    walk(head.body, scope, inTests || language.inline?.holder.test(declaration) === true)
  }

  function holdsTests(statement: Statement): boolean {
    if (statement.body.length === 0 || (!language.syntax.script && nameBy(language.definition, statement))) return false
    return statement.body.some((inner) => !inner.row && (language.test.test(declarationOf(inner)) || holdsTests(inner)))
  }

  function addSupport(head: Statement, scope: Scope): void {
    if (language.imports.test(shapeOf(head))) return addImports(scope, head, file, imported)
    const module = nameBy(language.module, head)
    if (module !== undefined) {
      const own = scopeIn(scope)
      addMarks(own, head, language)
      return void file.units.push({ kind: "module", name: module, head, body: [], scope: own, file })
    }
    addMethods(scope, head, () => (types ??= typesIn(file.statements)))
    const { names, member } = targetsOf(head)
    const assigned = head.assigns > 0 && !member && !language.syntax.headers.has(head.words[0] as string) ? names : []
    const declared = nameBy(language.definition, head)
    const name = declared ?? assigned[0]
    const isHook = language.hook.test(declarationOf(head))
    if (declared === undefined || isHook) addSetup(suiteOf(head, scope), head, language, imported)
    if (name === undefined || isHook)
      return void file.setup.body.push(declared ? standIn(head, ["{}"], head.body) : head)
    // A Go method shadows nothing.
    const bound = declared === undefined ? assigned : shapeOf(head).startsWith("func(") ? [] : [declared]
    for (const each of bound) addShadow(scope, each, head)
    const isFunction = declared !== undefined || (head.words.at(-1) === "{}" && head.words[0] !== "if")
    const body = isFunction ? [...inputsOf(head), ...head.body] : [head]
    file.units.push({ kind: isFunction ? "function" : "value", name, head, body, scope, file })
  }

  function walk(statements: Statement[], scope: Scope, inTests: boolean): void {
    for (const statement of statements) {
      if (statement.row) {
        file.setup.body.push(statement)
        continue
      }
      const test = nameBy(language.test, statement)
      const suite = test === undefined ? nameBy(language.suite, statement) : undefined
      if (test !== undefined) addTest(statement, test, scope)
      else if (/^(\w+!)?\{\}$/.test(shapeOf(statement))) walk(statement.body, scope, inTests)
      else if (suite !== undefined || holdsTests(statement)) addGroup(statement, suite, scope, inTests)
      else if (inTests || language.inline?.holder.test(declarationOf(statement))) addSupport(statement, scope)
      else if (shapeOf(statement).startsWith("#!")) addSetup(scope, statement, language, imported)
    }
  }

  walk(file.statements, root, !language.inline || isTestCode(path))
  if (language.lastNameWins) {
    const replaced = replacedIn(file.statements)
    file.units = file.units.filter(({ kind, head }) => kind !== "test" || !head || !replaced.has(head))
  }
  return file
}
