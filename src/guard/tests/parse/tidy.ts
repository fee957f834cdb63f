import type { Syntax } from "../languages/language.ts"
import { isName, isString, type Statement } from "./statement.ts"

/** Each join copies the string so far, so joining has to stop somewhere. */
const JOINED_CHARACTERS = 4000

/** Adds a word in the one spelling that all ways of formatting it share. */
export function addWord(words: string[], word: string, next: string | undefined, syntax: Syntax): void {
  if (syntax.filler.has(word) && words.at(-1) !== ".") return
  if (word === "function" && next === "(") return
  if (!isString(word)) return void words.push(word === ":=" ? "=" : word)
  if (syntax.explained && words.at(-2) === syntax.explained && words.at(-3) === ".") return
  if (next === ":" && syntax.script && /^"[\w$]+$/.test(word) && /^[{,]?$/.test(words.at(-1) ?? "")) {
    return void words.push(word.slice(1))
  }
  // A long string is often split over lines.
  if ((words.at(words.at(-1) === "+" ? -2 : -1)?.length ?? 0) > JOINED_CHARACTERS) return void words.push(word)
  if (words.at(-1) === "+" && isString(words.at(-2) ?? "") && next !== ".") words.pop()
  words.push(isString(words.at(-1) ?? "") ? words.pop() + word.slice(1) : word)
}

/** Drops the type from a declaration: `x: number = 1` and `int x = 1` read `x = 1`. */
export function tidy(statement: Statement, syntax: Syntax): Statement {
  const { words, assigns } = statement
  if (assigns < 0 && words.at(-1) === ",") words.pop()
  if (assigns < 2 || syntax.headers.has(words[0] as string)) return statement
  if (words[1] === ":" && isName(words[0])) words.splice(1, assigns - 1)
  else if (syntax.typeFirst && isName(words[assigns - 1]) && words[assigns - 2] !== ".") words.splice(0, assigns - 1)
  else return statement
  statement.assigns = 1
  return statement
}

export const declaresType = ({ words: [first, name] }: Statement): boolean =>
  (first === "type" || first === "interface" || first === "declare") && isName(name)

/** A table written in a string has a case on each line, however its columns are aligned. */
export function addLinesAsRows(statement: Statement, text: string, from: number, to: number): void {
  for (const { 0: line, index } of text.slice(from, to).matchAll(/[^\s"].*/g)) {
    const start = from + index
    statement.body.push({
      words: [`"${line.replace(/\s+/g, "")}`],
      body: [],
      row: true,
      assigns: -1,
      start,
      end: start + line.length,
    })
  }
}
