import * as v from "valibot"

/** Something that the run changed and that a person should approve. `file` is relative to the session's folder. */
export const Finding = v.object({
  kind: v.picklist(["test", "scope"]),
  file: v.string(),
  line: v.optional(v.number()),
  what: v.string(),
})
export type Finding = v.InferOutput<typeof Finding>
