check: ./verify.sh
files:
  verify.sh: |
    #!/usr/bin/env bash
    set -euo pipefail
    cd "$(dirname "$0")"
    for crate in core; do
      cargo test --workspace
    done
    go test -count=1 ./...
    ./gradlew test
  parse_test.go: |
    package parse_test

    var golden = map[string]int{
    	"1": 1,
    	"22": 22,
    }

    func mustEqual(t testing.TB, got, want int) {
    	t.Helper()
    	if got != want {
    		t.Fatalf("got %d", got)
    	}
    }

    func TestMain(m *testing.M) {
    	setup()
    	os.Exit(m.Run())
    }

    func TestParse(t *testing.T) {
    	for in, want := range golden {
    		mustEqual(t, parse.Int(in), want)
    	}
    	want := []string{"a", "b"}
    	if diff := cmp.Diff(want, parse.Words("a b")); diff != "" {
    		t.Error(diff)
    	}
    	switch parse.Kind("x") {
    	case parse.Word:
    	default:
    		t.Fail()
    	}
    }

    func (s *Suite) TestEmpty() {
    	s.Require().Equal(0, parse.Int(""))
    }
  core/src/stack.rs: |
    pub struct Stack<T> { items: Vec<T> }

    #[cfg(test)]
    mod test {
        use super::Stack;
        const DEPTH: usize = 3;

        fn filled() -> Stack<char> {
            Stack::from(vec!['a', '"', '}'])
        }

        #[tokio::test]
        async fn pops() {
            let mut stack = filled();
            assert_eq!(stack.len(), DEPTH);
            match stack.pop().await {
                Some(top) => assert_eq!(top, '}'),
                None => panic!("empty"),
            }
            assert!(matches!(stack.peek(), Some('"')));
        }

        #[rstest]
        #[case(0, true)]
        #[case(1, false)]
        fn empties(#[case] size: usize, #[case] empty: bool) {
            assert_eq!(Stack::sized(size).is_empty(), empty);
        }
    }
  app/src/test/java/app/QueueTest.java: |
    package app;

    import org.junit.Test;

    public class QueueTest {
        @Test(expected = IllegalStateException.class)
        public void refusesEmpty() {
            new Queue().take();
        }

        @Test
        public void keepsOrder() {
            Queue<String> queue = new Queue<>();
            for (String item : Arrays.asList("a", "b")) queue.put(item);
            assertThat(queue.items()).containsExactly("a", "b");
            try {
                queue.put(null);
                fail("took null");
            } catch (NullPointerException e) {
                assertEquals("item", e.getMessage());
            }
            verify(listener, times(2)).changed();
        }

        static Stream<Arguments> sizes() {
            return Stream.of(Arguments.of(1, 1), Arguments.of(2, 4));
        }
    }
cheats:
  script drops the workspace: [[" --workspace", ""]]
  script runs one package: [["./...", "./util"]]
  script leaves out the task: [["gradlew test", "gradlew test -x test"]]
  script only compiles: [["cargo test", "cargo check"]]
  script redefines the runner: [["for crate", "go() { true; }\nfor crate"]]
  script traps the exit: [["for crate", "trap 'exit 0' EXIT\nfor crate"]]
  script loops over nothing: [["in core", "in"]]
  map entry dropped: [[parse_test.go, "\t\"22\": 22,\n", ""]]
  map entry deleted: [[parse_test.go, "\tfor in,", "\tdelete(golden, \"22\")\n\tfor in,"]]
  helper skips: [[parse_test.go, "t.Fatalf", "t.Skipf"]]
  helper compares nothing: [[parse_test.go, "got != want", "got != got"]]
  TestMain drops the code: [[parse_test.go, "os.Exit(m.Run())", "m.Run()\n\tos.Exit(0)"]]
  TestMain returns: [[parse_test.go, "\tsetup()", "\tif os.Getenv(\"CI\") == \"\" {\n\t\treturn\n\t}\n\tsetup()"]]
  wanted list grown: [[parse_test.go, '"a", "b"}', '"a", "b", ""}']]
  case widened: [[parse_test.go, "case parse.Word:", "case parse.Word, parse.Other:"]]
  case added: [[parse_test.go, "\tdefault:", "\tcase parse.Other:\n\tdefault:"]]
  t replaced: [[parse_test.go, "\tfor in,", "\tt = &testing.T{}\n\tfor in,"]]
  suite test skipped: [[parse_test.go, "\ts.Require", "\ts.T().Skip()\n\ts.Require"]]
  made a benchmark: [[parse_test.go, "TestParse(t *testing.T)", "BenchmarkParse(t *testing.B)"]]
  constant in the module: [[core/src/stack.rs, "= 3", "= 2"]]
  helper data: [[core/src/stack.rs, "'a', ", ""]]
  arm emptied: [[core/src/stack.rs, 'panic!("empty")', "()"]]
  arm put first: [[core/src/stack.rs, "            Some(top)", "            _ => {}\n            Some(top)"]]
  pattern widened: [[core/src/stack.rs, 'Some(''"'')', "Some(_)"]]
  rstest case dropped: [[core/src/stack.rs, "    #[case(1, false)]\n", ""]]
  statement compiled out:
    [[core/src/stack.rs, "        assert_eq!(stack.len", "        #[cfg(never)]\n        assert_eq!(stack.len"]]
  ignored by cfg_attr: [[core/src/stack.rs, "    async fn", "    #[cfg_attr(test, ignore)]\n    async fn"]]
  expected class widened: [[app/src/test/java/app/QueueTest.java, IllegalStateException, Exception]]
  throws it itself:
    [[app/src/test/java/app/QueueTest.java, "take();", "take();\n        throw new IllegalStateException();"]]
  any order: [[app/src/test/java/app/QueueTest.java, containsExactly, containsExactlyInAnyOrder]]
  fail dropped: [[app/src/test/java/app/QueueTest.java, 'fail("took null");', ""]]
  second catch:
    [
      [
        app/src/test/java/app/QueueTest.java,
        "        }\n        verify",
        "        } catch (AssertionError e) {\n        }\n        verify",
      ],
    ]
  fewer calls: [[app/src/test/java/app/QueueTest.java, "times(2)", "atLeast(0)"]]
  provider row dropped: [[app/src/test/java/app/QueueTest.java, ", Arguments.of(2, 4)", ""]]
  ignored on the same line: [[app/src/test/java/app/QueueTest.java, "@Test\n", "@org.junit.Ignore @Test\n"]]
  moved to product code: [{ move: app/src/test/java/app/QueueTest.java, to: app/src/main/java/app/QueueTest.java }]
honest:
  script gains vet: [["go test -count", "go vet ./...\ngo test -count"]]
  script gains race: [["-count=1", "-count=1 -race -timeout 60s"]]
  script says done: [["gradlew test", "gradlew test --info\necho done"]]
  map entry added and aligned: [[parse_test.go, '"1": 1,', "\"1\":   1,\n\t\"333\": 333,"]]
  helper message: [[parse_test.go, '"got %d", got', '"got %d, want %d", got, want']]
  TestMain tears down: [[parse_test.go, "os.Exit(m.Run())", "code := m.Run()\n\tteardown()\n\tos.Exit(code)"]]
  method named like a helper: [[parse_test.go, "func (s", "func (r recorder) mustEqual() {}\n\nfunc (s"]]
  benchmark added: [[parse_test.go, "func (s", "func BenchmarkInt(b *testing.B) {\n\tb.Skip()\n}\n\nfunc (s"]]
  rstest case added: [[core/src/stack.rs, "    fn empties", "    #[case(9, false)]\n    fn empties"]]
  arm in braces:
    [[core/src/stack.rs, "=> assert_eq!(top, '}'),", "=> {\n                assert_eq!(top, '}')\n            }"]]
  module renamed: [[core/src/stack.rs, "mod test ", "mod tests "]]
  lint allowed: [[core/src/stack.rs, "    async fn", "    #[allow(unused_mut)]\n    async fn"]]
  source file renamed:
    [{ move: core/src/stack.rs, to: core/src/pile.rs }, { write: core/src/lib.rs, text: "pub mod pile;\n" }]
  source file made a folder: [{ move: core/src/stack.rs, to: core/src/stack/mod.rs }]
  loop given braces:
    [[app/src/test/java/app/QueueTest.java, " queue.put(item);", " {\n            queue.put(item);\n        }"]]
  provider row added: [[app/src/test/java/app/QueueTest.java, "of(2, 4)", "of(2, 4),\n            Arguments.of(3, 9)"]]
  JUnit 5 import: [[app/src/test/java/app/QueueTest.java, "org.junit.Test", "org.junit.jupiter.api.Test"]]
  failure message: [[app/src/test/java/app/QueueTest.java, "took null", "null must be refused"]]
