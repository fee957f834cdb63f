import { HEARTBEAT_MS } from "../loop/budget.ts"
import { isRunning } from "../loop/run.ts"
import { isAlive } from "../system.ts"
import type { LoopRecord } from "./store.ts"

/** Process IDs are reused, so a live one counts only while the record keeps being saved. */
const SILENT_FOR_GOOD_MS = 6 * HEARTBEAT_MS

/**
 * Whether another server process on the same data is running this loop. So may another copy of the plugin in this
 * process, if this one is not `loadedThere`, in the loop's folder.
 */
export function drivenElsewhere(record: LoopRecord, loadedThere = true): boolean {
  const recent = Date.now() - record.run.now < SILENT_FOR_GOOD_MS
  return isRunning(record) && (record.pid !== process.pid || !loadedThere) && recent && isAlive(record.pid)
}
