import { formatAmount, MS_PER_MINUTE } from "./format.ts"
import type { Usage } from "./loop.ts"
import type { Run } from "./run.ts"

/** A running loop reads the clock at least this often. */
export const HEARTBEAT_MS = 30_000
/** A longer silence means that the machine slept, which is downtime. */
const LONGEST_TICK_MS = 2 * HEARTBEAT_MS
/** Sums of prices are inexact: ten steps at $0.10 must reach a limit of $1. */
const ROUNDING = 1e-9

export type Spend = Pick<Usage, "cost" | "tokens">

/** What must be left for another model request, and for another turn. */
export const STEP_LIMITS = ["steps", "cost", "tokens", "minutes"] as const
export const TURN_LIMITS = ["turns", ...STEP_LIMITS] as const

export function attemptUse({ used, usedBefore }: Run): Usage {
  const since = (name: keyof Usage) => used[name] - usedBefore[name]
  return {
    turns: since("turns"),
    steps: since("steps"),
    minutes: since("minutes"),
    cost: since("cost"),
    tokens: since("tokens"),
  }
}

/** Says which of these limits the attempt has reached, if any. */
export function limitReached(run: Run, names: readonly (keyof Usage)[]): string | undefined {
  const use = attemptUse(run)
  for (const name of names) {
    const limit = run.brief.limits[name]
    if (limit !== null && use[name] >= limit - ROUNDING) {
      return `Reached the ${name === "minutes" ? "time" : name} limit: ${formatAmount(name, limit)}.`
    }
  }
  return undefined
}

function waitsForUser(run: Run): boolean {
  return run.asks.length > 0
}

export function account(run: Run, now: number, spent: Spend | undefined, clock: "running" | "stopped"): Partial<Run> {
  const elapsed = Math.max(0, now - run.now)
  const awake = Math.min(elapsed, LONGEST_TICK_MS)
  const counted = clock === "running" && !waitsForUser(run) ? awake : 0
  return {
    now: run.now + elapsed,
    // Falling asleep drops the network. The night must not use up the provider's hour.
    outageSince: run.outageSince === undefined ? undefined : run.outageSince + elapsed - awake,
    used: {
      ...run.used,
      minutes: run.used.minutes + counted / MS_PER_MINUTE,
      cost: run.used.cost + (spent?.cost ?? 0),
      tokens: run.used.tokens + (spent?.tokens ?? 0),
    },
    unpriced: spent?.tokens ? spent.cost === 0 : run.unpriced,
  }
}

/** Milliseconds until a running loop must next read the clock. */
export function nextAlarm(run: Run, deadlines: { time: boolean; hold: boolean }): number {
  const { minutes } = run.brief.limits
  const timed = deadlines.time && minutes !== null && !waitsForUser(run)
  const timeLeft = timed ? (minutes - attemptUse(run).minutes) * MS_PER_MINUTE : Infinity
  const holdLeft = deadlines.hold ? (run.hold?.until ?? Infinity) - run.now : Infinity
  return Math.max(1, Math.ceil(Math.min(HEARTBEAT_MS, timeLeft, holdLeft)))
}
