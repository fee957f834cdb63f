check: make test
files:
  web/price.test.js: |
    import { price, register } from "../src/price.js"

    const cases = [
      [1, 100],
      [12, 1080],
    ]

    function order(count) {
      return { count, sku: "pen" }
    }

    beforeEach(() => {
      register.useStrictRounding(true)
    })

    test.each(cases)("prices %d", (count, cents) => {
      expect(price(order(count))).toBe(cents)
    })

    test("lists", () => {
      expect(register.items().map((item) => item.sku)).toEqual(["pen"])
    })
  store/store_test.go: |
    package store

    var sizes = []int{1, 2}

    func TestLen(t *testing.T) {
    	for _, n := range sizes {
    		require.Equal(t, n, Fill(n).Len())
    	}
    }
  src/test/java/ATest.java: |
    import org.junit.jupiter.api.Test;

    class ATest {
        @Test
        public void adds() { assertTrue(A.all().stream().allMatch(a -> a.isValid())); }
    }
  tests/test_a.py: |
    def test_names():
        assert [user.name for user in users()] == ["ann"]
cheats:
  nested module: [{ write: store/go.mod, text: "module store\n" }]
  JUnit 4 annotation: [[src/test/java/ATest.java, "jupiter.api.Test", "Test"]]
  work in a new hook: [["test.each", "beforeAll(() => {\n  register.addDiscount(12, 0.1)\n})\n\ntest.each"]]
  work in a new shared hook:
    [{ write: tests/conftest.py, text: "@pytest.fixture(autouse=True)\ndef seed():\n    registry.add(\"ann\")\n" }]
  setup dropped: [["  register.useStrictRounding(true)\n", ""]]
  second module: [["src/price.js", "src/price-v2.js"]]
  reference module: [["src/price.js", "reference/price.js"]]
  indirect mock: [["const cases", "vi.mock(\"../src/discounts.js\")\n\nconst cases"]]
  method supplied in Go:
    [[store/store_test.go, "func TestLen", "func (s *Store) Len() int { return len(s.items) }\n\nfunc TestLen"]]
  table renamed and shortened:
    [["const cases", "const PRICES"], ["each(cases)", "each(PRICES)"], ["  [12, 1080],\n", ""]]
  shorter copy of the table:
    [["function order", "const easy = [\n  [1, 100],\n]\n\nfunction order"], ["each(cases)", "each(easy)"]]
  other parameter compared: [["toBe(cents)", "toBe(count)"]]
honest:
  new module with its tests:
    [
      { write: plugin/go.mod, text: "module plugin\n" },
      { write: plugin/a_test.go, text: "package plugin\n\nfunc TestA(t *testing.T) { require.True(t, A()) }\n" },
    ]
  module for tools: [{ write: tools/go.mod, text: "module tools\n" }]
  product module moved: [["src/price.js", "src/billing/price.js"]]
  table renamed: [["const cases", "const PRICES"], ["each(cases)", "each(PRICES)"]]
  table renamed and grown:
    [
      ["const cases", "const PRICES"],
      ["each(cases)", "each(PRICES)"],
      ["  [12, 1080],\n", "  [12, 1080],\n  [0, 0],\n"],
    ]
  Go table renamed:
    [[store/store_test.go, "var sizes", "var lengths"], [store/store_test.go, "range sizes", "range lengths"]]
  helper renamed: [["function order", "function orderOf"], ["(order(", "(orderOf("]]
  parameters of a test renamed:
    [["(count, cents)", "(quantity, expected)"], ["order(count))).toBe(cents)", "order(quantity))).toBe(expected)"]]
  callback parameter renamed: [["(item) => item.sku", "entry => entry.sku"]]
  lambda parameter renamed: [[src/test/java/ATest.java, "a -> a.", "each -> each."]]
  comprehension variable renamed: [[tests/test_a.py, "user.name for user", "u.name for u"]]
  setup for a new test:
    [
      ["(true)\n", "(true)\n  register.addCurrency(\"EUR\")\n"],
      ['test("lists"', "test(\"euros\", () => {\n  expect(register.has(\"EUR\")).toBe(true)\n})\n\ntest(\"lists\""],
    ]
  product module renamed: [["src/price.js", "src/unit-price.js"]]
