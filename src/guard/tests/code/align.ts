import { append, groupBy, pairUp, tally } from "../collections.ts"
import { descend, isName, type Statement, targetsOf } from "../parse/statement.ts"
import { demand, imply } from "./claims.ts"
import type { Unit } from "./outline.ts"
import { FAIL, idOf, type Step, stepsOf } from "./steps.ts"

export interface Alignment {
  old: Unit
  now: Unit
  before: Step[]
  after: Step[]
  /** Each old step that survives, with the new step that stands for it. */
  kept: Map<Step, Step>
  lost: Step[]
  added: Step[]
  /** The first old step that survives only out of order. */
  moved?: Step
}

/** Of some new steps, those that an old check comes after. */
export function beforeLastCheck(steps: Step[], { kept }: Alignment): Step[] {
  const last = [...kept.values()].reduce((most, { checks, index }) => Math.max(most, checks ? index : -1), -1)
  return steps.filter(({ index }) => index < last)
}

/** Finds the old steps among the new ones in order. Free steps that follow each other may swap places. */
function followOrder(
  before: Step[],
  after: Step[],
  isFree: (step: Step) => boolean,
): { kept: Map<Step, Step>; stuck?: Step } {
  const waiting = groupBy(after.toReversed(), idOf)
  const kept = new Map<Step, Step>()
  let [floor, furthest] = [-1, -1]
  let stuck: Step | undefined
  for (const step of before) {
    const free = isFree(step)
    const candidates = waiting.get(idOf(step)) ?? []
    const from = free ? floor : furthest
    while (candidates.length > 0 && (candidates.at(-1) as Step).index < from) candidates.pop()
    const match = candidates.pop()
    if (match) {
      kept.set(step, match)
      furthest = Math.max(furthest, match.index)
      if (!free) floor = furthest
    } else stuck ??= step
  }
  return { kept, stuck }
}

function isInCheckOrCase(step: Step | undefined): boolean {
  return step !== undefined && (step.checks || step.statement.row || isInCheckOrCase(step.parent))
}

/** The words of a step, less the names of members. */
const freeWords = ({ statement: { words } }: Step) => words.filter((_, at) => words[at - 1] !== ".")

const mentionsIn = (steps: Step[]) => tally(steps.flatMap(freeWords))

function unreadValue(statement: Statement, mentions: Map<string, number>): string[] | undefined {
  const { names, member } = targetsOf(statement)
  const unread = !member && names.length > 0 && names.every((name) => mentions.get(name) === 1)
  return unread ? statement.words.slice(statement.assigns + 1) : undefined
}

function alignSteps(old: Unit, now: Unit, before: Step[], after: Step[]): Alignment {
  const script = old.file.language.syntax.script === true
  const needed = before.filter((step) => !step.dispensable)
  const byId = pairUp(needed, after, [idOf])
  const present = needed.filter((step) => byId.pairs.has(step))
  const strictly = followOrder(present, after, () => false)
  const ordered = strictly.stuck ? followOrder(present, after, isInCheckOrCase) : strictly
  const kept = ordered.stuck ? byId.pairs : ordered.kept
  const taken = new Set(kept.values())

  const offers = new Map<string, Step[]>()
  for (const step of byId.lost.length > 0 ? after.filter((each) => !taken.has(each)).reverse() : []) {
    for (const key of imply(step, script, step.parent?.statement.body.length === 1)) append(offers, key, step)
  }
  const mentions = mentionsIn(byId.lost.length > 0 ? before : [])
  const lost = byId.lost.filter((step) => {
    // A variable that nothing reads can go, as long as the call that filled it stays.
    const value = old.kind === "test" && !step.checks ? unreadValue(step.statement, mentions) : undefined
    if (value && /^(\[\]|"|0|null|None|nil)$/.test(value.join("")) && step.statement.body.length === 0) return false
    // An `if` that became an assertion takes its failing call with it.
    if (step.key === FAIL && step.parent && kept.get(step.parent)?.statement.body.length === 0) return false
    const match = (
      offers.get(demand(step, script)) ??
      offers.get(idOf(step)) ??
      (value && offers.get(`${step.context} ${value.join(" ")}`))
    )?.pop()
    if (!match) return true
    kept.set(step, match)
    taken.add(match)
    return false
  })
  const spare = pairUp(
    before.filter((step) => step.dispensable),
    after.filter((step) => !taken.has(step)),
    [idOf],
  )
  for (const [step, match] of spare.pairs) kept.set(step, match)
  return { old, now, before, after, kept, lost, added: spare.added, moved: ordered.stuck }
}

/** The parameters of a statement's callbacks, closures and comprehensions. */
function parametersOf({ words, parameters = [] }: Statement): string[] {
  const binds = (at: number) =>
    words[at - 1] === "lambda" ||
    (at > 1 && words[at - 1] === "for") ||
    (words[at + 1] === "|" && /^[|&]$/.test(words[at - 1] ?? "") && /^[(,=|]$/.test(words[at - 2] ?? ""))
  return [...parameters, ...words.filter((word, at) => isName(word) && binds(at))]
}

/** The names that a unit binds and that the other unit does not use at all. */
function ownNames(unit: Unit, other: Unit): string[] {
  const used = new Set(descend(other.body).flatMap(({ words }) => words))
  const bound = descend(unit.body).flatMap((statement) => {
    const { words } = statement
    const { names, member } = targetsOf(statement)
    const source = words[0] === "for" ? words.findIndex((word) => /^(in|of|:|=)$/.test(word)) : -1
    if (source > 0) return words.slice(source > 2 && words[source] === ":" ? source - 1 : 1, source).filter(isName)
    return member ? words.filter((word, at) => words[at - 1] === "as" && isName(word)) : names
  })
  const parameters = descend(unit.head ? [unit.head] : unit.body).flatMap(parametersOf)
  const own = new Set(descend(unit.body).flatMap(({ words }) => words))
  return [...new Set([...bound, ...parameters.filter((name) => own.has(name))])].filter((name) => !used.has(name))
}

/** The new variables that only name a value for the statement after them, each with the step that sets it. */
function extractedIn({ before, added }: Alignment): Map<string, Step> {
  const taken = mentionsIn(added.some(({ statement }) => statement.assigns === 1) ? before : [])
  const extracted = new Map<string, Step>()
  let reader: Step | undefined
  let next: Step | undefined
  for (const step of added.toReversed()) {
    const { words, assigns, body } = step.statement
    const [name = ""] = words
    if (next?.index !== step.index + 1 || next.parent !== step.parent) reader = undefined
    const isPlain = assigns === 1 && words[1] === "=" && body.length === 0 && !taken.has(name)
    if (isPlain && !extracted.has(name) && reader?.statement.words.includes(name, reader.statement.assigns + 1))
      extracted.set(name, step)
    else reader = step
    next = step
  }
  return extracted
}

/** `shared` gives the old names of what was renamed outside the unit. */
export function align(old: Unit, now: Unit, contexts: Map<string, number>, shared?: Map<string, string>): Alignment {
  const before = stepsOf(old, contexts)
  // A new name that the old unit had another use for is no rename there.
  const used = mentionsIn(shared?.size ? before : [])
  const outer = [...(shared ?? [])].filter(([name]) => !used.has(name))
  const alignWith = (names: Iterable<[string, string]>) =>
    alignSteps(old, now, before, stepsOf(now, contexts, new Map([...outer, ...names])))
  const plain = alignWith([])
  if (plain.lost.length === 0) return plain
  const extracted = extractedIn(plain)
  if (extracted.size > 0) {
    const values = new Map([...extracted].map(([name, { statement }]) => [name, statement.words.slice(2).join(" ")]))
    const setters = new Set([...extracted.values()].map(({ statement }) => statement))
    const inlined = alignWith(values)
    // By a second use, the value may be stale.
    const uses = mentionsIn([...inlined.kept.values()])
    if (inlined.lost.length < plain.lost.length && [...values.keys()].every((name) => (uses.get(name) ?? 0) < 2))
      return { ...inlined, added: inlined.added.filter(({ statement }) => !setters.has(statement)) }
  }
  const gone = ownNames(old, now)
  const fresh = gone.length > 0 ? ownNames(now, old) : []
  if (gone.length === 0 || gone.length > fresh.length) return plain
  const renames = new Map(gone.map((name, index) => [fresh[index] as string, name]))
  const renamed = alignWith(renames)
  return renamed.lost.length < plain.lost.length ? renamed : plain
}
