import { setTimeout as sleep } from "node:timers/promises"
import type { Loop } from "../loop/loop.ts"
import { needsUser } from "../loop/view.ts"
import { situation } from "../loop/wording.ts"
import type { Client, Session } from "./client.ts"
import { EXIT, exitFor } from "./exit.ts"
import { Unreachable } from "./http.ts"

/** A short run is looked at often, so that its end is seen at once. A long one is not, so that a night costs little. */
const pollMs = (elapsedMs: number) => Math.min(Math.max(20, elapsedMs / 50), 250)
const LONGEST_DOWNTIME_MS = 60_000

export interface Ending {
  loop: Loop | null
  exit: number
  /** The permission or question for which the loop was paused. */
  unanswered?: string
}

export interface Following {
  /** Pauses the loop. */
  signal: AbortSignal
  /** Someone is there to answer a permission or a question in OpenCode. */
  attended: boolean
  onChange(loop: Loop): void
}

/** Aborts on the first Ctrl+C or request to end. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort("interrupted"))
  return controller.signal
}

/**
 * Waits until the loop no longer runs. It polls: events are not replayed after a restart of the server, and a
 * restarted server loads the plugin only when asked.
 */
export async function follow(client: Client, session: Session, following: Following): Promise<Ending> {
  const { signal, attended } = following
  const began = Date.now()
  let downSince: number | undefined

  async function look(): Promise<Ending | undefined> {
    if (downSince) await client.shareEnvironment(session)
    const loop = await client.control(session, "status")
    downSince = undefined
    if (loop) following.onChange(loop)
    if (loop?.state !== "running") return { loop, exit: exitFor(loop) }
    const unanswered = !attended && needsUser(loop) ? situation(loop, Date.now()) : undefined
    if (!unanswered && !signal.aborted) return undefined
    const paused = await client.control(session, "pause").catch(async (error: unknown) => {
      // It may have ended by itself since the last look.
      const latest = await client.control(session, "status")
      if (latest?.state === "running") throw error
      return latest
    })
    if (unanswered && paused?.reason === "user") return { loop: paused, exit: EXIT.person, unanswered }
    return { loop: paused, exit: exitFor(paused) }
  }

  for (;;) {
    try {
      const ending = await look()
      if (ending) return ending
    } catch (error) {
      downSince ??= Date.now()
      if (!(error instanceof Unreachable) || signal.aborted || Date.now() - downSince > LONGEST_DOWNTIME_MS) throw error
    }
    await sleep(pollMs(Date.now() - began), undefined, { signal }).catch(() => {})
  }
}
