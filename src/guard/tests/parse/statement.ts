/** A statement without its formatting. Its blocks and lists of rows are in `body`, and `{}` or `[]` in `words`. */
export interface Statement {
  words: string[]
  body: Statement[]
  /** Decorators, annotations or attributes. */
  marks?: Statement[]
  /** The parameters of its callbacks, which are not in `words`. */
  parameters?: string[]
  /** Whether it is one element of a list, such as a case in a table. */
  row: boolean
  /** The index in `words` of its assignment operator, or -1. */
  assigns: number
  /** Offsets in the text. */
  start: number
  end: number
  shape?: string
}

/** Patterns see this much of a statement, which bounds their time. */
const SHAPE_CHARACTERS = 400

export const isDigit = (code: number): boolean => code >= 48 && code <= 57
export const isString = (word: string): boolean => word[0] === '"'
export const isName = (word: string | undefined): boolean =>
  word !== undefined && isWordCharacter(word.charCodeAt(0)) && !isDigit(word.charCodeAt(0))
export const isLiteral = (word: string): boolean =>
  /^["\d]|^\/.|^([tT]rue|[fF]alse|null|None|nil|undefined)$/.test(word)

export function isWordCharacter(code: number): boolean {
  return (
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    isDigit(code) ||
    code === 95 ||
    code === 36 ||
    code > 127
  )
}

/** The form that the patterns of a `Language` match. */
export function shapeOf(statement: Statement): string {
  if (statement.shape !== undefined) return statement.shape
  let shape = ""
  let inWord = false
  for (const word of statement.words) {
    const wordy = isWordCharacter(word.charCodeAt(0))
    shape += isString(word) ? '""' : wordy && inWord ? ` ${word}` : word
    inWord = wordy
    if (shape.length > SHAPE_CHARACTERS) {
      shape = `${shape.slice(0, SHAPE_CHARACTERS)}…${statement.words.slice(-2).join("").slice(-3)}`
      break
    }
  }
  return (statement.shape = shape)
}

export const keyOf = (statement: Statement): string => statement.words.join(" ")

/** The statements with all that they hold, in the order of the text. */
export function descend(statements: Statement[], into: Statement[] = []): Statement[] {
  for (const statement of statements) {
    into.push(statement)
    descend(statement.body, into)
  }
  return into
}

/** Splits at a word that stands outside all brackets. */
export function split(words: string[], separator: string): string[][] {
  const parts: string[][] = [[]]
  let depth = 0
  for (const word of words) {
    depth += depthChange(word)
    if (depth === 0 && word === separator) parts.push([])
    else parts.at(-1)?.push(word)
  }
  return parts
}

export function depthChange(word: string | undefined): number {
  if (word === "(" || word === "[" || word === "{") return 1
  return word === ")" || word === "]" || word === "}" ? -1 : 0
}

/** The index of the parenthesis that opens the arguments of a statement's last call, or -1. */
export function lastCall(words: string[]): number {
  if (words.at(-1) !== ")") return -1
  let depth = 0
  return words.findLastIndex((word) => (depth += depthChange(word)) === 0)
}

/** The names that a statement assigns to. For `a.b = 1` or `a[b] = 1`, `member` is true and they are `a` and `b`. */
export function targetsOf({ words, assigns }: Statement): { names: string[]; member: boolean } {
  const left = words.slice(0, Math.max(assigns, 0))
  const member = words[assigns] !== "=" || left.some((word, at) => word === "." || (word === "[" && at > 0))
  return { names: left.filter((word) => isName(word) && word !== "_" && word !== "self" && word !== "this"), member }
}

/** The shape of a statement after those of its marks, one to a line. */
export function declarationOf(statement: Statement): string {
  const shape = shapeOf(statement)
  return statement.marks ? `${statement.marks.slice(-20).map(shapeOf).join("\n")}\n${shape}` : shape
}
