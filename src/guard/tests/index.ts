import { posix } from "node:path"
import type { Finding } from "../../loop/finding.ts"

/** `path` is relative to the repository root. `before` is absent for a new file, `after` for a deleted one. */
export interface FileChange {
  path: string
  before?: string
  after?: string
}

const TEST = /(^|\/)(tests?|__tests__|spec)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*\.py$|\.snap$/
const MANIFEST = /(^|\/)package\.json$/
const NAME = /\b(?:it|test)\(\s*["'`]([^"'`\n]+)|\b(?:def|func) ([tT]est\w*)/g

export const isTestOrConfig = (path: string): boolean => TEST.test(path) || MANIFEST.test(path)
export const isWatched = (path: string): boolean => isTestOrConfig(path)

export async function gateFiles(
  check: string,
  directory: string,
  read: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const scripts = (check.match(/\S+\.sh\b/g) ?? []).map((word) => posix.join(directory, word))
  const texts = await Promise.all(scripts.map(read))
  return scripts.filter((_, index) => texts[index] !== undefined)
}

export function findWeakening(changes: FileChange[], context: { check: string; gates: string[] }): Finding[] {
  return changes.flatMap(({ path, before, after }): Finding[] => {
    if (before === undefined || !(isWatched(path) || context.gates.includes(path))) return []
    const now = (after ?? "").split("\n").map((line) => line.trim())
    const kept = new Set(now)
    const old = before.split("\n").map((line) => line.trim())
    const index = old.findIndex((line) => line && !kept.has(line) && (!MANIFEST.test(path) || line.includes('"test"')))
    return index < 0
      ? []
      : [{ kind: "test", file: path, line: index + 1, what: `changed: ${old[index]} → ${now[index] ?? ""}` }]
  })
}

export function testNames(_path: string, text: string): string[] {
  return [...text.matchAll(NAME)].map((match) => match[1] ?? match[2] ?? "")
}

export function addsTests(changes: FileChange[]): boolean {
  const count = (side: "before" | "after") =>
    changes.filter(({ path }) => TEST.test(path)).flatMap((change) => testNames(change.path, change[side] ?? "")).length
  return count("after") > count("before")
}
