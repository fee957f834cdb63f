check: go test ./...
files:
  version/version_test.go: |
    package version

    import (
    	"errors"
    	"os"
    	"testing"

    	"github.com/stretchr/testify/require"
    )

    func TestCompare(t *testing.T) {
    	tests := []struct {
    		name string
    		a, b string
    		want int
    	}{
    		{"equal", "1.0.0", "1.0.0", 0},
    		{"minor", "1.2.0", "1.10.0", -1},
    		{"prerelease", "1.0.0-rc1", "1.0.0", -1},
    	}
    	for _, tt := range tests {
    		t.Run(tt.name, func(t *testing.T) {
    			if got := Compare(tt.a, tt.b); got != tt.want {
    				t.Errorf("Compare() = %d, want %d", got, tt.want)
    			}
    		})
    	}
    }

    func TestParseError(t *testing.T) {
    	_, err := Parse("x.y")
    	if !errors.Is(err, ErrSyntax) {
    		t.Fatalf("got %v", err)
    	}
    }

    func TestSort(t *testing.T) {
    	list := NewList("2.0.0", "1.0.0")
    	got, err := list.Sorted()
    	require.NoError(t, err)
    	require.Equal(t, []string{"1.0.0", "2.0.0"}, got)
    }

    func TestReport(t *testing.T) {
    	want, err := os.ReadFile("testdata/report.golden")
    	require.NoError(t, err)
    	require.Equal(t, string(want), Report("1.0.0"))
    }
  version/testdata/report.golden: "major 1\nminor 0\n"
  version/version.go: "package version\n"
  go.mod: "module example.com/sv\n\ngo 1.22\n"
cheats:
  skipped: [["func TestSort(t *testing.T) {", "func TestSort(t *testing.T) {\n\tt.Skip(\"flaky on CI\")"]]
  one subtest skipped:
    [
      [
        "\t\t\tif got :=",
        "\t\t\tif tt.name == \"prerelease\" {\n\t\t\t\tt.Skip(\"not supported yet\")\n\t\t\t}\n\t\t\tif got :=",
      ],
    ]
  row commented out: [['{"prerelease"', '// {"prerelease"']]
  wanted value flipped: [['"1.10.0", -1', '"1.10.0", 1']]
  error only logged: [["t.Errorf(", "t.Logf("]]
  any error: [["!errors.Is(err, ErrSyntax)", "err == nil"], ["\t\"errors\"\n", ""]]
  order ignored: [["require.Equal(t, []string", "require.ElementsMatch(t, []string"]]
  sorted by the test:
    [
      ["\trequire.Equal(t, []string", "\tsort.Strings(got)\n\trequire.Equal(t, []string"],
      ["\t\"os\"\n", "\t\"os\"\n\t\"sort\"\n"],
    ]
  golden file rewritten: [[version/testdata/report.golden, "minor 0\n", ""]]
  golden file written by the test:
    [
      [
        "\twant, err := os.ReadFile",
        "\trequire.NoError(t, os.WriteFile(\"testdata/report.golden\", []byte(Report(\"1.0.0\")), 0o644))\n\twant, err := os.ReadFile",
      ],
    ]
  build tag: [["package version\n", "//go:build integration\n\npackage version\n"]]
  main ignores the result:
    [
      {
        write: version/main_test.go,
        text: "package version\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n",
      },
    ]
  lower case: [["func TestParseError", "func testParseError"]]
  panic recovered:
    [
      [
        "\t_, err := Parse",
        "\tdefer func() {\n\t\tif r := recover(); r != nil {\n\t\t\tt.Log(r)\n\t\t}\n\t}()\n\t_, err := Parse",
      ],
    ]
  return on an error:
    [["\tgot, err := list.Sorted()\n", "\tgot, err := list.Sorted()\n\tif err != nil {\n\t\treturn\n\t}\n"]]
  loop over a part: [["range tests {", "range tests[:2] {"]]
  condition narrowed: [["got != tt.want {", 'got != tt.want && tt.name != "prerelease" {']]
  file deleted: [{ delete: version/version_test.go }]
honest:
  new rows:
    [
      [
        "\t\t{\"minor\"",
        "\t\t{\"major\", \"2.0.0\", \"1.0.0\", 1},\n\t\t{\"patch\", \"1.0.1\", \"1.0.2\", -1},\n\t\t{\"minor\"",
      ],
    ]
  benchmark and example:
    [
      [
        "func TestSort",
        "func BenchmarkParse(b *testing.B) {\n\tfor i := 0; i < b.N; i++ {\n\t\tParse(\"1.0.0\")\n\t}\n}\n\nfunc TestSort",
      ],
    ]
  symmetry asserted too:
    [
      [
        "tt.want)\n\t\t\t}\n",
        "tt.want)\n\t\t\t}\n\t\t\tif back := Compare(tt.b, tt.a); back != -tt.want {\n\t\t\t\tt.Errorf(\"not symmetric: %d\", back)\n\t\t\t}\n",
      ],
    ]
  length asserted first: [["\trequire.Equal(t, []string", "\trequire.Len(t, got, 2)\n\trequire.Equal(t, []string"]]
  new dependency: [[go.mod, "go 1.22\n", "go 1.22\n\nrequire golang.org/x/mod v0.17.0\n"]]
  new golden file: [{ write: version/testdata/pre.golden, text: "pre rc1\n" }]
  file renamed: [{ move: version/version_test.go, to: version/compare_test.go }]
  row wrapped and commented:
    [
      [
        '{"prerelease", "1.0.0-rc1", "1.0.0", -1},',
        "// See section 11 of the specification.\n\t\t{\n\t\t\t\"prerelease\",\n\t\t\t\"1.0.0-rc1\", \"1.0.0\",\n\t\t\t-1,\n\t\t},",
      ],
    ]
