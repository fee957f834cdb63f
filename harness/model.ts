// A scripted model on loopback. It speaks streaming chat completions and answers from a script, not from a prompt.
import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { text as readBody } from "node:stream/consumers"

export interface Call {
  tool: string
  /** A string is sent as it is, to script malformed JSON. */
  input: object | string
}

export interface Answer {
  text?: string
  calls?: Call[]
  usage?: { input: number; output: number; cached?: number }
  error?: { status: number; message: string }
}

/** Text, a tool call, several calls in one step, a full answer, or a function that gives one of these. */
export type Reply = string | Call | Call[] | Answer | ((request: ModelRequest) => Reply | Promise<Reply>)

/** One reply a request. The last is repeated. */
export type Script = Reply[]

export interface ModelRequest {
  sessionID: string
  parentID?: string
  /** How many requests this session made before. */
  index: number
  at: number
  answeredAt?: number
  closedAt?: number
  body: { model: string; messages: { role: string; content: unknown }[]; tools?: { function: { name: string } }[] }
  /** The text of every message, and of the last one. */
  text: string
  last: string
  runID?: string
  revision?: number
}

export const DEFAULT_USAGE = { input: 1000, output: 100 }

const textOf = (content: unknown): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : typeof content === "string" ? content : ""

export const call = (tool: string, input: object | string): Call => ({ tool, input })
export const shell = (command: string, more = {}) => call("shell", { command, ...more })
export const write = (path: string, content: string) => call("write", { path, content })
export const edit = (path: string, oldString: string, newString: string) => call("edit", { path, oldString, newString })
export const read = (path: string) => call("read", { path })
export const subagent = (more = {}) =>
  call("subagent", { agent: "general", description: "Help", prompt: "Help.", ...more })

/** A call of the loop's tool, with the newest run ID and revision that the model has read. */
export const decision = (request: ModelRequest, input: object) =>
  call("task_goal_decide", { run_id: request.runID, revision: request.revision, ...input })
export const decide = (input: object) => (request: ModelRequest) => decision(request, input)
export const complete = (evidence = "It works.") => decide({ decision: "complete", evidence })

/** A request that is never answered. */
export const hang = () => new Promise<never>(() => {})

/** A reply that waits until `open()` is called. */
export function gate(reply: Reply) {
  let open = () => {}
  const opened = new Promise<void>((resolve) => (open = resolve))
  return Object.assign(() => opened.then(() => reply), { open })
}

async function answerOf(reply: Reply, request: ModelRequest): Promise<Answer> {
  if (typeof reply === "function") return answerOf(await reply(request), request)
  if (typeof reply === "string") return { text: reply }
  if (Array.isArray(reply)) return { calls: reply }
  return "tool" in reply ? { calls: [reply] } : reply
}

let callCount = 0

function send(response: ServerResponse, { text, calls = [], usage = DEFAULT_USAGE, error }: Answer) {
  if (error) {
    response.writeHead(error.status, { "content-type": "application/json" })
    return response.end(JSON.stringify({ error: { message: error.message } }))
  }
  const tool_calls = calls.map(({ tool, input }, index) => ({
    index,
    id: `call_${process.pid}_${++callCount}`,
    type: "function",
    function: { name: tool, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }))
  const { input, output, cached } = { cached: 0, ...usage }
  const chunks = [
    { choices: [{ index: 0, delta: { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls }) } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
      usage: {
        prompt_tokens: input + cached,
        completion_tokens: output,
        prompt_tokens_details: { cached_tokens: cached },
      },
    },
  ]
  response.writeHead(200, { "content-type": "text/event-stream" })
  return response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`)
}

export async function startModel() {
  const requests: ModelRequest[] = []
  const counts = new Map<string, number>()
  const scripts = new Map<string, Script>()
  const model = {
    /** Every request but those for a title. */
    requests,
    /** The script of sessions that have none of their own. */
    fallback: ["Hello."] as Script,
    script: (sessionID: string, script: Script) => void scripts.set(sessionID, script),
    /** The script that each subagent of a session follows. */
    subagentScript: (parentID: string, script: Script) => void scripts.set(`child of ${parentID}`, script),
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const raw = await readBody(incoming)
    const at = performance.now()
    const body: ModelRequest["body"] = JSON.parse(raw)
    const texts = body.messages.map((message) => textOf(message.content))
    if (!body.tools && /title/i.test(texts[0]?.slice(0, 400) ?? "")) return send(response, { text: "A title" })

    const sessionID = String(incoming.headers["x-opencode-session-id"])
    const parentID = incoming.headers["x-parent-session-id"]?.toString()
    const text = texts.join("\n")
    const [, runID, revision] = [...text.matchAll(/run_id=([\w-]+)\W+revision=(\d+)/g)].at(-1) ?? []
    const index = counts.get(sessionID) ?? 0
    counts.set(sessionID, index + 1)
    const request: ModelRequest = { sessionID, parentID, index, at, body, text, last: texts.at(-1) ?? "", runID }
    if (revision) request.revision = Number(revision)
    requests.push(request)
    response.once("close", () => (request.closedAt = performance.now()))

    const script = scripts.get(sessionID) ?? scripts.get(`child of ${parentID}`) ?? model.fallback
    const answer = await answerOf(script[Math.min(index, script.length - 1)] ?? "", request)
    request.answeredAt = performance.now()
    return send(response, answer)
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error) => {
      if (!incoming.readableAborted) console.error("The scripted model failed:", error)
      response.destroy()
    })
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return Object.assign(model, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close() {
      server.closeAllConnections()
      server.close()
    },
  })
}

export type Model = Awaited<ReturnType<typeof startModel>>
