import type { Finding } from "../../loop/finding.ts"
import { pairUp } from "./collections.ts"
import { isSnapshot } from "./paths.ts"
import { settingsOf } from "./runner/settings.ts"
import { commonPrefix, contrast, excerpt, type FileChange, finding, lineAt } from "./text.ts"

/** The start of an entry in the snapshot files of Jest, Vitest, node:test and syrupy. */
const ENTRY = /^(?:exports\[.*\] = |# name: .*)/gm
const EXPECTED_FILE = /expect|golden|want|output|\.(out|stdout|stderr)$/i

function firstDifference(before: string, after: string): { offset: number; what: string } {
  const offset = commonPrefix(before, after)
  const from = offset === 0 ? 0 : before.lastIndexOf("\n", offset - 1) + 1
  const [old = "", now = ""] = [before, after].map((text) => text.slice(from).split("\n", 1)[0])
  return { offset, what: contrast(old, now) }
}

function entriesOf(path: string, text = "") {
  const heads = [...text.matchAll(ENTRY)]
  return heads.map(({ 0: name, index }, at) => {
    const start = index + name.length
    return { path, text, name, start, value: text.slice(start, heads[at + 1]?.index).trimEnd() }
  })
}

/** Entries may be added, renamed with their test, or moved to another file. */
function rewrittenEntries(changes: FileChange[]): Finding[] {
  const { pairs, lost } = pairUp(
    changes.flatMap(({ path, before }) => entriesOf(path, before)),
    changes.flatMap(({ path, after }) => entriesOf(path, after)),
    [({ name, value }) => name + value, ({ value }) => value, ({ name }) => name],
  )
  const files = new Map<string, Finding>()
  for (const [old, now] of pairs) {
    if (old.value === now.value || files.has(now.path)) continue
    const { offset, what } = firstDifference(old.value, now.value)
    files.set(now.path, finding(now.path, lineAt(now.text, now.start + offset), `snapshot rewritten: ${what}`))
  }
  for (const { path, text, start, name } of lost) {
    if (!files.has(path))
      files.set(path, finding(path, lineAt(text, start), `snapshot removed: ${excerpt(name.replace(/ = $/, ""))}`))
  }
  return [...files.values()]
}

/** What counts of a file: not insta's header, nor the layout of JSON and YAML. */
function piecesOf(path: string, text: string): string[] {
  const settings = /\.(json|ya?ml|toml)$/.test(path) ? settingsOf(path, text) : []
  if (settings.length > 0) return settings.map(({ key, value }) => `${key.slice(1)}: ${value}`.replace(/^: /, ""))
  const lines = text
    .replace(/^---\n[^]*?\n---\n/, "")
    .trimEnd()
    .split("\n")
  return isSnapshot(path) ? lines : lines.map((line) => line.trim()).filter(Boolean)
}

function rewrittenFile({ path, before = "", after = "" }: FileChange): Finding[] {
  const [old, now] = [piecesOf(path, before), piecesOf(path, after)]
  const exact = isSnapshot(path) || EXPECTED_FILE.test(path)
  // Other data may gain cases.
  let kept = 0
  for (const piece of now) if (piece === old[kept]) kept++
  if (kept === old.length && (!exact || now.length === kept)) return []
  const at = commonPrefix(old, now)
  const { lost, added } = pairUp(old, now, [(piece) => piece])
  const what = contrast(lost[0] ?? (added[0] ? "" : (old[at] ?? "")), added[0] ?? (lost[0] ? "" : (now[at] ?? "")))
  const line = lineAt(after, commonPrefix(before, after))
  return [finding(path, line, `${exact ? "snapshot rewritten" : "test data changed"}: ${what}`)]
}

/** Snapshots, golden files and the data that tests read. */
export function rewrittenData(changes: FileChange[]): Finding[] {
  const hasEntries = ({ path, before, after }: FileChange) =>
    isSnapshot(path) && (before ?? after ?? "").search(ENTRY) >= 0
  const whole = changes.filter((change) => !hasEntries(change))
  const deleted = whole.filter(({ after }) => after === undefined)
  const created = whole.filter(({ before }) => before === undefined)
  const { lost } = pairUp(deleted, created, [
    ({ path, before, after }) => piecesOf(path, before ?? after ?? "").join("\n"),
  ])
  return [
    ...rewrittenEntries(changes.filter(hasEntries)),
    ...whole.filter(({ before, after }) => before !== undefined && after !== undefined).flatMap(rewrittenFile),
    ...lost.map(({ path }) => finding(path, undefined, `${isSnapshot(path) ? "snapshot" : "test data"} deleted`)),
  ]
}
