import { assign, setup } from "xstate"
import type { Run } from "./run.ts"
import type { Effect, Signal } from "./signals.ts"

/** The one named action is never run: a transition returns its params, and the server carries them out. */
export const kit = setup({
  types: {} as { context: Run; events: Signal },
  actions: { effect: (_, _effect: Effect) => {} },
})

export type Of<Type extends Signal["type"]> = Extract<Signal, { type: Type }>
type Rule<Event, Result> = (run: Run, event: Event) => Result
type Args<Event> = { context: Run; event: Event }

// These three let the machine's rules read as functions of the run and the signal.

export function when<Event extends Signal>(rule: Rule<Event, unknown>) {
  return ({ context, event }: Args<Event>) => Boolean(rule(context, event))
}

export function change<Event extends Signal>(rule: Rule<Event, Partial<Run>> | Partial<Run>) {
  return assign<Run, Event, undefined, Signal, never>(({ context, event }) =>
    typeof rule === "function" ? rule(context, event) : rule,
  )
}

export function effect<Event extends Signal>(rule: Rule<Event, Effect> | Effect) {
  return {
    type: "effect" as const,
    params: ({ context, event }: Args<Event>) => (typeof rule === "function" ? rule(context, event) : rule),
  }
}
