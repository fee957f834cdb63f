import type { Loop } from "../loop/loop.ts"
import { controlsOf } from "../loop/view.ts"

export const EXIT = { ok: 0, short: 1, usage: 2, person: 3, claimed: 4 } as const

export const inReview = (loop: Loop) => controlsOf(loop).includes("accept")

/** The exit code for a loop that no longer runs. `null` is a loop that was stopped. */
export function exitFor(loop: Loop | null): number {
  if (!loop || loop.reason === "no-change") return EXIT.short
  if (loop.state === "done") return loop.verified ? EXIT.ok : EXIT.claimed
  return loop.state === "blocked" || inReview(loop) ? EXIT.person : EXIT.short
}
