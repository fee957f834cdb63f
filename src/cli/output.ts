import type { Loop } from "../loop/loop.ts"
import { clip, oneLine, plain } from "../loop/text.ts"
import { advice, findingText, situation, stateLabel, usageParts } from "../loop/wording.ts"

export const print = (text: string) => void process.stdout.write(`${plain(text)}\n`)
export const note = (text: string) => void process.stderr.write(`${plain(text)}\n`)

/** Escapes what `JSON.stringify` leaves for a terminal to act on. */
export function printJSON(value: unknown): void {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
  print(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape))
}

export const openHint = (sessionID: string) => `Open it with: opencode --session ${sessionID}`

export function statusLine(loop: Loop): string {
  const { turns, minutes, cost } = usageParts(loop)
  return [stateLabel(loop), turns, minutes, cost, situation(loop, Date.now())].join(" · ")
}

export function describe(loop: Loop | null): string {
  if (!loop) return "No loop."
  const next = loop.state === "done" ? [] : [advice(loop), openHint(loop.sessionID)]
  const lines = [statusLine(loop), `Task: ${oneLine(loop.brief.task, 200)}`, loop.detail]
  return [...lines, ...loop.findings.map(findingText), ...loop.notices, ...next].filter(Boolean).join("\n")
}

export interface ProgressRow {
  text: string
  /** A pipe gets a line only when this changes. */
  key: string
}

export function loopRow(loop: Loop): ProgressRow {
  return { text: statusLine(loop), key: [loop.state, loop.activity, loop.waiting?.what, loop.used.turns].join() }
}

// Unlike `oneLine`, this keeps the spaces that line up a table.
const flat = (text: string) => plain(text).replace(/[\t\n]/g, " ")

/** Rows on stderr: redrawn in place on a terminal, and plain lines in a pipe. */
export function progress() {
  const { stderr } = process
  const live = stderr.isTTY && process.env.TERM !== "dumb"
  let shown: ProgressRow[] = []
  let height = 0

  function draw(lines: string[]) {
    // Wrapping is off while drawing, so that a row of wide characters still takes one line.
    const rows = lines.map((line) => `${clip(flat(line), stderr.columns || 80)}\n`).join("")
    stderr.write(`${height > 0 ? `\x1b[${height}F` : ""}\x1b[J\x1b[?7l${rows}\x1b[?7h`)
    height = lines.length
  }

  return {
    show(rows: ProgressRow[]) {
      if (live) {
        const room = Math.max(1, (stderr.rows || 24) - 2)
        const more = rows.length > room ? [`and ${rows.length - room} more`] : []
        return draw([...rows.slice(0, room).map(({ text }) => text), ...more])
      }
      for (const [index, row] of rows.entries()) if (row.key !== shown[index]?.key) note(flat(row.text))
      shown = rows
    },
    clear() {
      if (live) draw([])
    },
  }
}
