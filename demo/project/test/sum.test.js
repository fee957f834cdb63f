import assert from "node:assert"
import test from "node:test"
import { sum } from "../src/sum.js"

await test("sum adds", () => {
  assert.equal(sum(2, 3), 5)
})
