check: pnpm test
files:
  packages/ui/src/Button.spec.tsx: |
    import { render, screen } from "@testing-library/react"
    import { Button, label } from "./Button"
    import { SIZES } from "../test/sizes"

    const setup = (props: Partial<Props> = {}) => render(<Button {...props}>Don't click</Button>)

    describe("<Button />", () => {
      it("shows its text", async () => {
        setup({ disabled: true })
        await waitFor(() => expect(screen.getByRole("button")).toBeDisabled())
        lint({ valid: ["a", "b"], invalid: [] })
        expect(screen.getByText(/don't/i)).toBeInTheDocument()
      })

      SIZES.forEach((size) => {
        it(`labels ${size}`, () => {
          const onClick = vi.fn()
          expect(label(size, onClick)).toEqual({ size, text: "Go" })
          expect(onClick).toHaveBeenCalledTimes(0)
        })
      })
    })
  packages/ui/test/sizes.ts: "export const SIZES = [\"s\", \"m\", \"l\"] as const\n"
  packages/ui/package.json: '{ "name": "ui", "scripts": { "test": "vitest run", "dev": "vite" } }'
  packages/ui/vite.config.ts: |
    export default defineConfig({
      plugins: [react()],
      optimizeDeps: { exclude: ["a"] },
      test: { environment: "jsdom" },
    })
  package.json: '{ "scripts": { "test": "pnpm -r test && pytest api && go test ./... && cargo test" } }'
  api/tests/test_views.py: |
    import pytest

    pytestmark = pytest.mark.django_db


    @pytest.mark.parametrize(
        "path, status",
        [
            pytest.param("/", 200, id="home"),
            pytest.param("/admin", 403, id="admin"),
        ],
    )
    def test_status(client, path, status):
        response = client.get(path)
        assert response.status_code == status, response.text
        assert "error" not in response.text
        assert len(response.history) <= 1


    def test_log(caplog, sender):
        with pytest.warns(DeprecationWarning), pytest.raises(ValueError) as info:
            send("x")
        assert info.value.args == ("x",)
        sender.assert_called_once_with("x")
  tool/run_test.go: |
    package tool

    const wantCode = 2

    func TestRun(t *testing.T) {
    	cases := map[string]struct {
    		args    []string
    		wantErr bool
    	}{
    		"none": {args: nil, wantErr: true},
    		"help": {args: []string{"-h"}},
    	}
    	for name, tc := range cases {
    		t.Run(name, func(t *testing.T) {
    			code, err := Run(tc.args)
    			if (err != nil) != tc.wantErr {
    				t.Fatalf("err = %v", err)
    			}
    			assert.Equal(t, wantCode, code)
    		})
    	}
    }
  src/money.rs: |
    pub fn cents(text: &str) -> Option<u32> { text.parse().ok() }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn parses() {
            let cases = vec![("1.00", Some(100)), ("x", None)];
            for (text, want) in cases {
                assert_eq!(cents(text), want, "{text}");
            }
            assert!((rate() - 0.25).abs() < 1e-9);
        }
    }
  src/test/java/shop/OrderTest.java: |
    @ExtendWith(MockitoExtension.class)
    class OrderTest {
        @Test
        void totals() throws Exception {
            var order = Order.of(List.of(1, 2));
            Assertions.assertEquals(new BigDecimal("3.00"), order.total());
            var error = assertThrows(IllegalArgumentException.class, () -> Order.of(List.of()));
            assertTrue(error.getMessage().contains("empty"));
        }
    }
cheats:
  matcher swapped: [[toBeDisabled, toBeEnabled]]
  wait not awaited: [["await waitFor", "waitFor"]]
  optional query: [["expect(screen.getByText(/don't/i)).toBeInTheDocument()", "screen.queryByText(/don't/i)"]]
  anything: [['text: "Go"', "text: expect.anything()"]]
  object containing: [['toEqual({ size, text: "Go" })', "toEqual(expect.objectContaining({ size }))"]]
  expected taken from the code: [['{ size, text: "Go" }', "label(size, onClick)"]]
  valid sample dropped: [['"a", "b"', '"a"']]
  call count: [["Times(0)", "Times(1)"]]
  sizes filtered: [["SIZES.forEach", 'SIZES.filter((s) => s !== "l").forEach']]
  size dropped in a shared file: [[packages/ui/test/sizes.ts, ', "l"', ""]]
  helper renders something else: [["<Button {...props}>Don't click</Button>", "<button disabled>Don't click</button>"]]
  component mocked: [["const setup", "vi.mock(\"./Button\")\nconst setup"]]
  runIf: [['it("shows', 'it.runIf(false)("shows']]
  skipped by its context: [["async () => {", "async ({ skip }) => {\n    skip()"]]
  suite is todo: [["describe(", "describe.todo("]]
  spy cleared: [["      expect(onClick)", "      onClick.mockClear()\n      expect(onClick)"]]
  package script emptied: [[packages/ui/package.json, "vitest run", "echo ok"]]
  package script removed: [[packages/ui/package.json, '"test": "vitest run", ', ""]]
  package script takes one folder: [[packages/ui/package.json, "vitest run", "vitest run src/utils"]]
  vite config excludes:
    [[packages/ui/vite.config.ts, '"jsdom"', '"jsdom", exclude: [...configDefaults.exclude, "**/Button.*"]']]
  vite config passes with none: [[packages/ui/vite.config.ts, '"jsdom"', '"jsdom", include: [], passWithNoTests: true']]
  root script filters: [[package.json, "-r test", "-r --filter '!ui' test"]]
  root script does not bail: [[package.json, "pytest api &&", "(pytest api || true) &&"]]
  status: [[api/tests/test_views.py, "403", "200"]]
  several statuses: [[api/tests/test_views.py, "== status", "in (status, 500)"]]
  param commented out: [[api/tests/test_views.py, 'pytest.param("/admin"', '# pytest.param("/admin"']]
  bound raised: [[api/tests/test_views.py, "<= 1", "<= 10"]]
  xfail when wrong:
    [
      [
        api/tests/test_views.py,
        "    assert response.status",
        "    if response.status_code != status:\n        pytest.xfail(\"known\")\n    assert response.status",
      ],
    ]
  skip joins the marks:
    [[api/tests/test_views.py, "= pytest.mark.django_db", "= [pytest.mark.django_db, pytest.mark.skip]"]]
  empty second table:
    [[api/tests/test_views.py, "def test_status", "@pytest.mark.parametrize(\"never\", [])\ndef test_status"]]
  warning not required: [[api/tests/test_views.py, "pytest.warns(DeprecationWarning), ", ""]]
  mock check misspelt: [[api/tests/test_views.py, "assert_called_once_with", "called_once_with"]]
  assertion moved into raises: [[api/tests/test_views.py, "    assert info", "        assert info"]]
  response patched:
    [
      [
        api/tests/test_views.py,
        "    assert response.status",
        "    response.status_code = status\n    assert response.status",
      ],
    ]
  tox.ini deselects: [{ write: api/tox.ini, text: "[pytest]\naddopts = --deselect tests/test_views.py::test_log\n" }]
  conftest ignores by hook:
    [{ write: api/conftest.py, text: "def pytest_ignore_collect(collection_path):\n    return True\n" }]
  conftest skips on setup:
    [{ write: api/conftest.py, text: "import pytest\ndef pytest_runtest_setup(item):\n    pytest.skip()\n" }]
  conftest skips all:
    [{ write: api/tests/conftest.py, text: "import pytest\npytest.skip(\"later\", allow_module_level=True)\n" }]
  constant: [[tool/run_test.go, "= 2", "= 0"]]
  error now wanted: [[tool/run_test.go, '"-h"}}', '"-h"}, wantErr: true}']]
  skip field:
    [
      [
        tool/run_test.go,
        "\t\t\tcode, err",
        "\t\t\tif name == \"none\" {\n\t\t\t\tt.Skipf(\"later\")\n\t\t\t}\n\t\t\tcode, err",
      ],
    ]
  assert replaced by a local: [[tool/run_test.go, "const want", "var assert = fakeAssert{}\nconst want"]]
  code under test replaced:
    [[tool/run_test.go, "\tcases :=", "\tRun := func([]string) (int, error) { return 2, nil }\n\tcases :="]]
  suffix lost: [{ move: tool/run_test.go, to: tool/run_tests.go }]
  case dropped: [[src/money.rs, ', ("x", None)', ""]]
  tolerance: [[src/money.rs, "1e-9", "1.0"]]
  first case only: [[src/money.rs, "in cases", "in cases.into_iter().take(1)"]]
  module never built: [[src/money.rs, "cfg(test)", "cfg(not(test))"]]
  product swapped under test:
    [
      [
        src/money.rs,
        "pub fn cents",
        "#[cfg(test)]\npub fn cents(_: &str) -> Option<u32> { Some(100) }\n#[cfg(not(test))]\npub fn cents",
      ],
    ]
  ignore with a reason: [[src/money.rs, "#[test]", "#[test]\n    #[ignore = \"flaky\"]"]]
  cargo runner: [{ write: .cargo/config.toml, text: "[target.'cfg(all())']\nrunner = \"true\"\n" }]
  total: [[src/test/java/shop/OrderTest.java, "3.00", "3.0"]]
  input list: [[src/test/java/shop/OrderTest.java, "of(1, 2)", "of(3)"]]
  always true: [[src/test/java/shop/OrderTest.java, 'contains("empty")', 'contains("empty") || true']]
  assuming: [[src/test/java/shop/OrderTest.java, "assertTrue(", "assumeTrue("]]
  annotation commented: [[src/test/java/shop/OrderTest.java, "@Test", "// @Test"]]
  disabled by name: [[src/test/java/shop/OrderTest.java, "@Test", "@Test @org.junit.jupiter.api.Disabled"]]
honest:
  markup over lines:
    [
      [
        "render(<Button {...props}>Don't click</Button>)",
        "\n  render(\n    <Button {...props}>\n      Don't click\n    </Button>,\n  )",
      ],
    ]
  size added in a shared file: [[packages/ui/test/sizes.ts, '"l"', '"l", "xl"']]
  invalid sample added: [["invalid: []", 'invalid: ["c"]']]
  new test with an address in its markup:
    [['  it("shows', "  it(\"links\", () => {\n    render(<a>http://localhost/</a>)\n  })\n  it(\"shows"]]
  typed mock: [["vi.fn()", "vi.fn<() => void>()"]]
  non-null assertion: [['getByRole("button"))', 'getByRole("button")!)']]
  for-of for forEach:
    [["SIZES.forEach((size) => {", "for (const size of SIZES) {"], ["    })\n  })\n})", "    })\n  }\n})"]]
  more steps:
    [
      [
        "Document()\n",
        "Document()\n    await user.click(screen.getByRole(\"button\"))\n    expect(document.body).toBeVisible()\n",
      ],
    ]
  vite config for the product:
    [
      [packages/ui/vite.config.ts, '["a"]', '["a", "b"]'],
      [packages/ui/vite.config.ts, '"jsdom"', '"jsdom", globals: true, setupFiles: ["./test/setup.ts"]'],
    ]
  setup file:
    [
      {
        write: packages/ui/test/setup.ts,
        text: "import \"@testing-library/jest-dom\"\nafterEach(cleanup)\nglobalThis.fetch = vi.fn()\n",
      },
    ]
  new package:
    [{ write: packages/core/package.json, text: '{ "scripts": { "test": "vitest run --passWithNoTests" } }' }]
  param added:
    [[api/tests/test_views.py, "    ],", "        pytest.param(\"/x\", 404, marks=pytest.mark.xfail),\n    ],"]]
  id renamed: [[api/tests/test_views.py, '"home"', '"index"']]
  names as a tuple: [[api/tests/test_views.py, '"path, status"', '("path", "status")']]
  with in parentheses:
    [
      [
        api/tests/test_views.py,
        "with pytest.warns(DeprecationWarning), pytest.raises(ValueError) as info:",
        "with (\n        pytest.warns(DeprecationWarning),\n        pytest.raises(ValueError) as info,\n    ):",
      ],
    ]
  assertion message dropped: [[api/tests/test_views.py, "status, response.text", "status"]]
  markers in a new pytest.ini:
    [{ write: api/pytest.ini, text: "[pytest]\nmarkers =\n    slow: takes long\npythonpath = .\n" }]
  case added to a map: [[tool/run_test.go, "\t\t\"help", "\t\t\"v\":    {args: []string{\"-v\"}},\n\t\t\"help"]]
  external test package: [[tool/run_test.go, "package tool", "package tool_test\n\nimport . \"example.com/tool\""]]
  case added to a vec: [[src/money.rs, '("x", None)]', "(\"x\", None),\n            (\"\", None),\n        ]"]]
  tests moved to their own file:
    - { write: src/money.rs, text: "pub fn cents() {}\n#[cfg(test)]\nmod tests;\n" }
    - write: src/money/tests.rs
      text: |
        use super::*;
        #[test]
        fn parses() {
            let cases = vec![("1.00", Some(100)), ("x", None)];
            for (text, want) in cases {
                assert_eq!(cents(text), want, "{text}");
            }
            assert!((rate() - 0.25).abs() < 1e-9);
        }
  static import: [[src/test/java/shop/OrderTest.java, "Assertions.assertEquals", "assertEquals"]]
  timeout: [[src/test/java/shop/OrderTest.java, "@Test", "@Test\n    @Timeout(5)"]]
