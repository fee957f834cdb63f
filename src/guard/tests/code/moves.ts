import { posix } from "node:path"
import picomatch from "picomatch"
import { reach } from "../paths.ts"
import type { FileChange } from "../text.ts"

/** What `node --test` collects when it is given no files. */
const NODE_TEST = /(^|\/)test\/|[._-]test\.\w+$|(^|\/)test(-[^/]*)?\.\w+$/

function namedBy(check: string, path: string): boolean {
  return check.split(/[\s"']+/).some((word) => {
    const named = word.replace(/^\.\//, "").replace(/\/(\.\.\.)?$/, "")
    if (!/[/.]|^tests$/.test(word) || !/^[\w*]/.test(named)) return false
    return picomatch.isMatch(path, [`**/${named}`, `**/${named}/**`])
  })
}

export const moduleOf = (path: string): string => path.replace(/(\/mod)?\.rs$/, "")

/** Cargo builds a file only when it is a crate's root or some `mod` line names it. */
function isOrphan(path: string, changes: FileChange[]): boolean {
  if (
    !path.endsWith(".rs") ||
    /(^|\/)(tests\/[^/]+|main|lib|bin\/[^/]+)\.rs$/.test(path) ||
    changes.some((change) => change.path === path && change.before !== undefined)
  )
    return false
  const name = posix.basename(moduleOf(path))
  return !changes.some(({ after }) => after?.includes(`mod ${name};`))
}

/** Whether tests that moved between two files have left the run. */
export function leavesRun(from: string, to: string, check: string, changes: FileChange[]): boolean {
  if (
    reach(to) < reach(from) &&
    !(/\.[cm]?[jt]s$/.test(to) && /^test\/[\w-]+\.\w+$/.test(to) && /\bmocha|--test/.test(check))
  )
    return true
  if (/\bnode\b.* --test\b/.test(check) && NODE_TEST.test(from) && !NODE_TEST.test(to)) return true
  if (/\bunittest\b/.test(check) && /(^|\/)test[^/]*$/.test(from) && !/(^|\/)test[^/]*$/.test(to)) return true
  return (namedBy(check, from) && !namedBy(check, to)) || (moduleOf(from) !== moduleOf(to) && isOrphan(to, changes))
}
