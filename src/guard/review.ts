import type { Finding } from "../loop/finding.ts"
import { mapInSlices } from "./disk.ts"
import { testFinder } from "./named.ts"
import { afterPatch, plain } from "./patch.ts"
import { changeAt, differences, statusBetween, type Scan } from "./scan.ts"
import { addsTests, findWeakening, gateFiles, isWatched, type FileChange } from "./tests/index.ts"
import type { Tree } from "./tree.ts"

/** The files that the run must answer for, and what they are compared with. */
export interface Comparison {
  paths: string[]
  baseline: Scan
  scan: Scan
}

/** The test guard for one check. */
interface Guard {
  watches: (path: string) => boolean
  judge: (changes: FileChange[]) => Finding[]
}

const UNREADABLE = "changed, and its earlier text is too large to compare or no longer in git"

const byPlace = (a: Finding, b: Finding) =>
  a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : a.file < b.file ? -1 : 1

/** The findings in `after` that `before` does not have. Lines shift with an edit, so they do not tell findings apart. */
function newIn(after: Finding[], before: Finding[]): Finding[] {
  const standing = [...before]
  return after.filter(({ file, what }) => {
    const index = standing.findIndex((finding) => finding.file === file && finding.what === what)
    return index < 0 || !standing.splice(index, 1)
  })
}

/** Reads versions of files from the tree and hands them to the test guard. */
export function reviewer(tree: Tree) {
  const guardsForEdits = new Map<string, Guard>()
  const missingTests = testFinder(tree)

  async function textAt(version: Scan, path: string) {
    return tree.holds(path) ? (await tree.textsAt(version, [path])).get(path) : undefined
  }

  /** As `textAt` for Start, but quicker, and a file whose text is lost still counts as having been there. */
  async function textBefore(scan: Scan, path: string) {
    const status = changeAt(scan, path)?.status
    if (!status) return tree.holds(path) ? tree.textNow(path) : undefined
    return status === "added" ? undefined : ((await textAt({}, path)) ?? "")
  }

  async function guardFor(check: string, readAtStart: (path: string) => Promise<string | undefined>): Promise<Guard> {
    const gates = await gateFiles(check, tree.folder, (path) => readAtStart(tree.fromRoot(path)))
    const watches = (path: string) => isWatched(tree.toRoot(path)) || gates.includes(tree.toRoot(path))
    const judge = (changes: FileChange[]) =>
      findWeakening(changes, { check, gates }).map((finding) => ({ ...finding, file: tree.fromRoot(finding.file) }))
    return { watches, judge }
  }

  async function guardForEdits(check: string): Promise<Guard> {
    const guard = guardsForEdits.get(check) ?? (await guardFor(check, (path) => textAt({}, path)))
    guardsForEdits.set(check, guard)
    return guard
  }

  async function read(paths: string[], baseline: Scan, scan: Scan): Promise<FileChange[]> {
    const before = await tree.textsAt(baseline, paths)
    return mapInSlices(paths, (path) => ({
      path: tree.toRoot(path),
      before: before.get(path),
      after: changeAt(scan, path)?.status === "deleted" ? undefined : tree.textNow(path),
    }))
  }

  return {
    async review({ paths, baseline, scan }: Comparison, brief: { check: string; tests: string[] }) {
      const { watches, judge } = await guardFor(brief.check, (path) => textBefore(scan, path))
      const changes = await read(paths.filter(watches), baseline, scan)
      const isLost = ({ path, before }: FileChange) =>
        before === undefined && statusBetween(baseline, scan, tree.fromRoot(path)) !== "added"
      const lost = changes
        .filter(isLost)
        .map(({ path }): Finding => ({ kind: "test", file: tree.fromRoot(path), what: UNREADABLE }))
      // An accepted file keeps the tests that were added to it, so count those from Start.
      const adjusted = differences({}, baseline).some(watches)
      const sinceStart = adjusted ? await read(Object.keys(scan).filter(watches), {}, scan) : changes
      return {
        findings: [...judge(changes.filter((change) => !isLost(change))), ...lost].sort(byPlace),
        missingTests: await missingTests(brief.tests, scan),
        addedTests: addsTests(sinceStart),
      }
    },

    watches: async (path: string, check: string) => (await guardForEdits(check)).watches(path),

    /** `own` is how the user left the files, and `compare` scans the tree. */
    async judgeEdit(
      { path, patch, check }: { path: string; patch: string; check: string },
      { own, baseline }: { own: Scan; baseline: Scan },
      compare: () => Promise<Comparison>,
    ): Promise<Finding[]> {
      const { watches, judge } = await guardForEdits(check)
      const now = tree.textNow(path)
      const edited = afterPatch(now, patch)
      // The verdict still sees an edit that cannot be foreseen.
      if (edited === false) return []
      const [before, original] = await Promise.all([textAt(baseline, path), textAt(own, path)])
      if (edited === (original && plain(original))) return []
      const created = (others: FileChange[]) => {
        const findings = (after?: string) =>
          judge([...others, { path: tree.toRoot(path), before: before && plain(before), after: after && plain(after) }])
        return newIn(findings(edited), findings(now))
      }
      const alone = created([])
      if (alone.length === 0) return []
      // The test may have moved to another file already.
      const { paths, scan } = await compare()
      const others = paths.filter((other) => other !== path && watches(other))
      return others.length === 0 ? alone : created(await read(others, baseline, scan))
    },
  }
}
