import { pairUp } from "../collections.ts"
import { descend, keyOf, shapeOf } from "../parse/statement.ts"
import { isTestCode, languageOf, reach } from "../paths.ts"
import type { FileChange } from "../text.ts"
import { abridge } from "./abridge.ts"
import { type Outline, outline, type Unit } from "./outline.ts"
import { neverRuns } from "./scope.ts"

export interface Matching {
  before: Outline[]
  after: Outline[]
  /** Each old unit with what it became, in whichever file. */
  pairs: Map<Unit, Unit>
  lost: Unit[]
  added: Unit[]
  /** The old name of each renamed table, constant or helper, by its new name. */
  renames: Map<string, string>
}

export function outlineOf(path: string, text: string | undefined): Outline[] {
  const language = languageOf(path)
  if (text === undefined || !language || !(isTestCode(path) || language.inline?.hint.test(text))) return []
  return [outline(path, text, language)]
}

function outlinesOf({ path, before, after }: FileChange): (Outline | undefined)[] {
  const language = languageOf(path)
  const short = language && before && after && isTestCode(path) ? abridge(path, before, after, language) : undefined
  return short ?? [outlineOf(path, before)[0], outlineOf(path, after)[0]]
}

export const runs = (unit: Unit): boolean =>
  unit.kind === "test" && reach(unit.file.path) > 0 && !neverRuns(unit.scope, unit.file.language)

const bodyOf = (unit: Unit) => descend(unit.body).map(keyOf).join("\n") || undefined

/** The first statements of a unit, without its own name. */
function contentOf({ body, name }: Unit, statements: number): string | undefined {
  const keys = descend(body).slice(0, statements)
  return keys.map(({ words }) => words.filter((word) => word !== name).join(" ")).join("\n") || undefined
}

function checkOf({ body, file }: Unit, which: "find" | "findLast"): string | undefined {
  const check = descend(body)[which](
    (statement) => file.language.check.test(shapeOf(statement)) && !file.language.fail?.test(shapeOf(statement)),
  )
  return check && keyOf(check)
}

const joined = (...parts: (string | undefined)[]) => (parts.includes(undefined) ? undefined : parts.join("\n"))

export function match(changes: FileChange[]): Matching {
  const outlines = changes.map(outlinesOf)
  const before = outlines.flatMap(([old]) => old ?? [])
  const after = outlines.flatMap(([, now]) => now ?? [])
  const unitsOf = (files: Outline[], tests: boolean) =>
    files.flatMap(({ units }) => units.filter(({ kind }) => (kind === "test") === tests))
  const source = ({ file, head }: Unit) => file.text.slice(head?.start, head?.end)

  const tests = pairUp(unitsOf(before, true), unitsOf(after, true), [
    (unit) => joined(unit.file.path, unit.scope.title, source(unit)),
    (unit) => joined(unit.scope.title, bodyOf(unit)),
    (unit) => joined(unit.name, bodyOf(unit)),
    // A renamed test comes before a new one that took its name.
    (unit) => joined(unit.file.path, bodyOf(unit)),
    (unit) => joined(unit.file.path, unit.scope.title),
    bodyOf,
    (unit) => unit.scope.title,
    (unit) => joined(unit.name, checkOf(unit, "find")),
    (unit) => unit.name,
    (unit) => joined(unit.body[0] && keyOf(unit.body[0]), checkOf(unit, "find")),
    (unit) => checkOf(unit, "find"),
    (unit) => checkOf(unit, "findLast"),
  ])

  // Support code follows its file, and a deleted file follows its tests.
  const byPath = new Map(after.map((file) => [file.path, file]))
  const successor = new Map(before.map((file) => [file, byPath.get(file.path)]))
  for (const [old, now] of tests.pairs) successor.set(old.file, successor.get(old.file) ?? now.file)
  const home = ({ file }: Unit) => (successor.get(file) ?? file).path
  const support = pairUp(unitsOf(before, false), unitsOf(after, false), [
    (unit) => joined(home(unit), unit.scope.title, source(unit)),
    (unit) => joined(unit.name, bodyOf(unit)),
    (unit) => joined(home(unit), unit.scope.title, unit.name, unit.head && shapeOf(unit.head)),
    (unit) => joined(home(unit), unit.scope.title, unit.name),
    (unit) => joined(home(unit), unit.name),
    (unit) => unit.name,
    (unit) => joined(home(unit), contentOf(unit, Infinity)),
    // A table may gain cases as it is renamed.
    (unit) => (unit.kind === "value" ? joined(home(unit), contentOf(unit, 2)) : undefined),
  ])
  const renames = new Map(
    [...support.pairs].flatMap(([old, now]) => (old.name === now.name ? [] : [[now.name, old.name] as const])),
  )
  const pairs = new Map([...tests.pairs, ...support.pairs])
  for (const [old, now] of successor) pairs.set(old.setup, now?.setup ?? { ...old.setup, body: [] })
  return {
    before,
    after,
    pairs,
    renames,
    lost: [...tests.lost, ...support.lost],
    added: [...tests.added, ...support.added],
  }
}

export const isUnchanged = ({ head: old, file: was }: Unit, { head: now, file: is }: Unit): boolean =>
  old !== undefined &&
  now !== undefined &&
  was.text.slice((old.marks?.[0] ?? old).start, old.end) === is.text.slice((now.marks?.[0] ?? now).start, now.end)
