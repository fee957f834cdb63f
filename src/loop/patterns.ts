import picomatch from "picomatch"

interface Pattern {
  excludes: boolean
  /** From the session's folder, with `/` between its parts. Empty for the folder itself. */
  glob: string
  /** As in .gitignore, a lone name with a wildcard, such as `*.md`, applies in every folder. */
  anyDepth: boolean
}

const WILDCARD = /[*?[\]{}]/

function read(typed: string): Pattern {
  const text = typed.trim().normalize().replaceAll("\\", "/")
  const excludes = text.startsWith("!")
  const body = excludes ? text.slice(1).trim() : text
  const parts = body.split("/").filter((part) => part !== "" && part !== ".")
  const anyDepth = parts.length === 1 && !body.startsWith("./") && /[*?]/.test(body)
  return { excludes, glob: parts.join("/"), anyDepth }
}

function matcher({ glob, anyDepth, excludes }: Pattern): (path: string) => boolean {
  const anywhere = anyDepth || glob.startsWith("**/")
  // Parentheses, pipes and quotes are common in names (`app/(shop)/**`) and mean nothing in a pattern.
  const escaped = glob.replace(/[()|"+!]/g, "\\$&")
  // Brackets name a route (`app/[id]/*.tsx`) as often as a set of characters, so both readings match.
  const readings = [escaped, escaped.replace(/[[\]]/g, "\\$&")].map((text) => (anyDepth ? `**/${text}` : text))
  const globs = glob ? readings.flatMap((text) => [text, `${text}/**`]) : ["**"]
  const matches = picomatch(globs, { dot: true, windows: false, literalBrackets: false })
  return (path) => {
    if (path === glob || path.startsWith(`${glob}/`)) return true
    // `!*.lock` protects the files above the session's folder too, but only `../` opens them up.
    return matches(excludes && anywhere ? path.replace(/^(\.\.\/)+/, "") : path)
  }
}

/**
 * Tells whether the brief's `files` let a path change. A pattern covers what it names and everything inside that.
 * An exclusion always wins, whatever the order.
 */
export function allowedBy(patterns: string[]): (path: string) => boolean {
  const all = patterns.map(read)
  const included = all.filter((pattern) => !pattern.excludes).map(matcher)
  const excluded = all.filter((pattern) => pattern.excludes).map(matcher)
  return (typed) => {
    const path = typed.normalize()
    if (excluded.some((matches) => matches(path))) return false
    return included.length === 0 || included.some((matches) => matches(path))
  }
}

const MAX_PATTERN_CHARACTERS = 1000

/** Why a pattern is refused, if it is. */
export function patternProblem(pattern: string): string | undefined {
  const body = pattern.trim().replace(/^!\s*/, "")
  const count = (character: string) => body.split(character).length
  if (body === "") return "a pattern cannot be blank"
  if (body.length > MAX_PATTERN_CHARACTERS) return `a pattern can have at most ${MAX_PATTERN_CHARACTERS} characters`
  if (/\p{Cc}/u.test(body)) return "a pattern cannot hold a line break or another control character"
  if (/^([\\/]|~[\\/]|[a-z]:[\\/])/i.test(body))
    return `"${body}" is an absolute path: write it from the session's folder, as in src/**`
  if (count("{") !== count("}")) return `"${body}" has a brace without its pair`
  if (body.replace(/\{.*\}/, "").includes(","))
    return `"${body}" has a comma: give each pattern by itself, or write ? for a comma in a name`
  const parts = read(pattern).glob.split("/")
  if (parts.some((part, index) => part === ".." && index > 0 && parts[index - 1] !== ".."))
    return `"${body}" has .. in the middle: it can only come first`
  return undefined
}

/** The plain folders and name that every match begins with. Case is dropped, as some file systems ignore it. */
function stem({ glob, anyDepth }: Pattern): string {
  if (anyDepth || glob === "") return ""
  const wildcard = glob.search(WILDCARD)
  return (wildcard < 0 ? `${glob}/` : glob.slice(0, wildcard)).toLowerCase()
}

/** Whether everything that `inner` matches lies in a folder or file that one of `patterns` excludes outright. */
function isExcluded(inner: Pattern, patterns: Pattern[]): boolean {
  return patterns.some(({ excludes, glob }) => {
    const folder = glob.replace(/\/\*\*$/, "")
    return excludes && !WILDCARD.test(folder) && `${inner.glob}/`.startsWith(`${folder}/`)
  })
}

/** False only if no path can be allowed by both lists. */
export function mayOverlap(a: string[], b: string[]): boolean {
  const all = [...a, ...b].map(read)
  const stems = (patterns: string[]) => {
    const included = patterns.map(read).filter((pattern) => !pattern.excludes)
    return included.length === 0 ? [""] : included.filter((pattern) => !isExcluded(pattern, all)).map(stem)
  }
  const others = stems(b)
  return stems(a).some((one) => others.some((other) => one.startsWith(other) || other.startsWith(one)))
}
