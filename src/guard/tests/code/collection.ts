import type { Language } from "../languages/language.ts"
import { declarationOf, descend, shapeOf, type Statement } from "../parse/statement.ts"

/** The names that classes of the file extend. Their tests run through the subclass. */
export function basesIn(statements: Statement[]): Set<string> {
  const classes = descend(statements).filter(({ words }) => words.includes("class"))
  return new Set(classes.flatMap(({ words }) => words.slice(words.indexOf("class") + 2)))
}

/** The Go and Rust types that a file's tests declare for their own use. */
export function typesIn(statements: Statement[]): Set<string> {
  const inModules = statements.filter(({ words }) => words.includes("mod")).flatMap(({ body }) => body)
  const ofTests = inModules.some(({ marks }) => marks?.some(({ words }) => words.includes("test")))
  const declarations = descend(ofTests ? inModules : statements).map(shapeOf)
  return new Set(declarations.flatMap((shape) => /\b(?:type|struct|enum) (\w+)/.exec(shape)?.[1] ?? []))
}

/** Whether runners pass over the tests of a class. */
export function isPassedOver(head: Statement, nested: boolean, language: Language): boolean {
  const declaration = declarationOf(head)
  if (language.uncollected?.test(declaration) || (nested && language.nested?.test(declaration) === false)) return true
  // pytest collects no class that has a constructor, unless it is a TestCase.
  return !/Case\b/.test(declaration) && head.body.some((member) => shapeOf(member).startsWith("def __init__("))
}

/** The Python statements whose name, or whose class's name, is bound again or deleted further down. */
export function replacedIn(statements: Statement[], replaced = new Set<Statement>()): Set<Statement> {
  const bound = new Map<string, Statement>()
  for (const statement of statements) {
    const [first = "", second = ""] = statement.words
    const name = /^(def|class|del)$/.test(first) ? second : second === "=" ? first : ""
    const earlier = bound.get(name)
    const decorates = second === "=" && statement.words.includes(name, 2)
    for (const each of name && earlier && !decorates ? descend([earlier]) : []) replaced.add(each)
    bound.set(name, statement)
    if (first === "class") replacedIn(statement.body, replaced)
  }
  return replaced
}
