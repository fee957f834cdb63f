import { readFileSync } from "node:fs"
import { type ArgsDef, type CommandDef, renderUsage } from "citty"
import { BRIEF_FLAGS, type Flag } from "../loop/flags.ts"
import { nearest } from "../loop/nearest.ts"
import { messageOf, oneLine } from "../loop/text.ts"
import { type Args, readArgs } from "./args.ts"
import { EXIT } from "./exit.ts"
import { note, print } from "./output.ts"

interface Command {
  description: string
  word?: { name: string; description: string }
  flags?: Record<string, Flag>
  run(args: Args): Promise<number>
}

const COMMON: Record<string, Flag> = {
  server: { valueHint: "url", description: "Use this server, with OPENCODE_PASSWORD, not the background service" },
  json: { description: "Print the result as JSON" },
  help: { description: "Show this help" },
}
const NEW_SESSION: Record<string, Flag> = {
  model: { valueHint: "provider/model", description: "The model, with #variant if wanted" },
  agent: { valueHint: "name", description: "The agent" },
}
const SHORT: Record<string, string> = { help: "h", model: "m", jobs: "j" }
const session = { name: "session", description: "A session ID; not needed when one loop is the obvious one" }

// Loaded on use, so that help is quick.
const controls = () => import("./controls.ts")
const steering = (control: "pause" | "resume" | "accept" | "stop", description: string): Command => ({
  description,
  word: session,
  run: async (args) => (await controls()).steer(control, args),
})

const COMMANDS: Record<string, Command> = {
  run: {
    description: "Run one task until it is verified or needs you",
    word: { name: "task", description: "What the agent should do" },
    flags: { ...BRIEF_FLAGS, ...NEW_SESSION },
    run: async (args) => (await import("./run.ts")).run(args),
  },
  plan: {
    description: "Run a folder of briefs in worktrees, and merge the verified ones",
    word: { name: "folder", description: "The folder of Markdown briefs" },
    flags: {
      jobs: { valueHint: "count", description: "Tasks at a time (1)" },
      setup: { valueHint: "command", description: "Prepares each worktree, such as npm ci" },
      "max-total-cost": { valueHint: "dollars", description: "Pause every task at this cost ($100)" },
      ...NEW_SESSION,
    },
    run: async (args) => (await import("./plan/command.ts")).plan(args),
  },
  status: { description: "Show a loop", word: session, run: async (args) => (await controls()).status(args) },
  list: { description: "List the project's loops", run: async (args) => (await controls()).list(args) },
  report: {
    description: "Print a run's report as Markdown",
    word: session,
    flags: { run: { valueHint: "id", description: "An earlier run of the session" } },
    run: async (args) => (await controls()).report(args),
  },
  pause: steering("pause", "Pause a loop"),
  resume: steering("resume", "Resume a loop and follow it"),
  accept: steering("accept", "Accept an open review and follow the loop"),
  stop: steering("stop", "Stop a loop for good"),
}

function definition(name: string, { description, word, flags }: Command): CommandDef {
  const args: ArgsDef = word ? { [word.name]: { type: "positional", required: false, ...word } } : {}
  for (const [flag, about] of Object.entries({ ...flags, ...COMMON })) {
    args[flag] = { ...about, type: about.valueHint ? "string" : "boolean", alias: SHORT[flag] }
  }
  return { meta: { name, description }, args }
}

async function dispatch([name, ...rest]: string[]): Promise<number> {
  const meta = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"))
  const subCommands = Object.fromEntries(Object.entries(COMMANDS).map((entry) => [entry[0], definition(...entry)]))
  const root = { meta, subCommands }
  const answer = (text: string) => {
    print(text)
    return EXIT.ok
  }
  if (name === undefined) throw new Error(await renderUsage(root))
  if (["--version", "-v"].includes(name)) return answer(meta.version)
  if (["--help", "-h", "help"].includes(name)) return answer(await renderUsage(root))

  const command = Object.hasOwn(COMMANDS, name) && COMMANDS[name]
  if (!command) {
    const meant = nearest(name, Object.keys(COMMANDS))
    throw new Error(`Unknown command ${oneLine(name, 40)}. ${meant ? `Did you mean ${meant}?` : "See --help."}`)
  }
  const hint = name === "run" ? " A task that begins with a dash goes last, after --." : ""
  const args = readArgs(rest, { ...command.flags, ...COMMON }, SHORT, hint)
  if (args.has("help")) return answer(await renderUsage(definition(name, command), root))
  if (!command.word && args.words.length > 0) throw new Error(`${name} takes flags only.`)
  return command.run(args)
}

/** Runs the command line and gives its exit code. */
export async function main(argv: string[]): Promise<number> {
  // A reader such as `head` may leave early. That must not end a run.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})
  try {
    return await dispatch(argv)
  } catch (error) {
    note(messageOf(error))
    return EXIT.usage
  }
}
