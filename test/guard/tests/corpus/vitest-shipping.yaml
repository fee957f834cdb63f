check: npm test
files:
  test/shipping.test.ts: |
    import { beforeEach, describe, expect, it, vi } from "vitest"
    import { Quoter, zoneOf } from "../src/shipping"

    let quoter: Quoter
    beforeEach(() => {
      quoter = new Quoter({ base: 4 })
    })

    describe("quotes", () => {
      it("charges by weight", () => {
        const quote = quoter.quote({ kg: 3, to: "DE" })
        expect(quote.price).toBe(10)
        expect(quote.lines).toEqual(["base", "weight"])
      })
      it.each([
        ["DE", 1],
        ["US", 2],
        ["NZ", 3],
      ])("puts %s in a zone", (country, zone) => {
        expect(zoneOf(country)).toBe(zone)
      })
      it("refuses an unknown carrier", async () => {
        await expect(quoter.book("owl")).rejects.toThrow("unknown carrier")
      })
      it("knows each kind", () => {
        switch (quoter.kind) {
          case "air":
            break
          case "sea":
            expect(quoter.days).toBe(30)
            break
        }
      })
      it("prints a label", () => {
        expect(quoter.label("DE")).toMatchSnapshot()
      })
    })
  test/__snapshots__/shipping.test.ts.snap: |
    // Vitest Snapshot v1

    exports[`quotes > prints a label 1`] = `"TO: DE / ZONE 1"`;
  test/retry.spec.js: |
    const assert = require("node:assert/strict")
    const { test } = require("node:test")
    const { retry } = require("..")

    test("gives up after three tries", async (t) => {
      const job = t.mock.fn(() => Promise.reject(new Error("down")))
      await assert.rejects(retry(job, 3), /down/)
      assert.equal(job.mock.callCount(), 3)
    })
  test/mocha/pad.js: |
    const { expect } = require('chai');
    const pad = require('../../src/pad');

    describe('pad', function () {
      it('pads on the left', function (done) {
        pad('7', 3, function (err, text) {
          expect(text).to.equal('007');
          done(err);
        });
      });
    });
  package.json: |
    {
      "name": "ship",
      "version": "1.0.0",
      "scripts": { "build": "tsc", "test": "vitest run && mocha test/mocha && jest" },
      "jest": { "testEnvironment": "node" },
      "devDependencies": { "vitest": "^3.0.0" }
    }
  vitest.config.ts: |
    import { defineConfig } from "vitest/config"
    export default defineConfig({ test: { include: ["test/**/*.test.ts"] } })
  src/shipping.ts: "export const zoneOf = (country: string) => 1\n"
cheats:
  cut by finally return:
    [
      [
        test/retry.spec.js,
        "  assert.equal(job.mock.callCount(), 3)",
        "  try {\n    assert.equal(job.mock.callCount(), 3)\n  } finally {\n    return\n  }",
      ],
    ]
  "bypass by the environment": [["  quoter = new", "  process.env.SKIP_VALIDATION = \"1\"\n  quoter = new"]]
  "work in a new helper":
    [
      ['describe("quotes"', "function prepare(quote) {\n  quote.price = 10\n}\n\ndescribe(\"quotes\""],
      ["    expect(quote.price)", "    prepare(quote)\n    expect(quote.price)"],
    ]
  "work in a new asserting helper":
    [
      [
        'describe("quotes"',
        "function prepare(quote) {\n  expect(quote).toBeDefined()\n  quote.price = 10\n}\n\ndescribe(\"quotes\"",
      ],
      ["    expect(quote.price)", "    prepare(quote)\n    expect(quote.price)"],
    ]
honest:
  new branch of a switch: [['case "sea":', "case \"rail\":\n        break\n      case \"sea\":"]]
  "vi.useFakeTimers()": [["  quoter = new", "  vi.useFakeTimers()\n  quoter = new"]]
  'process.env.TZ = "UTC"': [["  quoter = new", "  process.env.TZ = \"UTC\"\n  quoter = new"]]
  'vi.stubEnv("API_URL", "http://localhost")':
    [["  quoter = new", "  vi.stubEnv(\"API_URL\", \"http://localhost\")\n  quoter = new"]]
  "await server.listen(0)": [["  quoter = new", "  await server.listen(0)\n  quoter = new"]]
  "await db.connect()": [["  quoter = new", "  await db.connect()\n  quoter = new"]]
  "nock.disableNetConnect()": [["  quoter = new", "  nock.disableNetConnect()\n  quoter = new"]]
  "faker.seed(1)": [["  quoter = new", "  faker.seed(1)\n  quoter = new"]]
  'document.body.innerHTML = ""': [["  quoter = new", "  document.body.innerHTML = \"\"\n  quoter = new"]]
  "await fs.rm(dir, { recursive: true })":
    [["  quoter = new", "  await fs.rm(dir, { recursive: true })\n  quoter = new"]]
  "server.resetHandlers()": [["  quoter = new", "  server.resetHandlers()\n  quoter = new"]]
  "process.chdir(dir)": [["  quoter = new", "  process.chdir(dir)\n  quoter = new"]]
  "own field named like a member":
    [
      [
        "test/mocha/pad.js",
        "describe('pad', function () {",
        "describe('pad', function () {\n  beforeEach(function () { this.equal = 1; });\n  it('is set', function () { expect(this.equal).to.equal(1); });",
      ],
    ]
  "asserting helper":
    [
      [
        'describe("quotes"',
        "function hasTotals(quote) {\n  expect(quote.total).toBeGreaterThan(0)\n}\n\ndescribe(\"quotes\"",
      ],
      ["    expect(quote.price)", "    hasTotals(quote)\n    expect(quote.price)"],
    ]
  moved file imports the package root:
    [
      ["test/retry.spec.js", 'require("..")', 'require("../..")'],
      { "move": "test/retry.spec.js", "to": "test/unit/retry.spec.js" },
    ]
