import { mkdir, readFile, realpath, rename, writeFile } from "node:fs/promises"
import { join, resolve } from "node:path"
import type { Finding } from "../loop/finding.ts"
import { Queue } from "../loop/queue.ts"
import { capture } from "./capture.ts"
import type { Description } from "./describe.ts"
import { git, lines } from "./git.ts"
import type { Comparison, reviewer } from "./review.ts"
import { changeAt, differences, standsAlike, taking, type Change, type Scan } from "./scan.ts"
import { scopeFindings } from "./scope.ts"
import { openTree, type Layout } from "./tree.ts"

export { differences, type Scan }
export type { Description }

export interface Review {
  findings: Finding[]
  missingTests: string[]
  addedTests: boolean
}

/** How the files stood at Start. Paths are from the session's folder, with `/`. Calls may overlap. */
export interface Snapshot {
  /** The files that differ from Start, whoever changed them and whether or not that was approved. */
  scan(): Promise<Scan>
  /** Test findings, then scope findings, against the baseline: Start, the user's own work and what was approved. */
  review(scan: Scan, brief: { check: string; files: string[]; tests: string[] }): Promise<Review>
  reviewScope(scan: Scan, files: string[]): Promise<Finding[]>
  /** The test findings that a unified diff would newly create if it landed on the file as it is on disk. */
  judgeEdit(path: string, patch: string, check: string): Promise<Finding[]>
  /** Remembers how the files stand. Does nothing more until `resume`. */
  pause(): Promise<void>
  /** Moves what changed since `pause` into the baseline, as the user's own work. */
  resume(): Promise<void>
  /** Makes these files, as they stand, the baseline. Putting one back as the user had it is no finding either. */
  approve(paths: string[]): Promise<void>
  /** For the report: the changed files, and the dependencies and TODOs that the run added. */
  describe(scan: Scan): Promise<Description>
}

/** Each version of the tree is held as its differences from Start. */
interface State {
  version: typeof VERSION
  layout: Layout
  /** Start, with what the user changed during pauses. */
  own: Scan
  /** `own`, with what was approved. */
  baseline: Scan
  paused?: Scan
}

const VERSION = 1
const STATE_FILE = "snapshot.json"

async function saveState(store: string, state: State) {
  await writeFile(join(store, `${STATE_FILE}.new`), JSON.stringify(state))
  await rename(join(store, `${STATE_FILE}.new`), join(store, STATE_FILE))
}

/** Records how the files stand now. `store` is a private folder for this run. */
export async function takeSnapshot(directory: string, store: string): Promise<Snapshot> {
  const place = await git(["rev-parse", "--show-toplevel", "--show-prefix"], { cwd: directory })
  const [top = "", prefix = ""] = lines(place)
  const root = resolve(top)
  await mkdir(store, { recursive: true, mode: 0o700 })
  const layout = { root, folder: prefix.replace(/\/$/, ""), shadows: await capture(root, await realpath(store)) }
  const state: State = { version: VERSION, layout, own: {}, baseline: {} }
  await saveState(store, state)
  const snapshot = snapshotOf(store, state)
  // The first scan learns the folders, so that the first verdict need not.
  await snapshot.scan()
  return snapshot
}

export async function openSnapshot(directory: string, store: string): Promise<Snapshot> {
  const state: State | undefined = await readFile(join(store, STATE_FILE), "utf8")
    .then(JSON.parse)
    .catch(() => undefined)
  if (state?.version !== VERSION)
    throw new Error(`The record of how ${directory} stood at Start is gone from ${store}, or cannot be read.`)
  return snapshotOf(store, state)
}

function snapshotOf(store: string, state: State): Snapshot {
  const tree = openTree(state.layout)

  // One call at a time, in order: a review that follows a Resume must see its baseline.
  const queue = new Queue()

  let loading: Promise<ReturnType<typeof reviewer>> | undefined
  const loadReviewer = () => (loading ??= import("./review.ts").then((module) => module.reviewer(tree)))

  async function update(changes: Partial<State>) {
    await saveState(store, { ...state, ...changes })
    Object.assign(state, changes)
  }

  function compare(scan: Scan): Comparison {
    const paths = differences(state.baseline, scan).filter((path) => !standsAlike(state.own, scan, path))
    return { paths, baseline: state.baseline, scan }
  }

  /** `version`, with the edits that lead from `paused` to `now`. */
  async function withEdits(version: Scan, paused: Scan, now: Scan): Promise<Scan> {
    const edited = differences(paused, now)
    const changes: [string, Change][] = []
    for (const path of edited) {
      const untouched = standsAlike(version, paused, path)
      const change = untouched ? changeAt(now, path) : await tree.merge(path, version, paused, now)
      if (change) changes.push([path, change])
    }
    return taking(version, edited, Object.fromEntries(changes))
  }

  return {
    scan: () => queue.run(() => tree.scan()),

    review: (scan, brief) =>
      queue.run(async () => {
        const comparison = compare(scan)
        const review = await (await loadReviewer()).review(comparison, brief)
        return { ...review, findings: [...review.findings, ...scopeFindings(comparison, brief.files)] }
      }),

    reviewScope: (scan, files) => queue.run(() => scopeFindings(compare(scan), files)),

    async judgeEdit(path, patch, check) {
      const reviewer = await loadReviewer()
      if (!tree.holds(path) || !(await reviewer.watches(path, check))) return []
      return queue.run(() => reviewer.judgeEdit({ path, patch, check }, state, async () => compare(await tree.scan())))
    },

    pause: () =>
      queue.run(async () => {
        if (state.paused) return
        const paused = await tree.scan()
        await tree.keep(Object.keys(paused))
        await update({ paused })
      }),

    resume: () =>
      queue.run(async () => {
        const { own, baseline, paused } = state
        if (!paused) return
        const now = await tree.scan()
        await tree.keep(differences(paused, now))
        await update({
          own: await withEdits(own, paused, now),
          baseline: await withEdits(baseline, paused, now),
          paused: undefined,
        })
      }),

    approve: (paths) =>
      queue.run(async () => {
        if (paths.length === 0) return
        const now = await tree.scan()
        await tree.keep(paths)
        await update({ baseline: taking(state.baseline, paths, now) })
      }),

    describe: (scan) => queue.run(async () => (await import("./describe.ts")).describe(tree, state.own, scan)),
  }
}
