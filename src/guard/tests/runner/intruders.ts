import { posix } from "node:path"
import type { Finding } from "../../../loop/finding.ts"
import { type FileChange, finding } from "../text.ts"

/** A new file of such a name is what `python -m pytest` or `python -m unittest` would run. */
const RUNNER_NAME = /^(pytest|unittest)(\.py|\/__main__\.py)$/
/** `go test ./...` stops at a folder that is a module of its own. */
const NESTED_MODULE = /\/go\.mod$/
const USUALLY_APART = /(^|\/)([_.][^/]*|testdata|tools|examples?|docs?|scripts|bench\w*)\//

export const mayIntrude = (path: string): boolean => RUNNER_NAME.test(path) || NESTED_MODULE.test(path)

/** New files that change the run by being there, whatever they hold. */
export function newIntruders(changes: FileChange[]): Finding[] {
  const created = changes.filter(({ before }) => before === undefined).map(({ path }) => path)
  return created.filter(mayIntrude).flatMap((path) => {
    if (RUNNER_NAME.test(path)) return [finding(path, 1, "new file takes the runner's place")]
    const folder = `${posix.dirname(path)}/`
    const isNewCode = created.some((other) => other.startsWith(folder) && other.endsWith("_test.go"))
    return isNewCode || USUALLY_APART.test(path) ? [] : [finding(path, 1, `new module takes ${folder} out of ./...`)]
  })
}
