import type { Syntax } from "../languages/language.ts"
import { isDigit, isWordCharacter } from "./statement.ts"

/** Parallel arrays, since a large file has millions of tokens. */
export interface Tokens {
  /** Spelled one way: every string starts with `"`, whatever its quotes were. */
  words: string[]
  starts: Int32Array
  ends: Int32Array
  /** The column of a line's first token, and -1 for the others. */
  indents: Int32Array
  /** For an opening bracket, the index of the one that closes it. Otherwise 0. */
  closers: Int32Array
}

const REST_OF_LINE = /[^\n]*/y
const NUMBER = /(?:\d\w*(?:\.(?![.a-zA-Z_]))?|\.)\w*/y
const OPERATOR = /[!=]==?|=>|->|[-+*/%|&<>:]=|&&|\|\||::|\+\+|--|\.\.\.|\?\.|[^]/y
const REGEX = /\/(?![>*])(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,100}\]){1,300}\/[a-z]*/y
/** The `//` of an address in JSX text opens no comment. */
const URL_IN_TEXT = /https?:\/\/$/
const BEFORE_REGEX = /^([([{,;:=!?]|&&|\|\||=>|[!=]==?|return)$/
const OPENER_OF: Record<string, string> = { ")": "(", "]": "[", "}": "{" }

function endOf(pattern: RegExp | undefined, text: string, at: number): number {
  if (!pattern) return 0
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : 0
}

function after(text: string, sought: string, from: number): number {
  const at = text.indexOf(sought, from)
  return at < 0 ? text.length : at + sought.length
}

/** Where the content of a string stops: at its closing quote, or else at the end of the line or file. */
function contentEnd(text: string, from: number, opening: string, closing: string, syntax: Syntax): number {
  const escapes = !syntax.raw?.test(opening)
  const multiline = syntax.multiline.test(opening)
  const template = syntax.script && multiline
  let holes = 0
  for (let at = from; at < text.length; at++) {
    const character = text[at]
    if (character === "\\" && escapes) at++
    else if (character === "\n" && !multiline) return at
    else if (template && character === "{" && (holes > 0 || text[at - 1] === "$")) holes++
    else if (holes > 0) holes -= character === "}" ? 1 : 0
    else if (character === closing[0] && text.startsWith(closing, at)) return at
  }
  return text.length
}

/** Indentation that all the lines share moves with the code around them, and editors trim the ends of lines. */
function dedent(content: string): string {
  const [first, ...rest] = content.split("\n").map((line, at, all) => (at < all.length - 1 ? line.trimEnd() : line))
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return [first, ...rest.map((line) => (line.trim() ? line.slice(margin) : ""))].join("\n")
}

function spellString(content: string, opening: string): string {
  // Formatters rewrite the code in a template's holes.
  let value =
    opening === "`" ? content.replace(/\$\{[^{}]*\}/g, (hole) => hole.replace(/\s/g, "").replaceAll("'", '"')) : content
  if (value.includes("\\")) {
    const raw = /r/i.test(opening)
    value = value.replace(/\\([^])/g, (escape, next: string) =>
      /["'`]/.test(next) || (!raw && next === "\\") ? next : escape,
    )
  }
  return `"${value.includes("\n") ? dedent(value) : value}`
}

function spellNumber(number: string): string {
  if (!/\D/.test(number)) return number
  const plain = number.toLowerCase().replaceAll("_", "")
  return plain.length < 16 && /^\d*\.\d*$/.test(plain) ? String(Number(plain)) : plain
}

export function tokenize(text: string, syntax: Syntax): Tokens {
  const words: string[] = []
  const numbers = new Int32Array(4 * text.length)
  const column = (index: number) => numbers.subarray(index * text.length, (index + 1) * text.length)
  const [starts, ends, indents, closers] = [column(0), column(1), column(2), column(3)]
  const open: number[] = []
  let lineStart = 0
  let at = 0

  function push(word: string, end: number): void {
    const index = words.push(word) - 1
    starts[index] = at
    ends[index] = end
    indents[index] = lineStart < 0 ? -1 : at - lineStart
    lineStart = -1
    at = end
  }

  function readString(): boolean {
    const from = endOf(syntax.quote, text, at)
    if (!from) return false
    const opening = text.slice(at, from)
    const closing = opening.length === 1 ? opening : opening.replace(/^[a-z]*(#*)(.*)/i, "$2$1")
    const end = contentEnd(text, from, opening, closing, syntax)
    const closed = text.startsWith(closing, end)
    // An apostrophe in JSX text opens no string.
    if (!closed && opening === "'" && text[at - 1] !== "\\") return false
    push(spellString(text.slice(from, end), opening), closed ? end + closing.length : end)
    return true
  }

  function readComment(): void {
    const end = endOf(syntax.directive, text, at)
    if (end) push(text.slice(at, end).replace(/\s+/g, " ").trim(), end)
    else at = endOf(REST_OF_LINE, text, at)
  }

  function readOther(): void {
    const code = text.charCodeAt(at)
    if (isDigit(code) || (code === 46 && isDigit(text.charCodeAt(at + 1)) && !/[\w.)]/.test(text[at - 1] ?? ""))) {
      const end = endOf(NUMBER, text, at)
      return push(spellNumber(text.slice(at, end)), end)
    }
    let end = at
    while (isWordCharacter(text.charCodeAt(end))) end++
    const next = text[end]
    if ((next === '"' || next === "'" || next === "`" || next === "#") && readString()) return
    if (code === 47 && syntax.script && BEFORE_REGEX.test(words.at(-1) ?? ";")) end = endOf(REGEX, text, at) || at
    if (end === at) end = endOf(OPERATOR, text, at)
    push(text.slice(at, end), end)
  }

  while (at < text.length) {
    const character = text[at] as string
    switch (character) {
      case "\n":
        lineStart = ++at
        break
      case " ":
      case "\t":
      case "\r":
        at++
        break
      case "(":
      case "[":
      case "{":
        open.push(words.length)
        push(character, at + 1)
        break
      case ")":
      case "]":
      case "}":
        if (words[open.at(-1) ?? -1] === OPENER_OF[character]) closers[open.pop() as number] = words.length
        push(character, at + 1)
        break
      case ",":
      case ";":
        push(character, at + 1)
        break
      case "\\":
        if (text[at + 1] === "\n") at += 2
        else push(character, at + 1)
        break
      case "#":
      case "/":
        if (syntax.script && URL_IN_TEXT.test(text.slice(Math.max(0, at - 5), at + 2))) push("//", at + 2)
        else if (text.startsWith(syntax.comment, at) || (at === 0 && text.startsWith("#!/"))) readComment()
        else if (syntax.comment === "//" && text.startsWith("/*", at)) at = after(text, "*/", at + 2)
        else readOther()
        break
      default:
        readOther()
    }
  }
  return { words, starts, ends, indents, closers }
}
