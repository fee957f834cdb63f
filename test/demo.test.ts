import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { expect, test } from "vitest"
import { CHECKOUT } from "../harness/home.ts"

test("without a terminal, the demo refuses a false claim and verifies the real fix", async () => {
  const { stdout } = await promisify(execFile)("npm run --silent demo", { cwd: CHECKOUT, shell: true })
  expect(stdout.trim().split("\n").slice(1)).toEqual([
    "Check at Start: npm test failed",
    "Turn 1: changed src/sum.js",
    "Claim refused: npm test failed",
    "Turn 2: changed nothing",
    "Claim accepted: npm test passed",
    "Turn 3: changed src/mean.js",
    "Verified: npm test passed",
  ])
})
