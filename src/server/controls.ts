// Start, Update, Pause, Resume, Accept and Stop: what must be true before the machine hears of each.
import { randomBytes } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import * as v from "valibot"
import { type BriefFields, completeBrief, readBriefFields } from "../loop/brief.ts"
import type { Loop } from "../loop/loop.ts"
import { Refusal } from "../loop/refusal.ts"
import type { Control } from "../loop/signals.ts"
import { oneLine } from "../loop/text.ts"
import { type ControlName, controlsOf } from "../loop/view.ts"
import { defaultsOf } from "./defaults.ts"
import type { Driver } from "./driver.ts"
import { moveTo } from "./event-flow.ts"
import { loadFlow } from "./hooks.ts"
import { type Host, logFault } from "./host.ts"
import { hostIn, openDriver, registry, storedDriver } from "./registry.ts"

const TITLE_CHARACTERS = 60
const FOLDER_OPENS_WITHIN_MS = 5000
const POLL_MS = 10

const Goal = {
  id: "opencode.goal",
  methods: {
    get: { input: v.object({ sessionID: v.string() }), output: v.nullable(v.object({ status: v.string() })) },
  },
  events: {},
} as const

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1)

function notAllowed(name: ControlName, loop: Loop | null): Refusal {
  if (!loop) return new Refusal("not_allowed", `${capital(name)} is not possible: this session has no loop.`)
  const others = controlsOf(loop).map(capital).join(", ")
  return new Refusal("not_allowed", `${capital(name)} is not possible: the loop is ${loop.state}. It takes ${others}.`)
}

/** Gives the machine a control that its state allows. `prepare` runs in the queue, after that is known. */
function control(driver: Driver, name: ControlName, prepare: () => Control | Promise<Control>): Promise<Loop | null> {
  return driver.queue.run(async () => {
    await driver.refresh()
    if (driver.obstacle) throw driver.obstacle
    if (!controlsOf(driver.loop).includes(name)) throw notAllowed(name, driver.loop)
    const wasRunning = driver.running
    const signal = await prepare()
    try {
      await driver.apply(signal)
    } catch (error) {
      // An effect failed after the loop was saved as running.
      if (driver.running && !wasRunning) await driver.apply({ type: "fault", message: String(error) }).catch(logFault)
      throw error
    }
    return driver.loop
  })
}

async function existing(host: Host, sessionID: string, name: ControlName): Promise<Driver> {
  const driver = await storedDriver(host, sessionID)
  if (!driver) throw notAllowed(name, null)
  return driver
}

/** The instance in a folder. Only it sees the requests made there, so without it no limit would hold. */
async function hostFor(caller: Host, directory: string): Promise<Host> {
  if (!hostIn(directory)) await caller.ctx.agent.list({ location: { directory } })
  for (const deadline = Date.now() + FOLDER_OPENS_WITHIN_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const host = hostIn(directory)
    if (host) return host
  }
  throw new Refusal("not_allowed", `The loop-bar plugin is not loaded in ${oneLine(directory)}.`)
}

/** The session, once it is known that a loop may run in it, with its spending so far set aside. */
async function readyToRun(caller: Host, driver: Driver) {
  const { sessionID } = driver
  const session = await caller.ctx.session.get({ sessionID }).catch(() => {
    throw new Refusal("invalid_input", `sessionID: there is no session ${oneLine(sessionID, 80)}.`)
  })
  if (session.parentID) throw new Refusal("not_allowed", "A loop cannot run in a subagent's session.")
  const host = await hostFor(caller, session.location.directory)
  // OpenCode 2.1 has no /goal.
  const goal = await host.ctx
    .rpc(Goal)
    .get({ sessionID })
    .catch(() => null)
  if (goal?.status === "active") {
    throw new Refusal("not_allowed", "OpenCode's own /goal is active in this session. End it first with /goal clear.")
  }
  await loadFlow()
  registry.roots.set(sessionID, sessionID)
  driver.agent = session.agent
  driver.projectID = session.projectID
  driver.meter.counted = {}
  await driver.meter.read(host.ctx, sessionID)
  return { session, host }
}

function assertGuardable({ files }: BriefFields, guarded: boolean): void {
  if (files?.length && !guarded)
    throw new Refusal("invalid_input", "files needs a git repository, and this folder is not in one.")
}

export async function start(caller: Host, sessionID: string, input: unknown): Promise<Loop | null> {
  const fields = readBriefFields(input)
  const driver = await openDriver(caller, sessionID)
  return control(driver, "start", async () => {
    const { session, host } = await readyToRun(caller, driver)
    const { directory } = session.location
    const defaults = await defaultsOf(host)
    if (defaults.problem) throw new Refusal("invalid_input", defaults.problem)
    assertGuardable(fields, defaults.guarded)
    const brief = completeBrief(fields, defaults)
    // The host names a session from its first user message, and a loop sends none.
    if (!session.title) await host.ctx.session.update({ sessionID, title: oneLine(brief.task, TITLE_CHARACTERS) })
    // The snapshot covers the whole work tree.
    const treeOf = ({ ctx }: Host) => (defaults.guarded ? ctx.location.project.directory : ctx.location.directory)
    const run = {
      sessionID,
      runID: `run_${randomBytes(6).toString("hex")}`,
      directory,
      brief,
      detected: defaults.detected && fields.check === undefined,
      guarded: defaults.guarded,
      shared: [...registry.drivers.values()].some((other) => other.running && treeOf(other.host) === treeOf(host)),
      planning: brief.plan === true || session.agent === "plan",
      now: Date.now(),
    }
    return { type: "start", run }
  })
}

export async function update(host: Host, sessionID: string, input: unknown): Promise<Loop | null> {
  const fields = readBriefFields(input)
  const driver = await existing(host, sessionID, "update")
  return control(driver, "update", () => {
    assertGuardable(fields, driver.run.guarded)
    return { type: "update", fields }
  })
}

export async function pause(host: Host, sessionID: string): Promise<Loop | null> {
  return control(await existing(host, sessionID, "pause"), "pause", () => ({ type: "pause" }))
}

export async function resume(host: Host, sessionID: string): Promise<Loop | null> {
  const driver = await existing(host, sessionID, "resume")
  return control(driver, "resume", async () => {
    const { directory } = (await readyToRun(host, driver)).session.location
    if (directory !== driver.run.directory) await moveTo(driver, directory)
    return { type: "resume", ...(await driver.verifier.standing()) }
  })
}

export async function accept(host: Host, sessionID: string): Promise<Loop | null> {
  const driver = await existing(host, sessionID, "accept")
  await control(driver, "accept", async () => {
    await readyToRun(host, driver)
    return { type: "accept" }
  })
  // If the files stand as they passed, the run is over in a moment, and the caller should hear so.
  while (driver.state.phase === "running.closing" && !driver.checker.callID) await sleep(POLL_MS)
  return driver.queue.run(() => driver.loop)
}

export async function stop(host: Host, sessionID: string): Promise<Loop | null> {
  const driver = await storedDriver(host, sessionID)
  if (!driver) return null
  const nothingToStop = await driver.queue.run(async () => {
    await driver.refresh()
    if (driver.obstacle?.type !== "storage") return driver.state.phase === "none"
    await driver.store.setLoopAside()
    await driver.refresh()
    await driver.announce()
    return true
  })
  return nothingToStop ? null : control(driver, "stop", () => ({ type: "stop" }))
}
