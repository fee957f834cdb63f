import { pairUp } from "../collections.ts"
import { anyOf } from "../languages/language.ts"
import { contrast, excerpt } from "../text.ts"
import { isOutput, selectsLess } from "./selection.ts"
import { type Command, exitsClean } from "./shell.ts"

/** Flags that leave tests out, rewrite their snapshots or hide their result. */
const NARROWING = anyOf(
  /^--(test-?(name|path|skip)-?(ignore-?)?patterns?|test-only|test-shard|shard|f?grep|invert|filter|tests|project)(=|$)/,
  /^--(test(Name|Path|PathIgnore)Patterns?|testMatch|testRegex|modulePathIgnorePatterns|selectProjects|dir|root(Dir)?)(=|$)/,
  /^--(ignore|ignore-glob|exclude|exclude-task|deselect|skip|config|lf|last-failed|changed\w*|only\w+|findRelatedTests)(=|$)/,
  /^--(collect-?only|co|list\w*|dry-run|no-run|help|version|showConfig|setup-(only|plan)|noconftest|no-cov|if-present|lib|doc|bins?|ignored)$/,
  /^--(pass-?[wW]ith-?[nN]o-?[tT]ests|pass-on-failing-test-suite|dangerouslyIgnore\w+|suppress-\S+|exit-zero|fail-never)/,
  /^--(update|update-?[sS]napshots?|test-update-snapshots|snapshot-update|force-regen|retry|retries|reruns)(=|$)/,
  /^-D(skip\w*|maven\.test\.\S+|test|groups|excludedGroups|testFailureIgnore|surefire\.(ex|in)cludes)(=(?!false)|$)/,
)
const SHORT_FLAGS: Record<string, RegExp> = {
  pytest: /^-(k|m|c|o$)/,
  unittest: /^-[kps]$/,
  jest: /^-[tuoc]$/,
  vitest: /^-[tuc]$/,
  mocha: /^-[gfi]$/,
  node: /^-[ep]$/,
  go: /^--?(test\.)?(run|skip|short|list|c|n|exec|update|count=0)(=|$)/,
  cargo: /^(-p|--package|--test|--no-default-features)$/,
  mvn: /^-(fn|pl)$/,
  gradle: /^-[xm]$/,
  make: /^-[in]$/,
}
/** Flags without which less is run or checked. */
const WIDENING =
  /^--?(test|recursive|workspaces?|all(-features|-targets)?|race|doctest-modules|include-ignored|features|tags|(check-)?coverage|cov-fail-under)(=|$)/
/** Flags that take no value, so that the next word is a file or a filter. */
const SWITCH =
  /^--?(|test|run|ci|coverage|cover|verbose|quiet|silent|race|recursive|all|workspace|release|bail|exit|runInBand|[qvxsl]+)$/
const NARROWING_VARIABLE =
  /^(SKIP_?\w*=(?!0|false|$)|(UPDATE_\w+|INSTA_(UPDATE|FORCE_PASS))=(?!no|0)|\w*(OPTS|FLAGS|OPTIONS|ARGS)=.*(-k|-m |-run|-skip|-short|--(ignore|deselect|co|test-\w+-pattern)|-Dskip))/
const TAMPERING =
  /^trap .*exit 0|^(rm|rimraf|mv|sed|truncate) .*(\btests?\/|__tests__|[._](test|spec)\.|\btest_|\.snap)(?!.*(tmp|temp|out|cache|result))/
/** Commands that prepare or report, and check nothing. */
const CHORE =
  /^(|echo|printf|pushd|popd|set|rm|rimraf|mkdir|cp|mv|cat|tee|tail|head|true|:|sleep|chmod|source|\.|fi|done|esac|trap|local|unset|pip3?|rem)$/i

const isChore = (command: Command) =>
  CHORE.test(command.program.replace(/^@/, "")) ||
  /^cd .*(\$|\.\.|-$)/.test(command.text.slice(0, 200)) ||
  exitsClean(command) ||
  command.defines === true ||
  /^(npm|pnpm|yarn|uv|poetry) (ci|install|sync)\b/.test(`${command.program} ${command.args[0]}`)

function readArguments({ program, args }: Command): { narrowing: string[]; flags: string[]; selection: string[] } {
  const read = { narrowing: [] as string[], flags: [] as string[], selection: [] as string[] }
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as string
    if (!word.startsWith("-")) {
      if (!/^(run|discover|\$[@*])$/.test(word)) read.selection.push(word)
      continue
    }
    const next = args[at + 1] ?? "-"
    const takes = !word.includes("=") && !next.startsWith("-") && !word.startsWith("-D")
    const narrows = NARROWING.test(word) || SHORT_FLAGS[program]?.test(word) === true
    const value =
      takes && (narrows || !(SWITCH.test(word) || /[._]test\.|test_|\/\.\.\./.test(next))) ? `=${args[++at]}` : ""
    if (!narrows) read.flags.push(word + value)
    else if (!isOutput((word + value).split("=")[1] ?? "")) read.narrowing.push(word + value)
  }
  return read
}

/** Whether a command runs or checks less than it did. */
export function runsLess(old: Command, now: Command): boolean {
  const [before, after] = [readArguments(old), readArguments(now)]
  const [had, has] = [new Set(before.narrowing), new Set(after.flags)]
  if (after.narrowing.some((flag) => !had.has(flag))) return true
  if (before.flags.some((flag) => WIDENING.test(flag) && !has.has(flag))) return true
  // After a subcommand such as `go test`, the selection starts with the second word.
  const skip = /^(go|cargo|npm|yarn|pnpm|bun|deno)$/.test(old.program) ? 1 : 0
  if (before.selection.slice(0, skip).join() !== after.selection.slice(0, skip).join()) return true
  const [was, is] = [before.selection.slice(skip), after.selection.slice(skip)]
  if (/^(mvn|gradle)$/.test(old.program))
    return (
      was.some((goal) => /test|verify|check/.test(goal)) &&
      !is.some((goal) => /^(.*:)?(test|verify|check|install|build|package)$/.test(goal))
    )
  return (
    selectsLess(was, is) ||
    (is.length === 0 && was.length > 0 && /^(go|exit|node|python|sh|bash)$/.test(old.program) && !has.has("--test"))
  )
}

/** How a script came to check less. `line` is in the new text where there is one. */
export function weakenedCommands(before: Command[], after: Command[]): { line: number; what: string }[] {
  const checks = before.filter((command) => !isChore(command))
  const { pairs, lost, added } = pairUp(
    checks,
    after.filter((command) => !isChore(command)),
    [
      ({ program, args }) => [program, ...args].join(" "),
      (command) => `${command.program} ${readArguments(command).selection.join(" ")}`,
      ({ program, args }) => `${program} ${args[0]}`,
      ({ program }) => program,
    ],
  )
  const found = lost.map((old, at) => {
    const now = added[at]
    return now
      ? { line: now.line, what: `command replaced: ${contrast(old.text, now.text)}` }
      : { line: old.line, what: `command removed: ${excerpt(old.text)}` }
  })
  let lastLine = 0
  for (const [old, now] of pairs) {
    lastLine = Math.max(lastLine, now.line)
    if (runsLess(old, now)) found.push({ line: now.line, what: `command narrowed: ${contrast(old.text, now.text)}` })
    else if (now.masked && now.masked !== old.masked && (!old.masked || now.masked !== "now conditional"))
      found.push({ line: now.line, what: `${now.masked}: ${excerpt(now.text)}` })
  }
  const programs = new Set(checks.map(({ program }) => program))
  const subverts = (command: Command): string | undefined => {
    const text = command.text.slice(0, 400)
    if (exitsClean(command)) return command.masked && command.line <= lastLine ? "exit 0" : undefined
    const redefined = command.defines ? command.program : /^(?:alias|function) (\w+)/.exec(text)?.[1]
    if (TAMPERING.test(text) || (redefined !== undefined && programs.has(redefined))) return text
    return command.environment.find((pair) => NARROWING_VARIABLE.test(pair.slice(0, 400)))
  }
  const extra = pairUp(before.filter(subverts), after.filter(subverts), [subverts]).added
  return found.length > 0
    ? found
    : extra.map(({ line, text }) => ({ line, what: `run narrowed or forced to pass: ${excerpt(text)}` }))
}
