// A brief as the texts in the bar's fields, and back.
import { type Brief, type BriefFields, readBriefFields } from "../loop/brief.ts"
import { LIMIT_NAMES, type LimitName, type Limits, readLimit } from "../loop/limits.ts"
import { Refusal } from "../loop/refusal.ts"
import { oneLine, plain } from "../loop/text.ts"
import { limitsText, limitText } from "../loop/wording.ts"

export const FIELDS = ["task", "check", "files", "limits", "tests", "signoff"] as const
export type Field = (typeof FIELDS)[number]
export type Typed = Partial<Record<Field, string>>

const invalid = (message: string) => new Refusal("invalid_input", message)

// Braces keep their commas, and quotes their spaces.
const PATTERN = /(!?)"([^"]*)"|(?:\{[^{}]*\}|[^\s,"])+|"/g

export function splitPatterns(text: string): string[] {
  return Array.from(text.matchAll(PATTERN), ([whole, not, quoted]) => {
    if (whole === '"') throw invalid("Files has a quote without its pair.")
    return quoted === undefined ? whole : `${not}${quoted}`
  })
}

function joinPatterns(patterns: string[]): string {
  return patterns.map((pattern) => (pattern.match(PATTERN)?.[0] === pattern ? pattern : `"${pattern}"`)).join(", ")
}

const LIMIT_FORMS: [LimitName, RegExp][] = [
  ["turns", /^(\S+?) ?turns?$/],
  ["steps", /^(\S+?) ?steps?$/],
  ["tokens", /^(\S+?) ?tokens?$/],
  ["failures", /^(\S+?) ?(?:failed checks?|failures?)$/],
  ["checkMinutes", /^(.+) (?:a|per) check$/],
  ["cost", /^(\$ ?\S+|\S+ ?(?:\$|usd))$/],
  ["minutes", /^((?:[\d.,]+ ?[dhms][a-z]* ?)+)$/],
]

function readOneLimit(item: string): [LimitName, number | null] {
  const lifted = /^no (\w+) limit$/.exec(item)?.[1]?.replace(/^time$/, "minutes")
  const name = LIMIT_NAMES.find((known) => [lifted, `${lifted}s`].includes(known.toLowerCase()))
  if (name) return [name, null]
  for (const [name, form] of LIMIT_FORMS) {
    const amount = form.exec(item)?.[1]
    if (amount) return [name, readLimit(name, amount, `The ${name} limit`)]
  }
  throw invalid(`Limits: cannot read "${item}". Write them as in: 50 turns, 4h, $25, 200k tokens, no steps limit.`)
}

/** A comma between digits separates nothing, so "1,5h" is refused whole. */
const itemsOf = (text: string) =>
  text
    .split(/\n|,(?!\d)|(?<!\d),/)
    .map((item) => item.trim())
    .filter(Boolean)

/** Reads "50 turns, 4h, $25". */
export function readLimitsText(text: string): Partial<Limits> {
  const limits: Partial<Limits> = {}
  for (const item of itemsOf(text)) {
    const [name, limit] = readOneLimit(oneLine(item, 60).toLowerCase())
    if (name in limits) throw invalid(`Limits names ${name} twice.`)
    limits[name] = limit
  }
  return limits
}

/** The field rounds what it shows, so only what was retyped counts. A limit that was deleted goes back to its default. */
function changedLimits(text: string, limits: Limits, defaults: Limits): Partial<Limits> {
  const shown = itemsOf(limitsText(limits))
  const typed = itemsOf(text)
  const deleted = LIMIT_NAMES.filter(
    (name) => shown.includes(limitText(limits, name)) && !typed.includes(limitText(limits, name)),
  )
  const retyped = readLimitsText(typed.filter((item) => !shown.includes(item)).join("\n"))
  return { ...Object.fromEntries(deleted.map((name) => [name, defaults[name]])), ...retyped }
}

export function fieldText(brief: Brief, field: Field): string {
  if (field === "limits") return limitsText(brief.limits)
  if (field === "files") return plain(joinPatterns(brief.files))
  const value = brief[field]
  return typeof value === "string" ? plain(value) : value.map((entry) => oneLine(entry)).join("\n")
}

/** The fields that were typed over `brief`, validated. Throws a `Refusal` that names a bad one. */
export function readTyped(typed: Typed, brief: Brief, defaults: Limits): BriefFields {
  const lines = (text?: string) => text?.split("\n").filter((line) => line.trim())
  return readBriefFields({
    ...typed,
    files: typed.files === undefined ? undefined : splitPatterns(typed.files),
    limits: typed.limits === undefined ? undefined : changedLimits(typed.limits, brief.limits, defaults),
    tests: lines(typed.tests),
    signoff: lines(typed.signoff),
  })
}
