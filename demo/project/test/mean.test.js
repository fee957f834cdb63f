import assert from "node:assert"
import test from "node:test"
import { mean } from "../src/mean.js"

await test("mean of three numbers", () => {
  assert.equal(mean([2, 4, 9]), 5)
})
