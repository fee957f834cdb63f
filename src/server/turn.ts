import { createHash } from "node:crypto"
import type { TurnRow } from "../loop/log.ts"
import type { Run } from "../loop/run.ts"
import { clip, oneLine, plain } from "../loop/text.ts"

const MAX_FILES_LOGGED = 50
const MAX_COMMANDS_LOGGED = 20
const MAX_COMMAND_CHARACTERS = 300
const MAX_WORDS_CHARACTERS = 8000
const MAX_WORDS_LOGGED = 500

/** What one turn did: enough to tell progress, and to write its row of the log. */
export class Turn {
  readonly files = new Set<string>()
  /** The steps, by message ID, that ran a tool able to change files. What other steps see change is not the agent's. */
  readonly writingSteps = new Set<string>()
  lastWords = ""
  private readonly calls = new Set<string>()
  private readonly earlierCalls: Set<string>
  private commands: TurnRow["commands"] = []
  private readonly began: Pick<Run, "now" | "used">

  constructor({ now, used }: Run, earlier?: Turn) {
    this.began = { now, used }
    this.earlierCalls = earlier?.calls ?? new Set()
  }

  called(tool: string, input: unknown, result: unknown): void {
    this.calls.add(
      createHash("sha1")
        .update(JSON.stringify([tool, input, result]))
        .digest("base64"),
    )
  }

  ran(command: string, exit: number | undefined): void {
    this.commands = [
      ...this.commands.slice(1 - MAX_COMMANDS_LOGGED),
      { command: oneLine(command, MAX_COMMAND_CHARACTERS), exit },
    ]
  }

  said(text: string): void {
    this.lastWords = clip(plain(text).trim(), MAX_WORDS_CHARACTERS) || this.lastWords
  }

  get progress(): boolean {
    return this.files.size > 0 || [...this.calls].some((call) => !this.earlierCalls.has(call))
  }

  row({ now, used }: Run): TurnRow {
    return {
      kind: "turn",
      turn: this.began.used.turns,
      at: this.began.now,
      seconds: (now - this.began.now) / 1000,
      steps: used.steps - this.began.used.steps,
      cost: used.cost - this.began.used.cost,
      files: [...this.files].slice(0, MAX_FILES_LOGGED),
      fileCount: this.files.size,
      commands: this.commands,
      said: clip(this.lastWords, MAX_WORDS_LOGGED),
    }
  }
}
