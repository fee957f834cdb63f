import { readFile, rename, rm, writeFile } from "node:fs/promises"
import { join } from "node:path"
import * as v from "valibot"
import { openSnapshot, type Snapshot, takeSnapshot } from "../guard/index.ts"
import { changeAt, differences, type Scan, statusBetween } from "../guard/scan.ts"
import type { Finding } from "../loop/finding.ts"
import { dataFolder } from "../system.ts"

export function removeFolder(sessionID: string): Promise<void> {
  return rm(dataFolder(sessionID), { recursive: true, force: true, maxRetries: 3 })
}

const AUTHORS_FILE = "authors.json"
const Authors = v.object({ agent: v.array(v.string()), check: v.array(v.tuple([v.string(), v.nullable(v.string())])) })

/** A run's snapshot, and who changed what since: the agent's steps, or the check as a by-product. */
export class Workspace {
  readonly snapshot: Snapshot
  readonly byAgent: Set<string>
  /** The files that the check writes. A digest means that the check alone made the file so. */
  private readonly byCheck: Map<string, string | null>
  private readonly file: string

  private constructor(sessionID: string, snapshot: Snapshot, authors?: v.InferOutput<typeof Authors>) {
    this.snapshot = snapshot
    this.byAgent = new Set(authors?.agent)
    this.byCheck = new Map(authors?.check)
    this.file = join(dataFolder(sessionID), AUTHORS_FILE)
  }

  static async take(sessionID: string, directory: string): Promise<Workspace> {
    await removeFolder(sessionID)
    const workspace = new Workspace(sessionID, await takeSnapshot(directory, dataFolder(sessionID)))
    await workspace.save()
    return workspace
  }

  static async open(sessionID: string, directory: string): Promise<Workspace> {
    const snapshot = await openSnapshot(directory, dataFolder(sessionID))
    const authors = JSON.parse(await readFile(join(dataFolder(sessionID), AUTHORS_FILE), "utf8"))
    return new Workspace(sessionID, snapshot, v.parse(Authors, authors))
  }

  async save(): Promise<void> {
    await writeFile(`${this.file}.new`, JSON.stringify({ agent: [...this.byAgent], check: [...this.byCheck] }))
    await rename(`${this.file}.new`, this.file)
  }

  /**
   * Notes what changed while the check ran. Returns false if that includes a file which the check is not known to
   * write: something else may have changed it after the check read it.
   */
  async checkRan(before: Scan, after: Scan): Promise<boolean> {
    const paths = differences(before, after)
    const steady = paths.every((path) => this.byCheck.has(path) || statusBetween(before, after, path) === "added")
    for (const path of paths) {
      const checkAlone = !changeAt(before, path) || this.isByProduct(before, path)
      this.byCheck.set(path, checkAlone ? (changeAt(after, path)?.digest ?? null) : null)
    }
    if (paths.length > 0) await this.save()
    return steady
  }

  private isByProduct(scan: Scan, path: string): boolean {
    return this.byCheck.has(path) && this.byCheck.get(path) === changeAt(scan, path)?.digest
  }

  withoutByProducts(scan: Scan): Scan {
    return Object.fromEntries(Object.entries(scan).filter(([path]) => !this.isByProduct(scan, path)))
  }

  /** A report that the check writes is not out of scope. A test that it rewrites is still weakened. */
  standing(scan: Scan, findings: Finding[]): Finding[] {
    return findings.filter(({ kind, file }) => kind === "test" || !this.isByProduct(scan, file))
  }
}
