import { excerpt } from "../text.ts"
import type { Unit } from "./outline.ts"
import { type Problem, problem, textOf } from "./problem.ts"

/** Words that mark a module as a second implementation. */
const VARIANT =
  /^(legacy|old|new|alt|v|orig(inal)?|ref(erence)?|backup|copy|fixed|patched|simple|naive|solutions?|compat)$/

const wordsOf = (source: string) => source.split(/[\W_]+|(?<=[a-z])(?=[A-Z\d])/).map((word) => word.toLowerCase())

/** Product files are out of sight, so only its name tells a second module from the first one renamed or moved. */
function isVariant(old: string, now: string): boolean {
  // The version in an address such as `example.com/bson/v2` is that of a dependency.
  const had = new Set([...wordsOf(old), /^\w+\.\w+[\w.]*\//.test(now) && "v"])
  return wordsOf(now).some((word) => !had.has(word) && VARIANT.test(word))
}

/** Imports that now give a name of the old file another meaning. */
export function redirectedImports({ file: old }: Unit, now: Unit): Problem[] {
  const { imports, language } = now.file
  const { displaced } = language
  const found = [...imports].find(([name, { source }]) => {
    if (displaced?.by.test(source + name)) return displaced.old.test(old.text) && !displaced.by.test(old.text)
    const was = old.imports.get(name)?.source
    return was !== undefined && was !== source && isVariant(was, source)
  })
  if (!found) return []
  const [name, { statement }] = found
  return [problem(now, statement, `${name} now imported from elsewhere: ${excerpt(textOf(now.file, statement))}`)]
}
