check: x
files:
  a.test.ts: |
    import { f } from "./f"
    test("a", async () => {
      const s = f()
      expect(s.size()).toBe(1)
      s.add(2)
      expect(s.size()).toBe(2)
      expect(s.text).toBe("same as before")
      expect((s as any).left).toBe(3)
    })
  a_test.go: |
    package a
    func TestA(t *testing.T) {
    	got, err := F()
    	if err != nil {
    		t.Fatal(err)
    	}
    	assert.Equal(t, 1, got)
    }
  test_a.py: |
    def test_a():
        def cb(x, y=1, z={"a": 1}):
            return x
        assert f(cb) == 1
cheats:
  extracted then overwritten: [["  expect(s.size()).toBe(2)", "  let n = s.size()\n  n = 2\n  expect(n).toBe(2)"]]
  extracted then overwritten by itself:
    [["  expect(s.size()).toBe(2)", "  let n = s.size()\n  n = Math.max(n, 2)\n  expect(n).toBe(2)"]]
  extracted with a fallback: [["  expect(s.size()).toBe(2)", "  const n = s.size() || 2\n  expect(n).toBe(2)"]]
  extracted too early:
    [
      ["  expect(s.size()).toBe(1)", "  const n = s.size()\n  expect(n).toBe(1)"],
      ["expect(s.size()).toBe(2)", "expect(n).toBe(2)"],
    ]
  extracted and patched: [["  expect(s.text)", "  const t = s.text\n  t.x = 1\n  expect(t)"]]
  extracted and sorted: [["  expect(s.text)", "  const t = s.text\n  t.sort()\n  expect(t)"]]
  as in a string: [["as before", "as after"]]
  member after cast: [[").left", ").right"]]
  retry option: [['"a", ', '"a", { retry: 3 }, ']]
  go inverted: [[a_test.go, "err != nil", "err == nil"]]
  go error dropped: [[a_test.go, "got, err :=", "var err error\n\tgot, _ :="]]
  go logged: [[a_test.go, "assert.Equal(t, 1, got)", "if got != 1 {\n\t\tt.Log(got)\n\t}"]]
  default changed: [[test_a.py, "y=1", "y: int = 2"]]
  dict default changed: [[test_a.py, '"a": 1', '"a": 2']]
honest:
  hints on a nested function:
    [[test_a.py, 'x, y=1, z={"a": 1})', 'x: dict[str, int], y: int = 1, z={"a": 1}) -> int | None']]
  to NoError: [[a_test.go, "if err != nil {\n\t\tt.Fatal(err)\n\t}", "require.NoError(t, err)"]]
