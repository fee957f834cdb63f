import { setTimeout as sleep } from "node:timers/promises"
import type { PastRun, Row, RunSummary } from "../loop/log.ts"
import type { Loop } from "../loop/loop.ts"
import { Refusal } from "../loop/refusal.ts"
import { reportOf } from "../loop/report.ts"
import { isRunning } from "../loop/run.ts"
import { messageOf, oneLine } from "../loop/text.ts"
import { loopOf, needsUser } from "../loop/view.ts"
import { forgetSession } from "./events.ts"
import { type Host, logFault } from "./host.ts"
import { RUNS_KEPT } from "./journal.ts"
import { registry, storedDriver } from "./registry.ts"
import { readAllLoops, sessionStore } from "./store.ts"
import { GRACE_MS } from "./watchdog.ts"

const POLL_MS = 20
/** The host gives this project ID to every repository that has no commit. */
const NO_PROJECT = "global"

export async function status(host: Host, sessionID: string): Promise<Loop | null> {
  const driver = await storedDriver(host, sessionID)
  if (!driver) return null
  await driver.queue.run(() => driver.refresh())
  // Just after a restart it is not yet known whether the host will resume the turn.
  const deadline = Date.now() + 2 * GRACE_MS
  while (driver.running && driver.watchdog.inherited && Date.now() < deadline) await sleep(POLL_MS)
  if (driver.obstacle?.type === "storage") throw driver.obstacle
  return driver.queue.run(() => driver.loop)
}

async function wasDeleted(host: Host, sessionID: string): Promise<boolean> {
  const notFound = (error: unknown) => /NotFound/.test(JSON.stringify(error))
  return host.ctx.session.get({ sessionID }).then(() => false, notFound)
}

const urgency = (loop: Loop) => (needsUser(loop) ? 0 : loop.state === "running" ? 1 : 2)

export async function list(host: Host): Promise<{ loops: Loop[]; problems: string[] }> {
  const { project, directory } = host.ctx.location
  const { values, problems } = await readAllLoops(host.ctx.storage)
  const inProject = (id: string) => id === project.id && id !== NO_PROJECT
  const here = values.filter(({ projectID, run }) => inProject(projectID) || run.directory === directory)
  const loops = await Promise.all(
    here.map(async (record) => {
      const { sessionID } = record.run
      // A session that was deleted while the plugin was not loaded left its loop behind.
      if (await wasDeleted(host, sessionID)) return forgetSession(host, sessionID).then(() => null)
      return isRunning(record) ? status(host, sessionID) : loopOf(record)
    }),
  )
  return {
    loops: loops.filter((loop) => loop !== null).sort((a, b) => urgency(a) - urgency(b) || b.startedAt - a.startedAt),
    problems,
  }
}

/** A session's runs, newest first, with the one that has not ended. */
async function runsOf(host: Host, sessionID: string): Promise<{ runs: RunSummary[]; problems: string[] }> {
  const unreadable: string[] = []
  const loop = await status(host, sessionID).catch((error: unknown) => void unreadable.push(messageOf(error)))
  const { values, problems } = await sessionStore(host.ctx.storage, sessionID).readRuns()
  const live = loop && !values.some(({ runID }) => runID === loop.runID) ? [{ ...loop, stopped: false }] : []
  const runs = [...live, ...values.sort((a, b) => b.startedAt - a.startedAt)].slice(0, RUNS_KEPT)
  return { runs, problems: [...unreadable, ...problems] }
}

async function rowsOf(host: Host, sessionID: string, runID: string, from?: number): Promise<Row[]> {
  await registry.drivers.get(sessionID)?.journal.flushed()
  return sessionStore(host.ctx.storage, sessionID).readRows(runID, from)
}

async function findRun(host: Host, sessionID: string, runID: string | undefined): Promise<RunSummary> {
  const { runs, problems } = await runsOf(host, sessionID)
  const run = runID === undefined ? runs[0] : runs.find((past) => past.runID === runID)
  if (run) return run
  const missing =
    runID === undefined ? "This session has had no run." : `runID: this session has no run ${oneLine(runID, 80)}.`
  throw new Refusal("invalid_input", [missing, ...problems].join(" "))
}

export async function history(
  host: Host,
  sessionID: string,
  logs: boolean,
): Promise<{ runs: PastRun[]; problems: string[] }> {
  const { runs, problems } = await runsOf(host, sessionID)
  const unreadable = (error: unknown) => (problems.push(messageOf(error)), [])
  const withLog = async (run: RunSummary) => ({
    ...run,
    log: logs ? await rowsOf(host, sessionID, run.runID).catch(unreadable) : [],
  })
  return { runs: await Promise.all(runs.map(withLog)), problems }
}

export async function log(host: Host, sessionID: string, runID: string | undefined, from?: number): Promise<Row[]> {
  return rowsOf(host, sessionID, runID ?? (await findRun(host, sessionID, undefined)).runID, from)
}

export async function report(host: Host, sessionID: string, runID: string | undefined): Promise<string> {
  const run = await findRun(host, sessionID, runID)
  const driver = registry.drivers.get(sessionID)
  const live = !run.stopped && run.state !== "done" && !driver?.obstacle
  const changes = live ? ((await driver?.verifier.describe().catch(logFault)) ?? undefined) : run.changes
  return reportOf({ ...run, changes, log: await rowsOf(host, sessionID, run.runID) })
}
