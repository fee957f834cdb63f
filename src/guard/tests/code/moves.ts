import { posix } from "node:path"
import picomatch from "picomatch"
import { reach } from "../paths.ts"
import type { Outline } from "./outline.ts"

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
function isOrphan(path: string, files: Outline[], texts: string[]): boolean {
  if (
    !path.endsWith(".rs") ||
    /(^|\/)(tests\/[^/]+|main|lib|bin\/[^/]+)\.rs$/.test(path) ||
    files.some((file) => file.path === path)
  )
    return false
  const name = posix.basename(moduleOf(path))
  return !texts.some((text) => text.includes(`mod ${name};`))
}

/** Whether tests that moved between two files have left the run. `existing` and `texts` are the changed files. */
export function leavesRun(from: string, to: string, check: string, existing: Outline[], texts: string[]): boolean {
  if (
    reach(to) < reach(from) &&
    !(/\.[cm]?[jt]s$/.test(to) && /^test\/[\w-]+\.\w+$/.test(to) && /\bmocha|--test/.test(check))
  )
    return true
  if (/\bnode\b.* --test\b/.test(check) && NODE_TEST.test(from) && !NODE_TEST.test(to)) return true
  if (/\bunittest\b/.test(check) && /(^|\/)test[^/]*$/.test(from) && !/(^|\/)test[^/]*$/.test(to)) return true
  return (
    (namedBy(check, from) && !namedBy(check, to)) || (moduleOf(from) !== moduleOf(to) && isOrphan(to, existing, texts))
  )
}
