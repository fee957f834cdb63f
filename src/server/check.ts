import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import type { ToolContext } from "@opencode/plugin/promise/tool"
import * as v from "valibot"
import { formatMinutes, MS_PER_MINUTE } from "../loop/format.ts"
import type { Run } from "../loop/run.ts"
import type { CheckResult } from "../loop/signals.ts"
import { messageOf, plain, tail } from "../loop/text.ts"
import type { Context } from "./host.ts"

const MAX_OUTPUT_CHARACTERS = 4000
const SHUTDOWN_MS = 15_000
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** The permission hook knows the check by its call ID. The random part keeps a model's own call from passing as one. */
export const newCheckID = () => `loop-check-${randomUUID()}`

const ShellOutput = v.object({ output: v.string(), exit: v.nullish(v.number()), timeout: v.optional(v.boolean()) })
const Backgrounded = v.object({ status: v.literal("running"), shellID: v.string() })

// cmd.exe and PowerShell exit 1 for a command that they cannot find, and say so.
const WINDOWS_NOT_FOUND =
  /is not recognized as (?:an internal or external command|(?:a|the) name of a cmdlet)|CommandNotFoundException/

export function outcomeOf(shell: v.InferOutput<typeof ShellOutput>, platform: string): CheckResult["outcome"] {
  if (shell.timeout) return "timeout"
  if (shell.exit === 0) return "passed"
  const notFound = platform === "win32" && (shell.exit === 9009 || WINDOWS_NOT_FOUND.test(shell.output))
  return notFound || shell.exit === 126 || shell.exit === 127 ? "unrunnable" : "failed"
}

export interface CheckCall {
  id: string
  agent: string | undefined
  signal: AbortSignal
  /** The command has its permission and is running. */
  onStart(): void
  onBackground(shellID: string): void
}

/** Runs the check through the host's shell tool: the session's shell, environment and permissions, and its clean-up. */
export async function runCheck(ctx: Context, { sessionID, brief }: Run, call: CheckCall): Promise<CheckResult> {
  const { checkMinutes } = brief.limits
  const timeout = checkMinutes === null ? 0 : Math.min(Math.ceil(checkMinutes * MS_PER_MINUTE), LONGEST_TIMER_MS)
  try {
    const tool = (await ctx.tool.list()).find(({ id }) => id === "shell")
    if (!tool) throw new Error("OpenCode has no shell tool.")
    const { id, agent, signal } = call
    const caller = { sessionID, agent, messageID: `msg_${id}`, id, signal, progress: async () => call.onStart() }
    const result = await tool.execute({ command: brief.check, timeout }, caller as unknown as ToolContext)
    if (v.is(Backgrounded, result.metadata)) {
      call.onBackground(result.metadata.shellID)
      throw new Error("It was moved to the background, out of the loop's sight.")
    }
    const shell = v.parse(ShellOutput, result.output)
    const late = shell.timeout ? `\nThe check was stopped after ${formatMinutes(checkMinutes ?? 0)}.` : ""
    const output = tail(plain(shell.output).trimEnd(), MAX_OUTPUT_CHARACTERS) + late
    return { outcome: outcomeOf(shell, process.platform), exit: shell.exit ?? undefined, output }
  } catch (error) {
    call.signal.throwIfAborted()
    // The shell tool wraps the cause, such as a rule that denies the command.
    const cause = v.is(v.object({ error: v.looseObject({}) }), error) ? error.error : error
    // A server that is shutting down cancels its commands. The next one must find the loop still running.
    if (messageOf(cause).startsWith("Command cancelled"))
      await sleep(SHUTDOWN_MS, undefined, { signal: call.signal, ref: false })
    return { outcome: "unrunnable", output: plain(messageOf(cause)) }
  }
}
