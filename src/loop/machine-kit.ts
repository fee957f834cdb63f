import { assign, setup } from "xstate"
import type { Run } from "./run.ts"
import type { DecisionFault, Effect, Outcome, Reply, Signal } from "./signals.ts"

/** The one named action is never run: a transition returns its params, and the server carries them out. */
export const kit = setup({
  types: {} as { context: Run; events: Signal },
  actions: { effect: (_args, _effect: Effect) => {} },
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

export const interrupt = { type: "effect", params: { type: "interrupt" } } as const
export const prepare = effect({ type: "prepare", approve: [] })
export const dropDecision = change({ decision: undefined })

export function reply<Event extends Signal>(rule: Rule<Event, Reply>) {
  return effect<Event>((run, event) => ({ type: "reply", reply: rule(run, event) }))
}

export function refuse<Event extends Signal = Of<"decide">>(fault: DecisionFault) {
  return reply<Event>(() => ({ type: "refused", fault }))
}

export type OutcomeRule<Event> = Rule<Event, Outcome | false | undefined>
type Action<Event extends Signal> = ReturnType<typeof change<Event>> | typeof interrupt

/** Leaves for `target` if `rule` gives an outcome. The rule sees the run as it was before the actions in `after`. */
export function stopIf<Event extends Signal, Target extends string>(
  target: Target,
  rule: OutcomeRule<Event>,
  { after = [] }: { after?: Action<Event>[] } = {},
) {
  return { target, guard: when(rule), actions: [change<Event>((run, event) => rule(run, event) || {}), ...after] }
}
