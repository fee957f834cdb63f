import { spawn } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { expect, onTestFinished, test } from "vitest"
import { until } from "../../harness/until.ts"
import { NO_RUN } from "../../src/loop/run.ts"
import { drivenElsewhere } from "../../src/server/owner.ts"

const record = (pid, phase = "running.working", age = 0) => ({ phase, pid, run: { ...NO_RUN, now: Date.now() - age } })

test.runIf(process.platform === "linux")("a dead process that nobody has reaped owns nothing", async () => {
  // `cat` takes the shell's place as the parent, and never waits for the child.
  const parent = spawn("sh", ["-c", "sleep 600 & echo $!; exec cat"])
  onTestFinished(() => void parent.stdin.end())
  const pid = Number(await once(parent.stdout, "data"))
  await until(() => readFileSync(`/proc/${parent.pid}/comm`, "utf8") === "cat\n")
  expect(drivenElsewhere(record(pid))).toBe(true)
  process.kill(pid)
  await until(() => !drivenElsewhere(record(pid)))
  expect(process.kill(pid, 0)).toBe(true)
})

test("a loop is another's only while it runs, is being saved, and its process lives", async () => {
  const other = spawn(process.execPath, ["-e", "process.stdin.resume()"])
  onTestFinished(() => void other.stdin.end())
  expect(drivenElsewhere(record(other.pid))).toBe(true)
  expect(drivenElsewhere(record(other.pid, "running.holding", 60_000))).toBe(true)
  expect(drivenElsewhere(record(other.pid, "running.holding", 600_000))).toBe(false)
  expect(drivenElsewhere(record(other.pid, "paused.halted"))).toBe(false)
  expect(drivenElsewhere(record(process.pid))).toBe(false)

  other.stdin.end()
  await once(other, "exit")
  expect(drivenElsewhere(record(other.pid))).toBe(false)
})
