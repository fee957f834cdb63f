import picomatch from "picomatch"

const CONVENTIONAL = /^(_*tests?_*|specs?|src|lib|packages|rootDir|[cm]?[jt]sx?|[a-z]|py|java|class|TestCase|Tests?)$/
const OUTPUT =
  /^\W*(rootDir\W+)?(node_modules|dist|build|out|coverage|target|venv|git|tox|next|cache|(\w*[dD]efault\w*)(\.exclude)?)\W*$/
const PATTERN_CHARACTERS = 200

const plain = (pattern: string) =>
  pattern
    .replace(/^(\.|<rootDir>)\//, "")
    .replace(/\/$/, "")
    .replace(/(^|\/)\.\.\.$/, "$1**")

/** Whether a pattern says no more than runners assume, as `tests` or `src/**` do. */
const isConventional = (pattern: string) => pattern.split(/[^\w]+/).every((word) => !word || CONVENTIONAL.test(word))

function covers(wide: string, narrow: string): boolean {
  const [outer, inner] = [plain(wide), plain(narrow)]
  if (outer === inner || outer === "." || inner.startsWith(`${outer}/`)) return true
  const simple = outer.length < PATTERN_CHARACTERS && inner.length < PATTERN_CHARACTERS && outer.split("*").length < 8
  return outer !== "" && simple && picomatch.isMatch(inner, outer)
}

/** Whether a list of files or patterns to run selects less than it did. An empty list selects everything. */
export function selectsLess(before: string[], after: string[]): boolean {
  if (after.length === 0) return false
  if (after.some((pattern) => pattern.startsWith("!") && !before.includes(pattern) && !isOutput(pattern))) return true
  if (before.length === 0) return !after.some(isConventional)
  const same = new Set(after)
  const wider = after.filter((pattern) => !before.slice(0, 100).includes(pattern)).slice(0, 20)
  return before.some((old) => !same.has(old) && !wider.some((pattern) => covers(pattern, old)))
}

/** Whether a pattern names only what tools generate, so that leaving it out loses no test. */
export const isOutput = (pattern: string): boolean => OUTPUT.test(pattern.slice(0, PATTERN_CHARACTERS))
