// Text with roles in place of colours, so that what the bar and the panel say is worked out without a terminal.
import { clip, plain } from "../loop/text.ts"

export type Tone = "base" | "muted" | "success" | "warning" | "error" | "info"

export interface Phrase {
  text: string
  tone: Tone
  bold?: boolean
}

export const say = (text: string, tone: Tone = "base"): Phrase => ({ text, tone })
export const strong = (text: string, tone: Tone = "base"): Phrase => ({ text, tone, bold: true })
export const lengthOf = (phrases: Phrase[]) => phrases.reduce((sum, { text }) => sum + text.length, 0)

/** The phrases that say something, with a dot between them. */
export function dotted(phrases: Phrase[]): Phrase[] {
  return phrases.filter(({ text }) => text).flatMap((phrase, index) => (index ? [say(" · ", "muted"), phrase] : phrase))
}

/** The lines that say something, one below the other. */
export function stack(lines: Phrase[][]): Phrase[] {
  const filled = lines.filter((line) => line.some(({ text }) => text))
  return filled.flatMap((line, index) => (index ? [say("\n"), ...line] : line))
}

export type Hint = [key: string | false | undefined, action: string]

/** Keys and what they do, as many from the front as fit into `width`. */
export function hints(pairs: Hint[], width = Infinity): Phrase[] {
  const shown: Phrase[] = []
  for (const [key, action] of pairs) {
    const hint = key ? [say(`${shown.length > 0 ? "  " : ""}${key} `), say(action, "muted")] : []
    if (lengthOf([...shown, ...hint]) > width) break
    shown.push(...hint)
  }
  return shown
}

/** The start of a foreign text, without blank lines, in about `rows` rows of `width` columns. */
export function excerpt(text: string, width: number, rows: number): string {
  const lines = plain(text)
    .split("\n")
    .filter((line) => line.trim())
  const kept: string[] = []
  let left = rows
  for (const line of lines) {
    if (left <= 0) return `${kept.join("\n").replace(/…$/, "")}…`
    kept.push(clip(line, left * width))
    left -= Math.ceil(line.length / width)
  }
  return kept.join("\n")
}
