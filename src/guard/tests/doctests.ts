import type { Finding } from "../../loop/finding.ts"
import { pairUp } from "./collections.ts"
import { rust } from "./languages/rust.ts"
import { parse } from "./parse/parse.ts"
import { descend, keyOf, shapeOf } from "./parse/statement.ts"
import { excerpt, type FileChange, finding, lineAt } from "./text.ts"

/** A line of a doc comment, without the `#` that hides a line of an example from readers. */
const DOC_LINE = /^\s*\/\/[/!]\s*(?:# )?(.*)/
/** What may follow the opening fence of an example that `cargo test` runs and expects to pass. */
const RUNS = /^(rust|edition\d+|[ ,])*$/

/** The examples that run, each on its own line of an otherwise empty text. */
function examplesIn(text: string): string {
  let fence: string | undefined
  const lines = text.split("\n").map((line) => {
    const content = DOC_LINE.exec(line)?.[1]
    if (!content?.startsWith("```")) return fence !== undefined && RUNS.test(fence) ? (content ?? "") : ""
    fence = fence === undefined ? content.replace(/^`+/, "") : undefined
    return ";"
  })
  return lines.join("\n")
}

function assertionsIn(path: string, text = "") {
  if (!text.includes("```")) return []
  const code = examplesIn(text)
  return descend(parse(code, rust.syntax))
    .filter((statement) => /^assert\w*!/.test(shapeOf(statement)))
    .map((statement) => ({ path, code, statement }))
}

/** The first assertion of each file's Rust doc examples that no longer runs, there or in another changed file. */
export function weakenedDoctests(changes: FileChange[]): Finding[] {
  const { lost } = pairUp(
    changes.flatMap(({ path, before }) => assertionsIn(path, before)),
    changes.flatMap(({ path, after }) => assertionsIn(path, after)),
    [({ statement }) => keyOf(statement)],
  )
  const firstOfFile = lost.filter(({ path }, at) => path !== lost[at - 1]?.path)
  return firstOfFile.map(({ path, code, statement: { start, end } }) => {
    const what = `doctest assertion changed or no longer run: ${excerpt(code.slice(start, end))}`
    return finding(path, lineAt(code, start), what)
  })
}
