import * as v from "valibot"
import { knownEntries, readBriefFields } from "./brief.ts"
import { DEFAULT_LIMITS, type Limits } from "./limits.ts"
import { Refusal } from "./refusal.ts"
import { messageOf } from "./text.ts"

export const Keys = v.object({ focus: v.string(), pause: v.string(), log: v.string(), accept: v.string() })
export type Keys = v.InferOutput<typeof Keys>

export const DEFAULT_KEYS: Keys = { focus: "<leader>o", pause: "<leader>p", log: "<leader>j", accept: "<leader>k" }

export interface Options {
  check?: string
  limits: Limits
  keys: Keys
}

function readKeys(input: unknown): Keys {
  const keys = { ...DEFAULT_KEYS }
  for (const [name, key] of knownEntries(input, v.keyof(Keys).options, "keys.")) {
    if (typeof key !== "string" || !key.trim()) throw new Error(`keys.${name} must be a key, such as "<leader>v".`)
    keys[name] = key.trim().toLowerCase()
  }
  return keys
}

/** Reads the plugin's options from opencode.json. Throws a `Refusal` that names the bad one. */
export function readOptions(input: unknown): Options {
  try {
    const entries = knownEntries(input ?? {}, ["check", "limits", "keys"], "", "The options")
    const { keys = {}, ...defaults } = Object.fromEntries(entries)
    const { check, limits } = readBriefFields(defaults)
    return { check, limits: { ...DEFAULT_LIMITS, ...limits }, keys: readKeys(keys) }
  } catch (error) {
    throw new Refusal("invalid_input", `Bad loop-bar option in opencode.json: ${messageOf(error)}`)
  }
}
