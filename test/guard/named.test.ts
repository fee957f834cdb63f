import { expect, test } from "vitest"
import { testsAmong } from "../../src/guard/named.ts"

test.each([
  [
    "test/a.test.js",
    `describe("math", () => { it("adds", () => { expect(1).toBe(1) }); it.skip("halves", () => {}) })`,
    ["adds", "Math  Adds", "math › adds", "test/a.test.js > math > adds"],
    ["halves", "other > adds", "test/b.test.js > math > adds", "add"],
  ],
  [
    "tests/test_x.py",
    `@pytest.mark.parametrize("n", [1])\ndef test_p(n):\n    assert n\nclass TestA:\n    def test_b(self):\n        assert 1\n`,
    ["test_p[1]", "tests.test_x.TestA.test_b", "tests/test_x.py::TestA::test_b"],
    ["test_p[7]", "TestB.test_b"],
  ],
  [
    "src/test/java/a/FooTest.java",
    "class FooTest {\n  @Test\n  void addsUp() { assertTrue(true); }\n}\n",
    ["a.FooTest#addsUp", "addsUp()"],
    ["BarTest#addsUp"],
  ],
  ["spec/a_spec.rb", `it "adds up" do\nend\n`, ["adds up"], ["halves"]],
  ["lib/a.rb", "# adds up\n", [], ["adds up"]],
])("%s has its tests under the names that runners print", (path, text, present, absent) => {
  expect(testsAmong([...present, ...absent], path, text)).toEqual(present)
})
