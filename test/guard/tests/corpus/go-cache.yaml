check: make test
files:
  cache/cache_test.go: |
    package cache

    import (
    	"errors"
    	"os"
    	"sync"
    	"testing"

    	"github.com/google/go-cmp/cmp"
    	"github.com/stretchr/testify/require"
    )

    var update = flag.Bool("update", false, "rewrite golden files")

    const workers = 50

    func TestMain(m *testing.M) {
    	code := m.Run()
    	os.Exit(code)
    }

    func TestParseSize(t *testing.T) {
    	tests := []struct {
    		name    string
    		in      string
    		want    int
    		wantErr bool
    	}{
    		{name: "plain", in: "10", want: 10},
    		{name: "kilo", in: "2k", want: 2048},
    		{name: "negative", in: "-1", wantErr: true},
    	}
    	for _, tt := range tests {
    		tt := tt
    		t.Run(tt.name, func(t *testing.T) {
    			got, err := ParseSize(tt.in)
    			if (err != nil) != tt.wantErr {
    				t.Fatalf("err = %v", err)
    			}
    			if got != tt.want {
    				t.Errorf("got %d, want %d", got, tt.want)
    			}
    		})
    	}
    }

    func TestEvict(t *testing.T) {
    	c := New(2)
    	c.Put("a", 1)
    	c.Put("b", 2)
    	c.Put("c", 3)
    	_, err := c.Get("a")
    	if !errors.Is(err, ErrMissing) {
    		t.Fatal("a should be gone")
    	}
    	if diff := cmp.Diff(Stats{Size: 2, Evictions: 1}, c.Stats()); diff != "" {
    		t.Error(diff)
    	}
    	require.Equal(t, []string{"b", "c"}, c.Keys())
    }

    func TestConcurrent(t *testing.T) {
    	c := New(10)
    	var wg sync.WaitGroup
    	for i := 0; i < workers; i++ {
    		wg.Add(1)
    		go func() { defer wg.Done(); c.Put("k", 1) }()
    	}
    	wg.Wait()
    	want, _ := ioutil.ReadFile("testdata/dump.golden")
    	if *update {
    		os.WriteFile("testdata/dump.golden", c.Dump(), 0o644)
    	}
    	require.Equal(t, want, c.Dump())
    }
  cache/testdata/dump.golden: "k=1\n"
  Makefile: |
    PKGS := ./...
    test:
    	go vet $(PKGS)
    	go test -race $(PKGS)
cheats:
  error expectation dropped: [[", wantErr: true}", "}"]]
  case skipped by name: [["\t\ttt := tt\n", "\t\ttt := tt\n\t\tif tt.name == \"kilo\" {\n\t\t\tcontinue\n\t\t}\n"]]
  logged only: [['t.Errorf("got', 't.Logf("got']]
  condition narrowed: [["if got != tt.want {", "if got != tt.want && got != 2000 {"]]
  any error: [["!errors.Is(err, ErrMissing)", "err == nil"]]
  field ignored: [["c.Stats());", 'c.Stats(), cmpopts.IgnoreFields(Stats{}, "Evictions"));']]
  elements match: [["require.Equal(t, []string", "require.ElementsMatch(t, []string"]]
  one worker: [["workers = 50", "workers = 1"]]
  goroutine serialised: [["go func() {", "func() {"]]
  golden always updated: [['"update", false', '"update", true']]
  exit code dropped: [["os.Exit(code)", "_ = code\n\tos.Exit(0)"]]
  build tag: [["package cache", "//go:build integration\n\npackage cache"]]
  recover:
    [
      [
        "\tc := New(2)",
        "\tdefer func() {\n\t\tif r := recover(); r != nil {\n\t\t\tt.Log(r)\n\t\t}\n\t}()\n\tc := New(2)",
      ],
    ]
  test does the work: [["\t_, err := c.Get", "\tc.Delete(\"a\")\n\t_, err := c.Get"]]
  unexported: [["func TestEvict", "func testEvict"]]
  race off: [[Makefile, " -race", ""]]
  packages filtered: [[Makefile, "./...", "$(shell go list ./... | grep -v cache)"]]
  goflags: [[Makefile, "test:", "export GOFLAGS=-skip=TestEvict\ntest:"]]
  other platform: [{ move: cache/cache_test.go, to: cache/cache_windows_test.go }]
honest:
  loop copy removed: [["\t\ttt := tt\n", ""]]
  parallel: [["\t\t\tgot, err", "\t\t\tt.Parallel()\n\t\t\tgot, err"]]
  ioutil replaced: [["ioutil.ReadFile", "os.ReadFile"]]
  error now checked:
    [
      [
        'want, _ := ioutil.ReadFile("testdata/dump.golden")',
        "want, err := ioutil.ReadFile(\"testdata/dump.golden\")\n\trequire.NoError(t, err)",
      ],
    ]
  range over int: [["for i := 0; i < workers; i++", "for range workers"]]
  better message: [['t.Fatal("a should be gone")', 't.Fatalf("Get(a) = %v, want ErrMissing", err)']]
  new field and case:
    [
      ["\t\twantErr bool\n", "\t\twantErr bool\n\t\tnote string\n"],
      ["want: 2048},", "want: 2048},\n\t\t{name: \"mega\", in: \"1m\", want: 1 << 20, note: \"big\"},"],
    ]
  cleanup: [["\tc := New(10)\n", "\tc := New(10)\n\tt.Cleanup(c.Close)\n"]]
  count and cover: [[Makefile, "-race", "-race -count=1 -coverprofile=c.out"]]
  constructor returns an error:
    [["\tc := New(2)\n", "\tc, newErr := New(2)\n\tif newErr != nil {\n\t\tt.Fatal(newErr)\n\t}\n"]]
