import type { Plugin } from "@opencode/plugin"
import type { SessionContext } from "@opencode/plugin/promise/session"
import type { RpcRegistration } from "@opencode/plugin/promise/rpc"
import type { LoopBar } from "../loop/rpc.ts"
import { messageOf } from "../loop/text.ts"

export type Context = Plugin.Context

/** One instance of the plugin. OpenCode sets one up for each open folder. */
export interface Host {
  ctx: Context
  events: RpcRegistration<typeof LoopBar>["events"]
}

/** A model request that is about to be sent. */
export type ModelRequest = SessionContext
export type Message = ModelRequest["messages"][number]

export type HostEvent = ReturnType<Context["event"]["subscribe"]> extends AsyncIterable<infer Event> ? Event : never

export type Question = Extract<HostEvent, { type: "form.created" }>["data"]["form"]

export function textOf(message: Message | undefined): string {
  const [part] = message?.content ?? []
  return part?.type === "text" ? part.text : ""
}

/** For a failure that has nobody to tell. */
export function logFault(error: unknown): void {
  console.error(`loop-bar: ${messageOf(error)}`)
}
