import type { Spend } from "../loop/budget.ts"
import type { Context } from "./host.ts"

/** Counts what a session and its subagents spend, from the host's totals, which never lag as its events can. */
export class Meter {
  counted: Record<string, Spend> = {}
  private untaken: Spend = { cost: 0, tokens: 0 }

  /** The first reading of a session only marks where it stands. */
  async read(ctx: Context, sessionID: string): Promise<void> {
    const { cost, tokens } = await ctx.session.get({ sessionID })
    const total = { cost, tokens: tokens.input + tokens.output + tokens.reasoning + tokens.cache.write }
    const before = this.counted[sessionID] ?? total
    this.untaken = {
      cost: this.untaken.cost + Math.max(0, total.cost - before.cost),
      tokens: this.untaken.tokens + Math.max(0, total.tokens - before.tokens),
    }
    this.counted[sessionID] = total
  }

  /** Reads every session that is being counted, and stops counting those that `isOver`. */
  async readAll(ctx: Context, isOver: (sessionID: string) => boolean): Promise<void> {
    for (const sessionID of Object.keys(this.counted)) {
      const over = isOver(sessionID)
      // A session that has been deleted has nothing more to count.
      await this.read(ctx, sessionID).catch(() => {})
      if (over) delete this.counted[sessionID]
    }
  }

  /** What has been spent since the last call. */
  take(): Spend {
    const spent = this.untaken
    this.untaken = { cost: 0, tokens: 0 }
    return spent
  }
}
