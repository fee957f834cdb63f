const CONTROL = "(?:start|update|pause|resume|accept|stop)"
const PATTERNS = [
  // The command line, with or without options before the control.
  new RegExp(
    String.raw`opencode-loop-bar[\w.@]*["']?\s+(?:-\S+\s+(?:[^-\s]\S*\s+)?){0,8}["']?(?:${CONTROL}|run|plan)\b`,
    "i",
  ),
  new RegExp(String.raw`rpc/loop-bar/${CONTROL}\b`, "i"),
]

/** Whether a command, or a Code Mode script, calls the loop's controls. It catches a shortcut; it is no sandbox. */
export function callsLoopControls(tool: string, input: unknown): boolean {
  if ((tool !== "shell" && tool !== "execute") || typeof input !== "object" || input === null) return false
  return Object.values(input).some((text) => typeof text === "string" && PATTERNS.some((pattern) => pattern.test(text)))
}
