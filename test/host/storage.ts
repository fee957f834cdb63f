import { execFile } from "node:child_process"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { OPENCODE } from "../../harness/home.ts"

/** Runs SQL on the scratch home's database. OpenCode's binary is Bun, which has SQLite. */
export async function sql({ home }, statement: string, ...values: string[]) {
  const folder = join(home.env.XDG_DATA_HOME, "opencode")
  const file = join(folder, readdirSync(folder).find((name) => name.endsWith(".db")) ?? "")
  const script = `const db = new (require("bun:sqlite").Database)(${JSON.stringify(file)})
db.run("PRAGMA busy_timeout = 10000")
console.log(JSON.stringify(db.query(${JSON.stringify(statement)}).all(...${JSON.stringify(values)})))`
  const { stdout } = await promisify(execFile)(OPENCODE, ["-e", script], { env: { ...home.env, BUN_BE_BUN: "1" } })
  return JSON.parse(stdout)
}

/** The host's prefix for this plugin's keys. */
export const PREFIX = `plugin:${Buffer.from("loop-bar", "utf16le").swap16().toString("hex")}:`

export const storedFor = (host, sessionID) =>
  sql(host, "SELECT key, value FROM kv WHERE key LIKE ?", `${PREFIX}%${sessionID}%`)
export const store = (host, key, value) =>
  sql(
    host,
    "INSERT OR REPLACE INTO kv (key, value, time_created, time_updated) VALUES (?, ?, 0, 0)",
    PREFIX + key,
    JSON.stringify(value),
  )
