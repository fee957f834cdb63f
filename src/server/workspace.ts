import { readFile, rename, rm, writeFile } from "node:fs/promises"
import { join } from "node:path"
import * as v from "valibot"
import { openSnapshot, type Snapshot, takeSnapshot } from "../guard/index.ts"
import { changeAt, differences, type Scan, statusBetween } from "../guard/scan.ts"
import type { Brief } from "../loop/brief.ts"
import { Finding } from "../loop/finding.ts"
import { dataFolder } from "../system.ts"

export function removeFolder(sessionID: string): Promise<void> {
  return rm(dataFolder(sessionID), { recursive: true, force: true, maxRetries: 3 })
}

const AUTHORS_FILE = "authors.json"
const Authors = v.object({
  agent: v.array(v.string()),
  editTool: v.array(v.string()),
  check: v.array(v.tuple([v.string(), v.nullable(v.string())])),
})

interface Circumstances {
  /** A background command of the agent's was running too. */
  crowded: boolean
  /** What was unexplained after the run just before. */
  lastTime: string[]
}

/** A run's snapshot, and who changed what since: the agent's steps, or the check as a by-product. */
export class Workspace {
  readonly snapshot: Snapshot
  readonly byAgent: Set<string>
  readonly byEditTool: Set<string>
  /** The files that the check writes, each with the digest that it left, or null if others write it too. */
  private readonly byCheck: Map<string, string | null>
  private readonly file: string

  private constructor(sessionID: string, snapshot: Snapshot, authors?: v.InferOutput<typeof Authors>) {
    this.snapshot = snapshot
    this.byAgent = new Set(authors?.agent)
    this.byEditTool = new Set(authors?.editTool)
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
    const authors = { agent: [...this.byAgent], editTool: [...this.byEditTool], check: [...this.byCheck] }
    await writeFile(`${this.file}.new`, JSON.stringify(authors))
    await rename(`${this.file}.new`, this.file)
  }

  /** No tool has run yet, so whatever has changed is not the agent's. */
  async firstCheckRan(): Promise<void> {
    const scan = await this.snapshot.scan()
    const paths = Object.keys(scan)
    for (const [path, { digest }] of Object.entries(scan)) this.byCheck.set(path, digest)
    if (paths.length > 0) await this.save()
    await this.snapshot.approve(paths.flatMap((file) => Finding.entries.kind.options.map((kind) => ({ kind, file }))))
  }

  /**
   * Notes what changed while the check ran. Returns the files that it is not known to write: something else may have
   * changed them after the check read them.
   */
  async checkRan(before: Scan, after: Scan, { crowded, lastTime }: Circumstances): Promise<string[]> {
    // Loaded on first use, so that Start and status do not wait for the test guard.
    const { isWatched } = await import("../guard/tests/index.ts")
    const repeated = new Set(lastTime)
    const paths = differences(before, after)
    const unexplained: string[] = []
    for (const path of paths) {
      const change = changeAt(after, path)
      const habitual = this.byCheck.has(path) || (repeated.has(path) && !(crowded && this.byEditTool.has(path)))
      // A check may give its output a new name each time, so new files cost one more run at most.
      const created =
        statusBetween(before, after, path) === "added" && (repeated.size > 0 || !(crowded || isWatched(path)))
      const expected = habitual || created
      const untouched = !changeAt(before, path) || this.isByProduct(before, path)
      // A report is overwritten, whoever wrote it last. A formatter keeps what the agent put into a file.
      const own = untouched ? expected || !crowded : habitual && change?.status === "added"
      if (own || expected) this.byCheck.set(path, own ? (change?.digest ?? null) : null)
      if (!expected) unexplained.push(path)
    }
    if (paths.length > 0) await this.save()
    return unexplained
  }

  private isByProduct(scan: Scan, path: string): boolean {
    return !this.byEditTool.has(path) && (this.byCheck.get(path) ?? null) === changeAt(scan, path)?.digest
  }

  /** The agent may have run the check itself. Whose such a file is shows when the check next runs. */
  async scopeBetweenChecks(files: string[], found: Finding[]): Promise<Finding[]> {
    const scan = await this.snapshot.scan()
    const shown = new Set(found.map(({ file }) => file))
    const mayBeOutput = (path: string) =>
      !shown.has(path) &&
      this.byCheck.has(path) &&
      !this.byEditTool.has(path) &&
      changeAt(scan, path)?.status === "added"
    return this.standing(scan, await this.snapshot.reviewScope(scan, files)).filter(({ file }) => !mayBeOutput(file))
  }

  async findingsInPause(brief: Brief): Promise<Finding[]> {
    const { snapshot } = this
    await snapshot.resume()
    await snapshot.pause()
    const scan = await snapshot.scan()
    return this.standing(scan, (await snapshot.review(scan, { ...brief, tests: [] })).findings)
  }

  withoutByProducts(scan: Scan): Scan {
    return Object.fromEntries(Object.entries(scan).filter(([path]) => !this.isByProduct(scan, path)))
  }

  /** A report that the check writes is not out of scope. A test that it rewrites is still weakened. */
  standing(scan: Scan, findings: Finding[]): Finding[] {
    return findings.filter(({ kind, file }) => kind === "test" || !this.isByProduct(scan, file))
  }
}
