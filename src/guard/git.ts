import { spawn } from "node:child_process"

export interface GitOptions {
  cwd: string
  env?: Record<string, string>
  input?: string | Uint8Array
  /** Exit codes that are an answer, not a failure. */
  accept?: number[]
}

/** The service may have been started from a git hook or alias, whose variables name another repository or index. */
const REDIRECTS_GIT = /^GIT_(?!EXEC_PATH$|CONFIG_)/i

/** Runs git and returns what it printed. */
export function git(args: string[], { cwd, env, input, accept = [0] }: GitOptions): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTS_GIT.test(name))
  return new Promise((resolve, reject) => {
    const child = spawn("git", args, { cwd, env: { ...Object.fromEntries(inherited), ...env }, windowsHide: true })
    const output: Buffer[] = []
    const errors: Buffer[] = []
    child.on("error", (cause) => reject(new Error(`git could not run in ${cwd}: ${cause.message}`, { cause })))
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk))
    child.stderr.on("data", (chunk: Buffer) => errors.push(chunk))
    child.on("close", (code) => {
      if (code !== null && accept.includes(code)) resolve(Buffer.concat(output))
      else reject(new Error(`git ${args[0]} failed: ${Buffer.concat(errors).toString().trim().slice(-500)}`))
    })
    // If git stops reading, its exit code says why.
    child.stdin.on("error", () => {}).end(input)
  })
}

/** The items of `-z` output. */
export const fields = (output: Buffer) => output.toString().split("\0").slice(0, -1)

export const lines = (output: Buffer) => output.toString().split("\n").slice(0, -1)

/** A path or value in the quotes that git reads where it has no `-z`. */
export const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`
