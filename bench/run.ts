// npm run bench -- [CASE…] [--large] [--plugin FOLDER]
import { cpus } from "node:os"
import { resolve } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { parseArgs } from "node:util"
import { CHECKOUT, HOST_VERSION } from "../harness/home.ts"
import { startHost } from "../harness/host.ts"
import { command, longReport } from "./command.ts"
import { loading, longRun } from "./inside.ts"
import { install } from "./install.ts"
import { keys, panel } from "./keys.ts"
import { runTurns } from "./long-run.ts"
import { type Row, rowText } from "./measure.ts"
import { start, verdict } from "./moments.ts"
import { plan } from "./plan.ts"
import { type Project, sizedProject, withLargeBinary, withLargeTest } from "./projects.ts"
import { againstFloor, againstGoal, plainChat } from "./turns.ts"

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { large: { type: "boolean" }, plugin: { type: "string", default: CHECKOUT } },
})
const plugin = resolve(values.plugin)

async function atSize(project: Project, rounds: number) {
  // Making a large project blocks this process, which must now notice that the hosts closed its idle connections.
  await sleep(100)
  return [
    ...(await againstFloor(hosts, project, rounds)),
    ...(await start(hosts, project, 5 * rounds)),
    ...(await verdict(hosts, project, rounds + 2)),
  ]
}

async function longLog() {
  const session = await runTurns(hosts.ours, 1000)
  return [...(await panel(hosts.ours, session)), ...(await longReport(hosts.ours, session))]
}

const small = () => sizedProject(hosts.ours, 50)
type Cases = Record<string, () => Row[] | Promise<Row[]>>
const USUAL: Cases = {
  chat: () => plainChat(hosts, small()),
  goal: () => againstGoal(hosts, small()),
  "50-files": () => againstFloor(hosts, small(), 7),
  "20000-files": () => atSize(sizedProject(hosts.ours, 20_000), 5),
  keys: () => keys(hosts, small()),
  loading: () => loading(plugin),
  "200-turns": () => longRun(plugin, 200),
  command: () => command(hosts, small()),
  plan,
  install,
}
const LARGE: Cases = {
  "1000-turns": () => longRun(plugin, 1000),
  "long-log": longLog,
  "large-test": () => atSize(withLargeTest(hosts.ours), 5),
  "large-binary": () => atSize(withLargeBinary(hosts.ours), 5),
  "200000-files": () => atSize(sizedProject(hosts.ours, 200_000), 3),
}
const all = { ...USUAL, ...LARGE }
const chosen = (positionals.length > 0 ? positionals : Object.keys(values.large ? LARGE : USUAL)).map((name) => {
  const measure = all[name]
  if (!measure) throw new Error(`There is no case named "${name}". The cases are ${Object.keys(all).join(", ")}.`)
  return measure
})

console.log(`OpenCode ${HOST_VERSION} on ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}`)
const hosts = {
  ours: await startHost({ service: true, plugins: [plugin] }),
  bare: await startHost({ service: true, plugins: [] }),
}
const close = () => Promise.all([hosts.ours.close(), hosts.bare.close()])
// The services are no children of this process, and would outlive it.
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => void close().finally(() => process.exit(1)))
try {
  for (const measure of chosen) for (const row of await measure()) console.log(rowText(row))
} finally {
  await close()
}
