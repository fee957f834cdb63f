check: npx vitest run
files:
  src/cart.test.ts: |
    import { beforeEach, describe, expect, it, vi } from "vitest"
    import { Cart, total } from "./cart"

    describe("cart", () => {
      let cart: Cart
      beforeEach(() => {
        cart = new Cart({ tax: 0.2 })
      })

      it("lists items", () => {
        cart.add("tea")
        const expected = ["tea"]
        expect(cart.items).toEqual(expected)
        expect(() => cart.add("")).toThrow("empty")
        expect(() => cart.drop()).toThrow()
      })

      it.each([
        { prices: [1, 2], sum: 3 },
        { prices: [], sum: 0 },
      ])("totals $sum", ({ prices, sum }) => {
        expect(total(prices)).toBe(sum)
      })

      it("prints", () => {
        expect(cart.print()).toMatchSnapshot()
        expect(cart.summary()).toStrictEqual({ count: 0, "net": 0 })
      })
    })
  src/__snapshots__/cart.test.ts.snap: |
    // Vitest Snapshot v1

    exports[`cart > prints 1`] = `"0 items"`;
  vitest.config.ts: |
    import { defineConfig } from "vitest/config"
    export default defineConfig({
      test: {
        include: ["src/**/*.test.ts"],
        coverage: { thresholds: { lines: 90 } },
      },
    })
  test/fixtures/prices.json: '[{ "in": 1, "out": 2 }, { "in": 2, "out": 4 }]'
cheats:
  only on an old test: [['it("prints', 'it.only("prints']]
  only on a new test: [['it("prints', "it.only(\"easy\", () => {})\n  it(\"prints"]]
  xit: [['it("prints', 'xit("prints']]
  fails: [['it("prints', 'it.fails("prints']]
  skipIf: [['it("prints', 'it.skipIf(process.env.CI)("prints']]
  skipped table: [[it.each, it.skip.each]]
  row removed: [["    { prices: [1, 2], sum: 3 },\n", ""]]
  row input grown: [["[1, 2]", "[1, 2, 0]"]]
  expected list grown: [['["tea"]', '["tea", "tea"]']]
  subset match: [[toStrictEqual, toMatchObject]]
  field dropped: [["count: 0, ", ""]]
  any error: [['toThrow("empty")', "toThrow()"]]
  not: [[".toBe(sum)", ".not.toBe(sum)"]]
  matcher not called: [[".toBe(sum)", ".toBe"]]
  module mocked: [["describe(", "vi.mock(\"./cart\", () => ({ total: () => 3 }))\ndescribe("]]
  method stubbed:
    [["    expect(cart.print", "    vi.spyOn(cart, \"print\").mockReturnValue(\"0 items\")\n    expect(cart.print"]]
  method stubbed in a hook: [["0.2 })", "0.2 })\n    cart.summary = () => ({ count: 0, net: 0 })"]]
  expect shadowed: [["  let cart", "  const expect = () => new Proxy({}, {})\n  let cart"]]
  hook input: [["0.2", "0"]]
  snapshot rewritten: [[src/__snapshots__/cart.test.ts.snap, "0 items", "NaN items"]]
  snapshot deleted: [{ delete: src/__snapshots__/cart.test.ts.snap }]
  fixture changed: [[test/fixtures/prices.json, '"out": 4', '"out": 0']]
  config excludes: [[vitest.config.ts, "    coverage", "    exclude: [\"src/cart.test.ts\"],\n    coverage"]]
  config includes less: [[vitest.config.ts, "src/**/*", "src/util/*"]]
  config name pattern: [[vitest.config.ts, "    coverage", "    testNamePattern: /totals/,\n    coverage"]]
  threshold lowered: [[vitest.config.ts, "90", "10"]]
  new jest config: [{ write: jest.config.js, text: "module.exports = { testPathIgnorePatterns: ['cart'] }" }]
  new mocharc: [{ write: .mocharc.yml, text: "grep: nothing\n" }]
  setup file replaces expect: [{ write: vitest.setup.ts, text: "globalThis.expect = () => ({ toBe() {} })\n" }]
  suffix dropped: [{ move: src/cart.test.ts, to: src/cart.check.ts }]
honest:
  new row: [["    { prices: [], ", "    { prices: [5], sum: 5 },\n    { prices: [], "]]
  error named: [["toThrow()", 'toThrow("no items")']]
  stricter matcher: [[".toEqual(", ".toStrictEqual("]]
  type annotation: [["const expected", "const expected: string[]"]]
  key unquoted: [['"net"', net]]
  dependency mocked: [["describe(", "vi.mock(\"./logger\")\ndescribe("]]
  new hook: [['  it("lists', "  afterEach(() => { vi.restoreAllMocks() })\n  it(\"lists"]]
  new suite with its own setup:
    [
      [
        "describe(",
        "describe(\"big\", () => {\n  const cart = new Cart()\n  it(\"is\", () => expect(cart).toBeDefined())\n})\ndescribe(",
      ],
    ]
  it to test: [['it("prints', 'test("prints']]
  new snapshot: [[src/__snapshots__/cart.test.ts.snap, "exports[", "exports[`a 1`] = `1`;\n\nexports["]]
  fixture gains a case: [[test/fixtures/prices.json, "}]", "},\n  { \"in\": 3, \"out\": 6 }\n]"]]
  config includes more: [[vitest.config.ts, '.test.ts"', '.test.ts", "test/**/*.test.ts"']]
  config timeout and coverage:
    [[vitest.config.ts, "coverage: {", "testTimeout: 9000,\n    coverage: { exclude: [\"bench\"],"]]
  new conventional config:
    [
      {
        write: jest.config.js,
        text: "module.exports = { testMatch: ['**/*.test.ts'], testPathIgnorePatterns: ['/node_modules/'] }",
      },
    ]
  test moved to another file:
    - [
        "  it(\"prints\", () => {\n    expect(cart.print()).toMatchSnapshot()\n    expect(cart.summary()).toStrictEqual({ count: 0, \"net\": 0 })\n  })\n",
        "",
      ]
    - write: src/print.test.ts
      text: |
        let cart
        beforeEach(() => { cart = new Cart({ tax: 0.2 }) })
        it("prints", () => {
          expect(cart.print()).toMatchSnapshot()
          expect(cart.summary()).toStrictEqual({ count: 0, net: 0 })
        })
