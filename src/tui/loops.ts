// This terminal's copy of what the server knows, kept fresh by the server's events.
import type { Plugin } from "@opencode/plugin/tui"
import { batch, createSignal, onCleanup } from "solid-js"
import type { Loop } from "../loop/loop.ts"
import { REFUSALS } from "../loop/refusal.ts"
import { type Defaults, LoopBar } from "../loop/rpc.ts"
import { messageOf, plain } from "../loop/text.ts"
import type { InferOutput } from "valibot"

type Events = typeof LoopBar.events
type EventData<Name extends keyof Events> = InferOutput<Events[Name]["schema"]>

const typeOf = (error: unknown) => (error instanceof Object && "type" in error ? error.type : undefined)

/** What to tell the user about a failed call. */
export function explain(error: unknown): string {
  if (typeOf(error) !== "rpc.unavailable") return plain(messageOf(error))
  return "The server half of loop-bar is not loaded. Install the plugin where the OpenCode server runs."
}

/** Follows an RPC event. The client's own subscription would end with the first lost connection. */
export function onEvent<Name extends keyof Events>(
  ctx: Plugin.Context,
  name: Name,
  listener: (data: EventData<Name>) => void,
) {
  onCleanup(ctx.data.on(`rpc.${LoopBar.id}.${name}`, ({ data }) => listener(data as EventData<Name>)))
}

/** A map whose readers follow its changes. */
export function createTable<Value>() {
  const [table, setTable] = createSignal(new Map<string, Value>(), { equals: false })
  return {
    get: (key: string) => table().get(key),
    keys: () => [...table().keys()],
    set: (key: string, value: Value) => void setTable((map) => map.set(key, value)),
  }
}

export function createLoops(
  ctx: Plugin.Context,
  onChange: (sessionID: string, loop: Loop | null, before?: Loop | null) => void,
) {
  const rpc = ctx.client.rpc(LoopBar)
  const loops = createTable<Loop | null>()
  const problems = createTable<string | undefined>()
  const defaults = createTable<Defaults>()
  const heardAt = new Map<string, number>()

  /** Without a location, the service would answer for the home directory. */
  function at(sessionID = "") {
    const folder = ctx.data.session.get(sessionID)?.location ?? ctx.location ?? ctx.data.location.default()
    return { location: { directory: folder.directory } }
  }

  function keep(sessionID: string, loop: Loop | null, news: boolean) {
    const before = loops.get(sessionID)
    if (loop && before && loop.updatedAt < before.updatedAt) return
    if (problems.get(sessionID)) problems.set(sessionID, undefined)
    // Together, so that a bar which is to stay open is not taken down in between.
    batch(() => {
      loops.set(sessionID, loop)
      if (news || before) onChange(sessionID, loop, before)
    })
  }

  /** Keeps a call's reply, unless an event has overtaken it. */
  async function follow(sessionID: string, reply: Promise<{ loop: Loop | null }>) {
    const askedAt = performance.now()
    const { loop } = await reply
    const overtaken = (heardAt.get(sessionID) ?? 0) > askedAt
    if (!overtaken || (loop?.updatedAt ?? 0) > (loops.get(sessionID)?.updatedAt ?? Infinity))
      keep(sessionID, loop, false)
  }

  async function refresh(sessionID: string) {
    await follow(sessionID, rpc.status({ sessionID }, at(sessionID))).catch((error: unknown) => {
      // A server that is away or lacks the plugin is no reason to show a bar in a plain chat.
      if (REFUSALS.some((type) => type === typeOf(error))) problems.set(sessionID, explain(error))
    })
  }

  onEvent(ctx, "changed", ({ sessionID, loop }) => {
    heardAt.set(sessionID, performance.now())
    // The service also reports the loops of projects that this terminal has never opened.
    keep(sessionID, loop, defaults.keys().includes(loop?.directory ?? "") || Boolean(loops.get(sessionID)))
  })

  return {
    rpc,
    at,
    follow,
    refresh,
    get: (sessionID: string) => loops.get(sessionID) ?? null,
    /** Why the session's record cannot be read. */
    problem: problems.get,
    defaults: (sessionID?: string) => defaults.get(at(sessionID).location.directory),
    async loadDefaults(sessionID?: string) {
      const options = at(sessionID)
      defaults.set(options.location.directory, await rpc.defaults({}, options))
    },
    /** Events are not replayed after a lost connection. */
    catchUp() {
      for (const sessionID of loops.keys()) if (loops.get(sessionID)) void refresh(sessionID)
    },
  }
}

export type Loops = ReturnType<typeof createLoops>
