import * as v from "valibot"
import { Refusal } from "./refusal.ts"
import { oneLine } from "./text.ts"

const Limit = v.nullable(v.number())

export const Limits = v.object({
  turns: Limit,
  steps: Limit,
  minutes: Limit,
  cost: Limit,
  tokens: Limit,
  failures: Limit,
  checkMinutes: Limit,
})
export type Limits = v.InferOutput<typeof Limits>
export type LimitName = keyof Limits

export const DEFAULT_LIMITS: Limits = {
  turns: 50,
  steps: 1000,
  minutes: 240,
  cost: 25,
  tokens: null,
  failures: 3,
  checkMinutes: 15,
}
export const LIMIT_NAMES = v.keyof(Limits).options

// A comma only ever groups thousands, so "1,5h" matches nothing.
const NUMBER = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+`
// In a time, "1,500h" is as likely to mean an hour and a half.
const DECIMAL = String.raw`\d+(?:\.\d+)?|\.\d+`
const COUNT = new RegExp(`^(${NUMBER}) ?([km])?$`)
const DOLLARS = new RegExp(String.raw`^(?:\$ ?(${NUMBER})|(${NUMBER}) ?(?:\$|usd)?)$`)
const BARE_MINUTES = new RegExp(`^(?:${DECIMAL})$`)
const part = (unit: string) => `(?:(${DECIMAL}) ?(?:${unit}) ?)?`
const TIME = new RegExp(
  `^${part("d|days?")}${part("h|hrs?|hours?")}${part("m|mins?|minutes?")}${part("s|secs?|seconds?")}$`,
)
const MINUTES_PER_PART = [24 * 60, 60, 1, 1 / 60]
const MAX_TEXT_LENGTH = 40

const toNumber = (digits: string | undefined) => Number(digits?.replaceAll(",", ""))

function readCount(text: string): number {
  const [, digits, scale] = COUNT.exec(text) ?? []
  // "1.000" is a thousand in much of the world.
  if (!scale) return digits?.includes(".") ? NaN : toNumber(digits)
  return Number(`${toNumber(digits)}e${scale === "k" ? 3 : 6}`)
}

function readDollars(text: string): number {
  const [, prefixed, bare] = DOLLARS.exec(text) ?? []
  return toNumber(prefixed ?? bare)
}

function readMinutes(text: string): number {
  if (BARE_MINUTES.test(text)) return Number(text)
  const parts = TIME.exec(text)?.slice(1)
  return parts ? MINUTES_PER_PART.reduce((sum, minutes, index) => sum + Number(parts[index] ?? 0) * minutes, 0) : NaN
}

const count = { read: readCount, valid: Number.isSafeInteger, wanted: "a whole number above zero, such as 20 or 200k" }
// Only tokens come in millions. Anywhere else "30m" is a time in the wrong place, and would all but lift the limit.
const smallCount = { ...count, read: (text: string) => (text.endsWith("m") ? NaN : readCount(text)) }
const time = { read: readMinutes, valid: Number.isFinite, wanted: "a time above zero, such as 30m, 1h30m or 1.5h" }
const dollars = { read: readDollars, valid: Number.isFinite, wanted: "an amount above zero, such as $5 or 0.50" }
const UNITS = {
  turns: smallCount,
  steps: smallCount,
  minutes: time,
  cost: dollars,
  tokens: count,
  failures: smallCount,
  checkMinutes: time,
} satisfies Record<LimitName, unknown>

/** Reads a limit given as a number or as people type it. `null` and "none" lift it. `label` names it in a refusal. */
export function readLimit(name: LimitName, value: unknown, label = `limits.${name}`): number | null {
  const text = typeof value === "string" ? value.trim().toLowerCase().replace(/\s+/g, " ") : undefined
  if (value === null || text === "none" || text === "null") return null
  const unit = UNITS[name]
  const amount = text !== undefined && text.length <= MAX_TEXT_LENGTH ? unit.read(text) : value
  if (typeof amount === "number" && amount > 0 && unit.valid(amount)) return amount
  const given = oneLine(typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "nothing"), 40)
  throw new Refusal("invalid_input", `${label} must be ${unit.wanted}, or "none" to lift it. It was ${given}.`)
}
