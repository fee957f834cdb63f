// The plugin with a stopwatch on its hooks and a count on its storage. It appends one sample a step to a file.
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import type { Plugin } from "@opencode/plugin"

export interface Sample {
  /** What importing the plugin and setting it up took. */
  loadMs: number
  /** Totals since then. The time includes the host's answers to the plugin's calls. */
  hookMs: number
  writtenBytes: number
  /** The size of what the plugin holds for its loops. */
  heldBytes: number
}

/** They lead out of the plugin's own objects. */
const FOREIGN = new Set(["firstHost", "timer"])
const WORD_BYTES = 8

function sizeOf(value: unknown, seen = new Set<unknown>()): number {
  if (typeof value === "string") return value.length
  if (typeof value !== "object" || value === null || seen.has(value)) return WORD_BYTES
  seen.add(value)
  const own = Object.entries(value).flatMap(([key, item]) => (FOREIGN.has(key) ? [] : [item]))
  const items = value instanceof Map || value instanceof Set ? [...value] : own
  return items.reduce((sum: number, item) => sum + sizeOf(item, seen), WORD_BYTES)
}

type Hook = (name: string, hook: (event: unknown) => unknown) => Promise<unknown>

export default {
  id: "loop-bar",
  async setup(ctx) {
    const { plugin, samples } = ctx.options as { plugin: string; samples: string }
    const sample: Sample = { loadMs: 0, hookMs: 0, writtenBytes: 0, heldBytes: 0 }
    const stopwatch = <Domain extends { hook: unknown }>(domain: Domain): Domain => {
      const hook: Hook = (name, run) =>
        (domain.hook as Hook)(name, async (event) => {
          const began = performance.now()
          await run(event)
          sample.hookMs += performance.now() - began
        })
      return { ...domain, hook }
    }
    const set: typeof ctx.storage.set = (key, value) => {
      sample.writtenBytes += key.length + JSON.stringify(value).length
      return ctx.storage.set(key, value)
    }

    const began = performance.now()
    const { default: inner } = await import(join(plugin, "server.ts"))
    const cleanUp = await inner.setup({
      ...ctx,
      options: {},
      storage: { ...ctx.storage, set },
      session: stopwatch(ctx.session),
      tool: stopwatch(ctx.tool),
      permission: stopwatch(ctx.permission),
    })
    sample.loadMs = performance.now() - began

    const { registry } = await import(join(plugin, "src", "server", "registry.ts"))
    await ctx.session.hook("context", () => {
      sample.heldBytes = registry.drivers.size > 0 ? sizeOf(registry.drivers) : 0
      appendFileSync(samples, `${JSON.stringify(sample)}\n`)
    })
    return cleanUp
  },
} satisfies Plugin.Plugin
