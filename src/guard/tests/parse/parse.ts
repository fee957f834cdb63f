import type { Syntax } from "../languages/language.ts"
import { isSignature, onlyGroups, onlyWraps, opensBlock, opensRows, TABLE_WORDS } from "./brackets.ts"
import { skipLabels } from "./labels.ts"
import { isName, isString, type Statement } from "./statement.ts"
import { addLinesAsRows, addWord, declaresType, tidy } from "./tidy.ts"
import { tokenize } from "./tokens.ts"

/** Deeper code is read as plain words, so that no input overflows the stack. */
const MAX_DEPTH = 100
const ASSIGNMENT = /^[-+*/%|&:]?=$/
const UNFINISHED = /^([-+*/%.,?:=<|&]|&&|\|\||[-+*/|&<>:]=|[!=]==?|=>|\?\.|new|await|const|let|var)$/

/** Reads any text as statements. It knows no grammar, only brackets and what ends a statement, so it never fails. */
export function parse(text: string, syntax: Syntax): Statement[] {
  const tokens = tokenize(text, syntax)
  const { words, starts, ends, indents, closers } = tokens
  let at = 0
  let depth = 0

  /** Statements up to the token `end`, or up to a line that is indented no more than `margin`. */
  function readBlock(end: number, into: Statement[], margin = -1): Statement[] {
    let marks: Statement[] | undefined
    while (at < end && (margin < 0 || indents[at] === -1 || (indents[at] as number) > margin)) {
      const isMark = words[at] === syntax.mark && words[at + 1] !== "!" && words[at + 1] !== "interface"
      const statement = readStatement(words[at] === syntax.mark ? Math.min(markEnd(), end) : end, false, false)
      if (statement.words.length === 0 || (syntax.script && declaresType(statement))) continue
      if (isMark) (marks ??= []).push(statement)
      else {
        if (marks) statement.marks = marks
        marks = undefined
        if (/^(catch|except)$/.test(statement.words[0] as string) && into.at(-1)?.words[0] === "try")
          into.at(-1)?.words.push("catch")
        into.push(statement)
      }
    }
    return into
  }

  function markEnd(): number {
    if (syntax.layout === "indent") return words.length
    let next = at + 1
    if (words[next] === "!" || isName(words[next])) next++
    while (words[next] === ".") next += 2
    return closers[next] && words[next] !== "{" ? (closers[next] as number) + 1 : next
  }

  /** `element` stops it at a comma. */
  function readStatement(end: number, row: boolean, element: boolean): Statement {
    const first = at
    const statement: Statement = {
      words: [],
      body: [],
      row,
      assigns: -1,
      start: starts[at] ?? 0,
      end: 0,
      shape: undefined,
    }
    const own = statement.words
    depth++
    while (at < end) {
      const word = words[at] as string
      if (at > first && !element && endsBefore(statement)) break
      if (word === "," && element) break
      if (endsAt(word, statement, first)) {
        at++
        break
      }
      if (
        word === ":" &&
        syntax.layout === "indent" &&
        !element &&
        syntax.headers.has(own[0] ?? "") &&
        depth < MAX_DEPTH
      ) {
        at++
        own.push("{}")
        readBlock(end, statement.body, Math.max(indents[first] as number, 0))
        break
      }
      if (statement.assigns < 0 && word.endsWith("=") && ASSIGNMENT.test(word) && !row) statement.assigns = own.length
      readItem(statement, end, false)
      if (!element && lacksBraces(statement, first, end)) {
        own.push("{}")
        statement.body.push(readStatement(end, false, false))
        break
      }
    }
    depth--
    statement.end = Math.max(statement.start, ends[words[at - 1] === ";" ? at - 2 : at - 1] ?? 0)
    // Copies have no spare capacity, which is most of the memory that a large file would take.
    statement.words = own.slice()
    if (statement.body.length > 0) statement.body = statement.body.slice()
    return tidy(statement, syntax)
  }

  function endsBefore({ words: own }: Statement): boolean {
    const word = words[at] as string
    if (syntax.layout === "indent") return indents[at] !== -1
    if (own.at(-1) === "{}" && words[at - 1] === "}" && !/^([.,;?]|\?\.|==|!=|as)$/.test(word)) {
      if (indents[at] !== -1 || isName(word) || word === syntax.mark) return true
    }
    if (indents[at] === -1) return false
    // A match arm in braces needs no comma.
    if (syntax.layout === "semicolon")
      return !syntax.arrow && words[at - 1] === "}" && word !== "." && own.slice(0, 200).includes("=>")
    return !UNFINISHED.test(words[at - 1] as string) && !syntax.continues?.test(word)
  }

  function endsAt(word: string, { words: own, assigns }: Statement, first: number): boolean {
    // Go has semicolons inside the header of an `if` or a `for`.
    if (word === ";")
      return (
        syntax.layout !== "line" ||
        !syntax.headers.has(own[0] ?? "") ||
        own.at(-1) === "{}" ||
        syntax.bracesOptional === true
      )
    if (word === ":") return syntax.layout !== "indent" && (own[0] === "case" || own[0] === "default")
    if (word !== ",") return false
    const declaresMore = assigns >= 0 && syntax.script === true && words[at + 2] === "="
    return declaresMore || (!syntax.arrow && words[first] !== "fn" && own.includes("=>", -200))
  }

  function lacksBraces({ words: own }: Statement, first: number, end: number): boolean {
    if (!syntax.bracesOptional || at >= end || depth >= MAX_DEPTH || words[at] === "{" || words[at] === ";")
      return false
    const keyword = words[first] === "else" ? first + 1 : first
    if (own.length === 1 && own[0] === "else") return words[at] !== "if"
    return closers[keyword + 1] === at - 1 && at > 1 && syntax.headers.has(words[keyword] as string)
  }

  /** One word, or one bracket with all that it holds. */
  function readItem(statement: Statement, end: number, nested: boolean): void {
    const word = words[at] as string
    const close = closers[at] as number
    const next = depth < MAX_DEPTH ? skipLabels(tokens, at, end, statement.words, syntax) : at
    if (next > at && words[next] === syntax.arrow) (statement.parameters ??= []).push(word)
    if (next > at) at = next
    else if (depth >= MAX_DEPTH) statement.words.push(words[at++] as string)
    else if (close) readBracket(statement, close, nested)
    else if (word === syntax.arrow) {
      if (words[++at] === "{") return
      statement.words.push("{}")
      statement.body.push(readStatement(expressionEnd(end, nested), false, true))
    } else if (isString(word) && word.includes("\n") && isTable(statement)) {
      addLinesAsRows(statement, text, (starts[at] as number) + 1, (ends[at++] as number) - 1)
      statement.words.push("(", "[]", ")")
    } else addWord(statement.words, words[at++] as string, words[at], syntax)
  }

  /** Where the expression after an arrow must stop. Outside brackets, that is where its statement does. */
  function expressionEnd(end: number, nested: boolean): number {
    if (nested) return end
    let next = at
    for (; next < end && words[next] !== ";" && words[next] !== ","; next = (closers[next] || next) + 1) {
      const breaks = next > at && syntax.layout === "line" && indents[next] !== -1
      if (breaks && !UNFINISHED.test(words[next - 1] as string) && !syntax.continues?.test(words[next] as string)) break
    }
    return Math.min(next, end)
  }

  function isTable({ words: own }: Statement): boolean {
    for (let index = 0; index < 8 && index < own.length; index++) {
      if (TABLE_WORDS.has(own[index] as string)) return index === 0 || !own.includes(")", -40) || !syntax.script
    }
    return false
  }

  function readBracket(statement: Statement, close: number, nested: boolean): void {
    const open = at++
    const own = statement.words
    const previous = words[open - 1]
    depth++
    if (isSignature(tokens, open, syntax)) {
      // A name in braces picks a field, so it is not free to change.
      for (; at < close; at = (closers[at] || at) + 1)
        if (isName(words[at]) && /^[(,]$/.test(words[at - 1] as string))
          (statement.parameters ??= []).push(words[at] as string)
    } else if (previous === "struct" && words[open] === "{") own.push("[]")
    else if (
      onlyWraps(tokens, open, syntax) ||
      (onlyGroups(tokens, open, statement) && !declaresGroup(open, statement))
    ) {
      while (at < close) readItem(statement, close, nested || words[at] !== "[" || closers[at] !== close - 1)
      if (own.at(-1) === ",") own.pop()
    } else if (opensBlock(tokens, open, statement, nested, syntax) || declaresGroup(open, statement)) {
      own.push("{}")
      readBlock(close, statement.body)
    } else if (opensRows(tokens, open, statement, nested, isTable(statement))) {
      own.push("[]")
      for (; at < close; at++) if (words[at] !== ",") statement.body.push(readStatement(close, true, true))
    } else {
      own.push(words[open] as string)
      while (at < close) readItem(statement, close, true)
      if (own.at(-1) === ",") own.pop()
      own.push(words[close] as string)
    }
    depth--
    at = close + 1
  }

  /** Go's `var ( … )`. */
  function declaresGroup(open: number, statement: Statement): boolean {
    return (
      words[open] === "(" &&
      statement.words.length === 0 &&
      syntax.layout === "line" &&
      /^(var|const)$/.test(words[open - 1] ?? "")
    )
  }

  return readBlock(words.length, [])
}
