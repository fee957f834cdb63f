import { step } from "../loop/machine.ts"
import { isRunning, type State } from "../loop/run.ts"
import type { Effect } from "../loop/signals.ts"
import type { Driver } from "./driver.ts"
import { logFault } from "./host.ts"
import { registry } from "./registry.ts"

/** Cancels the subagents, the check and, if `withTurn`, the session's own turn. */
async function cancel(driver: Driver, withTurn: boolean): Promise<void> {
  const { silence, jobs, sessionID, verifier } = driver
  const subagents = [...jobs.subagents.keys()]
  // A cancelled subagent's result wakes the session at once, and must be known for the loop's by then.
  const remembered = silence.remember(jobs.launched).catch(logFault)
  const halted = silence.halt(withTurn ? [sessionID, ...subagents] : subagents)
  jobs.subagents.clear()
  await Promise.all([halted, remembered])
  if (!driver.running) verifier.cancel()
}

/** The loop has stopped running. What follows must not fail to happen because storage does. */
async function release(driver: Driver): Promise<void> {
  await cancel(driver, driver.conversation.queuedID !== undefined)
  driver.jobs.clear()
  driver.asks.dropWhere(() => true)
  await driver.readMeter()
  driver.meter.counted = {}
  driver.state = step(driver.state, driver.tick()).state
  driver.journal.closeTurn()
  if (driver.state.phase !== "done" && driver.state.phase !== "none") await driver.verifier.pause().catch(logFault)
  await driver.save(driver.state).catch(logFault)
}

/** Takes on the subagents and commands that a chat or an earlier attempt left running. */
function adoptJobs({ jobs, sessionID, host, watchdog }: Driver): void {
  for (const [id, shell] of registry.shells) {
    if (shell.sessionID !== sessionID || jobs.commands.has(id)) continue
    jobs.launch("commands", id, shell.command)
    jobs.adopted.add(id)
  }
  for (const [id, root] of registry.roots) {
    if (root !== sessionID || id === sessionID) continue
    // The host tells whether a session works only by making one wait for it.
    jobs.subagentWorks(id)
    const idle = host.ctx.session.wait({ sessionID: id }).catch(() => {})
    void idle.then(() => jobs.end(id) && watchdog.stir())
  }
}

async function archive(driver: Driver, before: State, stopped: boolean): Promise<void> {
  const { journal, verifier } = driver
  const changes = await verifier.describe(stopped ? undefined : driver.checker.pass?.scan).catch(logFault)
  await journal.archive(driver.state, before.phase, stopped, changes ?? undefined).catch(logFault)
  await Promise.all([journal.prune(), verifier.close({ remove: true })]).catch(logFault)
}

/** Carries out one of the machine's effects, in the driver's queue. Slow work is only begun here. */
export async function perform(driver: Driver, effect: Effect, before: State): Promise<void> {
  const { sessionID } = driver
  switch (effect.type) {
    case "prepare":
      adoptJobs(driver)
      driver.asks.adoptOpen().catch(logFault)
      return driver.verifier.prepare(effect.approve)
    case "switch-agent":
      driver.agent = effect.agent
      return driver.host.ctx.session.switchAgent({ sessionID, agent: effect.agent })
    case "send":
      return driver.conversation.sendWhenIdle()
    case "judge":
      driver.judgement = driver.verifier.judge(effect.occasion)
      return
    case "overtake":
      return driver.verifier.overtake()
    case "interrupt":
      return cancel(driver, true)
    case "release":
      // A loop that was at rest already has nothing of its own to cancel.
      return isRunning(before) ? release(driver) : driver.verifier.pause().catch(logFault)
    case "archive":
      return archive(driver, before, effect.stopped)
    // These answer the hook that gave the signal.
    case "reply":
    case "retry":
  }
}
