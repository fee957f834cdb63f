import type { Syntax } from "../languages/language.ts"
import { isName, isString } from "./statement.ts"
import type { Tokens } from "./tokens.ts"

const TYPE_ARGUMENT_WORDS = 40

function argumentEnd({ words, closers }: Tokens, from: number, end: number): number {
  let at = from
  while (at < end && words[at] !== ",") at = (closers[at] || at) + 1
  return at
}

function skipTypeHint({ words, closers }: Tokens, from: number, end: number, own: string[]): number {
  const ofParameter = words[from] === ":" && /^[(,*]$/.test(own.at(-2) ?? "") && !own.includes("{", -100)
  if (!ofParameter && words[from] !== "->") return from
  let at = from + 1
  while (at < end && !/^[,=:]$/.test(words[at] as string)) at = (closers[at] || at) + 1
  return at
}

function skipInPython(tokens: Tokens, at: number, end: number, own: string[]): number {
  const { words } = tokens
  if (own[0] === "def") return skipTypeHint(tokens, at, end, own)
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

/** The index after the type arguments that start at `at`, or `at` if there are none. */
function typeArgumentsEnd(words: string[], at: number, end: number): number {
  if (words[at] !== "<") return at
  const ahead = words.slice(at, Math.min(end, at + TYPE_ARGUMENT_WORDS))
  let depth = 0
  return at + 1 + ahead.findIndex((each) => (depth += each === "<" ? 1 : each === ">" ? -1 : 0) === 0)
}

function skipCast({ words }: Tokens, at: number, end: number, own: string[]): number {
  // In an import or export, `as` renames.
  if (own.length === 0 || /^(import|\{|\*)$/.test(own[0] as string) || at + 1 >= end || !isName(words[at + 1]))
    return at
  const next = typeArgumentsEnd(words, at + 2, end)
  return words[next] === "[" && words[next + 1] === "]" ? next + 2 : next
}

function skipInTypeScript(tokens: Tokens, at: number, end: number, own: string[]): number {
  const { words, starts, ends } = tokens
  const word = words[at]
  if ((word === "as" || word === "satisfies") && words[at - 1] !== ".") return skipCast(tokens, at, end, own)
  if ((word !== "!" && word !== "<") || starts[at] !== ends[at - 1]) return at
  if (word === "!") return /^[.,)[\]]$/.test(words[at + 1] ?? "") ? at + 1 : at
  const next = typeArgumentsEnd(words, at, end)
  return isName(words[at - 1]) && words[next] === "(" ? next : at
}

/**
 * Steps over words that only label something: a callback's one parameter, type arguments, a cast, a non-null mark,
 * a type hint, the title of a pytest case. `own` is the statement so far. Returns the index to go on from.
 */
export function skipLabels(tokens: Tokens, at: number, end: number, own: string[], syntax: Syntax): number {
  if (syntax.layout === "indent") return skipInPython(tokens, at, end, own)
  if (syntax.arrow && tokens.words[at + 1] === syntax.arrow && isName(tokens.words[at])) return at + 1
  return syntax.script ? skipInTypeScript(tokens, at, end, own) : at
}
