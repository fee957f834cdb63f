import { append } from "../collections.ts"
import { type Command, parseShell, substitute } from "./shell.ts"

/** Scripts that call each other are followed this far, so that a cycle or a fan-out ends. */
const MAX_CALLS = 200
const OTHER_PACKAGE = /^(-[rwCF]|-ws|--(recursive|workspaces?|filter|prefix|cwd|dir))(=|$)/

export function packageScripts(text: string | undefined): Map<string, string> {
  try {
    const { scripts } = JSON.parse(text ?? "") as { scripts?: Record<string, unknown> }
    return new Map(Object.entries(scripts ?? {}).map(([name, script]) => [name, String(script)]))
  } catch {
    // No package manager runs the scripts of a file that is not JSON.
    return new Map()
  }
}

const plainArguments = ({ args }: Command) =>
  args.filter(
    (word, at) =>
      !word.startsWith("-") &&
      !word.includes("=") &&
      !/^(-[Cfw]|--(prefix|cwd|dir|filter|workspace))$/.test(args[at - 1] ?? ""),
  )

/** The package.json scripts that a command runs. */
export function scriptsRunBy(command: Command, scripts: Map<string, string>): string[] {
  const words = plainArguments(command)
  if (/^(npm-run-all|run-[sp])$/.test(command.program)) {
    return words.flatMap((word) =>
      word.endsWith("*") ? [...scripts.keys()].filter((name) => name.startsWith(word.replace(/\*+$/, ""))) : word,
    )
  }
  if (!/^(npm|pnpm|yarn|bun)$/.test(command.program) && !(command.program === "node" && command.args[0] === "--run"))
    return []
  const name = /^run(-script)?$/.test(words[0] ?? "") ? words[1] : words[0] === "t" ? "test" : words[0]
  return name !== undefined && scripts.has(name) ? [name] : []
}

/** The commands that a package.json script comes down to, with its `pre` and `post` scripts. */
export function scriptCommands(name: string, scripts: Map<string, string>, seen = new Set<string>()): Command[] {
  if (seen.has(name) || seen.size > MAX_CALLS) return []
  seen.add(name)
  return [`pre${name}`, name, `post${name}`].flatMap((each) =>
    parseShell(scripts.get(each) ?? "").flatMap((command) => {
      const called = command.args.some((word) => OTHER_PACKAGE.test(word)) ? [] : scriptsRunBy(command, scripts)
      if (called.length === 0) return [command]
      const passed = command.args.includes("--") ? command.args.slice(command.args.indexOf("--") + 1) : []
      return called
        .flatMap((inner) => scriptCommands(inner, scripts, seen))
        .map((inner) => ({
          ...inner,
          args: [...inner.args, ...passed],
          environment: [...command.environment, ...inner.environment],
          text: [inner.text, ...passed].join(" "),
          masked: command.masked ?? inner.masked,
        }))
    }),
  )
}

interface Target {
  needs: string[]
  recipe: { text: string; line: number }[]
}

function readMakefile(text: string) {
  const variables = new Map([["MAKE", "make"]])
  const targets = new Map<string, Target[]>()
  let current: Target | undefined
  let carried = ""
  text.split("\n").forEach((physical, index) => {
    if (physical.endsWith("\\")) return void (carried += `${physical.slice(0, -1)} `)
    const line = carried + physical
    carried = ""
    const variable = /^(?:export )?(\w+) *([:?+]?)= *(.*)/.exec(line)
    const rule = /^([^\s:#][^:#]*):(?!=)([^#;]*)(?:;(.*))?/.exec(line)
    if (/^\s+\S/.test(line)) current?.recipe.push({ text: line.trim(), line: index + 1 })
    else if (variable) {
      const [, name = "", operator, value = ""] = variable
      variables.set(name, substitute(`${operator === "+" ? `$(${name}) ` : ""}${value}`, variables))
    } else if (rule) {
      current = {
        needs: (rule[2] ?? "").split(/\s+/).filter(Boolean),
        recipe: rule[3] ? [{ text: rule[3], line: index + 1 }] : [],
      }
      for (const name of (rule[1] ?? "").trim().split(/\s+/)) append(targets, name, current)
    }
  })
  return { variables, targets }
}

export const targetsRunBy = (command: Command): string[] | undefined =>
  /^(g?make|just)$/.test(command.program) ? plainArguments(command) : undefined

/** The commands that make runs for some targets, or for its first when there are none. */
export function makeCommands(text: string, wanted: string[]): Command[] {
  const { variables, targets } = readMakefile(text)
  const ignores = targets.has(".IGNORE") || /(^| )(-i|--ignore-errors)\b/.test(variables.get("MAKEFLAGS") ?? "")
  // Tools read these from the environment.
  const flags = [...variables].filter(([name]) => /^(GOFLAGS|PYTEST_ADDOPTS|NODE_OPTIONS|MAVEN_ARGS)$/.test(name))
  const inherited = flags.map((pair) => pair.join("="))
  const seen = new Set<string>()
  function commandsOf(name: string): Command[] {
    const rules = targets.get(name)
    if (!rules || seen.has(name) || seen.size > MAX_CALLS) return []
    seen.add(name)
    // A later recipe replaces an earlier one, while prerequisites add up.
    const lines = rules.findLast(({ recipe }) => recipe.length > 0)?.recipe ?? []
    const own = lines.flatMap(({ text: recipe, line }) => {
      const [prefix = ""] = /^[-@+\s]*/.exec(recipe) ?? []
      return parseShell(substitute(recipe.slice(prefix.length), variables)).flatMap((command) => {
        const masked = ignores || prefix.includes("-") ? "failure ignored" : command.masked
        const called = targetsRunBy(command)?.filter((each) => targets.has(each)) ?? []
        return called.length > 0
          ? called.flatMap(commandsOf).map((inner) => ({ ...inner, masked: masked ?? inner.masked }))
          : [{ ...command, line, masked, environment: [...inherited, ...command.environment] }]
      })
    })
    return [...rules.flatMap(({ needs }) => needs).flatMap(commandsOf), ...own]
  }
  const first = [...targets.keys()].filter((name) => !name.startsWith(".")).slice(0, 1)
  return (wanted.length > 0 ? wanted : first).flatMap(commandsOf)
}
