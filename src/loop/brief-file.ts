// A brief as a file: Markdown whose body is the task and whose YAML front matter holds the other fields.
import { readFile, stat } from "node:fs/promises"
import { isAlias, isScalar, parseDocument, visit } from "yaml"
import { BRIEF_FIELDS, type BriefFields, knownEntries, readBriefFields } from "./brief.ts"
import { Refusal } from "./refusal.ts"
import { messageOf, oneLine } from "./text.ts"

export interface BriefFile {
  fields: BriefFields
  /** The briefs of the same plan that must be merged first. */
  needs: string[]
}

const MAX_BYTES = 256 * 1024
const FIELDS = [...BRIEF_FIELDS.filter((field) => field !== "task"), "needs" as const]
const QUOTE_HINT = 'Put quotes around a value that begins with ! or * or holds ": " or " #".'

const invalid = (message: string) => new Refusal("invalid_input", message)

function readFrontMatter(yaml: string): unknown {
  // With this schema every value is text: `check: true` is a command, and an empty `cost:` is no null.
  const document = parseDocument(yaml, { schema: "failsafe", prettyErrors: false })
  const refuse = (offset: number, cause: string) =>
    invalid(`Line ${yaml.slice(0, offset).split("\n").length}: ${oneLine(cause, 120)}. ${QUOTE_HINT}`)
  const [problem] = [...document.errors, ...document.warnings]
  if (problem) throw refuse(problem.pos[0], problem.message)
  visit(document, {
    Node(_, node) {
      if (node.tag || isAlias(node)) {
        throw refuse(node.range?.[0] ?? 0, "YAML reads this as a tag or an alias")
      }
      const end = node.range?.[1] ?? 0
      if (isScalar(node) && node.type === "PLAIN" && /^[ \t]*#\S/.test(yaml.slice(end))) {
        throw refuse(end, "YAML reads the text from # on as a comment")
      }
    },
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isScalar(value) || value.type !== "PLAIN") return
      if (/^check$/i.test(String(key.value)) && /^(null|~)$/i.test(String(value.value))) {
        throw invalid(`check: ${String(value.value)} would be run as a command. For no check, write check: "".`)
      }
    },
  })
  // `{ cost }` has a key and no value.
  const blankForNull = (_: unknown, value: unknown) => value ?? ""
  return document.toJS({ reviver: blankForNull }) || {}
}

function readNeeds(value: unknown): string[] {
  const names = [value ?? []].flat()
  return names.map((name) => {
    if (typeof name !== "string" || !name.trim()) throw invalid("needs must name other briefs, as in needs: [a, b].")
    return name.trim().replace(/\.md$/i, "")
  })
}

const SWITCH: Record<string, boolean> = { true: true, yes: true, false: false, no: false }

export function parseBriefFile(content: string): BriefFile {
  const text = content.replace(/\r\n?/g, "\n")
  if (text.includes("\0")) throw invalid("It is not UTF-8 text. Save it as UTF-8.")
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0]
  if (!opening) return { fields: readBriefFields({ task: text.trim() }), needs: [] }
  const rest = text.slice(opening.length)
  const closing = /^(?:---|\.\.\.)[ \t]*$/m.exec(rest)
  if (!closing) throw invalid("The front matter has no closing --- line.")

  // The opening's line breaks stay, so that a refusal counts lines as an editor does.
  const front = readFrontMatter(opening.replace(/[^\n]/g, "") + rest.slice(0, closing.index))
  const { needs, plan, ...others } = Object.fromEntries(knownEntries(front, FIELDS))
  const fields = readBriefFields({
    ...others,
    plan: typeof plan === "string" ? (SWITCH[plan.toLowerCase()] ?? plan) : plan,
    task: rest.slice(closing.index + closing[0].length).trim(),
  })
  return { fields, needs: readNeeds(needs) }
}

/** Throws a `Refusal` that names the file and the cause. */
export async function readBriefFile(path: string): Promise<BriefFile> {
  try {
    const file = await stat(path)
    if (!file.isFile()) throw invalid("It is not a file.")
    if (file.size > MAX_BYTES) throw invalid(`It is too large for a brief: the limit is ${MAX_BYTES / 1024} KB.`)
    return parseBriefFile(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path)))
  } catch (error) {
    throw invalid(`${oneLine(path)}: ${oneLine(messageOf(error))}`)
  }
}

/** The file's fields, with those given beside it on top. */
export async function withBriefFile(fields: BriefFields, path: string | undefined): Promise<BriefFields> {
  if (path === undefined) return fields
  const { fields: saved } = await readBriefFile(path)
  return { ...saved, ...fields, limits: { ...saved.limits, ...fields.limits } }
}
