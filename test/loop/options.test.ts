import { expect, test } from "vitest"
import { DEFAULT_KEYS, readOptions } from "../../src/loop/options.ts"

const logKey = (log) => readOptions({ keys: { log } }).keys.log

test.each([
  ...Object.values(DEFAULT_KEYS),
  "<leader>1",
  "<leader>down",
  "<leader>shift+l",
  "ctrl+g",
  "ctrl+alt+pageup",
  "ctrl+shift+g",
  "super+space",
  "alt+return",
  "ctrl++",
  "f2",
  "shift+f12",
  "pgdown",
  "ctrl+g,<leader>v",
  "none",
])("takes the key %j", (key) => expect(logKey(key)).toBe(key))

test.each([
  [" Ctrl+G , F2 ", "ctrl+g,f2"],
  ["None", "none"],
  [false, "none"],
])("reads the key %j as %j", (key, read) => expect(logKey(key)).toBe(read))

test.each([
  "banana",
  "ctlr+o",
  "<leadr>p",
  "<leader>",
  "<leader>banana",
  "ctrl+",
  "ctrl",
  "ctrl+x o",
  "j",
  "shift+j",
  "space",
  "enter",
  "f99",
  "f2,j",
  "f2,",
  "f2,none",
  "",
  7,
  true,
  null,
])("refuses the key %j by the option's name", (key) => {
  expect(() => logKey(key)).toThrow("opencode.json: keys.log must be a key")
  expect(() => logKey(key)).toThrow(`It was ${JSON.stringify(key)}.`)
})
