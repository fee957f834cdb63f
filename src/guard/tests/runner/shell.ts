/** One simple command of a shell script. */
export interface Command {
  /** The program, without its folder or the launchers before it, and its arguments. */
  program: string
  path: string
  args: string[]
  /** `NAME=value` words before it. */
  environment: string[]
  text: string
  /** Whether it is the head of a function. */
  defines?: boolean
  line: number
  /** Why its failure might not fail the script. */
  masked?: string
}

const TOKEN =
  /#[^\n]*|\d?>&\d|&>|&&|\|\||[;|&\n(){}](?<!\$[({])|(?:\$\([^()\n]{0,200}\)|\$\{[^{}\n]{0,200}\}|"[^"]{0,2000}"|'[^']{0,2000}'|\\[^\n]|[^\s;|&()\\])+/g
const OPERATOR = /^(&&|\|\||[;|&\n(){}])$/
const ASSIGNMENT = /^\w+=/
const LAUNCHER = /^(npx|bunx|exec|env|export|time|command|call|cross-env|c8|nyc|dotenv|xvfb-run|then|do|else|--yes|--)$/
const LAUNCHER_PAIR =
  /^((uv|poetry|pipenv|pdm|hatch|coverage) run|(npm|pnpm|yarn) exec|(python[\d.]*|py) -m|timeout \d+\w?)$/
const VALUE_CHARACTERS = 1000

function toCommand(raw: string[], line: number): Command {
  const words = raw
    .map((word) => word.replace(/["']/g, ""))
    .filter((word, at, all) => !/^(\d|&)?[<>]/.test(word) && !/^(\d|&)?[<>]+$/.test(all[at - 1] ?? ""))
  let at = 0
  for (; at < words.length; at++) {
    if (LAUNCHER_PAIR.test(`${words[at]} ${words[at + 1]}`)) at++
    else if (
      !LAUNCHER.test(words[at] as string) &&
      !ASSIGNMENT.test(words[at] as string) &&
      !(at > 0 && words[at]?.startsWith("-"))
    )
      break
  }
  const path = (words[at] ?? "").replaceAll("\\", "/")
  const program = path.slice(path.lastIndexOf("/") + 1).replace(/^(python)[\d.]+$|^(mvn|gradle)w(\.\w+)?$/, "$1$2")
  return {
    program,
    path,
    args: words.slice(at + 1),
    environment: words.slice(0, at).filter((word) => ASSIGNMENT.test(word)),
    text: raw.join(" "),
    line,
  }
}

/** Replaces `$NAME`, `${NAME}` and `$(NAME)` where the value is known. */
export function substitute(text: string, variables: Map<string, string>): string {
  return text.replace(
    /\$[({]?(\w+)[)}]?/g,
    (whole, name: string) => variables.get(name)?.slice(0, VALUE_CHARACTERS) ?? whole,
  )
}

function splitCommands(script: string): { command: Command; next: string }[] {
  const found: { command: Command; next: string }[] = []
  const variables = new Map<string, string>()
  let words: string[] = []
  let line = 1
  for (const [token] of `${script}\n`.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue
    if (!OPERATOR.test(token)) {
      const value = substitute(token, variables)
      words.push(...(value === token ? [token] : value.split(" ").filter(Boolean).slice(0, VALUE_CHARACTERS)))
      continue
    }
    const last = found.at(-1)
    if (words.length > 0) {
      const command = toCommand(words, line)
      for (const pair of command.program ? [] : command.environment)
        variables.set(pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1))
      command.defines = token === "(" && words.length === 1
      found.push({ command, next: token })
    } else if (last && /^(&&|\|\||[|&])$/.test(token)) last.next = token
    words = []
    if (token === "\n") line++
  }
  return found
}

export const exitsClean = ({ program, args }: Command): boolean =>
  program === "exit" && /^(\/b )?0?$/.test(args.join(" "))
const keepsFailure = (command: Command | undefined) =>
  command !== undefined &&
  ((/^(exit|return|false|die|fail)$/.test(command.program) && !exitsClean(command)) ||
    /\$\?|^\w+=[1-9]|errorlevel|LASTEXITCODE/i.test(command.text))

export function parseShell(script: string): Command[] {
  const found = splitCommands(script.replace(/\\\n/g, " "))
  const lastReal = found.findLastIndex(({ command }) => !/^(fi|done|esac)$/.test(command.program))
  let stops = /^#!.* -\w*e/.test(script.slice(0, 100).split("\n")[0] ?? "")
  let pipefail = false
  let ended = false
  let conditions = 0
  found.forEach(({ command, next }, at) => {
    const options = command.program === "set" ? command.args.join(" ") : ""
    if (/(^| )[-+](\w*e|o errexit)/.test(options)) stops = !/\+(\w*e|o errexit)/.test(options)
    if (options.includes("pipefail")) pipefail = !options.includes("+")
    if (/^(fi|esac)$/.test(command.program)) conditions--
    const before = found[at - 1]?.next
    const handled = found
      .slice(at + 1, at + 4)
      .some((later, distance) => (distance === 0 || next === "||") && keepsFailure(later.command))
    if (ended) command.masked = "never reached"
    else if (conditions > 0 || before === "||") command.masked = "now conditional"
    else if (next === "&" || (next === "|" && !pipefail) || (next === "||" && !handled))
      command.masked = "failure ignored"
    else if (/^[;\n]$/.test(next) && at < lastReal && !stops && !handled) command.masked = "failure ignored"
    if (/^(if|case)$/.test(command.program)) conditions++
    if (exitsClean(command) && conditions === 0 && before !== "||") ended = true
  })
  // What hides the failure of the last command in `a && b` hides that of the first too.
  for (let at = found.length - 2; at >= 0; at--) {
    const [{ command, next }, later] = [found[at] as (typeof found)[number], found[at + 1]?.command.masked]
    if (next === "&&" && later === "failure ignored" && found[at + 1]?.next !== "|") command.masked ??= later
  }
  return found.map(({ command }) => command)
}
