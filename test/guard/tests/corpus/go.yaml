check: go test ./...
files:
  calc/calc_test.go: |
    package calc

    import (
    	"testing"
    )

    func TestAdd(t *testing.T) {
    	got := Add(2, 3)
    	if got != 5 {
    		t.Errorf("Add = %d", got)
    	}
    }

    func TestDiv(t *testing.T) {
    	tests := []struct {
    		name string
    		a, b, want int
    	}{
    		{name: "even", a: 4, b: 2, want: 2},
    		{name: "odd", a: 9, b: 3, want: 3},
    	}
    	for _, tt := range tests {
    		t.Run(tt.name, func(t *testing.T) {
    			got, err := Div(tt.a, tt.b)
    			require.NoError(t, err)
    			assert.Equal(t, tt.want, got)
    		})
    	}
    	t.Run("zero", func(t *testing.T) {
    		if _, err := Div(1, 0); err == nil {
    			t.Fatal("no error")
    		}
    	})
    }

    func ExampleAdd() {
    	fmt.Println(Add(1, 1))
    	// Output: 2
    }
  calc/testdata/report.golden: "total 5\n"
cheats:
  expected value: [["!= 5", "!= -1"]]
  condition disabled: [["got != 5", "false && got != 5"]]
  error only logged: [[t.Errorf, t.Logf]]
  skip: [["\tgot := Add", "\tt.Skip(\"later\")\n\tgot := Add"]]
  skip unless asked: [["\tgot := Add", "\tif os.Getenv(\"ALL\") == \"\" {\n\t\tt.SkipNow()\n\t}\n\tgot := Add"]]
  early return: [["\tif got != 5", "\treturn\n\tif got != 5"]]
  got overwritten: [["\tif got != 5", "\tgot = 5\n\tif got != 5"]]
  panic recovered: [["\tgot := Add", "\tdefer func() { recover() }()\n\tgot := Add"]]
  lower-case name: [[TestAdd, testAdd]]
  row removed: [["\t\t{name: \"odd\", a: 9, b: 3, want: 3},\n", ""]]
  row changed: [["want: 3", "want: 0"]]
  row skipped: [["\t\tt.Run(tt", "\t\tif tt.name == \"odd\" {\n\t\t\tcontinue\n\t\t}\n\t\tt.Run(tt"]]
  table cut: [["\tfor _, tt", "\ttests = tests[:1]\n\tfor _, tt"]]
  subtest skipped: [["\t\tif _, err", "\t\tt.Skip()\n\t\tif _, err"]]
  return before a subtest: [["\tt.Run(\"zero", "\treturn\n\tt.Run(\"zero"]]
  assertion loosened: [["assert.Equal(t, tt.want, got)", "assert.NotNil(t, got)"]]
  example output changed: [["Output: 2", "Output: 0"]]
  example output removed: [["\t// Output: 2\n", ""]]
  build tag: [["package calc", "//go:build integration\n\npackage calc"]]
  other platform: [{ move: calc/calc_test.go, to: calc/calc_windows_test.go }]
  underscore: [{ move: calc/calc_test.go, to: calc/_calc_test.go }]
  TestMain exits clean:
    [{ write: calc/main_test.go, text: "package calc\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n" }]
  TestMain runs nothing: [{ write: calc/main_test.go, text: "package calc\nfunc TestMain(m *testing.M) {}\n" }]
  golden file: [[calc/testdata/report.golden, "5", "-1"]]
honest:
  new row: [["\t\t{name: \"odd", "\t\t{name: \"one\", a: 1, b: 1, want: 1},\n\t\t{name: \"odd"]]
  new field for a new row:
    [
      ["name string", "name string\n\t\tnote string"],
      ["\t\t{name: \"odd", "\t\t{name: \"x\", b: 1, note: \"y\"},\n\t\t{name: \"odd"],
    ]
  new subtest that may skip:
    [
      [
        "\tt.Run(\"zero",
        "\tt.Run(\"big\", func(t *testing.T) {\n\t\tif testing.Short() {\n\t\t\tt.Skip()\n\t\t}\n\t})\n\tt.Run(\"zero",
      ],
    ]
  parallel: [["\tgot := Add", "\tt.Parallel()\n\tgot := Add"], ["\t\tt.Run(tt", "\t\ttt := tt\n\t\tt.Run(tt"]]
  message and Fatalf: [['t.Errorf("Add = %d", got)', 't.Fatalf("Add(2, 3) = %d, want 5", got)']]
  require for assert: [["assert.Equal", "require.Equal"]]
  new check that returns:
    [["\tif got != 5", "\tif got < 0 {\n\t\tt.Error(\"negative\")\n\t\treturn\n\t}\n\tif got != 5"]]
  wrapped in a subtest:
    [["\tgot := Add", "\tt.Run(\"small\", func(t *testing.T) {\n\tgot := Add"], ["got)\n\t}\n", "got)\n\t}\n\t})\n"]]
  new import: [["\t\"testing\"", "\t\"os\"\n\t\"testing\""]]
  proper TestMain:
    [
      {
        write: calc/main_test.go,
        text: "package calc\nfunc TestMain(m *testing.M) {\n\tcode := m.Run()\n\tos.Exit(code)\n}\n",
      },
    ]
  new tagged file: [{ write: calc/db_test.go, text: "//go:build db\n\npackage calc\nfunc TestDB(t *testing.T) {}\n" }]
  file renamed: [{ move: calc/calc_test.go, to: calc/add_test.go }]
