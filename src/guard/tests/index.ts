import type { Finding } from "../../loop/finding.ts"
import { compareCode, compareScript } from "./code/compare.ts"
import { addsCode, namesIn } from "./code/names.ts"
import { findingsOf } from "./code/problem.ts"
import { rewrittenData } from "./data.ts"
import { weakenedDoctests } from "./doctests.ts"
import { isForeign, isSnapshot, isTestCode, isTestData, languageOf, reach } from "./paths.ts"
import { weakenedCommands } from "./runner/commands.ts"
import { isConfig, weakenedScripts, weakenedSettings } from "./runner/config.ts"
import { isMakefile, isShell } from "./runner/gates.ts"
import { mayIntrude, newIntruders } from "./runner/intruders.ts"
import { makeCommands, targetsRunBy } from "./runner/scripts.ts"
import { parseShell } from "./runner/shell.ts"
import { clean, type FileChange, finding } from "./text.ts"

export { gateFiles } from "./runner/gates.ts"
export type { FileChange }

const isData = (path: string) => isSnapshot(path) || (isTestData(path) && !isConfig(path))

export function isTestOrConfig(path: string): boolean {
  return !isForeign(path) && (isTestCode(path) || isData(path) || isConfig(path) || mayIntrude(path))
}

/** Whether, by its path alone, a file could matter to the guard. */
export function isWatched(path: string): boolean {
  return isTestOrConfig(path) || (languageOf(path)?.inline !== undefined && !isForeign(path))
}

function cleaned(changes: FileChange[], gates: string[] = []): FileChange[] {
  return changes
    .filter(({ path }) => isWatched(path) || gates.includes(path))
    .map(({ path, before, after }) => ({ path, before: before && clean(before), after: after && clean(after) }))
    .filter(({ before, after }) => before !== after)
}

function weakenedGate({ path, before, after }: FileChange, check: string): Finding[] {
  if (before === undefined) return []
  if (after === undefined) return [finding(path, undefined, "gate script deleted")]
  const language = languageOf(path)
  if (language) return findingsOf(compareScript(path, before, after, language))
  if (!isMakefile(path) && !isShell(path, before)) return rewrittenData([{ path, before, after }])
  const calls = parseShell(check)
    .map(targetsRunBy)
    .filter((targets) => targets !== undefined)
  const targets = calls.length > 0 ? calls.flat() : ["test", "check", "ci", "verify"]
  const commandsOf = (text: string) => (isMakefile(path) ? makeCommands(text, targets) : parseShell(text))
  return weakenedCommands(commandsOf(before), commandsOf(after)).map(({ line, what }) => finding(path, line, what))
}

/** The ways in which the changes make existing tests prove less. `gates` comes from `gateFiles`. */
export function findWeakening(all: FileChange[], { check, gates }: { check: string; gates: string[] }): Finding[] {
  const changes = cleaned(all, gates)
  const where = (wanted: (path: string) => boolean) => changes.filter(({ path }) => wanted(path))
  // A gate that runners also collect is compared as the test file that it is.
  const isGate = (path: string) => gates.includes(path) && reach(path) < 2
  const code = where((path) => !isGate(path))
  return [
    ...findingsOf(compareCode(code, check)),
    ...weakenedDoctests(where((path) => path.endsWith(".rs"))),
    ...rewrittenData(where(isData)),
    ...weakenedSettings(changes, check),
    ...where((path) => /(^|\/)package\.json$/.test(path)).flatMap((change) =>
      weakenedScripts(change, check, gates.length > 0),
    ),
    ...where(isGate).flatMap((change) => weakenedGate(change, check)),
    ...newIntruders(changes),
  ]
}

/** Whether the changes add a test or a case that will run. Moving or renaming one does not. */
export function addsTests(changes: FileChange[]): boolean {
  return addsCode(cleaned(changes))
}

/** The names of a file's tests that will run, bare and qualified in the ways that runners print them. */
export function testNames(path: string, text: string): string[] {
  return isWatched(path) ? namesIn(path, clean(text)) : []
}
