import * as v from "valibot"
import { LIMIT_NAMES, type LimitName, Limits, readLimit } from "./limits.ts"
import { nearest } from "./nearest.ts"
import { patternProblem } from "./patterns.ts"
import { Refusal } from "./refusal.ts"
import { oneLine } from "./text.ts"

export const MAX_TASK_CHARACTERS = 32_000
const MAX_CHECK_CHARACTERS = 4000
const MAX_ITEM_CHARACTERS = 1000
const MAX_ITEMS = 200

/** What the user asked for, with the defaults filled in. */
export const Brief = v.object({
  task: v.string(),
  check: v.string(),
  files: v.array(v.string()),
  tests: v.array(v.string()),
  signoff: v.array(v.string()),
  plan: v.optional(v.boolean()),
  limits: Limits,
})
export type Brief = v.InferOutput<typeof Brief>

/** The fields that were given, validated. */
export type BriefFields = Partial<Omit<Brief, "limits">> & { limits?: Partial<Limits> }

/** The fields as a caller may give them: one item for a list, and text such as "30m" for a limit. */
export type BriefInput = Pick<BriefFields, "task" | "check" | "plan"> & {
  [List in "files" | "tests" | "signoff"]?: string | string[]
} & { limits?: Partial<Record<LimitName, number | string | null>> }

export const BRIEF_FIELDS = v.keyof(Brief).options

const invalid = (message: string) => new Refusal("invalid_input", message)

/** The entries of an object whose keys must be among `names`, in any case. `prefix` leads a key in a refusal. */
export function knownEntries<Name extends string>(
  input: unknown,
  names: readonly Name[],
  prefix = "",
  subject = prefix.slice(0, -1) || "The brief",
): [Name, unknown][] {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw invalid(`${subject} must be an object with any of: ${names.join(", ")}.`)
  }
  const entries = new Map<Name, unknown>()
  for (const [key, value] of Object.entries(input)) {
    const name = names.find((known) => known.toLowerCase() === key.trim().toLowerCase())
    if (!name) {
      const meant = nearest(key, names)
      const hint = meant ? `Did you mean ${prefix}${meant}?` : `The fields are ${names.join(", ")}.`
      throw invalid(`Unknown field ${prefix}${oneLine(key, 40)}. ${hint}`)
    }
    if (entries.has(name)) throw invalid(`${prefix}${name} is given twice.`)
    if (value !== undefined) entries.set(name, value)
  }
  return [...entries]
}

function readText(field: string, value: unknown, max: number): string {
  if (typeof value !== "string") throw invalid(`${field} must be text.`)
  const text = value.replace(/^\ufeff/, "").replaceAll("\r\n", "\n")
  // A character is at most two code units, so most texts are settled without counting.
  if (text.length > max && (text.length > 2 * max || Array.from(text).length > max)) {
    throw invalid(`${field} is too long: the limit is ${max.toLocaleString("en-US")} characters.`)
  }
  return text
}

function readList(field: string, value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value]
  if (items.length > MAX_ITEMS) throw invalid(`${field} has too many entries: the limit is ${MAX_ITEMS}.`)
  const texts = items.map((item) => readText(`Each entry of ${field}`, item, MAX_ITEM_CHARACTERS).trim())
  if (texts.includes("")) throw invalid(`${field} has a blank entry.`)
  return texts
}

function readPatterns(value: unknown): string[] {
  const patterns = readList("files", value)
  for (const pattern of patterns) {
    const problem = patternProblem(pattern)
    if (problem) throw invalid(`files: ${oneLine(problem)}`)
  }
  return patterns
}

function readTask(value: unknown): string {
  const task = readText("task", value, MAX_TASK_CHARACTERS)
  if (!task.trim()) throw invalid("task is blank. Say what the agent should do.")
  return task
}

const READERS: { [Field in keyof BriefFields]-?: (value: unknown) => BriefFields[Field] } = {
  task: readTask,
  check: (value) => readText("check", value, MAX_CHECK_CHARACTERS).trim(),
  files: readPatterns,
  tests: (value) => readList("tests", value),
  signoff: (value) => readList("signoff", value),
  plan(value) {
    if (typeof value !== "boolean") throw invalid("plan must be true or false.")
    return value
  },
  limits: (value) =>
    Object.fromEntries(
      knownEntries(value, LIMIT_NAMES, "limits.").map(([name, limit]) => [name, readLimit(name, limit)]),
    ),
}

/** Validates the fields that are present. Throws a `Refusal` that names the first bad one. */
export function readBriefFields(input: unknown): BriefFields {
  return Object.fromEntries(knownEntries(input, BRIEF_FIELDS).map(([field, value]) => [field, READERS[field](value)]))
}

export function withFields(brief: Brief, fields: BriefFields): Brief {
  return { ...brief, ...fields, limits: { ...brief.limits, ...fields.limits } }
}

export function completeBrief(fields: BriefFields, defaults: Pick<Brief, "check" | "limits">): Brief {
  const { check, limits } = defaults
  return withFields({ task: readTask(fields.task ?? ""), check, files: [], tests: [], signoff: [], limits }, fields)
}
