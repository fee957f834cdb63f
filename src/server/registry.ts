// What every instance of the plugin in this process shares. A loop's driver lives here rather than in an instance, so
// there is one driver for it however many folders are open and however often plugins reload.
import { readdirSync, statSync } from "node:fs"
import type { Driver } from "./driver.ts"
import type { Host, Question } from "./host.ts"
import { sessionStore } from "./store.ts"

interface Registry {
  /** The live instances, oldest first. */
  hosts: Host[]
  drivers: Map<string, Driver>
  /** The top session above each session that has been seen. */
  roots: Map<string, string>
  /** Sessions that are known never to have had a loop. */
  plain: Set<string>
  /** The IDs of the latest events that were handled. */
  heard: Set<string>
  /** The open questions of chats and every running shell, by ID. */
  questions: Map<string, Question>
  shells: Map<string, { sessionID: string; command: string }>
}

/** An update from git can change the code and keep the version, so the files themselves say which code this is. */
function edition(): string {
  const files = ["../server/", "../loop/"].flatMap((path) => {
    const folder = new URL(path, import.meta.url)
    return readdirSync(folder).map((name) => statSync(new URL(name, folder)))
  })
  return files.map(({ size, mtimeMs }) => `${size}@${mtimeMs}`).join()
}

// Other code keeps a registry of its own, and takes loops over from storage as after a restart.
const KEY = Symbol.for(`opencode-loop-bar ${edition()}`)
const shared = globalThis as { [KEY]?: Registry }
export const registry: Registry = (shared[KEY] ??= {
  hosts: [],
  drivers: new Map(),
  roots: new Map(),
  plain: new Set(),
  heard: new Set(),
  questions: new Map(),
  shells: new Map(),
})

export function hostIn(directory: string): Host | undefined {
  return registry.hosts.findLast(({ ctx }) => ctx.location.directory === directory)
}

async function rootOf(host: Host, sessionID: string): Promise<string> {
  const known = registry.roots.get(sessionID)
  if (known) return known
  const { parentID } = await host.ctx.session.get({ sessionID })
  const root = parentID ? await rootOf(host, parentID) : sessionID
  registry.roots.set(sessionID, root)
  return root
}

/** The driver of a session, made if need be. The machine is loaded here, so plain chat never pays for it. */
export async function openDriver(host: Host, sessionID: string): Promise<Driver> {
  const { Driver } = await import("./driver.ts")
  const driver = registry.drivers.get(sessionID) ?? new Driver(host, sessionID)
  registry.drivers.set(sessionID, driver)
  registry.plain.delete(sessionID)
  await driver.loaded
  return driver
}

/** The driver of a session that has or had a loop. An unreadable record counts: its driver reports it. */
export async function storedDriver(host: Host, sessionID: string): Promise<Driver | undefined> {
  const store = sessionStore(host.ctx.storage, sessionID)
  const stored = async () => (await store.readLoop()) ?? store.readTraces()
  if (registry.drivers.has(sessionID) || (await stored().catch(() => true))) return openDriver(host, sessionID)
  registry.plain.add(sessionID)
  return undefined
}

/** The driver that a session or a subagent works under. After its first request, plain chat costs three look-ups in memory. */
export async function driverAbove(host: Host, sessionID: string): Promise<Driver | undefined> {
  const root = await rootOf(host, sessionID)
  const driver = registry.drivers.get(root)
  if (!driver) return registry.plain.has(root) ? undefined : storedDriver(host, root)
  await driver.loaded
  return driver
}

export function knownDriver(sessionID: string): Driver | undefined {
  return registry.drivers.get(registry.roots.get(sessionID) ?? sessionID)
}

/** Adds an instance. The function that it returns removes it again. */
export function join(host: Host): () => void {
  const here = () => [...registry.drivers.values()].filter(({ run }) => run.directory === host.ctx.location.directory)
  registry.hosts.push(host)
  for (const driver of here()) driver.watchdog.arm()
  return () => {
    registry.hosts = registry.hosts.filter((other) => other !== host)
    if (hostIn(host.ctx.location.directory)) return
    for (const driver of here()) {
      driver.watchdog.disarm()
      // A running loop waits here for the instance that a reload brings.
      if (!driver.running) registry.drivers.delete(driver.sessionID)
    }
  }
}
