import { type Syntax, words as wordSet } from "../languages/language.ts"
import { isName, type Statement } from "./statement.ts"
import type { Tokens } from "./tokens.ts"

/** Keywords after which a bracket is neither a call nor an index. */
const KEYWORDS = wordSet(
  "return assert in of not and or is if elif while for with catch except switch await yield async function import range else throw raise",
)
const ARITHMETIC = wordSet("+ - * / % . !")
/** A helper of such a name takes a table of cases, as in `check_all([(1, 2), (2, 4)])`. */
const TABLE_HELPER = /^(test|check|run|verify)[_A-Z]/
/** So does a field of such a name, as in ESLint's RuleTester. */
const TABLE_KEY = /^(valid|invalid|cases)$/
const LIST_BUILDERS = wordSet("of asList")
/** Words that announce a table of cases. */
export const TABLE_WORDS = wordSet("each for parametrize expand params CsvSource ValueSource")

/** Whether a word stands between a bracket and its closer, outside any inner bracket. */
function holds({ words, closers }: Tokens, open: number, sought: (word: string) => boolean): boolean {
  for (let at = open + 1; at < (closers[open] as number); at = (closers[at] || at) + 1) {
    if (sought(words[at] as string)) return true
  }
  return false
}

function followsValue({ words }: Tokens, open: number, statement: Statement): boolean {
  const previous = words[open - 1] ?? ""
  if (statement.words.length === 0) return false
  if (isName(previous)) return !KEYWORDS.has(previous) || words[open - 2] === "."
  return (
    previous === ")" ||
    previous === "]" ||
    previous === "}" ||
    previous === ">" ||
    previous === "?." ||
    previous[0] === '"'
  )
}

const isMacroCall = ({ words }: Tokens, open: number) =>
  words[open - 1] === "!" && isName(words[open - 2]) && !KEYWORDS.has(words[open - 2] as string)

/** Whether parentheses hold only the names and types of a callback's parameters. */
export function isSignature(tokens: Tokens, open: number, syntax: Syntax): boolean {
  const { words, closers } = tokens
  if (!syntax.arrow || words[open] !== "(") return false
  const callback = words[open - 1] === "function" || words[(closers[open] as number) + 1] === syntax.arrow
  return callback && !holds(tokens, open, (word) => word === "=")
}

/** Whether parentheses only group, and so come and go with a formatter. */
export function onlyGroups(tokens: Tokens, open: number, statement: Statement): boolean {
  const { words, closers } = tokens
  const close = closers[open] as number
  if (words[open] !== "(" || close === open + 1 || followsValue(tokens, open, statement) || isMacroCall(tokens, open))
    return false
  if (words[open - 1] === "func" || words[close + 1] === "=>") return false
  if (words[open - 1] === "with" && words[close + 1] === ":") return true
  const binds = ARITHMETIC.has(words[open - 1] ?? "") || ARITHMETIC.has(words[close + 1] ?? "")
  return !holds(tokens, open, (word) => word === "," || (binds && word !== "." && ARITHMETIC.has(word)))
}

/** Whether braces hold the one expression of a Rust closure or match arm, which rustfmt wraps when it is long. */
export function onlyWraps(tokens: Tokens, open: number, syntax: Syntax): boolean {
  const previous = tokens.words[open - 1]
  const wraps = !syntax.arrow && (previous === "|" || previous === "||" || previous === "=>")
  return wraps && tokens.words[open] === "{" && !holds(tokens, open, (word) => word === ";")
}

export function opensBlock(
  tokens: Tokens,
  open: number,
  statement: Statement,
  nested: boolean,
  syntax: Syntax,
): boolean {
  const { words, closers, indents } = tokens
  if (words[open] !== "{" || syntax.layout === "indent") return false
  if (statement.words.length === 0 && !syntax.filler.has(words[open - 1] ?? "")) return !statement.row
  if (!syntax.dataAfter.test(words[open - 1] as string)) return true
  if (syntax.headers.has("func") && returnsType(statement.words)) return true
  const next = (closers[open] as number) + 1
  const last = next === words.length || indents[next] !== -1 || words[next] === "else" || words[next] === "}"
  return (
    !nested &&
    (last || /^(struct|enum)$/.test(statement.words[0] as string)) &&
    syntax.headers.has(statement.words[0] as string)
  )
}

/** Whether the words end as a Go function literal does in `func() error`. */
function returnsType(words: string[]): boolean {
  const close = words.slice(-8).lastIndexOf(")")
  if (close < 0) return false
  return /\bfunc \( [^()]*\) (\* |\[\] |\[ \] )*\w+( \. \w+)?$/.test(words.slice(-30).join(" ").slice(-300))
}

function isLastListOfRows({ words, closers }: Tokens, open: number): boolean {
  const close = closers[open] as number
  return (
    words[open] !== "(" &&
    (closers[open + 1] as number) > 0 &&
    words[words[close + 1] === "," ? close + 2 : close + 1] === ")"
  )
}

/** Whether a bracket opens a list whose elements are compared one by one: assigned, returned, or a table of cases. */
export function opensRows(
  tokens: Tokens,
  open: number,
  statement: Statement,
  nested: boolean,
  table: boolean,
): boolean {
  const { words, closers } = tokens
  // A comprehension makes a case of each row that it runs over. With `for a, b in`, the row starts at `b`.
  if (statement.row && words[open] === "[" && words[open - 1] === "in")
    return statement.words.length === 2 || statement.words.includes("for", -20)
  // Java's `asList(new Object[][] {…})` has its rows one level down.
  if (statement.row) return words[open] === "{" && statement.words.slice(-4).join("") === "[][]"
  if (statement.words.includes("{}", -40)) return false
  const first = statement.words[0]
  if (words[open] === "[" && words[open - 1] === ":" && TABLE_KEY.test(words[open - 2] ?? "")) return true
  if (nested && TABLE_HELPER.test(first ?? "") && isLastListOfRows(tokens, open)) return true
  if (!table && (nested || (statement.assigns < 0 && first !== "return" && first !== undefined))) return false
  // A bracket before an assignment or a loop's source takes a value apart.
  if (/^(=|in|of)$/.test(words[(closers[open] as number) + 1] ?? "")) return false
  if (words[open] === "{") return true
  if (words[open] === "[") return !followsValue(tokens, open, statement)
  if (LIST_BUILDERS.has(words[open - 1] ?? "") && words[open - 2] === ".") return true
  const isTuple = !followsValue(tokens, open, statement) && !isMacroCall(tokens, open) && words[open - 1] !== "for"
  return (
    isTuple &&
    !/^(=>|->|\{)$/.test(words[(closers[open] as number) + 1] ?? "") &&
    holds(tokens, open, (word) => word === ",")
  )
}
