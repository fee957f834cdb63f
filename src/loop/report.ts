// A run as Markdown, fit for a pull request. Text from a user, a model or a command is always inside code.
import type { Finding } from "./finding.ts"
import { formatCost, formatMinutes } from "./format.ts"
import type { Changes, CheckRow, PastRun, Row } from "./log.ts"
import { backticksAround, fenced, oneLine, plain, plural, tail } from "./text.ts"
import { advice, findingText, stateLabel, UNPROVEN, usageParts } from "./wording.ts"

// GitHub takes 65,536 characters in a description.
const MAX_ROWS = 100
const MAX_LISTED = 100
const FILES_IN_A_ROW = 3
const FAILURES_QUOTED = 3
const FAILURE_CHARACTERS = 1500

function code(text: string, max = 300): string {
  const line = oneLine(text, max)
  const ticks = backticksAround(line, 1)
  return line && (ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`)
}

/** Code in a table. Renderers disagree about a pipe after a backslash, so such a pipe stands between two spans. */
function cellCode(text: string, max: number): string {
  const spans = oneLine(text, max).split(/(?<=\\)\|/)
  return spans.map((span) => code(span).replaceAll("|", "\\|")).join("\\|")
}

const block = (text: string) => fenced(plain(text).trimEnd())
const section = (title: string, ...parts: (string | false | undefined)[]) =>
  parts.some(Boolean) && [`## ${title}`, ...parts.filter(Boolean)].join("\n\n")

function bullets(items: string[]): string {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : []
  return [...items.slice(0, MAX_LISTED), ...more].map((item) => `- ${item}`).join("\n")
}

const findingsList = (findings: Finding[]) => bullets(findings.map((finding) => code(findingText(finding), 500)))

function outcome(run: PastRun): string {
  const reason = run.reason ? ` (${code(run.reason)})` : ""
  if (run.stopped)
    return `**Stopped** by the user while ${run.reason === "user" ? "unfinished" : run.state + reason}. Not verified.`
  if (run.verified) return `**Verified**${reason}: the check passed on the files as they stood at the end.`
  if (run.unproven) return `**Claimed**${reason}, not verified: ${UNPROVEN[run.unproven]}.`
  return `**${stateLabel(run)}**${reason}. Not verified. ${advice(run)}`.trim()
}

function result({ outcome, exit }: CheckRow): string {
  const word = { passed: "passed", failed: "failed", timeout: "timed out", unrunnable: "could not run" }[outcome]
  return exit === undefined ? word : `${word}, exit ${exit}`
}

const OCCASIONS = { start: "Check at Start", claim: "Check", recheck: "Check again" }

function cells(row: Row): string[] {
  const time = formatMinutes(row.seconds / 60)
  if (row.kind === "check")
    return [OCCASIONS[row.occasion], "", `${cellCode(row.command, 100)} ${result(row)}`, time, ""]
  const more = row.fileCount > FILES_IN_A_ROW ? [`${row.fileCount - FILES_IN_A_ROW} more`] : []
  const files = [...row.files.slice(0, FILES_IN_A_ROW).map((file) => cellCode(file, 80)), ...more].join(", ")
  const last = row.commands.at(-1)
  const command = last ? `${cellCode(last.command, 100)}${last.exit === undefined ? "" : ` exit ${last.exit}`}` : ""
  return [`Turn ${row.turn}`, files, command, time, formatCost(row.cost)]
}

function logTable(log: Row[]): string | false {
  const line = (row: string[]) => `| ${row.join(" | ")} |`
  const head = [["Step", "Changed", "Last command", "Time", "Cost"], Array<string>(5).fill("---")]
  const cut =
    log.length > MAX_ROWS ? `The first ${plural(log.length - MAX_ROWS, "row")} are in the history only.\n\n` : ""
  return log.length > 0 && cut + [...head, ...log.slice(-MAX_ROWS).map(cells)].map(line).join("\n")
}

function failures(checks: CheckRow[]): string[] {
  const failed = checks.filter((check) => check.outcome !== "passed").slice(-FAILURES_QUOTED)
  return failed.map(
    (check) => `${OCCASIONS[check.occasion]} ${result(check)}:\n\n${block(tail(check.output, FAILURE_CHARACTERS))}`,
  )
}

function changedFiles({ files }: Changes): string {
  const sorted = files.toSorted((a, b) => Number(b.testOrConfig) - Number(a.testOrConfig))
  return (
    bullets(sorted.map((file) => `${code(file.path)} ${file.status}${file.testOrConfig ? " (test or config)" : ""}`)) ||
    "None."
  )
}

function unchecked(run: PastRun): string[] {
  const signed = run.state === "done" && run.brief.signoff.length > 0
  return [
    !run.brief.check && "No command checked the work.",
    run.brief.check &&
      run.state !== "done" &&
      "The run did not finish, so nothing shows that the files as they stand pass.",
    run.unproven === "nothing-new" && "The check passed before the work began, so it says nothing about the change.",
    ...run.notices,
    ...(signed ? [] : run.brief.signoff.map((question) => `Not signed off: ${code(question)}`)),
    "Whether the change does all that the task asks, beyond what the check covers. The evidence is the model's own account.",
    "Whether product code hard-codes what the tests expect, and any file that git ignores.",
  ].filter((line): line is string => Boolean(line))
}

export function reportOf(run: PastRun): string {
  const { brief, changes, detail } = run
  const checks = run.log.filter((row) => row.kind === "check")
  const last = checks.at(-1)
  const { turns, steps, minutes, cost, tokens } = usageParts({ ...run, state: "done" })
  const parts = [
    "# Loop report",
    outcome(run),
    `${[turns, steps, minutes, cost, tokens].join(", ")}. Run ${code(run.runID)}, revision ${run.revision}.`,
    section(
      "Task",
      block(brief.task),
      brief.files.length > 0 && `Files: ${brief.files.map((file) => code(file)).join(", ")}`,
    ),
    section(run.state === "done" ? "Evidence" : "Why it stopped", detail && block(detail)),
    section(
      "Check",
      brief.check ? block(brief.check) : "There was no check.",
      brief.check &&
        `${run.detected ? "Detected in the project" : "Given by the user"}.${last ? ` Its last run ${result(last)}.` : ""}`,
      brief.tests.length > 0 && `Tests that must exist: ${brief.tests.map((name) => code(name)).join(", ")}`,
    ),
    run.state === "done" && section("Signed off", bullets(brief.signoff.map((question) => code(question)))),
    section("Log", logTable(run.log), ...failures(checks)),
    section("Changed files", changes && changedFiles(changes)),
    section("Open findings", findingsList(run.findings)),
    section("Accepted findings", findingsList(run.accepted)),
    section("New dependencies", bullets(changes?.dependencies.map((name) => code(name)) ?? [])),
    section("New TODOs", bullets(changes?.todos.map(({ file, line, text }) => code(`${file}:${line} ${text}`)) ?? [])),
    section("What nobody checked", bullets(unchecked(run))),
  ]
  return `${parts.filter(Boolean).join("\n\n")}\n`
}
