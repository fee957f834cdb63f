const CONTROL = "(?:start|update|pause|resume|accept|stop)"
const PATTERNS = [
  // The command line, with or without options before the control.
  new RegExp(
    String.raw`opencode-loop-bar[\w.@]*["']?\s+(?:-\S+\s+(?:[^-\s]\S*\s+)?){0,8}["']?(?:${CONTROL}|run|plan)\b`,
    "i",
  ),
  new RegExp(String.raw`rpc/loop-bar/${CONTROL}\b`, "i"),
]

const textsOf = (input: unknown) => Object.values(input ?? {}).filter((text) => typeof text === "string")

/** Whether a command, or a Code Mode script, calls the loop's controls. It catches a shortcut; it is no sandbox. */
export function callsLoopControls(tool: string, input: unknown): boolean {
  if (tool !== "shell" && tool !== "execute") return false
  return textsOf(input).some((text) => PATTERNS.some((pattern) => pattern.test(text)))
}

/** A move pauses the loop and gives it a new baseline, so it is a control too. */
export function movesSession(tool: string, input: unknown): boolean {
  return (
    tool.endsWith("session_move") ||
    (tool === "execute" && textsOf(input).some((code) => /session_move\W{0,3}\(/.test(code)))
  )
}
