// Brings one task's loop to an end, from wherever an earlier runner left it.
import { existsSync } from "node:fs"
import { completeBrief } from "../../loop/brief.ts"
import type { Loop } from "../../loop/loop.ts"
import { controlsOf } from "../../loop/view.ts"
import type { Session } from "../client.ts"
import { EXIT, inReview } from "../exit.ts"
import { type Ending, follow } from "../follow.ts"
import { type Context, runSetup } from "./context.ts"
import type { Attempt } from "./store.ts"
import { digest, type Task } from "./tasks.ts"
import { snapshot } from "./trees.ts"

/** The session's loop, or its last run if that was stopped or dismissed. */
async function lastRun({ client }: Context, session: Session): Promise<(Loop & { stopped?: boolean }) | undefined> {
  const loop = await client.control(session, "status")
  if (loop) return loop
  const { runs } = await client.rpc(session.directory, "history", { sessionID: session.sessionID, logs: false })
  const [last] = runs.toSorted((a, b) => b.startedAt - a.startedAt)
  return last && { ...last, stopped: true }
}

/** The earlier attempt, if it can go on. A new run on its files would take unverified changes for the baseline. */
async function recover(context: Context, task: Task): Promise<{ attempt?: Attempt; loop?: Loop }> {
  const attempt = context.store.read(task.name)
  if (!attempt || !existsSync(attempt.worktree)) return {}
  if (!attempt.session) return { attempt }
  if (!(await context.client.findSession(attempt.session.sessionID))) return {}
  const loop = await lastRun(context, attempt.session)
  if (!loop) return { attempt }
  if (loop.verified) return attempt.brief === digest(task.fields) ? { attempt, loop } : {}
  return loop.state === "done" || loop.stopped ? {} : { attempt, loop }
}

/** Each step is saved as it ends, and skipped if it was. */
async function prepare(context: Context, task: Task, earlier: Attempt | undefined): Promise<Session> {
  const { repository, store, client } = context
  const start = earlier?.start ?? (await repository.tip())
  const attempt: Attempt =
    earlier ?? store.save(task.name, { worktree: await repository.addWorktree(`task-${task.name}`, start), start })
  if (attempt.session) return attempt.session
  await runSetup(context, attempt.worktree)
  const prepared = await repository.commit(await snapshot(attempt.worktree), start, "Set up")
  const title = `${repository.branch}: ${task.name}`
  const session = await client.createSession(repository.within(attempt.worktree), title, context.choices)
  store.amend(task.name, { prepared, session })
  return session
}

export async function carryOut(context: Context, task: Task, onChange: (loop: Loop) => void): Promise<Ending> {
  const { client, store, signal } = context
  const { attempt, loop } = await recover(context, task)
  if (loop?.verified) return { loop, exit: EXIT.ok }
  if (loop) onChange(loop)
  const session = await prepare(context, task, attempt)
  const { sessionID, directory } = session
  await client.shareEnvironment(session)
  if (attempt?.session) await client.applyChoices(session, context.choices)

  // An unchanged file leaves alone what the user has updated in the bar.
  const brief = digest(task.fields)
  if (loop && attempt?.brief !== brief) {
    // An update keeps what it does not name, so a field that was deleted is sent as its default.
    await client.rpc(directory, "update", { sessionID, brief: completeBrief(task.fields, context.defaults) })
  }
  store.amend(task.name, { brief })
  if (loop?.state !== "running") signal.throwIfAborted()
  if (!loop) onChange((await client.rpc(directory, "start", { sessionID, brief: task.fields })).loop)
  // Resume would answer a review, and that is for a person.
  else if (controlsOf(loop).includes("resume") && !inReview(loop)) await client.control(session, "resume")
  return follow(client, session, { signal, attended: false, onChange })
}
