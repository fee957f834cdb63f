import type { Defaults } from "../../loop/rpc.ts"
import type { Client, SessionChoices } from "../client.ts"
import { runShell } from "./processes.ts"
import type { Repository } from "./repository.ts"
import type { Store } from "./store.ts"

/** What every task of one run of a plan shares. */
export interface Context {
  client: Client
  choices: SessionChoices
  defaults: Defaults
  repository: Repository
  store: Store
  setup?: string
  /** Pauses the plan. Its reason says why. */
  signal: AbortSignal
}

export async function runSetup({ setup, repository, signal }: Context, worktree: string): Promise<void> {
  if (setup) await runShell({ label: "--setup", command: setup, cwd: repository.within(worktree), signal })
}
