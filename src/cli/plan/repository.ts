// The result branch and the plan's worktrees. Nothing here writes to the user's checkout, index or branch.
import { mkdir, mkdtemp, realpath } from "node:fs/promises"
import { basename, join, relative, resolve, sep } from "node:path"
import { Queue } from "../../loop/queue.ts"
import { oneLine } from "../../loop/text.ts"
import { dataFolder } from "../../system.ts"
import { git, tryGit } from "./processes.ts"
import { digest, type Task } from "./tasks.ts"

const TRAILER = "Loop-Task: "
// For a machine where git knows no author, as in most CI.
const AUTHOR = ["-c", "user.name=opencode-loop-bar", "-c", "user.email=opencode-loop-bar@localhost"]

export async function openRepository(cwd: string, planFolder: string) {
  // A git hook sets these, and they would point every command in a worktree at the user's checkout.
  for (const name of ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"]) delete process.env[name]
  const head = await tryGit(cwd, ["rev-parse", "--verify", "HEAD"])
  if (!head) throw new Error("A plan runs in a git repository with at least one commit.")
  const branch = `loop/${basename(planFolder).replace(/\s+/g, "-").replace(/^\.+/, "")}`
  const ref = `refs/heads/${branch}`
  if (!(await tryGit(cwd, ["check-ref-format", "--normalize", ref]))) {
    throw new Error(`${branch} cannot be a branch. Give the plan's folder a plainer name.`)
  }
  const prefix = await git(cwd, ["rev-parse", "--show-prefix"])
  const root = await realpath(await git(cwd, ["rev-parse", "--show-toplevel"]))
  const plan = relative(root, await realpath(planFolder)).replaceAll(sep, "/")
  const gitFolder = await realpath(resolve(cwd, await git(cwd, ["rev-parse", "--git-common-dir"])))
  const folder = dataFolder(digest([gitFolder, branch]))
  const author = (await tryGit(cwd, ["var", "GIT_COMMITTER_IDENT"])) ? [] : AUTHOR
  // git trips over a worktree that another git is still adding or removing.
  const inTurn = new Queue()

  const tip = () => git(cwd, ["rev-parse", "--verify", ref])
  /** A brief whose text was rewritten is a new task, and so is its twin in another folder. */
  const markOf = ({ name, fields }: Task) => `${TRAILER}${oneLine(name)} ${digest([branch, plan, fields.task])}`
  const commit = (tree: string, parent: string, message: string) =>
    git(cwd, [...author, "commit-tree", tree, "-p", parent, "-m", message])

  async function refuseCheckedOut() {
    const worktrees = await inTurn.run(() => git(cwd, ["worktree", "list", "--porcelain"]))
    if (worktrees.split("\n").includes(`branch ${ref}`)) {
      throw new Error(`${branch} is checked out, and the plan moves it. Switch to another branch first.`)
    }
  }

  return {
    branch,
    /** The folder of briefs, from the top of the checkout. Folders of one name share a branch and nothing else. */
    plan,
    /** Outside the checkout, so that no test runner or module search there finds the worktrees. */
    folder,
    tip,
    commit,
    markOf,
    /** The caller's folder, in a worktree. */
    within: (worktree: string) => resolve(worktree, prefix),
    /** Creates the branch if need be, and says what of the user's work it lacks. */
    async begin(): Promise<string[]> {
      await refuseCheckedOut()
      if (!(await tryGit(cwd, ["rev-parse", "--verify", ref]))) await git(cwd, ["update-ref", ref, head, ""])
      const behind = (await tryGit(cwd, ["merge-base", head, ref])) !== head
      const dirty = await git(cwd, ["status", "--porcelain"])
      return [
        ...(dirty ? ["Your uncommitted work is left out: tasks start from committed files."] : []),
        ...(behind ? [`${branch} lacks commits of HEAD. The plan goes on from ${branch}.`] : []),
      ]
    },
    async merged(tasks: Task[]): Promise<Task[]> {
      const log = await git(cwd, ["log", "--format=%B", `--grep=^${TRAILER}`, ref, "--"])
      const lines = new Set(log.split("\n"))
      return tasks.filter((task) => lines.has(markOf(task)))
    },
    /** Moves the branch, unless someone else has moved it since `from`. */
    async advance(from: string, to: string) {
      await refuseCheckedOut()
      await git(cwd, ["update-ref", ref, to, from])
    },
    async addWorktree(name: string, start: string): Promise<string> {
      const worktree = await realpath(await mkdtemp(join(folder, `${name.replace(/\W+/g, "-").slice(0, 30)}-`)))
      await inTurn.run(() => git(cwd, ["worktree", "add", "--detach", worktree, start]))
      await mkdir(resolve(worktree, prefix), { recursive: true })
      return worktree
    },
    /** A worktree that cannot be removed, such as one with a file open on Windows, is no reason to fail. */
    removeWorktree: (worktree: string) => inTurn.run(() => tryGit(cwd, ["worktree", "remove", "-f", "-f", worktree])),
  }
}

export type Repository = Awaited<ReturnType<typeof openRepository>>
