export const REFUSALS = ["invalid_input", "not_allowed", "other_server", "storage"] as const

/** An expected failure. Its message names the cause and is fit to show to the user; its type is the RPC error's. */
export class Refusal extends Error {
  override readonly name = "Refusal"
  readonly type: (typeof REFUSALS)[number]

  constructor(type: Refusal["type"], message: string) {
    super(message)
    this.type = type
  }
}
