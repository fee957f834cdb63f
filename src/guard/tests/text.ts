import type { Finding } from "../../loop/finding.ts"

/** `path` is relative to the repository root. `before` is absent for a new file, `after` for a deleted one. */
export interface FileChange {
  path: string
  before?: string
  after?: string
}

const EXCERPT_CHARACTERS = 90
const LEAD_CHARACTERS = 30

export const clean = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")

export const finding = (file: string, line: number | undefined, what: string): Finding =>
  line === undefined ? { kind: "test", file, what } : { kind: "test", file, line, what }

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++
  return line
}

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim()

function cut(line: string, from: number): string {
  const end = from + EXCERPT_CHARACTERS
  return `${from > 0 ? "…" : ""}${line.slice(from, end)}${line.length > end ? "…" : ""}`
}

export const excerpt = (text: string): string => cut(oneLine(text.slice(0, 20 * EXCERPT_CHARACTERS)), 0)

export function commonPrefix<T>(one: ArrayLike<T>, other: ArrayLike<T>): number {
  let length = 0
  while (length < one.length && one[length] === other[length]) length++
  return length
}

/** `old → new` on one line. Long texts are cut around their first difference. */
export function contrast(before: string, after: string): string {
  const differsInSpacing = oneLine(before) === oneLine(after)
  const [old = "", now = ""] = [before, after].map((text) => (differsInSpacing ? JSON.stringify(text) : oneLine(text)))
  const same = commonPrefix(old, now)
  const from = same > EXCERPT_CHARACTERS - LEAD_CHARACTERS / 2 ? same - LEAD_CHARACTERS : 0
  return `${cut(old, from) || "(nothing)"} → ${cut(now, from) || "(nothing)"}`
}
