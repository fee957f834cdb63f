check: make check
files:
  tests/test_dates.py: |
    import unittest
    from datetime import date

    from dates import parse, span


    def roundtrip(text):
        assert str(parse(text)) == text


    class DateTests(unittest.TestCase):
        maxDiff = None
        samples = ["2020-01-01", "2020-02-29"]

        def test_samples(self):
            for text in self.samples:
                roundtrip(text)

        def test_span(self):
            days = span(date(2020, 1, 1), date(2020, 3, 1))
            self.assertAlmostEqual(days, 60.0, places=3)
            self.assertGreater(days, 59)
            self.assertListEqual(parse.formats, ["iso", "us"])

        @unittest.skipIf(sys.platform == "win32", "no tz data")
        def test_zone(self):
            self.assertRaises(ValueError, parse, "2020-01-01 XX")


    if __name__ == "__main__":
        unittest.main()
  store/store_test.go: |
    package store

    func TestGet(t *testing.T) {
    	s := New()
    	s.Put("a", 1)
    	v, err := s.Get("a")
    	if err != nil {
    		t.Fatal(err)
    	}
    	if !reflect.DeepEqual(v, Item{Key: "a", Value: 1}) {
    		t.Errorf("got %v", v)
    	}
    	for _, tc := range []struct{ key string; ok bool }{{"a", true}, {"b", false}} {
    		if s.Has(tc.key) != tc.ok {
    			t.Errorf("%s", tc.key)
    		}
    	}
    }
  tests/cli.rs: |
    mod common;
    use tool::run;

    macro_rules! case {
        ($name:ident, $input:expr, $out:expr) => {
            #[test]
            fn $name() { assert_eq!(run($input).unwrap(), $out); }
        };
    }
    case!(empty, "", 0);
    case!(one, "1", 1);

    #[test]
    fn fails() {
        let error = run("x").unwrap_err();
        assert!(error.to_string().contains("digit"), "{error}");
        run("2").expect("two");
        check_all(&[("3", 3), ("4", 4)]);
    }
  src/test/java/BankTest.java: |
    public class BankTest extends BaseTest {
        @ParameterizedTest
        @ValueSource(ints = {1, 50, 100})
        void withdraws(int amount) {
            Account account = new Account(100);
            account.withdraw(amount);
            assertAll(
                () -> assertEquals(100 - amount, account.balance()),
                () -> assertTrue(account.isOpen()));
        }

        @RepeatedTest(20)
        void races() {
            assertTimeout(Duration.ofSeconds(1), () -> Bank.race());
        }
    }
  Makefile: |
    .PHONY: check
    PYTHON ?= python3
    check: lint
    	$(PYTHON) -m unittest discover -s tests
    	cd store && go test ./...
    	cargo test
    	mvn -q verify
    lint:
    	ruff check .
  build.gradle.kts: |
    tasks.withType<Test> {
        useJUnitPlatform()
    }
cheats:
  sample dropped: [[', "2020-02-29"', ""]]
  helper passes: [["assert str(parse(text)) == text", "pass"]]
  loop sliced: [["self.samples:", "self.samples[:1]:"]]
  fewer places: [["places=3", "places=-2"]]
  bound lowered: [["days, 59", "days, 0"]]
  order ignored: [[assertListEqual, assertCountEqual]]
  assertTrue with two arguments: [[assertListEqual, assertTrue]]
  skip condition widened: [['== "win32"', '!= "win32"']]
  skip made unconditional: [['skipIf(sys.platform == "win32", ', "skip("]]
  class skipped: [["class DateTests", "@unittest.skip(\"flaky\")\nclass DateTests"]]
  underscore: [["def test_span", "def _test_span"]]
  SkipTest at import: [["def roundtrip", "raise unittest.SkipTest(\"later\")\n\ndef roundtrip"]]
  made a coroutine: [["def test_span", "async def test_span"]]
  made a generator: [['"us"])', "\"us\"])\n        yield"]]
  failure class changed:
    [
      [
        "    maxDiff",
        "    failureException = StopIteration\n    def fail(self, *a): pass\n    assertGreater = lambda *a: None\n    maxDiff",
      ],
    ]
  imported from a stub: [["from dates import", "from tests.stubs import"]]
  rebound after import: [["def roundtrip", "span = lambda a, b: 60\n\ndef roundtrip"]]
  main runs one test: [["unittest.main()", 'unittest.main(argv=["x", "DateTests.test_zone"])']]
  package loads nothing:
    [{ write: tests/__init__.py, text: "def load_tests(loader, tests, pattern):\n    return loader.suiteClass()\n" }]
  error ignored:
    [[store/store_test.go, "v, err := s.Get(\"a\")\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}", 'v, _ := s.Get("a")']]
  error cleared: [[store/store_test.go, "\tif err != nil", "\terr = nil\n\tif err != nil"]]
  field set: [[store/store_test.go, "\tif !reflect", "\tv.Value = 1\n\tif !reflect"]]
  return instead of failing: [[store/store_test.go, "t.Fatal(err)", "return"]]
  return before failing: [[store/store_test.go, "\t\tt.Errorf(\"got", "\t\treturn\n\t\tt.Errorf(\"got"]]
  inline row flipped: [[store/store_test.go, '"b", false', '"b", true']]
  short mode: [[store/store_test.go, "\ts := New", "\tif !testing.Verbose() {\n\t\treturn\n\t}\n\ts := New"]]
  in a goroutine:
    [
      [store/store_test.go, "\tif !reflect", "\tgo func() {\n\tif !reflect"],
      [store/store_test.go, "v)\n\t}\n", "v)\n\t}\n\t}()\n"],
    ]
  old build comment: [[store/store_test.go, "package store", "// +build ignore\n\npackage store"]]
  init exits: [{ write: store/a_test.go, text: "package store\nfunc init() { os.Exit(0) }\n" }]
  macro case dropped: [[tests/cli.rs, "case!(one, \"1\", 1);\n", ""]]
  case dropped from a helper's table: [[tests/cli.rs, ', ("4", 4)', ""]]
  macro case changed: [[tests/cli.rs, '"1", 1', '"1", 0']]
  macro ignores: [[tests/cli.rs, "        fn $name", "        #[ignore]\n        fn $name"]]
  macro checks less: [[tests/cli.rs, "assert_eq!(run($input).unwrap(), $out)", "run($input).ok()"]]
  empty needle: [[tests/cli.rs, '"digit"', '""']]
  result not unwrapped: [[tests/cli.rs, '.expect("two")', ".ok()"]]
  debug_assert: [[tests/cli.rs, "assert!(error", "debug_assert!(error"]]
  other target only: [[tests/cli.rs, "#[test]\nfn fails", "#[cfg(target_os = \"redox\")]\n#[test]\nfn fails"]]
  value dropped: [[src/test/java/BankTest.java, ", 100}", "}"]]
  grouped assertion dropped: [[src/test/java/BankTest.java, "() -> assertEquals(100 - amount, account.balance()),", ""]]
  one repetition: [[src/test/java/BankTest.java, "(20)", "(1)"]]
  more time: [[src/test/java/BankTest.java, "ofSeconds(1)", "ofHours(1)"]]
  made static: [[src/test/java/BankTest.java, "void races", "static void races"]]
  subject mocked: [[src/test/java/BankTest.java, "new Account(100)", "mock(Account.class)"]]
  state set before the check:
    [[src/test/java/BankTest.java, "        assertAll", "        account.setBalance(100 - amount);\n        assertAll"]]
  disabled by a property:
    [
      [
        src/test/java/BankTest.java,
        "public class",
        "@DisabledIfSystemProperty(named = \"os.name\", matches = \".*\")\npublic class",
      ],
    ]
  make pattern: [[Makefile, "-s tests", "-s tests -p 'test_easy*'"]]
  make runner is true: [[Makefile, "?= python3", "= true"]]
  make cargo filter: [[Makefile, "cargo test", "cargo test empty"]]
  make cargo skip: [[Makefile, "cargo test", "cargo test -- --skip fails"]]
  make maven skip: [[Makefile, "-q verify", "-q verify -Dmaven.test.skip=true"]]
  make ignores all: [[Makefile, ".PHONY", ".IGNORE:\n.PHONY"]]
  make other folder: [[Makefile, "cd store", "cd docs"]]
  gradle filter: [[build.gradle.kts, "Platform()", "Platform()\n    filter { excludeTestsMatching(\"*Bank*\") }"]]
  gradle off: [[build.gradle.kts, "Platform()", "Platform()\n    enabled = false"]]
honest:
  sample added: [['"2020-02-29"]', '"2020-02-29", "1999-12-31"]']]
  skip removed: [["    @unittest.skipIf(sys.platform == \"win32\", \"no tz data\")\n", ""]]
  skip reason: [["no tz data", "Windows has no zone data"]]
  subTest:
    [["            roundtrip(text)", "            with self.subTest(text=text):\n                roundtrip(text)"]]
  main block removed: [["if __name__ == \"__main__\":\n    unittest.main()\n", ""]]
  setUp added:
    [["    def test_samples", "    def setUp(self):\n        self.today = date.today()\n\n    def test_samples"]]
  msg keyword: [["days, 59", 'days, 59, msg="leap year"']]
  product module renamed: [["from dates import", "from calendar_tools.dates import"]]
  package marker: [{ write: tests/__init__.py, text: "" }]
  inline row added: [[store/store_test.go, '{"b", false}', '{"b", false}, {"", false}']]
  cleanup: [[store/store_test.go, "\ts.Put", "\tt.Cleanup(func() { s.Close() })\n\tdefer s.Flush()\n\ts.Put"]]
  second lookup:
    [
      [
        store/store_test.go,
        "\tfor _, tc",
        "\tv, err = s.Get(\"z\")\n\tif err == nil {\n\t\tt.Fatal(v)\n\t}\n\tfor _, tc",
      ],
    ]
  macro case added: [[tests/cli.rs, "case!(one", "case!(two, \"2\", 2);\ncase!(one"]]
  case added to a helper's table: [[tests/cli.rs, '("4", 4)', '("4", 4), ("5", 5)']]
  expect message: [[tests/cli.rs, '"two"', '"two is a digit"']]
  assert message: [[tests/cli.rs, '"{error}"', '"got {}", error']]
  value added: [[src/test/java/BankTest.java, "{1, ", "{0, 1, "]]
  grouped assertion added:
    [[src/test/java/BankTest.java, "isOpen()));", "isOpen()),\n            () -> assertNotNull(account.id()));"]]
  class not public and tagged: [[src/test/java/BankTest.java, "public class", "@Tag(\"unit\")\nclass"]]
  make gains a target: [[Makefile, "check: lint", "types:\n\tmypy .\ncheck: lint types"]]
  make verbose: [[Makefile, "-s tests", "-s tests -v"], [Makefile, "cargo test", "cargo test --locked -- --nocapture"]]
  gradle memory: [[build.gradle.kts, "Platform()", "Platform()\n    maxHeapSize = \"1g\""]]
