import { execSync } from "node:child_process"
import { readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { CHECKOUT } from "../harness/home.ts"
import lock from "../package-lock.json" with { type: "json" }
import type { Row } from "./measure.ts"

const bytesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0)

/** The package and its runtime dependencies, unpacked. */
export function install(): Row[] {
  const [{ unpackedSize }] = JSON.parse(execSync("npm pack --dry-run --json", { cwd: CHECKOUT, encoding: "utf8" }))
  const bytes = Object.entries(lock.packages)
    .filter(([path, entry]) => path !== "" && !["dev", "devOptional", "optional", "peer"].some((kind) => kind in entry))
    .reduce((sum, [path]) => sum + bytesIn(join(CHECKOUT, path)), unpackedSize)
  return [{ name: "Install / its cap", value: bytes / 1e6, against: 10, unit: "MB", atMost: 1 }]
}
