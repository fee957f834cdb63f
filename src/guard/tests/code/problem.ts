import type { Finding } from "../../../loop/finding.ts"
import { groupBy } from "../collections.ts"
import { excerpt, finding, lineAt } from "../text.ts"
import type { Statement } from "../parse/statement.ts"
import type { Outline, Unit } from "./outline.ts"

/** A finding before its line is counted. */
export interface Problem {
  file: Outline
  offset: number
  what: string
}

const NAME_CHARACTERS = 80
const FINDINGS_PER_FILE = 50

export const textOf = ({ text }: Outline, { start, end }: Statement): string => text.slice(start, end)

/** A statement as written, without the block that it ends in. */
export function headOf(file: Outline, statement: Statement): string {
  const inner = statement.body.find((child) => !child.row)
  const ends =
    inner &&
    statement.words.includes("{}") &&
    inner.start > statement.start &&
    !/^(expect|assert)/.test(statement.words[0] ?? "")
  return ends ? `${file.text.slice(statement.start, inner.start)} …` : textOf(file, statement)
}

export function problem(unit: Unit, statement: Statement | undefined, what: string): Problem {
  const name = unit.name.replace(/\s+/g, " ").slice(0, NAME_CHARACTERS)
  const label = unit.kind === "test" ? `"${name}": ` : name && `${name}: `
  return { file: unit.file, offset: statement?.start ?? 0, what: label + what }
}

/** A problem that ends with the statement which causes it. */
export const quoting = (unit: Unit, statement: Statement, what: string): Problem =>
  problem(unit, statement, `${what}: ${excerpt(headOf(unit.file, statement))}`)

/** Sorts by file and line. Past the limit, a file's problems are only counted. */
export function findingsOf(problems: Problem[]): Finding[] {
  return [...groupBy(problems, ({ file }) => file.path)].flatMap(([path, all]) => {
    const shown = all.toSorted((one, other) => one.offset - other.offset).slice(0, FINDINGS_PER_FILE)
    const findings = shown.map(({ file, offset, what }) => finding(path, lineAt(file.text, offset), what))
    return all.length > shown.length
      ? [...findings, finding(path, undefined, `${all.length - shown.length} more findings in this file`)]
      : findings
  })
}
