// The real OpenCode server, private or as the background service, and a small client for it.
import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { promisify } from "node:util"
import { type Home, OPENCODE } from "./home.ts"
import { until } from "./until.ts"

const PASSWORD = "scripted-password"

export function connect(url: string, password: string) {
  const headers = { authorization: `Basic ${btoa(`opencode:${password}`)}`, "content-type": "application/json" }

  /** Resolves to the body's `data` or `output`. A failure is an `Error` with the body's fields. */
  async function api(method: string, path: string, body?: unknown, directory?: string) {
    const query = directory ? `?${new URLSearchParams({ "location[directory]": directory })}` : ""
    const init = { method, headers, body: body === undefined ? undefined : JSON.stringify(body) }
    const response = await fetch(`${url}/api/${path}${query}`, init)
    const text = await response.text()
    const json = text ? JSON.parse(text) : {}
    if (!response.ok) throw Object.assign(new Error(`${response.status} ${path} ${text}`), json)
    return json.output ?? json.data ?? json
  }

  const rpc = (directory: string, method: string, input: object = {}) =>
    api("POST", `rpc/loop-bar/${method}`, { input }, directory)

  /** Collects the server's events until it stops or `signal` aborts. */
  async function listen(signal?: AbortSignal) {
    const events: { type: string; data: Record<string, unknown>; at: number }[] = []
    const response = await fetch(`${url}/api/event`, { headers, signal })
    void (async () => {
      let rest = ""
      for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const lines = (rest + chunk).split("\n")
        rest = lines.pop() ?? ""
        const at = performance.now()
        for (const line of lines) if (line.startsWith("data:")) events.push({ ...JSON.parse(line.slice(5)), at })
      }
    })().catch(() => {})
    return events
  }

  return { url, password, api, rpc, listen }
}

export type Client = ReturnType<typeof connect>

export async function opencode(home: Home, ...args: string[]) {
  const { stdout } = await promisify(execFile)(OPENCODE, args, { env: home.env, cwd: home.root })
  return stdout.trim()
}

/** A private server: it does not resume turns after a crash. */
export async function startServer(home: Home) {
  const child = spawn(OPENCODE, ["serve", "--hostname", "127.0.0.1", "--port", "0"], {
    env: { ...home.env, OPENCODE_PASSWORD: PASSWORD },
    cwd: home.root,
    stdio: ["ignore", "pipe", "ignore"],
  })
  const exited = once(child, "exit")
  async function kill(signal: NodeJS.Signals = "SIGKILL") {
    child.kill(signal)
    await exited
  }
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/[\d.:]+/.exec(line) ?? []
    if (!url) continue
    child.stdout.resume()
    return { ...connect(url, PASSWORD), pid: child.pid, kill }
  }
  throw new Error("OpenCode ended before it printed its URL.")
}

export type Server = Awaited<ReturnType<typeof startServer>>

/** Gives the home's background service a port of its own, so that it meets no other OpenCode on this machine. */
export async function reserveServicePort(home: Home) {
  const probe = createServer()
  await once(probe.listen(0, "127.0.0.1"), "listening")
  const { port } = probe.address() as AddressInfo
  await promisify(probe.close.bind(probe))()
  await opencode(home, "service", "set", "port", String(port))
}

/** The home's background service. */
export async function startService(home: Home): Promise<Server> {
  await opencode(home, "service", "start")
  const { url, password, pid } = JSON.parse(
    readFileSync(join(home.env.XDG_STATE_HOME ?? "", "opencode", "service.json"), "utf8"),
  )
  const client = connect(url, password ?? (await opencode(home, "service", "get", "password")))
  async function kill(signal: NodeJS.Signals = "SIGKILL") {
    process.kill(pid, signal)
    await until(() =>
      fetch(url).then(
        () => false,
        () => true,
      ),
    )
  }
  return { ...client, pid, kill }
}
