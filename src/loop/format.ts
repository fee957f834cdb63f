import prettyMs from "pretty-ms"
import type { LimitName } from "./limits.ts"
import { plural } from "./text.ts"

export const MS_PER_MINUTE = 60_000

/** "45s", "4m", "1h30m". `units` is how many parts to show. */
export function formatMinutes(minutes: number, units = 2): string {
  const ms = Math.round((minutes * MS_PER_MINUTE) / 1000) * 1000
  return ms === 0 ? "0s" : prettyMs(ms, { unitCount: units, secondsDecimalDigits: 0 }).replaceAll(" ", "")
}

export function formatCost(dollars: number): string {
  if (Number.isInteger(dollars)) return `$${dollars}`
  return `$${dollars < 0.01 ? Number(dollars.toPrecision(2)) : dollars.toFixed(2)}`
}

export function formatTokens(tokens: number): string {
  if (tokens < 1000) return String(tokens)
  return tokens < 1e6 ? `${Number((tokens / 1e3).toFixed(1))}k` : `${Number((tokens / 1e6).toFixed(2))}M`
}

const FORMATS: Record<LimitName, (amount: number) => string> = {
  turns: (amount) => plural(amount, "turn"),
  steps: (amount) => plural(amount, "step"),
  minutes: formatMinutes,
  cost: formatCost,
  tokens: (amount) => `${formatTokens(amount)} tokens`,
  failures: (amount) => plural(amount, "failed check"),
  checkMinutes: (amount) => `${formatMinutes(amount)} a check`,
}

/** An amount in a limit's unit: "50 turns", "4h", "$25". */
export function formatAmount(name: LimitName, amount: number): string {
  return FORMATS[name](amount)
}
