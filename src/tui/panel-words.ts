// The panel's lines of text.
import { formatCost, formatMinutes } from "../loop/format.ts"
import type { CheckRow, Row, RunSummary, TurnRow } from "../loop/log.ts"
import { oneLine, plain, plural } from "../loop/text.ts"
import { advice, limitsText, usageParts } from "../loop/wording.ts"
import { dotted, excerpt, type Phrase, say, stack, strong } from "./phrase.ts"
import { findingLines, headline, stateBadge } from "./status.ts"

const TASK_ROWS = 12
const PASSED_OUTPUT_LINES = 3

const muted = (text: string) => say(text, "muted")
const timeOfDay = (at: number) => new Date(at).toTimeString().slice(0, 5)
const took = ({ seconds }: Row) => muted(formatMinutes(seconds / 60))
const entry = (label: string, text: string) => (text ? [muted(`${label} `), say(oneLine(text))] : [])
const badge = (run: RunSummary) => (run.stopped ? strong("■ Stopped", "muted") : stateBadge(run))

/** The outcome, what to do about it, and the brief. */
export function overview(run: RunSummary, now: number, width: number): Phrase[] {
  const { task, check, files, tests, signoff, limits } = run.brief
  const { turns, minutes, cost } = usageParts({ ...run, state: "done" })
  return stack([
    run.stopped ? dotted([badge(run), ...[turns, minutes, cost].map(muted)]) : headline(run, now, width),
    [say(plain(run.detail ?? "").trim())],
    findingLines(run.findings),
    [muted(run.stopped ? "" : advice(run))],
    ...run.notices.map((notice) => [muted(oneLine(notice))]),
    [say(`\n${excerpt(task, width, TASK_ROWS)}`)],
    entry("Check", check || "none"),
    entry("Files", files.join(", ")),
    entry("Tests", tests.join(", ")),
    entry("Sign-off", signoff.join(" ")),
    entry("Limits", limitsText(limits)),
    entry("All attempts", run.used.turns > run.attempt.turns ? [turns, minutes, cost].join(", ") : ""),
    run.accepted.length > 0 ? [muted("Accepted\n"), ...findingLines(run.accepted)] : [],
  ])
}

function turnLines(row: TurnRow) {
  const more = row.fileCount - row.files.length
  return {
    title: [strong(`Turn ${row.turn}`), muted(plural(row.steps, "step")), took(row), muted(formatCost(row.cost))],
    body: [
      entry("changed", `${row.files.join(", ")}${more > 0 ? ` and ${more} more` : ""}`),
      ...row.commands.map(({ command, exit }) => [...entry("$", command), say(exit ? ` exit ${exit}` : "", "error")]),
      [muted(plain(row.said).trim())],
    ],
  }
}

const OUTCOMES = { passed: "passed", failed: "failed", timeout: "timed out", unrunnable: "could not run" }
const OCCASIONS = { start: "at Start", claim: "on a claim", recheck: "after more edits" }

function checkLines(row: CheckRow) {
  const passed = row.outcome === "passed"
  const output = plain(row.output).trimEnd().split("\n")
  const verdict = strong(`Check ${OUTCOMES[row.outcome]}`, passed ? "success" : "error")
  return {
    title: [
      verdict,
      muted(OCCASIONS[row.occasion]),
      muted(row.exit === undefined ? "" : `exit ${row.exit}`),
      took(row),
    ],
    body: [entry("$", row.command), [muted(output.slice(passed ? -PASSED_OUTPUT_LINES : 0).join("\n"))]],
  }
}

export function rowLines(row: Row): { title: Phrase[]; body: Phrase[] } {
  const { title, body } = row.kind === "turn" ? turnLines(row) : checkLines(row)
  return { title: dotted([...title, muted(timeOfDay(row.at))]), body: stack(body) }
}

export function historyLines(run: RunSummary, width: number): Phrase[] {
  const { turns, cost } = usageParts({ ...run, state: "done" })
  const day = new Date(run.startedAt).toDateString().slice(4, 10)
  const title = dotted([badge(run), ...[`${day} ${timeOfDay(run.startedAt)}`, turns, cost].map(muted)])
  return stack([title, [say(oneLine(run.brief.task, width))]])
}
