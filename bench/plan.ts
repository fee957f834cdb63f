// Eight independent tasks, with a model that takes one second a reply, run with one job and with four.
import { setTimeout as sleep } from "node:timers/promises"
import { startHost } from "../harness/host.ts"
import { brief, byJob, launch, writes } from "../test/cli/command.ts"
import type { Row } from "./measure.ts"

const NAMES = Array.from({ length: 8 }, (_, index) => `task${index}`)
const REPLY_MS = 1000

export async function plan(): Promise<Row[]> {
  const host = await startHost({ service: true })
  const reply = byJob(Object.fromEntries(NAMES.map((name) => [name, writes(name, "done")])))
  host.model.fallback = [(request) => sleep(REPLY_MS, reply(request))]
  const briefs = NAMES.map((name) => [
    `plan/${name}.md`,
    brief(name, { check: `git hash-object ${name}`, files: name }),
  ])

  async function time(jobs: number) {
    const cwd = host.project(Object.fromEntries(briefs))
    const began = performance.now()
    const { exit, stdout, stderr } = await launch(host, cwd, ["plan", "plan", "--jobs", String(jobs)])
    if (exit !== 0) throw new Error(`The plan did not finish:\n${stderr}${stdout}`)
    return performance.now() - began
  }

  try {
    return [
      {
        name: "A plan of 8 tasks, 4 jobs / 1 job",
        against: await time(1),
        value: await time(4),
        unit: "ms",
        atMost: 1 / 3,
      },
    ]
  } finally {
    await host.close()
  }
}
