import type { Syntax } from "../languages/language.ts"
import { isName, isString } from "./statement.ts"
import type { Tokens } from "./tokens.ts"

const TYPE_ARGUMENT_WORDS = 40

function argumentEnd({ words, closers }: Tokens, from: number, end: number): number {
  let at = from
  while (at < end && words[at] !== ",") at = (closers[at] || at) + 1
  return at
}

function skipInPython(tokens: Tokens, at: number, end: number, own: string[]): number {
  const { words } = tokens
  if (own.at(-1) === "(" && own.at(-2) === "parametrize") {
    // The names are one string or several.
    const next = argumentEnd(tokens, at, end)
    const names = words
      .slice(at, next)
      .filter(isString)
      .map((word) => word.slice(1))
    own.push(`"${names.join().replaceAll(" ", "")}`)
    return next
  }
  const isTitle = (words[at] === "ids" && own[0] === "@") || (words[at] === "id" && own[2] === "param")
  if (!isTitle || words[at + 1] !== "=" || own.at(-1) !== ",") return at
  own.pop()
  return argumentEnd(tokens, at, end)
}

function skipInTypeScript({ words, starts, ends }: Tokens, at: number, end: number): number {
  const word = words[at]
  if ((word !== "!" && word !== "<") || starts[at] !== ends[at - 1]) return at
  if (word === "!") return /^[.,)[\]]$/.test(words[at + 1] ?? "") ? at + 1 : at
  const ahead = words.slice(at, Math.min(end, at + TYPE_ARGUMENT_WORDS))
  let depth = 0
  const close = ahead.findIndex((each) => (depth += each === "<" ? 1 : each === ">" ? -1 : 0) === 0)
  return isName(words[at - 1]) && close > 0 && ahead[close + 1] === "(" ? at + close + 1 : at
}

/**
 * Steps over words that only label something: a callback's one parameter, type arguments, a non-null mark, the title
 * of a pytest case. `own` is the statement so far. Returns the index to go on from.
 */
export function skipLabels(tokens: Tokens, at: number, end: number, own: string[], syntax: Syntax): number {
  if (syntax.layout === "indent") return skipInPython(tokens, at, end, own)
  if (syntax.arrow && tokens.words[at + 1] === syntax.arrow && isName(tokens.words[at])) return at + 1
  return syntax.script ? skipInTypeScript(tokens, at, end) : at
}
