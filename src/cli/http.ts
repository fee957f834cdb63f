// The host's HTTP API, on the background service or on a server that the user names.
import { readFile } from "node:fs/promises"
import type { IncomingMessage } from "node:http"
import { homedir } from "node:os"
import { join } from "node:path"
import { text as readText } from "node:stream/consumers"

/** The server did not answer. It may be restarting. */
export class Unreachable extends Error {}
export class NotFound extends Error {}

const NO_SERVICE = 'OpenCode\'s background service is not running. Run "opencode service start", or pass --server URL.'
const NO_PLUGIN =
  'The plugin is not loaded on this server. Install it there with "opencode plugin add" and its git URL.'
const REQUEST_TIMEOUT_MS = 120_000

interface Endpoint {
  url: string
  password?: string
}

// Read for each request, because a restarted service may have another port and password.
async function service(): Promise<Endpoint> {
  const state = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state")
  try {
    return JSON.parse(await readFile(join(state, "opencode", "service.json"), "utf8"))
  } catch {
    throw new Unreachable(NO_SERVICE)
  }
}

function named(server: string): Endpoint {
  const url = URL.canParse(server) ? new URL(server) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("--server must be a URL such as http://127.0.0.1:4096. The password goes in OPENCODE_PASSWORD.")
  }
  return { url: url.origin + url.pathname.replace(/\/$/, ""), password: process.env.OPENCODE_PASSWORD }
}

/** Not `fetch`, which takes as long to load as the rest of a command takes to run. */
async function exchange(url: string, method: string, password: string, body?: object) {
  const { request } = await (url.startsWith("https:") ? import("node:https") : import("node:http"))
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { "content-type": "application/json" }
    const options = { method, headers, auth: `opencode:${password}`, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }
    request(url, options, resolve).on("error", reject).end(JSON.stringify(body))
  })
  return { status: response.statusCode ?? 0, text: await readText(response) }
}

export function httpClient(server: string | undefined) {
  const fixed = server === undefined ? undefined : named(server)

  return async function request<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const { url, password = "" } = fixed ?? (await service())
    const { status, text } = await exchange(`${url}/api/${path}`, method, password, body).catch(() => {
      throw new Unreachable(fixed ? `No OpenCode server answers at ${url}.` : NO_SERVICE)
    })
    if (status === 401) throw new Error(`${url} refused the password. With --server, set OPENCODE_PASSWORD.`)
    if (status >= 502) throw new Unreachable(`The server at ${url} is not ready (HTTP ${status}).`)
    if (status !== 204 && !text.startsWith("{"))
      throw new Error(`${url} does not answer as OpenCode 2 (HTTP ${status}).`)
    const reply = JSON.parse(text || "{}")
    if (status < 300) return reply
    if (reply.type === "rpc.unavailable") throw new Unreachable(NO_PLUGIN)
    throw new (status === 404 ? NotFound : Error)(reply.message ?? `The server answered HTTP ${status}.`)
  }
}
