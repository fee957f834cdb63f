import { setTimeout as sleep } from "node:timers/promises"

/** Polls until `probe` gives something truthy. On a time-out, `describe` says what was there instead. */
export async function until<T>(
  probe: () => T | Promise<T>,
  describe: () => unknown = () => probe.toString(),
  ms = 40_000,
) {
  const deadline = Date.now() + ms
  for (let pause = 5; Date.now() < deadline; pause = Math.min(pause * 1.5, 100)) {
    const value = await probe()
    if (value) return value
    await sleep(pause)
  }
  const seen = await describe()
  throw new Error(`Timed out waiting: ${typeof seen === "string" ? seen : JSON.stringify(seen, null, 1)}`)
}
