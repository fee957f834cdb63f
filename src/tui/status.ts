// What the bar and the panel say about a loop.
import { MS_PER_MINUTE } from "../loop/format.ts"
import type { Loop } from "../loop/loop.ts"
import { oneLine } from "../loop/text.ts"
import { controlsOf, needsUser } from "../loop/view.ts"
import { findingText, situation, stateLabel, usageParts } from "../loop/wording.ts"
import { dotted, lengthOf, type Phrase, say, strong, type Tone } from "./phrase.ts"

export function toneOf(loop: Loop): Tone {
  if (loop.verified) return "success"
  if (loop.state === "blocked" || loop.reason === "error") return "error"
  if (loop.reason === "user") return "muted"
  return loop.state === "done" || needsUser(loop) ? "warning" : "info"
}

/** The marks differ too, for terminals and eyes that do not tell the colours apart. */
export function stateBadge(loop: Loop): Phrase {
  const mark = { running: "●", paused: "‖", blocked: "■", done: loop.verified ? "✓" : "○" }[loop.state]
  return strong(`${mark} ${stateLabel(loop)}`, loop.reason === "user" ? "base" : toneOf(loop))
}

export const summary = (loop: Loop) => situation(loop, loop.updatedAt)

/** The loop with the time since the server's last word added. Waiting for the user does not count. */
function asOf(loop: Loop, now: number): Loop {
  if (loop.state !== "running" || needsUser(loop)) return loop
  const minutes = loop.attempt.minutes + Math.max(0, now - loop.updatedAt) / MS_PER_MINUTE
  return { ...loop, attempt: { ...loop.attempt, minutes } }
}

/** State, use and situation: on one line if they fit, dropping the least needed figures first, or else on two. */
export function headline(loop: Loop, now: number, width: number, agent = ""): Phrase[] {
  const { turns, steps, minutes, cost, tokens } = usageParts(asOf(loop, now))
  const { limits } = loop.brief
  const live = loop.state !== "done"
  const core = [turns, minutes, cost, live && limits.tokens !== null ? tokens : ""]
  const failed = `failed ${loop.attempt.failures}${limits.failures === null ? "" : `/${limits.failures}`}`
  const extras = [
    live && loop.attempt.failures > 0 ? failed : "",
    live ? agent : "",
    live && loop.revision > 1 ? `revision ${loop.revision}` : "",
    steps,
  ]
  const choices = [4, 3, 2, 1, 0].map((count) => {
    const [failures = "", name = "", revision = "", stepCount = ""] = extras.slice(0, count)
    return [...core, stepCount, failures, revision, name].map((part) => say(part, "muted"))
  })
  const badge = stateBadge(loop)
  const why = say(situation(loop, now), needsUser(loop) || loop.unproven ? toneOf(loop) : "base")
  const fits = (line: Phrase[]) => lengthOf(line) <= width
  const together = choices.map((use) => dotted(loop.state === "running" ? [badge, ...use, why] : [badge, why, ...use]))
  const apart = choices.map((use) => dotted([badge, ...use]))
  const alone = apart.find(fits) ?? apart.at(-1) ?? []
  // "working" adds too little to "Running" to be worth a row.
  const line = together.find(fits) ?? (loop.activity === "working" ? alone : undefined)
  return line ?? [...alone, { ...why, text: `\n${oneLine(why.text, 2 * width)}` }]
}

export const isReview = (loop: Loop) => controlsOf(loop).includes("accept")

/** Each finding as its place and what changed there, on a line of its own. */
export function findingLines(findings: Loop["findings"], maxLength = Infinity): Phrase[] {
  return findings.flatMap((finding, index) => [
    say(`${index ? "\n" : ""}${findingText({ ...finding, what: "" })} `, "warning"),
    say(oneLine(finding.what, maxLength)),
  ])
}
