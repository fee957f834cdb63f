import { posix } from "node:path"

/** What test runners and installers leave behind. Unless it is tracked, it is never a change. */
export const CACHES = [
  "node_modules",
  "__pycache__/",
  "site-packages/",
  "*.egg-info/",
  ".coverage",
  ".gradle/",
  ".hypothesis/",
  ".mypy_cache/",
  ".nox/",
  ".nyc_output/",
  ".pytest_cache/",
  ".ruff_cache/",
  ".tox/",
  ".venv/",
  ".DS_Store",
]

/** Where builds copy tests and config to. Such copies are left alone once the project ignores them. */
export const isBuildOutput = (path: string) => /(^|\/)(build|coverage|dist|out|target|vendor|\.next)\//.test(path)

export const isIgnoreFile = (path: string) => posix.basename(path) === ".gitignore"

/** The ignore rule for exactly this path. */
export const ruleFor = (path: string) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}`

/** The rules of the .gitignore in `folder` ("." at the top), reworded so that they mean the same from the top. */
export function rulesFromTop(folder: string, text: string): string[] {
  const rules = text
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .filter((line) => /[^!/ ]/.test(line) && !line.startsWith("#"))
  if (folder === ".") return rules
  return rules.map((rule) => {
    const negation = rule.startsWith("!") ? "!" : ""
    const pattern = rule.slice(negation.length)
    const anchored = pattern.trimEnd().slice(0, -1).includes("/")
    return `${negation}${ruleFor(folder)}/${anchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`
  })
}
