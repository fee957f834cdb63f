// What follows `/loop`: prose, with a group of flags at either end. A shell splitter would break on "the user's login".
import { type BriefFields, MAX_TASK_CHARACTERS } from "./brief.ts"
import { BRIEF_FLAGS, checkFlags, type GivenFlag, readFlags, unknownFlag } from "./flags.ts"
import { nearest } from "./nearest.ts"
import { Refusal } from "./refusal.ts"

const WORDS = ["status", "history", "list", "pause", "resume", "stop"] as const
export type LoopCommand = { word: (typeof WORDS)[number] } | { fields: BriefFields; file?: string }

const MAX_CHARACTERS = 4 * MAX_TASK_CHARACTERS
const NAMES = Object.keys(BRIEF_FLAGS)
const AS_PROSE = " To keep it in the task, put the task after a lone --."

// A quote counts only around a flag's whole value, and a backslash escapes nothing, so `C:\src` survives.
const QUOTED = String.raw`"([^]{0,8000}?)"|'([^]{0,8000}?)'|“([^]{0,8000}?)”|‘([^]{0,8000}?)’`
const VALUE = String.raw`(?:=|\s+(?!--))(?:(?:${QUOTED})(?!\S)|(\S+))|=(?!\S)`
const NAME = /^--([a-z][\w-]*)(?:=|$)/i

interface Piece {
  start: number
  end: number
  /** Absent for a word of prose. */
  flag?: GivenFlag
  /** Raised only if the piece turns out to be in a group of flags. */
  problem?: Refusal
}

function pieceAt(text: string, start: number, word: string): Piece {
  const typed = NAME.exec(word)?.[1]
  const name = typed && nearest(typed, NAMES, typed.length > 6 ? 2 : 1)
  if (!name) return { start, end: start + word.length }
  const problem = name === typed.toLowerCase() ? undefined : unknownFlag(`--${typed}`, NAMES, AS_PROSE)
  const afterName = start + typed.length + 2
  const reader = new RegExp(VALUE, "y")
  reader.lastIndex = afterName
  const match = BRIEF_FLAGS[name]?.valueHint || word.includes("=") ? reader.exec(text) : null
  if (!match) return { start, end: afterName, flag: { name }, problem }
  const value = match.slice(1).find((group) => group !== undefined)
  const unclosed = /^["'“‘]/.test(match[5] ?? "")
  if (!unclosed) return { start, end: reader.lastIndex, flag: { name, value }, problem }
  const message = `The quote after --${name} is not closed.${AS_PROSE}`
  return { start, end: text.length, flag: { name }, problem: problem ?? new Refusal("invalid_input", message) }
}

/** The pieces before a lone `--`, and the text after it. */
function split(text: string): { pieces: Piece[]; literal?: string } {
  const pieces: Piece[] = []
  const words = /\S+/g
  for (let word = words.exec(text); word; word = words.exec(text)) {
    if (word[0] === "--") {
      // In the middle of prose, as in `npm test -- --watch`, the dashes are part of the task.
      const last = pieces.at(-1)
      return { pieces, literal: text.slice(last && !last.flag ? last.end : words.lastIndex) }
    }
    const piece = pieceAt(text, word.index, word[0])
    pieces.push(piece)
    words.lastIndex = piece.end
  }
  return { pieces }
}

/** Throws a `Refusal` that names a bad flag or value. */
export function parseLoopCommand(text: string): LoopCommand {
  if (text.length > MAX_CHARACTERS) {
    const limit = MAX_TASK_CHARACTERS.toLocaleString("en-US")
    throw new Refusal("invalid_input", `The text is too long: a task can have ${limit} characters.`)
  }
  const word = WORDS.find((known) => known === text.trim().toLowerCase())
  if (word) return { word }

  const { pieces, literal = "" } = split(text)
  const from = pieces.find(({ flag }) => !flag)?.start ?? 0
  const to = pieces.findLast(({ flag }) => !flag)?.end ?? 0
  const given = pieces
    .filter(({ start }) => start < from || start >= to)
    .flatMap(({ flag, problem }) => {
      if (problem) throw problem
      return flag ?? []
    })
  checkFlags(given, BRIEF_FLAGS)
  return readFlags((text.slice(from, to) + literal).trim(), given)
}
