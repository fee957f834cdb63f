import stripAnsi from "strip-ansi"

// Control characters other than tab and newline, and the marks that reorder text on screen.
const UNPRINTABLE = /(?![\t\n])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu

/** Text from a model, a command or a file name, with nothing left that a terminal would act on. */
export function plain(text: string): string {
  return stripAnsi(text).replace(/\r\n?/g, "\n").replace(UNPRINTABLE, "")
}

/** Plain text on one line, cut to `max` characters. */
export function oneLine(text: string, max = Infinity): string {
  return clip(plain(text).replace(/\s+/g, " ").trim(), max)
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`
}

/** The end of a long text, where a command reports its failure. */
export function tail(text: string, max: number): string {
  if (text.length <= max) return text
  // Begin at a whole line, unless that would lose much of a long one.
  const kept = text.slice(-max).replace(/^[^\n]{0,200}\n(?=.)|^[\udc00-\udfff]/s, "")
  return `[${text.length - kept.length} earlier characters cut]\n${kept}`
}

/** A run of backticks that `text` does not contain, so that nothing in it can close the quote. */
export function backticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return "`".repeat(Math.max(atLeast, longest + 1))
}

export function fenced(text: string): string {
  const fence = backticksAround(text, 3)
  return `${fence}text\n${text}\n${fence}`
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`
}

/** The message of whatever was thrown. The host rejects with plain objects as well as errors. */
export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error)
  return "message" in error && error.message ? messageOf(error.message) : JSON.stringify(error)
}
