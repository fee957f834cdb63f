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
  /** Makes each file, as it stands, the baseline for that kind of finding. Putting it back is no finding either. */
  approve(findings: Pick<Finding, "kind" | "file">[]): Promise<void>
  /** For the report: the changed files, and the dependencies and TODOs that the run added. */
  describe(scan: Scan): Promise<Description>
}

/** Each version of the tree is held as its differences from Start. */
interface State {
  version: typeof VERSION
  layout: Layout
  /** Start, with what the user changed during pauses. */
  own: Scan
  /** `own`, with what was approved. Leave to change a file is no leave to weaken its tests. */
  baselines: Record<Finding["kind"], Scan>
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
  const state: State = { version: VERSION, layout, own: {}, baselines: { test: {}, scope: {} } }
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

  function compare(kind: Finding["kind"], scan: Scan): Comparison {
    const baseline = state.baselines[kind]
    const paths = differences(baseline, scan).filter((path) => !standsAlike(state.own, scan, path))
    return { paths, baseline, scan }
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
        const review = await (await loadReviewer()).review(compare("test", scan), brief)
        return { ...review, findings: [...review.findings, ...scopeFindings(compare("scope", scan), brief.files)] }
      }),

    reviewScope: (scan, files) => queue.run(() => scopeFindings(compare("scope", scan), files)),

    async judgeEdit(path, patch, check) {
      const reviewer = await loadReviewer()
      if (!tree.holds(path) || !(await reviewer.watches(path, check))) return []
      const compareNow = async () => compare("test", await tree.scan())
      return queue.run(() =>
        reviewer.judgeEdit({ path, patch, check }, { own: state.own, baseline: state.baselines.test }, compareNow),
      )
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
        const { own, baselines, paused } = state
        if (!paused) return
        const now = await tree.scan()
        await tree.keep(differences(paused, now))
        await update({
          own: await withEdits(own, paused, now),
          baselines: {
            test: await withEdits(baselines.test, paused, now),
            scope: await withEdits(baselines.scope, paused, now),
          },
          paused: undefined,
        })
      }),

    approve: (findings) =>
      queue.run(async () => {
        if (findings.length === 0) return
        const now = await tree.scan()
        await tree.keep([...new Set(findings.map(({ file }) => file))])
        const approved = (kind: Finding["kind"]) => {
          const paths = findings.filter((finding) => finding.kind === kind).map(({ file }) => file)
          return taking(state.baselines[kind], paths, now)
        }
        await update({ baselines: { test: approved("test"), scope: approved("scope") } })
      }),

    describe: (scan) => queue.run(async () => (await import("./describe.ts")).describe(tree, state.own, scan)),
  }
}
