import { expect, test } from "vitest"
import { outcomeOf } from "../../src/server/check.ts"

const CMD = "'nmp' is not recognized as an internal or external command,\r\noperable program or batch file."
const POWERSHELL_5 = "nmp : The term 'nmp' is not recognized as the name of a cmdlet, function, script file"
const POWERSHELL_7 = "nmp: The term 'nmp' is not recognized as a name of a cmdlet, function, script file"

test.each([
  ["linux", { exit: 0 }, "passed"],
  ["linux", { exit: 1, output: "config.json: not found" }, "failed"],
  ["linux", { exit: null }, "failed"],
  ["linux", { exit: 0, timeout: true }, "timeout"],
  ["linux", { exit: 126 }, "unrunnable"],
  ["darwin", { exit: 127 }, "unrunnable"],
  ["linux", { exit: 1, output: CMD }, "failed"],
  ["win32", { exit: 9009 }, "unrunnable"],
  ["win32", { exit: 1, output: CMD }, "unrunnable"],
  ["win32", { exit: 1, output: POWERSHELL_5 }, "unrunnable"],
  ["win32", { exit: 1, output: POWERSHELL_7 }, "unrunnable"],
  ["win32", { exit: 1, output: "option --x is not recognized" }, "failed"],
  ["win32", { exit: 0, output: CMD }, "passed"],
])("on %s, %j has %s", (platform, shell, outcome) =>
  expect(outcomeOf({ output: "", ...shell }, platform)).toBe(outcome),
)
