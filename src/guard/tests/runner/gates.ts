import { posix } from "node:path"
import { isTestCode } from "../paths.ts"
import { clean } from "../text.ts"
import { makeCommands, packageScripts, scriptCommands, scriptsRunBy, targetsRunBy } from "./scripts.ts"
import { type Command, parseShell } from "./shell.ts"

const MAX_GATES = 50
const INTERPRETER =
  /^((ba|z|da)?sh|source|\.|python|py|node|tsx|ts-node|jiti|bun|deno|ruby|perl|pwsh|powershell|cmd|go)$/
const GATE_NAME =
  /(^|[-_.]|run)(tests?|checks?|verify|validate|ci|gate|lint|smoke|e2e|qa|accept\w*|grade|presubmit)([-_.]|$)/i
const GATE_FOLDER = /(^|\/)(scripts?|\.?ci|tools|hack|\.github|tests?)\//
const PRODUCT_FOLDER = /(^|\/)(src|lib|cmd|pkg|internal|node_modules)\//
const MAKEFILES = ["GNUmakefile", "Makefile", "makefile"]

export const isMakefile = (path: string): boolean => /(^|\/)((GNU)?[mM]akefile|[jJ]ustfile)$|\.mk$/.test(path)
export const isShell = (path: string, text: string): boolean =>
  /\.(sh|bash|zsh|bat|cmd|ps1)$/.test(path) ||
  /^#!.*sh\b/.test(text.slice(0, 100)) ||
  (!posix.extname(path) && !text.startsWith("#!"))

/** A gate exists to judge the product. The product's own entry point is none, even when it tests itself. */
function isGate(path: string, { args }: Command): boolean {
  if (PRODUCT_FOLDER.test(path) || args.some((word) => /^-*self-?(test|check)$/.test(word))) return false
  const name = posix.basename(path)
  if (/^(mvnw|gradlew)/.test(name)) return false
  return (
    GATE_NAME.test(name) ||
    isTestCode(path) ||
    /\.(sh|bash|bat|cmd|ps1)$/.test(name) ||
    (GATE_FOLDER.test(path) && !/^(build|gen)/.test(name))
  )
}

function scriptOf({ program, path, args }: Command): string | undefined {
  if (!INTERPRETER.test(program)) return /[/.]/.test(path) ? path : undefined
  return args.find((word) => !/^(-|run$|\/c$)/.test(word) && /[/.]/.test(word))?.replaceAll("\\", "/")
}

function optionOf({ args }: Command, flag: RegExp): string | undefined {
  const at = args.findIndex((word) => flag.test(word))
  return at < 0 ? undefined : args[at + 1]
}

/**
 * The existing scripts that the check runs in order to judge the product, directly or through package.json, a Makefile
 * or each other. `directory` is where the check runs, relative to the repository root.
 */
export async function gateFiles(
  check: string,
  directory: string,
  read: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const gates = new Set<string>()
  const visited = new Set<string>()

  async function open(path: string, purpose = ""): Promise<string | undefined> {
    if (path.startsWith("../") || visited.has(path + purpose) || gates.size >= MAX_GATES) return undefined
    visited.add(path + purpose)
    const text = await read(path)
    return text === undefined ? undefined : clean(text)
  }

  async function followMake(command: Command, targets: string[], folder: string): Promise<void> {
    const named = optionOf(command, /^-f$/)
    for (const name of named ? [named] : command.program === "just" ? ["justfile", "Justfile"] : MAKEFILES) {
      const path = posix.join(folder, name)
      const text = await open(path, targets.join())
      if (text === undefined) continue
      gates.add(path)
      return follow(makeCommands(text, targets), folder)
    }
  }

  async function followScript(command: Command, folder: string): Promise<void> {
    // What comes before the name in `$(dirname "$0")/lint.sh` is taken to be the folder of a gate.
    const script = scriptOf(command) ?? ""
    const folders = script.includes("$") ? [folder, ...[...gates].map((gate) => posix.dirname(gate))] : [folder]
    for (const path of script && !script.startsWith("/")
      ? folders.map((each) => posix.join(each, script.replace(/^\$[^/]*\//, "")))
      : []) {
      const text = isGate(path.startsWith(`${directory}/`) ? path.slice(directory.length + 1) : path, command)
        ? await open(path)
        : undefined
      if (text === undefined) continue
      gates.add(path)
      if (isShell(path, text)) await follow(parseShell(text), folder)
    }
  }

  async function follow(commands: Command[], start: string): Promise<void> {
    let current = start
    for (const command of commands) {
      const [destination = ""] = command.args
      if (command.program === "cd" && !destination.includes("$")) current = posix.join(current, destination)
      const folder = posix.join(current, optionOf(command, /^(-C|--prefix|--cwd|--dir)$/) ?? "")
      const targets = targetsRunBy(command)
      if (targets) await followMake(command, targets, folder)
      else if (/^(npm|pnpm|yarn|bun|node)$/.test(command.program)) {
        const scripts = packageScripts(await open(posix.join(folder, "package.json"), command.text))
        for (const name of scriptsRunBy(command, scripts)) await follow(scriptCommands(name, scripts), folder)
      }
      await followScript(command, current)
    }
  }

  await follow(parseShell(check), directory)
  return [...gates]
}
