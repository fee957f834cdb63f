import { MS_PER_MINUTE } from "./format.ts"
import type { Wait } from "./loop.ts"
import type { Run } from "./run.ts"
import type { TurnEnd } from "./signals.ts"

const COMMAND_HOLD_MS = 5 * MS_PER_MINUTE
const LONGEST_OUTAGE_MS = 60 * MS_PER_MINUTE
const LONGEST_RETRY_MS = 5 * MS_PER_MINUTE
/** The pause after the host has used up its own retries, if the outage is too young to set a longer one. */
export const SHORTEST_RESTART_MS = 2000

/** A command holds the loop once, and again only after a turn that found nothing else to do. */
export function commandHold(run: Run, turn: TurnEnd): Wait | undefined {
  const holding = turn.commands.find(({ id, adopted }) => !turn.progress || !(adopted || run.held.includes(id)))
  return holding && { for: "command", what: holding.command, since: run.now, until: run.now + COMMAND_HOLD_MS }
}

/** The wait before the next try, or nothing once the outage has lasted too long. Each wait doubles the outage so far. */
export function providerHold(run: Run, message: string, atLeastMs: number): Required<Wait> | undefined {
  const since = run.outageSince ?? run.now
  const outage = run.now - since
  if (outage >= LONGEST_OUTAGE_MS) return undefined
  const delay = Math.min(Math.max(atLeastMs, Math.min(outage, LONGEST_RETRY_MS)), LONGEST_OUTAGE_MS - outage)
  return { for: "provider", what: message, since, until: run.now + delay }
}
