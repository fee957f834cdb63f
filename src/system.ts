// What both the server half and the command line need to know of the machine that they run on.
import { readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"

/** A folder of this package's, beside OpenCode's own data, which follows this rule on every system. */
export function dataFolder(name: string): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "opencode-loop-bar", name)
}

/** A dead process answers signals until it is reaped, which the first process of a container may never do. */
function isUnreaped(pid: number): boolean {
  return process.platform === "linux" && /^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"))
}

export function isAlive(pid: number): boolean {
  try {
    // Signal 0 sends nothing, on Windows too.
    return process.kill(pid, 0) && !isUnreaped(pid)
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EPERM"
  }
}
