import { expect, test } from "vitest"
import { callsLoopControls } from "../../src/server/self-control.ts"

test.each([
  "opencode-loop-bar stop",
  "npx opencode-loop-bar@0.1.0 accept ses_1",
  "cd x && node bin/opencode-loop-bar.js --server http://localhost:1 --json resume",
  String.raw`& "C:\bin\opencode-loop-bar.CMD" 'pause'`,
  "opencode-loop-bar run 'another task'",
  "curl -d @body.json localhost:1/api/rpc/loop-bar/update",
])("refuses %s", (command) => {
  expect(callsLoopControls("shell", { command })).toBe(true)
  expect(callsLoopControls("execute", { code: command })).toBe(true)
})

test.each([
  "opencode-loop-bar status",
  "opencode-loop-bar --json report",
  "curl localhost:1/api/rpc/loop-bar/status",
  "cd opencode-loop-bar && npm run start",
  "npm update opencode-loop-bar",
  "docker stop web",
])("allows %s", (command) => expect(callsLoopControls("shell", { command })).toBe(false))

test("writing about the controls is not calling them", () => {
  expect(callsLoopControls("write", { content: "opencode-loop-bar stop" })).toBe(false)
  expect(callsLoopControls("shell", null)).toBe(false)
})
