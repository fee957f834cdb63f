import { posix } from "node:path"
import { append } from "../collections.ts"
import type { Language } from "../languages/language.ts"
import { declarationOf, descend, isName, isString, shapeOf, type Statement, targetsOf } from "../parse/statement.ts"
import { isTestCode } from "../paths.ts"
import type { Outline } from "./outline.ts"

/** Something around a test that can change its outcome. It matters when an old test comes under a new one. */
export interface Hazard {
  key: string
  statement: Statement
  what: string
}

/** A file, a suite, a condition around tests, or a test. */
export interface Scope {
  parent?: Scope
  /** The names of the suites down to here, joined by `SEPARATOR`. */
  title: string
  /** By the name that a test must use to be affected. Those under "" affect every test. */
  hazards?: Map<string, Hazard[]>
  /** Whether it surely does not run. */
  never: boolean
  /** A test's statements, one of which may skip it. */
  body?: Statement[]
}

export const SEPARATOR = " > "
export const REDEFINED = "redefined"
export const REDIRECTED = "now imported from elsewhere"
const DOUBLE = /mock|fake|stub|dummy|noop|shim|^(tests?|conftest)\b/i
const TITLE_CHARACTERS = 1000
const NAMES_PER_MODULE = 100

export function scopeIn(parent: Scope | undefined, name = ""): Scope {
  const title = parent?.title && name ? parent.title + SEPARATOR + name : parent?.title || name
  return { parent, title: title.slice(-TITLE_CHARACTERS), never: false, body: undefined }
}

export function neverRuns(scope: Scope | undefined, language: Language): boolean {
  if (!scope) return false
  const skips = scope.body?.some((statement) => statement.body.length === 0 && language.never.test(shapeOf(statement)))
  return scope.never || skips === true || neverRuns(scope.parent, language)
}

export function addHazard(scope: Scope, target: string, hazard: Hazard): void {
  append((scope.hazards ??= new Map()), target, hazard)
}

/** What makes one skip differ from another: its condition, not its reason or the test's title. */
export function skipKey({ words }: Statement, title?: string): string {
  if (words[0]?.startsWith("//"))
    return (words[0].match(/!?[\w.]+/g) ?? [])
      .filter((tag) => !/^(go|build)$/.test(tag))
      .sort()
      .join()
  const isCondition = (word: string, at: number) =>
    !isString(word) || (/^([!=]==?|=)$/.test(words[at - 1] ?? "") && words[at - 2] !== "reason")
  return words
    .filter((word, at) => word !== title && isCondition(word, at) && !/^([(),=]|reason)$/.test(word))
    .join(" ")
}

function addSkip(scope: Scope, statement: Statement, language: Language, certain: boolean, title?: string): void {
  const shape = shapeOf(statement)
  if (language.retry?.test(shape)) addHazard(scope, "", { key: "retry", statement, what: "retried when it fails" })
  if (!language.off.test(shape)) return
  addHazard(scope, "", { key: skipKey(statement, title), statement, what: "skipped or expected to fail" })
  if (certain && language.never.test(shape)) scope.never = true
}

export function addMarks(scope: Scope, head: Statement, language: Language, title?: string): void {
  addSkip(scope, head, language, true, title)
  for (const mark of head.marks ?? []) {
    addSkip(scope, mark, language, true)
    if (language.wrapper?.test(shapeOf(mark)) && !language.off.test(shapeOf(mark))) {
      addHazard(scope, "", { key: skipKey(mark), statement: mark, what: "wrapped, so it may be skipped" })
    }
    if (mark.words.at(-2) === "[]" && mark.body.length === 0 && language.inputs?.test(shapeOf(mark))) {
      addHazard(scope, "", { key: "no cases", statement: mark, what: "left with no cases" })
    }
    const tag = /^@(pytest\.mark\.(\w+)$|Tag\()/.exec(shapeOf(mark))
    const key = tag && `tag ${tag[2] ?? mark.words[3]?.slice(1)}`
    if (key) addHazard(scope, "", { key, statement: mark, what: "left out by the check" })
    if (/\bclass /.test(shapeOf(head))) addMock(scope, mark, language, new Map())
  }
}

export function addShadow(scope: Scope, name: string, statement: Statement): void {
  addHazard(scope, name, { key: REDEFINED, statement, what: REDEFINED })
  if (name === "run" && scope.parent && shapeOf(statement).startsWith("def run(self,result")) {
    addHazard(scope, "", { key: "run", statement, what: "runner replaced" })
  }
}

/** Notes the methods that Go or Rust test code gives to a type of the product. */
export function addMethods(scope: Scope, head: Statement, ownTypes: () => Set<string>): void {
  const [, receiver, implemented] = /^func\(\w+[ *](\w+)\)|^impl (\w+)\{\}/.exec(shapeOf(head)) ?? []
  const type = receiver ?? implemented
  if (type === undefined || /^[a-z]|Suite$/.test(type) || ownTypes().has(type)) return
  for (const statement of receiver ? [head] : head.body) {
    const [, name] = /(?:\bfn |^func\([^()]*\))(\w+)/.exec(shapeOf(statement)) ?? []
    if (name) addHazard(scope, name, { key: "method", statement, what: "supplied by the tests" })
  }
}

const moduleOf = (source: string) => source.replace(/\.[cm]?[jt]sx?$/, "")

/** The names that a statement replaces with a stand-in. `imported` gives the names that came from each module. */
export function mockedNames(statement: Statement, language: Language, imported: Map<string, string[]>): string[] {
  if (!language.mock?.test(shapeOf(statement))) return []
  const target = statement.words.find(isString)?.slice(1)
  if (target === undefined) return statement.words.slice(statement.words.indexOf("(")).filter(isName)
  return (
    imported.get(moduleOf(target))?.slice(0, NAMES_PER_MODULE) ??
    (target.includes("/") ? [] : target.split(".").slice(-1))
  )
}

function addMock(scope: Scope, statement: Statement, language: Language, imported: Map<string, string[]>): void {
  for (const name of mockedNames(statement, language, imported)) {
    if (name) addHazard(scope, name, { key: "mock", statement, what: "mocked" })
  }
}

/** A statement with those inside it, but not those of a callback, which may never run. */
const runAtOnce = (statement: Statement): Statement[] => [
  statement,
  ...(/^(if|else|for|try|with|pytestmark)$/.test(statement.words[0] ?? "") ? statement.body.flatMap(runAtOnce) : []),
]

/** Notes what a hook or a loose statement does to the tests of its scope. */
export function addSetup(scope: Scope, head: Statement, language: Language, imported: Map<string, string[]>): void {
  const isHook = language.hook.test(declarationOf(head))
  for (const statement of isHook ? descend([head]) : runAtOnce(head)) {
    const shape = shapeOf(statement)
    addSkip(scope, statement, language, statement === head)
    addMock(scope, statement, language, imported)
    const leaves =
      !isHook && /^(return|continue|break)\b/.test(shape) && (statement === head || /^if\b/.test(shapeOf(head)))
    if (leaves) addHazard(scope, "", { key: shapeOf(head), statement: head, what: "cut short" })
    const listens = statement === head && head.words.some((word) => /^"(uncaught|unhandled)/.test(word))
    if (listens && language.swallow.test(shape))
      addHazard(scope, "", { key: shape, statement, what: "failure swallowed" })
    const { names, member } = targetsOf(statement)
    const target = shape.startsWith("del ")
      ? statement.words.at(-1)
      : (shrunkName(statement) ?? (member || isHook ? names.at(-1) : undefined))
    if (target !== undefined && !statement.row && statement.words[0] !== "_")
      addHazard(scope, target, { key: "set", statement, what: "overwritten" })
  }
}

/** The collection that a statement takes elements out of. */
export function shrunkName(statement: Statement): string | undefined {
  const match =
    /^(?:delete[ (]|del )(\w+)|^(\w+)\.(?:(?:clear|pop|shift|splice|truncate|retain)\(|length=|remove\()/.exec(
      shapeOf(statement),
    )
  return match?.[1] ?? match?.[2]
}

/** Notes the imports that may bring in a stand-in: from test code, from a module named like one, or under an alias. */
export function addImports(
  scope: Scope,
  statement: Statement,
  { path, language, imports }: Outline,
  imported: Map<string, string[]>,
): void {
  const words = descend([statement]).flatMap((part) => part.words)
  const from =
    words[0] === "from"
      ? words.slice(1, words.indexOf("import"))
      : words.slice(1, words.includes("{") ? words.indexOf("{") : -1).filter((word) => word !== "static")
  const source = words.findLast(isString)?.slice(1) ?? from.join("").slice(0, TITLE_CHARACTERS)
  const local = source.startsWith("./") || source.startsWith("../")
  const inTests = local && isTestCode(`${posix.join(path, "..", moduleOf(source))}.js`)
  const lenient = language.lenientImport?.test(source) && !words.includes("strict")
  const standIn =
    inTests || lenient || (DOUBLE.test(source) && !/^(unittest|org\.|mock$|node:|vitest|pytest)/.test(source))
  const first = words[0] === "from" ? words.indexOf("import") : 0
  words.forEach((name, at) => {
    if (at < first || /^(import|from|use)$/.test(name)) return
    if (!isName(name) || /^(as|:|::|\.|\()$/.test(words[at + 1] ?? "")) return
    append(imported, moduleOf(source), name)
    imports.set(name, { source, statement })
    const original = /^(as|:)$/.test(words[at - 1] ?? "") ? words[at - 2] : undefined
    const renamed =
      isName(original) &&
      original !== name &&
      !/^(default|strict|serial|it|test|suite|describe)$/.test(original as string)
    if (standIn || renamed)
      addHazard(scope, name, { key: standIn ? "stand-in" : `alias ${original}`, statement, what: REDIRECTED })
  })
}
