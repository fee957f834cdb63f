import { posix } from "node:path"
import type { Finding } from "../../../loop/finding.ts"
import { append } from "../collections.ts"
import { isTestCode } from "../paths.ts"
import { contrast, type FileChange, finding, lineAt } from "../text.ts"
import { runsLess, weakenedCommands } from "./commands.ts"
import { type Effect, type Runner, RUNNERS } from "./rules.ts"
import { packageScripts, scriptCommands, scriptsRunBy } from "./scripts.ts"
import { isOutput, selectsLess } from "./selection.ts"
import { settingsOf } from "./settings.ts"
import { type Command, parseShell } from "./shell.ts"

const MAX_SCRIPTS = 50
const PLACEHOLDER = /no test specified/

const runnersOf = (path: string) => RUNNERS.filter(({ files }) => files.test(posix.basename(path)))
export const isConfig = (path: string): boolean =>
  runnersOf(path).length > 0 && (!path.endsWith("config.toml") || path.includes(".cargo/"))

function fresh(before: string[], after: string[]): string[] {
  const had = new Set(before)
  return after.filter((value) => !had.has(value))
}

const isError = (filter: string) => filter.startsWith("error")
const partsOf = (values: string[]) => values.flatMap((value) => value.split(/\s+/))
const commandOf = (program: string, values: string[]) => parseShell(`${program} ${values.join(" ")}`)[0] as Command

function toxCommands(lines: string[]): Command[] {
  const script = lines.join("\n").replace(/^[\w-]+: /gm, "")
  return parseShell(`set -e\n${script.replace(/\{posargs:?([^{}]*)\}/g, "$1")}`)
}

const WEAKENS: Record<Effect, (before: string[], after: string[], runner: Runner) => boolean> = {
  excludes: (before, after) => partsOf(fresh(before, after)).some((part) => !isOutput(part) && part !== ".*"),
  includes: (before, after) => selectsLess(partsOf(before), partsOf(after)),
  needed: (before, after) => fresh(after, before).some((value) => !/^false$/i.test(value)),
  parts: (before, after) => after.length < before.length && (after.length === 0 || selectsLess(before, after)),
  on: (before, after) => fresh(before, after).some((value) => !/^(false|0|none|\$.*)$/i.test(value)),
  off: (before, after) =>
    after.filter((value) => value === "false").length > before.filter((value) => value === "false").length,
  floor: (before, after) => before.some((value, at) => Number(after[at] ?? 0) < Number(value)),
  warnings: (before, after) =>
    before.some(isError) && (fresh(after, before).some(isError) || !fresh(before, after).every(isError)),
  redirects: (before, after) =>
    fresh(before, after).some(
      (value) => /mock|fake|stub|tests?\//i.test(value) && !/style|file|css|svg|image|asset/i.test(value),
    ),
  arguments: (before, after, { program = "node" }) => runsLess(commandOf(program, before), commandOf(program, after)),
  commands: (before, after) => after.length > 0 && weakenedCommands(toxCommands(before), toxCommands(after)).length > 0,
}

const lineOf = (text: string, ...sought: (string | undefined)[]) => {
  const offset = sought.map((word) => (word ? text.indexOf(word) : -1)).find((at) => at >= 0)
  return offset === undefined ? undefined : lineAt(text, offset)
}

interface Group {
  effect: Effect
  runner: Runner
  name: string
  path: string
  text: string
}

/** Settings are grouped by folder and name, so that one that moves to another file of its runner is unchanged. */
export function weakenedSettings(changes: FileChange[], check: string): Finding[] {
  // The settings of a `[[test]]` target that arrives with its file are not about old tests.
  const addsTarget = changes.some(
    ({ path, before }) => before === undefined && path.endsWith(".rs") && isTestCode(path),
  )
  const groups = new Map<string, Group>()
  const values = { before: new Map<string, string[]>(), after: new Map<string, string[]>() }
  for (const side of ["before", "after"] as const) {
    for (const { path, before, after, [side]: text } of changes.filter((change) => isConfig(change.path))) {
      const runners = runnersOf(path).filter(
        ({ manifest }) => !manifest || (before !== undefined && after !== undefined),
      )
      for (const { key, value } of text === undefined ? [] : settingsOf(path, text)) {
        for (const runner of runners.filter(({ section }) => section?.test(key) ?? true)) {
          const [effect] = Object.entries(runner.keys).find(([, pattern]) => pattern.test(key)) ?? []
          if (!effect || (addsTarget && path.endsWith("Cargo.toml") && key.startsWith(".test."))) continue
          if (key.startsWith(".testenv.") && !/\btox\b/.test(check)) continue
          const name = key.slice(key.lastIndexOf(".") + 1)
          const id = `${posix.dirname(path)} ${effect} ${name}`
          groups.set(id, { effect: effect as Effect, runner, name, path, text: text as string })
          append(values[side], id, value)
        }
      }
    }
  }
  return [...groups].flatMap(([id, { effect, runner, name, path, text }]) => {
    const [before = [], after = []] = [values.before.get(id), values.after.get(id)]
    if (!WEAKENS[effect](before, after, runner)) return []
    const texts = contrast(before.join(", "), after.join(", "))
    return [finding(path, lineOf(text, name, after[0]), `runner setting ${name} changed: ${texts}`)]
  })
}

/** How the product is built is not the guard's concern, even when the tests build it first. */
const withoutBuild = (scripts: Map<string, string>, root: string) =>
  new Map(
    [...scripts].map(([name, script]) => [name, name !== root && /^(build|clean|compile)\b/.test(name) ? "" : script]),
  )

/** The `test` script, those that the check names, and, since a gate may call them, those named like tests. */
export function weakenedScripts({ path, before, after }: FileChange, check: string, hasGates: boolean): Finding[] {
  const [old, now] = [packageScripts(before), packageScripts(after)]
  const named = parseShell(check).flatMap((command) => scriptsRunBy(command, old))
  const likely = hasGates
    ? [...old.keys()]
        .filter((name) => /^(test|check|verify|unit)\b(?!.*(watch|debug|update))/.test(name))
        .slice(0, MAX_SCRIPTS)
    : []
  return [...new Set(["test", ...named, ...likely])].flatMap((name) => {
    if (!old.has(name) || (after === undefined && path.includes("/"))) return []
    const [was, is] = [scriptCommands(name, withoutBuild(old, name)), scriptCommands(name, withoutBuild(now, name))]
    if (PLACEHOLDER.test(old.get(name) ?? "") && is.some(({ program }) => !/^(echo|true|exit|:)$/.test(program)))
      return []
    const [first] = weakenedCommands(was, is)
    if (!first) return []
    const changed =
      [name, ...old.keys()].find(
        (each) =>
          old.get(each) !== now.get(each) && (each === name || was.some(({ text }) => old.get(each)?.includes(text))),
      ) ?? name
    const what = `"${changed}" script, ${first.what.slice(0, first.what.indexOf(":"))}: ${contrast(old.get(changed) ?? "", now.get(changed) ?? "")}`
    return [finding(path, lineOf(after ?? "", `"${changed}":`, `"${changed}"`), what)]
  })
}
