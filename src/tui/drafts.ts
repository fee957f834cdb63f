// What the user has put into each session's bar and not yet sent. Slots remount on every route change, so it lives here.
import { type Brief, type BriefFields, completeBrief, withFields } from "../loop/brief.ts"
import { DEFAULT_LIMITS } from "../loop/limits.ts"
import type { Loop } from "../loop/loop.ts"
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
  /** The task field holds a `/loop` text that could not be read, flags and all. */
  unread: boolean
  /** How the run ended while the user was editing it. The next Enter was meant as Update. */
  ended?: "finished" | "stopped"
  note?: Phrase
}

export const NO_DRAFT: Draft = { open: false, given: {}, typed: {}, unread: false, ended: undefined, note: undefined }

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

  const edited = (sessionID: string) => Object.keys({ ...get(sessionID).given, ...get(sessionID).typed }).length > 0

  /** What the user set, with the typing validated. */
  function entered(sessionID: string, { given, typed } = get(sessionID)): BriefFields {
    const retyped = readTyped(typed, base(sessionID), defaults(sessionID).limits)
    return { ...given, ...retyped, limits: { ...given.limits, ...retyped.limits } }
  }

  return {
    get,
    change,
    base,
    isNew: (sessionID: string) => !saved(sessionID),
    text: (sessionID: string, field: Field) => get(sessionID).typed[field] ?? fieldText(base(sessionID), field),
    edited,
    type(sessionID: string, field: Field, text: string) {
      const typed = { ...get(sessionID).typed, [field]: text }
      if (text === fieldText(base(sessionID), field)) delete typed[field]
      change(sessionID, { typed, note: undefined })
    },
    /** Puts `fields` over the draft. */
    fill(sessionID: string, fields: BriefFields) {
      const { given, typed, unread, ended } = get(sessionID)
      const sameTask = fields.task === undefined
      const kept = FIELDS.filter((field) => field in typed && !(field in fields))
      change(sessionID, {
        given: { ...given, ...fields },
        typed: Object.fromEntries(kept.map((field) => [field, typed[field]])),
        unread: sameTask && unread,
        ended: sameTask ? ended : undefined,
      })
    },
    /** Puts what the unread text turned out to mean in its place. Its flags win over the other fields. */
    replaceUnread(sessionID: string, fields: BriefFields) {
      const draft = get(sessionID)
      const { task: _text, ...others } = entered(sessionID, { ...draft, typed: { ...draft.typed, task: undefined } })
      const given = { ...others, ...fields, limits: { ...others.limits, ...fields.limits } }
      change(sessionID, { given, typed: {}, unread: false })
    },
    /** Keeps a draft in step with its loop. `focused` says whether its bar has the keyboard. */
    follow(sessionID: string, loop: Loop | null, before: Loop, focused: boolean) {
      const wasLive = before.state !== "done"
      if (!loop && !edited(sessionID)) change(sessionID, NO_DRAFT)
      else if (!loop) change(sessionID, { open: true, ...(wasLive && { ended: "stopped", note: undefined }) })
      else if (loop.state !== "done" && get(sessionID).ended) change(sessionID, { ended: undefined })
      else if (loop.state === "done" && wasLive && (focused || edited(sessionID)))
        change(sessionID, { ended: "finished", note: undefined })
    },
    /** The fields to send: only what the user set. Throws a `Refusal` that names a bad one. */
    fields(sessionID: string): BriefFields {
      const fields = entered(sessionID)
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
