// The real OpenCode TUI in a pseudo-terminal, read through a terminal emulator.
import { spawn } from "@lydell/node-pty"
import xterm from "@xterm/headless"
import { type Home, OPENCODE } from "./home.ts"
import { until } from "./until.ts"

export const KEY = {
  enter: "\r",
  // The long form, because a lone ESC and the key after it would be read as Alt and that key.
  escape: "\x1b[27u",
  tab: "\t",
  shiftTab: "\x1b[Z",
  newLine: "\n",
  down: "\x1b[B",
  right: "\x1b[C",
  end: "\x1b[F",
  ctrlC: "\x03",
  ctrlP: "\x10",
  clearLine: "\x15",
  leader: "\x18",
}

const SCREEN_MS = 30_000

export interface TerminalOptions {
  sessionID?: string
  columns?: number
  rows?: number
  env?: Record<string, string>
}

/** Starts the TUI on the home's background service, and waits for its composer. */
export async function openTerminal(home: Home, directory: string, options: TerminalOptions = {}) {
  const { sessionID, columns: cols = 100, rows = 40 } = options
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true })
  // Without a display, a copy goes to the emulator and not to the clipboard of whoever runs the tests.
  const env = { ...home.env, DISPLAY: "", TERM: "xterm-256color", COLORTERM: "truecolor", ...options.env }
  const pty = spawn(OPENCODE, sessionID ? ["--session", sessionID] : [], { cols, rows, cwd: directory, env })
  const exited = new Promise((resolve) => pty.onExit(resolve))
  let output = ""
  let clipboard = ""
  pty.onData((data) => {
    output += data
    emulator.write(data)
  })
  emulator.onData((reply) => pty.write(reply))
  emulator.parser.registerOscHandler(52, (data) => {
    clipboard = Buffer.from(data.split(";")[1] ?? "", "base64").toString()
    return true
  })

  const line = (row: number) => emulator.buffer.active.getLine(row)
  const lines = () => Array.from({ length: emulator.rows }, (_, row) => line(row)?.translateToString(true) ?? "")
  const screen = () => lines().join("\n")
  const shows = (wanted: string | RegExp) =>
    typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())
  const see = (wanted: string | RegExp) =>
    until(
      () => shows(wanted),
      () => `for ${wanted} in\n${screen()}`,
      SCREEN_MS,
    )
  const gone = (unwanted: string | RegExp) =>
    until(
      () => !shows(unwanted),
      () => `for ${unwanted} to leave\n${screen()}`,
      SCREEN_MS,
    )
  const type = (...keys: string[]) => pty.write(keys.join(""))

  /** The last place on the screen where `text` stands. */
  async function locate(text: string) {
    await see(text)
    const row = lines().findLastIndex((candidate) => candidate.includes(text))
    return { row, column: lines()[row]?.indexOf(text) ?? 0 }
  }

  const terminal = {
    screen,
    see,
    gone,
    type,
    /** Every byte that the TUI has written. */
    output: () => output,
    clipboard: () => clipboard,
    paste: (text: string) => type(`\x1b[200~${text}\x1b[201~`),
    async click(text: string) {
      const { row, column } = await locate(text)
      type(`\x1b[<0;${column + 1};${row + 1}M`, `\x1b[<0;${column + 1};${row + 1}m`)
    },
    /** The colour of `text` as 0xRRGGBB. */
    async colorOf(text: string) {
      const { row, column } = await locate(text)
      return line(row)?.getCell(column)?.getFgColor()
    },
    /** Types a line into the composer and sends it. */
    async send(text: string) {
      type(text)
      await see(`┃  ${text.slice(0, 30)}`)
      type(KEY.enter)
    },
    resize(columns: number, rows: number) {
      emulator.resize(columns, rows)
      pty.resize(columns, rows)
    },
    /** The composer appears before the plugins have loaded. */
    async slashReady() {
      type("/loop")
      await see("Work on a task")
      type(KEY.ctrlC)
      await gone("Work on a task")
    },
    async close() {
      pty.kill("SIGKILL")
      await exited
    },
  }
  await see("Scripted").catch(async (error) => {
    await terminal.close()
    throw error
  })
  return terminal
}

export type Terminal = Awaited<ReturnType<typeof openTerminal>>
