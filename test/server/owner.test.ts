import { spawn } from "node:child_process"
import { once } from "node:events"
import { expect, onTestFinished, test } from "vitest"
import { NO_RUN } from "../../src/loop/run.ts"
import { drivenElsewhere } from "../../src/server/owner.ts"

const record = (pid, phase = "running.working", age = 0) => ({ phase, pid, run: { ...NO_RUN, now: Date.now() - age } })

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
