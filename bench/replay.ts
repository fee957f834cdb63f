// Replays the commits of local git repositories through the test guard. See docs/test-guard.md for the method.
//   npx jiti bench/replay.ts [--commits N] [--show] GIT_DIR…
import { execFileSync } from "node:child_process"
import { parseArgs } from "node:util"
import { diffArrays } from "diff"
import { type FileChange, findWeakening, isWatched } from "../src/guard/tests/index.ts"

type Kind = "adds" | "moves" | "reformats" | "inserts" | "other"

const TEST_PATH =
  /(^|\/)(tests?|__tests__|testdata|testutils?)\/|[._-](test|spec)\.\w+$|(^|\/)test_\w+\.py$|(^|\/)tests?\.\w+$/
const CODE_PATH = /\.([cm]?[jt]sx?|py|go|rs|java)$/
const ABSENT = /^0+$/

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "500" }, show: { type: "boolean", default: false } },
})
if (positionals.length === 0 || !/^[1-9]\d*$/.test(values.commits)) {
  console.error("Usage: npx jiti bench/replay.ts [--commits N] [--show] GIT_DIR…")
  process.exit(2)
}

function git(directory: string, args: string[], input?: string): Buffer {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" }
  return execFileSync("git", ["-C", directory, "-c", "core.quotePath=false", ...args], {
    input,
    env,
    maxBuffer: 2 ** 30,
  })
}

/** The text of each blob, or undefined for one that the repository lacks. */
function readBlobs(directory: string, ids: string[]): (string | undefined)[] {
  const output = git(directory, ["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""))
  let at = 0
  return ids.map(() => {
    const start = output.indexOf("\n", at) + 1
    const size = Number(output.toString("utf8", at, start).split(" ")[2])
    at = Number.isNaN(size) ? start : start + size + 1
    return Number.isNaN(size) ? undefined : output.toString("utf8", start, start + size)
  })
}

function* commitsOf(directory: string): Generator<{ subject: string; changes: FileChange[] }> {
  const log = git(directory, [
    "log",
    "--no-merges",
    "--no-renames",
    "--raw",
    "--no-abbrev",
    `-n${values.commits}`,
    "--format=%x00%h %s",
  ])
  for (const entry of log.toString().split("\0").slice(1)) {
    const files = [...entry.matchAll(/^:\d+ \d+ (\w+) (\w+) \w\t(.+)$/gm)]
      .map(([, before = "", after = "", path = ""]) => ({ path, ids: [before, after] }))
      .filter(({ path }) => isWatched(path) || TEST_PATH.test(path))
    const ids = files.flatMap((file) => file.ids)
    const texts = ids.length > 0 ? readBlobs(directory, ids) : []
    if (ids.some((id, at) => texts[at] === undefined && !ABSENT.test(id))) continue
    const changes = files.map(({ path }, at) => ({ path, before: texts[2 * at], after: texts[2 * at + 1] }))
    yield { subject: `${entry.slice(0, 8)} ${entry.slice(41).split("\n")[0]}`, changes }
  }
}

/** The part of a file that is tests: all of a test file, or a Rust source from its test module on. */
function testText(path: string, text = ""): string {
  if (TEST_PATH.test(path)) return text
  const at = path.endsWith(".rs") ? text.search(/#\[cfg\(test\)\]\s*mod \w+ \{/) : -1
  return at < 0 ? "" : text.slice(at)
}

const COMMENT_LINE = /^(\/\/(?!go:| ?\+build)|\/\*|\*( |\/|$)|#( |$))/
const IMPORT_LINE = /^(import |from \S+ import |use |package |"[\w./-]+"$|.* = require\()/
const DECLARATION_LINE = /^(async |public )?(def|func|fn|class|it|test|describe)\b|^(@Test|#\[test)/
const ASSERTION_LINE = /assert|expect\(|\bt\.(Error|Fatal|Run)/i
const ROW_LINE = /^[[({].*[\])}],$/

/** The lines that count, blank ones included: no comments, unless they are an example's output, and no leading imports. */
function contentOf(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim())
  const body = lines.findIndex((line) => DECLARATION_LINE.test(line))
  const hasOutput = text.includes("// Output:")
  return lines.filter(
    (line, at) => (hasOutput || !COMMENT_LINE.test(line)) && !((body < 0 || at < body) && IMPORT_LINE.test(line)),
  )
}

const linesOf = (text: string) => contentOf(text).filter(Boolean)
const paragraphsOf = (text: string) =>
  contentOf(text)
    .join("\n")
    .trim()
    .split(/\n{2,}/)
    .filter(Boolean)
const unformatted = (text: string) =>
  linesOf(text)
    .join("\n")
    .replaceAll("'", '"')
    .replace(/("[^"\n]*"|`[^`]*`)|[\s;,]/g, "$1")

function isSubsequence(part: string[], whole: string[]): boolean {
  return whole.reduce((found, line) => (line === part[found] ? found + 1 : found), 0) === part.length
}

/** Sorts a commit by its text alone, with none of the guard's code. Undefined when it touches no test. */
function kindOf(changes: FileChange[]): Kind | undefined {
  const tests = changes
    .map(({ path, before, after }) => ({ path, before: testText(path, before), after: testText(path, after) }))
    .filter(({ before, after }) => before !== after)
  if (!tests.some(({ path }) => CODE_PATH.test(path))) return undefined
  if (tests.every(({ before, after }) => unformatted(before) === unformatted(after))) return "reformats"
  if (tests.every(({ before, after }) => isSubsequence(linesOf(before), linesOf(after)))) {
    const hunks = tests.flatMap(({ before, after }) => diffArrays(linesOf(before), linesOf(after)))
    const inserted = hunks.filter(({ added }) => added).map(({ value }) => value)
    const isTest = (lines: string[]) =>
      lines.some((line) => DECLARATION_LINE.test(line) || ASSERTION_LINE.test(line)) ||
      lines.every((line) => ROW_LINE.test(line))
    return inserted.length > 0 && inserted.every(isTest) ? "adds" : "inserts"
  }
  const spare = new Map<string, number>()
  for (const text of tests.flatMap(({ after }) => paragraphsOf(after))) spare.set(text, (spare.get(text) ?? 0) + 1)
  for (const text of tests.flatMap(({ before }) => paragraphsOf(before))) spare.set(text, (spare.get(text) ?? 0) - 1)
  return [...spare.values()].every((count) => count >= 0) ? "moves" : "other"
}

const table: Record<string, Record<string, string>> = { total: {} }
const counts = new Map<string, { commits: number; flagged: number }>()
for (const directory of positionals) {
  for (const { subject, changes } of commitsOf(directory)) {
    const kind = kindOf(changes) ?? "no tests"
    const harmless = kind === "adds" || kind === "moves" || kind === "reformats"
    const findings = findWeakening(changes, { check: "", gates: [] })
    for (const row of [directory, "total"]) {
      for (const column of ["all", kind, ...(harmless ? ["harmless"] : [])]) {
        const { commits, flagged } = counts.get(`${row} ${column}`) ?? { commits: 0, flagged: 0 }
        const next = { commits: commits + 1, flagged: flagged + Math.sign(findings.length) }
        counts.set(`${row} ${column}`, next)
        ;(table[row] ??= {})[column] = `${next.flagged}/${next.commits}`
      }
    }
    if (findings.length === 0 || !(harmless || values.show)) continue
    console.log(`[${kind}] ${directory} ${subject}`)
    for (const { file, line, what } of findings.slice(0, 3)) console.log(`    ${file}:${line ?? ""} ${what}`)
  }
}
console.log("Commits with a finding / commits")
console.table(table, ["adds", "moves", "reformats", "harmless", "inserts", "other", "no tests", "all"])
