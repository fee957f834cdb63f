// Runs the real command against a host of the harness.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { CHECKOUT } from "../../harness/home.ts"
import type { Host } from "../../harness/host.ts"
import { complete, type ModelRequest, type Script, write } from "../../harness/model.ts"

export function launch(host: Host, cwd: string, args: string[], env = {}) {
  const bin = join(CHECKOUT, "bin", "opencode-loop-bar.js")
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...host.home.env, ...env } })
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)])
  return Object.assign(
    ended.then(([[exit], stdout, stderr]) => ({ exit, stdout, stderr })),
    { child },
  )
}

export const writes = (path: string, content: string): Script => [write(path, content), complete(), "Done."]
export const exists = (path: string) => `node -e "fs.accessSync('${path}')"`

/** A brief file whose task is `job:NAME`. */
export const brief = (name: string, fields: object) => `---\n${JSON.stringify(fields)}\n---\nDo job:${name} now.\n`

/** A reply for sessions that the command creates: each follows the script named in its task. */
export const byJob = (scripts: Record<string, Script>) => (request: ModelRequest) => {
  const script = scripts[/job:(\w+)/.exec(request.text)?.[1] ?? ""] ?? []
  return script[Math.min(request.index, script.length - 1)] ?? "No such job."
}
