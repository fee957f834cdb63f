import * as v from "valibot"
import { knownEntries, readBriefFields } from "./brief.ts"
import { DEFAULT_LIMITS, type Limits } from "./limits.ts"
import { Refusal } from "./refusal.ts"
import { messageOf, oneLine } from "./text.ts"

export const Keys = v.object({ focus: v.string(), pause: v.string(), log: v.string(), accept: v.string() })
export type Keys = v.InferOutput<typeof Keys>

export const DEFAULT_KEYS: Keys = { focus: "<leader>o", pause: "<leader>p", log: "<leader>j", accept: "<leader>k" }

export interface Options {
  check?: string
  limits: Limits
  keys: Keys
}

export const NO_KEY = "none"

const KEY = /^(<leader>)?((?:(?:ctrl|control|shift|alt|meta|option|super|hyper)\+)*)(\S+)$/
const CHARACTER = /^(?:.|space)$/u
const EDITING_KEY = /^(?:return|enter|tab|backspace|delete|escape|esc|up|down|left|right|home|end)$/
const SPARE_KEY = /^(?:f(?:[1-9]|1\d|2[0-4])|pageup|pagedown|pgup|pgdown|insert)$/

/** The host reads any other text as a sequence of letters, and swallows them as they are typed. */
function isKey(text: string): boolean {
  const [, leader, modifiers = "", name = ""] = KEY.exec(text) ?? []
  if (CHARACTER.test(name)) return Boolean(leader ?? modifiers.replaceAll("shift+", ""))
  return EDITING_KEY.test(name) ? Boolean(leader ?? modifiers) : SPARE_KEY.test(name)
}

function readKey(name: string, input: unknown): string {
  const text = input === false ? NO_KEY : typeof input === "string" ? input.trim().toLowerCase() : ""
  const list = text.split(/\s*,\s*/)
  if (text === NO_KEY || list.every(isKey)) return list.join()
  const forms = `such as "<leader>v", "ctrl+g" or "f2", or "${NO_KEY}"`
  throw new Error(
    `keys.${name} must be a key that typing does not need, ${forms}. It was ${oneLine(JSON.stringify(input), 40)}.`,
  )
}

function readKeys(input: unknown): Keys {
  const keys = { ...DEFAULT_KEYS }
  for (const [name, key] of knownEntries(input, v.keyof(Keys).options, "keys.")) keys[name] = readKey(name, key)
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
