import { groupBy, memoized } from "../collections.ts"
import { descend, isName, shapeOf, type Statement, targetsOf } from "../parse/statement.ts"
import type { Unit } from "./outline.ts"
import { type Problem, quoting } from "./problem.ts"
import { type Hazard, REDEFINED, REDIRECTED, type Scope } from "./scope.ts"

const byKey = memoized((hazards: Hazard[]) => groupBy(hazards, ({ key }) => key))

function count(scope: Scope | undefined, target: string, key: string): number {
  if (!scope) return 0
  const own = scope.hazards?.get(target)
  return (own ? (byKey(own).get(key)?.length ?? 0) : 0) + count(scope.parent, target, key)
}

/** The hazards of one target that the new version of a unit is under and the old one was not. */
function gained(old: Unit, now: Unit, target: string): Hazard[] {
  const found: Hazard[] = []
  for (let scope: Scope | undefined = now.scope; scope; scope = scope.parent) {
    const own = scope.hazards?.get(target)
    for (const [key, hazards] of own ? byKey(own) : []) {
      const had = count(old.scope, target, key)
      const repeats = key === REDEFINED || key === "set"
      if (had === 0 || (repeats && count(now.scope, target, key) > had)) found.push(hazards.at(-1) as Hazard)
    }
  }
  return found
}

/** The names that a unit takes from outside itself. Members count for what patches them, not for definitions. */
function namesUsed(unit: Unit, wanted: Set<string>): Map<string, "free" | "member"> {
  const used = new Map<string, "free" | "member">()
  const [declaredBy = ""] = unit.head?.words ?? []
  if (unit.kind === "test" && wanted.has(declaredBy)) used.set(declaredBy, "free")
  const local = new Set(unit.kind === "function" ? unit.head?.words : [])
  for (const statement of descend(unit.body)) {
    const { words } = statement
    const binds = !targetsOf(statement).member
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string
      if (!wanted.has(word) || !isName(word)) continue
      if ((binds && at < statement.assigns) || /^(def|class|function|fn|for|as)$/.test(words[at - 1] ?? ""))
        local.add(word)
      else if (/^(\.|::)$/.test(words[at - 1] ?? "") && !/^(self|this|super|crate)$/.test(words[at - 2] ?? ""))
        used.set(word, used.get(word) ?? "member")
      else if (!/^[:=]$/.test(words[at + 1] ?? "") && !(words[at + 1] === "{}" && /^[(,]$/.test(words[at - 1] ?? "")))
        used.set(word, "free")
    }
  }
  for (const name of local) used.delete(name)
  return used
}

export interface Known {
  check: string
  /** Names that test code defined at Start, so that a definition or import of one is a move. */
  defined: Set<string>
  /** Names that any hazard in the new files is about. */
  targets: Set<string>
  /** Each hazard is reported once, however many tests it affects. */
  reported: Set<Statement>
}

/** Loose assertions make a plain script a test. */
const isRun = ({ kind, body, file }: Unit) =>
  kind === "test" ||
  kind === "module" ||
  (kind === "setup" && body.some((statement) => file.language.check.test(shapeOf(statement))))

/** Python's `from .utils import` and `from tests.utils import` name one module. */
function isMadeAbsolute(name: string, old: Unit, now: Unit): boolean {
  const [, module] = /^\.+(\w[\w.]*)$/.exec(old.file.imports.get(name)?.source ?? "") ?? []
  return module !== undefined && now.file.imports.get(name)?.source.endsWith(`.${module}`) === true
}

/** What is new around a unit that skips it or replaces something that it uses. */
export function newHazards(old: Unit, now: Unit, known: Known): Problem[] {
  const found = isRun(old) ? gained(old, now, "").map((hazard) => ({ hazard, name: "" })) : []
  for (const [name, use] of known.targets.size > 0 ? namesUsed(old, known.targets) : []) {
    for (const hazard of gained(old, now, name)) {
      const defines = hazard.what === REDEFINED || hazard.what === REDIRECTED
      const moved =
        known.defined.has(name) &&
        (hazard.what === REDIRECTED ||
          // In Java a second method of one name is an overload.
          now.file.language.syntax.typeFirst ||
          count(now.scope, name, REDEFINED) === 1 ||
          count(old.scope, name, REDEFINED) === 0)
      if (hazard.what === REDIRECTED && isMadeAbsolute(name, old, now)) continue
      // A field of the test itself is no other object's member.
      if (use === "member" && /^(self|this)\.\w+=/.test(shapeOf(hazard.statement))) continue
      if (!defines || (use === "free" && !moved && name !== old.name)) found.push({ hazard, name })
    }
  }
  return found.flatMap(({ hazard: { key, statement, what }, name }) => {
    if (known.reported.has(statement)) return []
    if (key.startsWith("tag ") && !known.check.split(/\W+/).includes(key.slice(4))) return []
    known.reported.add(statement)
    return [quoting(now, statement, name ? `${name} ${what}` : what)]
  })
}

/** The names that the new files do something to, leaving out those that are as they were. */
export function changedTargets(pairs: Map<Unit, Unit>): Set<string> {
  const targets = new Set<string>()
  const seen = new Set<unknown>()
  for (const [old, now] of pairs) {
    const same = old.file.path === now.file.path && old.scope.title === now.scope.title
    let before = same ? old.scope : undefined
    for (let scope: Scope | undefined = now.scope; scope && (!seen.has(scope) || !before); scope = scope.parent) {
      if (!before && seen.has(scope.hazards)) continue
      seen.add(before ? scope : scope.hazards)
      for (const [target, hazards] of scope.hazards ?? []) {
        const had = before?.hazards?.get(target)
        if (target && (had?.length !== hazards.length || hazards.some(({ key }, at) => key !== had[at]?.key)))
          targets.add(target)
      }
      before = before?.parent
    }
  }
  return targets
}
