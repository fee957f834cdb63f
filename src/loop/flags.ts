// The flags of a brief, the same after `/loop` and on the command line.
import { type BriefFields, readBriefFields } from "./brief.ts"
import { type LimitName, readLimit } from "./limits.ts"
import { nearest } from "./nearest.ts"
import { Refusal } from "./refusal.ts"
import { oneLine } from "./text.ts"

export interface Flag {
  description: string
  /** What the value is, for help. A flag without one is a switch. */
  valueHint?: string
  field?: "check" | "plan"
  /** A flag that fills a list may be repeated. */
  list?: "files" | "tests" | "signoff"
  limit?: LimitName
}

export const BRIEF_FLAGS: Record<string, Flag> = {
  check: { field: "check", valueHint: "command", description: 'Its exit 0 proves completion; "" means none' },
  files: { list: "files", valueHint: "pattern", description: "Files that may change (repeatable)" },
  test: { list: "tests", valueHint: "name", description: "A test that must exist (repeatable)" },
  signoff: { list: "signoff", valueHint: "question", description: "For a person to answer at the end (repeatable)" },
  plan: { field: "plan", description: "Plan first, and wait for approval" },
  file: { valueHint: "path", description: "A Markdown brief; other flags win over it" },
  "max-turns": { limit: "turns", valueHint: "count", description: 'Turns; "none" lifts any limit' },
  "max-steps": { limit: "steps", valueHint: "count", description: "Model requests, subagents included" },
  "max-time": { limit: "minutes", valueHint: "time", description: "Running time, such as 30m or 1h30m" },
  "max-cost": { limit: "cost", valueHint: "dollars", description: "Cost in US dollars" },
  "max-tokens": { limit: "tokens", valueHint: "count", description: "Tokens, such as 200k" },
  "max-failures": { limit: "failures", valueHint: "count", description: "Failed checks" },
}

export interface GivenFlag {
  name: string
  value?: string
}

export function unknownFlag(typed: string, names: string[], more = ""): Refusal {
  const meant = nearest(typed.replace(/^-+/, ""), names)
  const hint = meant ? `Did you mean --${meant}?` : `The flags are --${names.join(", --")}.`
  return new Refusal("invalid_input", `Unknown flag ${oneLine(typed, 40)}. ${hint}${more}`)
}

/** Refuses a missing or surplus value, and a repeat that would drop the earlier value. */
export function checkFlags(given: GivenFlag[], table: Record<string, Flag>): void {
  const seen = new Set<string>()
  for (const { name, value } of given) {
    const { valueHint, list } = table[name] ?? {}
    if (valueHint && value === undefined) throw new Refusal("invalid_input", `--${name} needs a value: <${valueHint}>.`)
    if (!valueHint && value !== undefined) throw new Refusal("invalid_input", `--${name} takes no value.`)
    if (seen.has(name) && !list) throw new Refusal("invalid_input", `--${name} is given twice.`)
    seen.add(name)
  }
}

/** What a task and the brief's flags among `given` ask for. A blank task is left out. */
export function readFlags(task: string, given: GivenFlag[]): { fields: BriefFields; file?: string } {
  const input: Record<string, unknown> = task.trim() ? { task } : {}
  const lists: Record<string, string[]> = {}
  const limits: BriefFields["limits"] = {}
  for (const { name, value } of given) {
    const { field, list, limit } = BRIEF_FLAGS[name] ?? {}
    if (field) input[field] = value ?? true
    if (list) (lists[list] ??= []).push(value ?? "")
    if (limit) limits[limit] = readLimit(limit, value, `--${name}`)
  }
  const fields = readBriefFields({ ...input, ...lists, ...(Object.keys(limits).length > 0 && { limits }) })
  const file = given.find(({ name }) => name === "file")?.value
  if (file?.trim() === "") throw new Refusal("invalid_input", "--file needs a value: <path>.")
  return file === undefined ? { fields } : { fields, file }
}
