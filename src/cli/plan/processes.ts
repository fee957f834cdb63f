import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { delimiter, isAbsolute, join } from "node:path"
import { promisify } from "node:util"
import { MS_PER_MINUTE } from "../../loop/format.ts"
import { plain } from "../../loop/text.ts"
import { callerEnvironment } from "../client.ts"

const OUTPUT_CHARACTERS = 1500
const LONGEST_TIMER_MS = 2 ** 31 - 1

export async function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}, input?: string): Promise<string> {
  try {
    const options = { cwd, env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...env }, maxBuffer: Infinity }
    const running = promisify(execFile)("git", args, options)
    // If git ends before it has read its input, its exit code says why.
    running.child.stdin?.on("error", () => {}).end(input)
    return (await running).stdout.trimEnd()
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string }
    throw new Error(`git ${args[0]}: ${stderr?.trim() || message}`)
  }
}

/** For a git command whose failure is an answer. */
export const tryGit = (cwd: string, args: string[]) => git(cwd, args).catch(() => undefined)

interface ShellJob {
  /** Names the command in a failure. */
  label: string
  command: string
  cwd: string
  signal: AbortSignal
  minutes?: number | null
}

/** With no SHELL the host runs the check in bash, if there is one, so the merged check must too. */
function callerShell(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder))
  return process.env.SHELL || folders.map((folder) => join(folder, "bash")).find((path) => existsSync(path))
}

/** Runs a command in the caller's shell. Unless it exits 0, throws with the end of its output. */
export async function runShell({ label, command, cwd, signal, minutes }: ShellJob): Promise<void> {
  signal.throwIfAborted()
  const windows = process.platform === "win32"
  const shell = (!windows && callerShell()) || true
  const env = callerEnvironment()
  const child = spawn(command, { cwd, env, shell, detached: !windows, stdio: ["ignore", "pipe", "pipe"] })
  let output = ""
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output = (output + text).slice(-OUTPUT_CHARACTERS)))
  }
  function killTree() {
    if (child.pid === undefined) return
    if (windows) return void execFile("taskkill", ["/pid", String(child.pid), "/t", "/f"], () => {})
    try {
      process.kill(-child.pid, "SIGKILL")
    } catch {
      // Nothing of it is left.
    }
  }
  let timedOut = false
  const timer = setTimeout(
    () => {
      timedOut = true
      killTree()
    },
    Math.min((minutes ?? Infinity) * MS_PER_MINUTE, LONGEST_TIMER_MS),
  )
  signal.addEventListener("abort", killTree)
  // What the command left running would hold its output open.
  if (!windows) child.once("exit", killTree)
  const [exit] = await once(child, "close").finally(() => {
    clearTimeout(timer)
    signal.removeEventListener("abort", killTree)
  })
  signal.throwIfAborted()
  if (exit === 0) return
  const how = timedOut ? "timed out" : `failed (exit ${exit})`
  throw new Error(`${label} ${how}: ${command}\n${plain(output)}`.trim())
}
