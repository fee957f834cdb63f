// npm run soak -- [pauses] [kills] [crowd] [--short] [--seed N] [--plugin FOLDER]
import { resolve } from "node:path"
import { parseArgs } from "node:util"
import { CHECKOUT, HOST_VERSION } from "../harness/home.ts"
import { startHost } from "../harness/host.ts"
import { until } from "../harness/until.ts"
import { crowd } from "./crowd.ts"
import { kills } from "./kills.ts"
import { pauses } from "./pauses.ts"
import type { Session } from "./trial.ts"

const TRIALS = [
  { run: pauses, full: 1000, short: 20 },
  { run: kills, full: 50, short: 2 },
  { run: crowd, full: 50, short: 10 },
]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    short: { type: "boolean" },
    seed: { type: "string", default: "1" },
    plugin: { type: "string", default: CHECKOUT },
  },
})
const seed = Number(values.seed)
if (!Number.isInteger(seed)) throw new Error(`--seed takes a whole number, not "${values.seed}".`)
const unknown = positionals.find((name) => !TRIALS.some(({ run }) => run.name === name))
if (unknown) throw new Error(`There is no trial named "${unknown}".`)

console.log(`Soak on OpenCode ${HOST_VERSION}, seed ${seed}`)
for (const { run, full, short } of TRIALS) {
  if (positionals.length > 0 && !positionals.includes(run.name)) continue
  const began = performance.now()
  const host = await startHost({ service: true, plugins: [resolve(values.plugin)] })
  // The service is no child of this process, and would outlive it. Closing fails while it is being restarted.
  const closed = () =>
    host.close().then(
      () => true,
      () => false,
    )
  const quit = () => void until(closed).finally(() => process.exit(1))
  process.once("SIGINT", quit).once("SIGTERM", quit)
  let faults = 0
  const fault = (session: Session, what: string) => console.log(`  Fault ${++faults} in ${session.id}: ${what}`)
  try {
    const summary = await run({ host, size: values.short ? short : full, seed, fault })
    console.log(`${run.name}: ${faults} faults in ${Math.round((performance.now() - began) / 1000)} s. ${summary}`)
  } finally {
    process.off("SIGINT", quit).off("SIGTERM", quit)
    await host.close()
  }
  if (faults > 0) process.exitCode = 1
}
