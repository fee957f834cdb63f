import type { Plugin } from "@opencode/plugin"
import type { Refusal } from "../loop/refusal.ts"
import { LoopBar } from "../loop/rpc.ts"
import { listen } from "./events.ts"
import { registerHooks } from "./hooks.ts"
import { type Context, type Host, logFault } from "./host.ts"
import { join } from "./registry.ts"

// Loaded on first use, to keep the host's start quick.
const controls = () => import("./controls.ts")
const queries = () => import("./queries.ts")

// By name: a refusal may come from another instance's copy of the class.
const isRefusal = (error: unknown): error is Refusal => error instanceof Error && error.name === "Refusal"

/** An RPC method whose refusals are declared errors. */
function method<Input, Output>(answer: (input: Input) => Promise<Output>) {
  return async <Declared>(input: Input, call: { error(type: Refusal["type"], message: string): Declared }) => {
    try {
      // The round trip drops `undefined`, which the host does not take for JSON.
      return JSON.parse(JSON.stringify(await answer(input))) as Output
    } catch (error) {
      if (isRefusal(error)) return call.error(error.type, error.message)
      throw error
    }
  }
}

async function serve(ctx: Context): Promise<Host> {
  type Session = { sessionID: string }
  type OfRun = Session & { runID?: string }
  const control = (name: "pause" | "resume" | "accept" | "stop") =>
    method(async ({ sessionID }: Session) => ({ loop: await (await controls())[name](host, sessionID) }))
  const edit = (name: "start" | "update") =>
    method(async ({ sessionID, brief }: Session & { brief: unknown }) => {
      const loop = await (await controls())[name](host, sessionID, brief)
      if (!loop) throw new Error("The loop is gone.")
      return { loop }
    })
  const { events } = await ctx.rpc.register(LoopBar, {
    start: edit("start"),
    update: edit("update"),
    pause: control("pause"),
    resume: control("resume"),
    accept: control("accept"),
    stop: control("stop"),
    status: method(async ({ sessionID }: Session) => ({ loop: await (await queries()).status(host, sessionID) })),
    list: method(async () => (await queries()).list(host)),
    history: method(async ({ sessionID, logs = true }: Session & { logs?: boolean }) =>
      (await queries()).history(host, sessionID, logs),
    ),
    log: method(async ({ sessionID, runID, from }: OfRun & { from?: number }) => ({
      rows: await (await queries()).log(host, sessionID, runID, from),
    })),
    report: method(async ({ sessionID, runID }: OfRun) => ({
      markdown: await (await queries()).report(host, sessionID, runID),
    })),
    defaults: method(async () => (await import("./defaults.ts")).defaultsOf(host)),
  })
  const host: Host = { ctx, events }
  return host
}

export default {
  id: "loop-bar",
  async setup(ctx) {
    const host = await serve(ctx)
    const closing = new AbortController()
    listen(host, closing.signal).catch(logFault)
    await registerHooks(host)
    const leave = join(host)
    return () => {
      closing.abort()
      leave()
    }
  },
} satisfies Plugin.Plugin
