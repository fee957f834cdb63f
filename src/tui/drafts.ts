// What the user has put into each session's bar and not yet sent. Slots remount on every route change, so it lives here.
import { type Brief, type BriefFields, completeBrief, withFields } from "../loop/brief.ts"
import { DEFAULT_LIMITS } from "../loop/limits.ts"
import { controlsOf } from "../loop/view.ts"
import { type Field, FIELDS, fieldText, readTyped, type Typed } from "./fields.ts"
import { createTable, type Loops } from "./loops.ts"
import type { Phrase } from "./phrase.ts"

/** Stands for a session ID on the home screen. */
export const HOME = "home"

/** It holds changes only, so every other field follows the server and other terminals. */
export interface Draft {
  open: boolean
  /** From flags, a file or the history: exact, where a field would round. */
  given: BriefFields
  typed: Typed
  note?: Phrase
}

export const NO_DRAFT: Draft = { open: false, given: {}, typed: {}, note: undefined }

export function createDrafts(loops: Loops) {
  const drafts = createTable<Draft>()
  const get = (sessionID: string) => drafts.get(sessionID) ?? NO_DRAFT
  const change = (sessionID: string, more: Partial<Draft>) => drafts.set(sessionID, { ...get(sessionID), ...more })
  const defaults = (sessionID: string) => loops.defaults(sessionID) ?? { check: "", limits: DEFAULT_LIMITS }

  /** The brief that Update would change. There is none where the next control is Start. */
  function saved(sessionID: string): Brief | undefined {
    const loop = loops.get(sessionID)
    return loop?.state === "done" ? undefined : loop?.brief
  }

  /** The brief under the typing. */
  function base(sessionID: string): Brief {
    const { check, limits } = defaults(sessionID)
    const blank = { task: "", check, files: [], tests: [], signoff: [], limits }
    return withFields(saved(sessionID) ?? blank, get(sessionID).given)
  }

  return {
    get,
    change,
    base,
    isNew: (sessionID: string) => !saved(sessionID),
    text: (sessionID: string, field: Field) => get(sessionID).typed[field] ?? fieldText(base(sessionID), field),
    edited: (sessionID: string) => Object.keys({ ...get(sessionID).given, ...get(sessionID).typed }).length > 0,
    type(sessionID: string, field: Field, text: string) {
      const typed = { ...get(sessionID).typed, [field]: text }
      if (text === fieldText(base(sessionID), field)) delete typed[field]
      change(sessionID, { typed, note: undefined })
    },
    /** Puts `fields` over the draft. */
    fill(sessionID: string, fields: BriefFields) {
      const { given, typed } = get(sessionID)
      const kept = FIELDS.filter((field) => field in typed && !(field in fields))
      change(sessionID, {
        given: { ...given, ...fields },
        typed: Object.fromEntries(kept.map((field) => [field, typed[field]])),
      })
    },
    /** The fields to send: only what the user set. Throws a `Refusal` that names a bad one. */
    fields(sessionID: string): BriefFields {
      const { given, typed } = get(sessionID)
      const retyped = readTyped(typed, base(sessionID), defaults(sessionID).limits)
      const fields = { ...given, ...retyped, limits: { ...given.limits, ...retyped.limits } }
      if (!saved(sessionID)) completeBrief(fields, defaults(sessionID))
      return fields
    },
    /** The machine's controls. A bar without a loop has Stop too, to put it away. */
    controls(sessionID: string) {
      const loop = loops.get(sessionID)
      return loop ? controlsOf(loop) : [...controlsOf(null), "stop" as const]
    },
    showsBar: (sessionID: string) => get(sessionID).open || Boolean(loops.get(sessionID) ?? loops.problem(sessionID)),
  }
}
