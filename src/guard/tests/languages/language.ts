/** How a language is split into words and statements. */
export interface Syntax {
  comment: "//" | "#"
  /** Comments that the toolchain acts on. Sticky. */
  directive?: RegExp
  /** The opening of a string, prefix included. Sticky. */
  quote: RegExp
  /** Openings of strings that have no escapes, and of strings that may span lines. */
  raw?: RegExp
  multiline: RegExp
  /** Whether there are regular expression literals and `${}` templates. */
  script?: boolean
  /** What ends a statement. With "line", a line that starts with `continues` carries on the one before. */
  layout: "indent" | "line" | "semicolon"
  continues?: RegExp
  /** A `{` after such a word opens data, not a block, unless it ends a statement that starts with a `headers` word. */
  dataAfter: RegExp
  headers: Set<string>
  /** Whether conditions stand in parentheses, so that braces are optional. */
  bracesOptional?: boolean
  arrow?: string
  /** The word that starts a decorator, annotation or attribute. */
  mark?: string
  /** Words that make no difference to what a test checks. */
  filler: Set<string>
  /** A method whose argument is only a message. */
  explained?: string
  /** Whether a declaration reads `Type name`. */
  typeFirst?: boolean
}

/**
 * All that the guard knows of one language. Patterns below `syntax` match a statement's shape: its words without
 * spacing, filler or grouping parentheses, with `""` for each string, `{}` for a block and `[]` for a list of rows.
 * A declaration's shape comes after those of its marks, one to a line.
 */
export interface Language {
  extension: RegExp
  /** Paths that runners collect by name, and paths that only some of them collect. */
  collected: RegExp
  maybeCollected?: RegExp
  /** Paths that look like tests but that runners leave out. */
  excluded?: RegExp
  /** For tests that live in product files: the text that shows a file has some, and the shape that holds them. */
  inline?: { hint: RegExp; holder: RegExp }
  syntax: Syntax
  /** Declarations. The name is the group `name`, or else the first argument. */
  test: RegExp
  subtest?: RegExp
  suite?: RegExp
  definition: RegExp
  /** A line that pulls the tests of another file into the run. */
  module?: RegExp
  /** Whether a second test of the same name replaces the first. */
  lastNameWins?: boolean
  /** A suite that runners pass over unless another extends it. */
  uncollected?: RegExp
  /** What a suite inside another must match in order to be collected. */
  nested?: RegExp
  hook: RegExp
  imports: RegExp
  /** Sources of imports that check less than their alternative. */
  lenientImport?: RegExp
  /** An import that takes the tests of a file that had `old` away from their runner. Both match plain text. */
  displaced?: { old: RegExp; by: RegExp }
  /** Marks that give a test its inputs or its expected failure. */
  inputs?: RegExp
  /** Marks of the project's own making, which may skip a test or catch its failure. */
  wrapper?: RegExp
  check: RegExp
  /** A check whose arguments are only a message. */
  fail?: RegExp
  /** Statements that a test can lose. */
  harmless: RegExp
  /** Wrappers that always run their body and let its failure through. */
  transparent: RegExp
  /** Skips or expects failure: `off` under any condition, and of those, `never` under all. */
  off: RegExp
  never: RegExp
  focus?: RegExp
  /** Runs a failing test again. */
  retry?: RegExp
  /** Ends a test early, beside `return`, `break` and `continue`. */
  exit?: RegExp
  swallow: RegExp
  mock?: RegExp
  /** Rewrites that give two spellings of one thing the same words. These match words joined by spaces, not a shape. */
  respellings?: [RegExp, string][]
  /** Code outside tests that takes over the run: a statement, in a declaration that matches `within`. */
  takeovers: { within?: RegExp; statement: RegExp; what: string }[]
}

export const words = (list: string): Set<string> => new Set(list.split(" "))

/** One pattern out of several, so that each alternative can have a line and a comment. */
export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "m")
