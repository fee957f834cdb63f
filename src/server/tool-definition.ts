import * as v from "valibot"
import { DecisionKind } from "../loop/run.ts"

export const TOOL = "task_goal_decide"

export const DecideInput = v.object({
  run_id: v.string(),
  revision: v.number(),
  decision: DecisionKind,
  evidence: v.nullish(v.string()),
  missing: v.nullish(v.string()),
})

/** Every request carries this, so it is kept short, and the same whether or not a loop runs. */
export const TOOL_DEFINITION = {
  name: TOOL,
  description:
    "Ends a TASK LOOP; never call it otherwise. complete needs evidence: what you did and how you know it works. " +
    "blocked and ambiguous need missing: what the user must supply or settle.",
  input: {
    type: "object",
    properties: {
      run_id: { type: "string" },
      revision: { type: "integer" },
      decision: { type: "string", enum: DecisionKind.options },
      evidence: { type: "string" },
      missing: { type: "string" },
    },
    required: ["run_id", "revision", "decision"],
  },
  options: { codemode: false },
} as const

export const NOT_RUNNING =
  "Refused: no task loop is running in this session. Do not call this tool again; answer the user in plain text."
