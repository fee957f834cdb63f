import { oneLine } from "../loop/text.ts"

const MAX_NAME_CHARACTERS = 200

/** The work that the agent has under way: tool calls, subagents and background commands. */
export class Jobs {
  /** Descriptions by session ID. */
  readonly subagents = new Map<string, string>()
  readonly commands = new Map<string, string>()
  /** Every subagent and background command, whose result the host will bring into the conversation. */
  readonly launched = new Set<string>()
  /** The commands that were running before Start or Resume. */
  readonly adopted = new Set<string>()
  /** A quick job can end before the call that launched it returns. */
  private readonly ended = new Set<string>()
  private readonly calls = new Map<string, string>()
  private whenNoCalls: (() => void)[] = []

  launch(kind: "subagents" | "commands", id: string, description: string): void {
    this.launched.add(id)
    if (!this.ended.has(id)) this[kind].set(id, oneLine(description, MAX_NAME_CHARACTERS))
  }

  /** A subagent has asked the model, so it works, whatever was heard of it before. */
  subagentWorks(sessionID: string): void {
    this.ended.delete(sessionID)
    this.launch("subagents", sessionID, this.subagents.get(sessionID) ?? "a subagent")
  }

  /** Returns whether this was a job that was under way. */
  end(id: string): boolean {
    this.ended.add(id)
    return this.subagents.delete(id) || this.commands.delete(id)
  }

  callBegan(id: string, sessionID: string): void {
    this.calls.set(id, sessionID)
  }

  callEnded(id: string): void {
    this.calls.delete(id)
    if (this.calls.size === 0) for (const resolve of this.whenNoCalls.splice(0)) resolve()
  }

  /** A session that asks the model again, or stops, has no call left, though a cancelled one never reports its end. */
  stepEnded(sessionID: string): void {
    for (const [id, caller] of this.calls) if (caller === sessionID) this.callEnded(id)
  }

  async noCalls(): Promise<void> {
    while (this.calls.size > 0) await new Promise<void>((resolve) => this.whenNoCalls.push(resolve))
  }

  turnEnded(): void {
    this.ended.clear()
  }

  /** Forgets all that is under way. Commands run on, but no longer hold a loop. */
  clear(): void {
    for (const id of this.calls.keys()) this.callEnded(id)
    for (const jobs of [this.subagents, this.commands, this.launched, this.adopted, this.ended]) jobs.clear()
  }
}
