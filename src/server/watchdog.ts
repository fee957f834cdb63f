import { setTimeout as sleep } from "node:timers/promises"
import { nextAlarm } from "../loop/budget.ts"
import type { Driver } from "./driver.ts"
import { logFault } from "./host.ts"
import { hostIn } from "./registry.ts"
import { turnEnded } from "./turn-flow.ts"

/** How long a session may stand idle before the signal that should have come is taken as lost. */
export const GRACE_MS = 1000

/** Keeps time for a running loop, and makes sure that "running" never stands over an idle agent. */
export class Watchdog {
  /** Counts signs of life. */
  pulse = 0
  /** The turn was begun by a server that has gone, so how the session last ended says nothing about it. */
  inherited = false
  private timer: NodeJS.Timeout | undefined
  private watching = false
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  setAlarm(): void {
    this.disarm()
    const { driver } = this
    if (!driver.running) return
    const { phase } = driver.state
    const delay = nextAlarm(driver.run, { time: phase !== "running.closing", hold: phase === "running.holding" })
    this.timer = setTimeout(() => void driver.dispatch({ type: "alarm" }), delay).unref()
  }

  arm(): void {
    this.setAlarm()
    this.stir()
  }

  disarm(): void {
    clearTimeout(this.timer)
  }

  stir(): void {
    this.pulse++
    if (!this.watching && this.driver.running) this.watch().catch(logFault)
  }

  private async watch(): Promise<void> {
    const { driver } = this
    const idle = () => driver.host.ctx.session.wait({ sessionID: driver.sessionID })
    let pulse: number
    this.watching = true
    try {
      do {
        await idle()
        pulse = this.pulse
        await sleep(GRACE_MS, undefined, { ref: false })
        if (!driver.running) return
        await idle()
      } while (pulse !== this.pulse)
    } finally {
      this.watching = false
    }
    // With no instance in its folder the server is closing or reloading, and whoever comes next looks again.
    if (this.inherited || hostIn(driver.run.directory)) await this.foundIdle(pulse)
  }

  private async foundIdle(pulse: number): Promise<void> {
    const { driver } = this
    const { phase, run } = driver.state
    const stillIdle = () => pulse === this.pulse && phase === driver.state.phase
    if (phase === "running.closing" || driver.endingTurn) return
    if (phase === "running.holding") {
      const jobs = run.hold?.for === "subagent" ? driver.jobs.subagents : driver.jobs.commands
      if (jobs.size === 0) await driver.dispatch({ type: "jobs.finished" }, stillIdle)
      return
    }
    if (phase === "running.starting" && !driver.conversation.sent)
      return driver.guarded(() => driver.conversation.send())
    // After a restart the host resumes a background subagent, and leaves its parent idle.
    if (this.inherited && driver.jobs.subagents.size > 0) {
      this.inherited = false
      return turnEnded(driver)
    }
    const { outcome } = await driver.host.ctx.session.get({ sessionID: driver.sessionID })
    // A verdict may have waited for a chat that never came, after one that was interrupted.
    const ended = outcome === "succeeded" || run.decision !== undefined
    if (ended && phase === "running.working" && !this.inherited && stillIdle()) return turnEnded(driver)
    await driver.dispatch({ type: "turn.lost" }, stillIdle)
  }
}
