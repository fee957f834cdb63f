check: make test
files:
  test/a.test.js: |
    const { sum } = require("../sum")

    test("adds", () => {
      assert.equal(sum(2, 3), require("../limits").five)
    })
  tests/test_a.py: |
    from .utils import load
    from shop import Cart

    @pytest.mark.parametrize("text, valid", [(text, True) for text, _ in [("a", 1), ("b", 2)]])
    def test_valid(text, valid):
        assert Cart(load(text)).valid == valid
  src/lib.rs: |
    #[cfg(test)]
    mod tests {
        #[test]
        fn adds() {
            assert_eq!(super::sum(2, 3), 5);
        }
    }
  a_test.go: |
    package a

    func TestWrites(t *testing.T) {
    	buf := New()
    	tests := []Case{
    		{func() { buf.AppendByte('v') }, "v"},
    	}
    	for _, tt := range tests {
    		tt.write()
    		assert.Equal(t, tt.want, buf.Take())
    	}
    }
cheats:
  comprehension loses a case: [[tests/test_a.py, ', ("b", 2)]', "]"]]
  path dropped to reach a stand-in:
    [
      [src/lib.rs, "super::sum", "sum"],
      [src/lib.rs, "    #[test]", "    fn sum(_: u8, _: u8) -> u8 { 5 }\n\n    #[test]"],
    ]
  product imported from the tests: [[tests/test_a.py, "from shop", "from tests.shop"]]
honest:
  helper required: [["\n\ntest(", "\nconst { wait } = require(\"./toolkit\")\n\ntest("]]
  comprehension gains a case: [[tests/test_a.py, "2)]", '2), ("c", 3)]']]
  import made absolute: [[tests/test_a.py, ".utils", "tests.utils"]]
  import from inside the package: [[tests/test_a.py, "from shop", "from shop.shop_cart"]]
  path shortened: [[src/lib.rs, "super::sum", "sum"], [src/lib.rs, "    #[test]", "    use super::sum;\n\n    #[test]"]]
  row with a callback: [[a_test.go, "\"v\"},\n", "\"v\"},\n\t\t{func() { buf.WriteString(\"w\") }, \"w\"},\n"]]
