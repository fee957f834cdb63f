import { git, lines } from "./git.ts"

/** Whether git is installed and watches the files in `directory`. It does not in a folder that it ignores whole. */
export async function inRepository(directory: string): Promise<boolean> {
  const ask = (...args: string[]) => git(["-c", "core.fsmonitor=", ...args], { cwd: directory, accept: [0, 1] })
  try {
    const [inside, subfolder] = lines(await ask("rev-parse", "--is-inside-work-tree", "--show-prefix"))
    if (inside !== "true") return false
    if (!subfolder || (await ask("check-ignore", "--no-index", ".")).length === 0) return true
    return (await ask("ls-files")).length > 0
  } catch {
    return false
  }
}
