import { parseArgs } from "node:util"
import { checkFlags, type Flag, type GivenFlag, unknownFlag } from "../loop/flags.ts"

export interface Args {
  words: string[]
  given: GivenFlag[]
  has(name: string): boolean
  value(name: string): string | undefined
}

/** citty keeps only the last of a repeated flag and lets unknown ones pass, so flags are read from Node's tokens. */
export function readArgs(args: string[], flags: Record<string, Flag>, short: Record<string, string>, hint = ""): Args {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { valueHint }]) => [
      name,
      { type: valueHint ? ("string" as const) : ("boolean" as const), ...(short[name] && { short: short[name] }) },
    ]),
  )
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true })
  const given = tokens
    .filter((token) => token.kind === "option")
    .map(({ name, rawName, value, inlineValue }) => {
      if (!Object.hasOwn(flags, name)) throw unknownFlag(rawName, Object.keys(flags), hint)
      // In `--check --json` the value was forgotten.
      return { name, value: !inlineValue && value?.startsWith("--") ? undefined : value }
    })
  checkFlags(given, flags)
  const find = (name: string) => given.find((flag) => flag.name === name)
  return { words: positionals, given, has: (name) => find(name) !== undefined, value: (name) => find(name)?.value }
}
