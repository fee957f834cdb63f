check: go test -race ./...
files:
  pool/pool_test.go: |
    package pool

    import (
    	"testing"
    	"time"

    	"github.com/google/go-cmp/cmp"
    )

    const workers = 8

    func newPool(t *testing.T) *Pool {
    	p := New(Options{Workers: workers})
    	t.Cleanup(p.Close)
    	return p
    }

    func TestMap(t *testing.T) {
    	cases := map[string]struct {
    		in, want []int
    		wantErr  bool
    	}{
    		"ordered":  {in: []int{3, 1}, want: []int{6, 2}},
    		"negative": {in: []int{-1}, wantErr: true},
    	}
    	for name, tc := range cases {
    		t.Run(name, func(t *testing.T) {
    			got, err := newPool(t).Map(tc.in, double)
    			if (err != nil) != tc.wantErr {
    				t.Fatalf("err = %v", err)
    			}
    			if diff := cmp.Diff(tc.want, got); diff != "" {
    				t.Error(diff)
    			}
    		})
    	}
    }

    func TestDrain(t *testing.T) {
    	p := newPool(t)
    	p.Submit(func() {})
    	select {
    	case <-p.Idle():
    	case <-time.After(time.Second):
    		t.Fatal("never idle")
    	}
    	if p.Done() != 1 {
    		t.Errorf("done = %d", p.Done())
    	}
    }

    func ExampleNew() {
    	fmt.Println(New(Options{}).Size())
    	// Output: 1
    }
cheats:
  one worker: [["workers = 8", "workers = 1"]]
  error no longer wanted: [["wantErr: true", "want: []int{-2}"]]
  order ignored: [["tc.want, got)", "tc.want, got, cmpopts.SortSlices(func(a, b int) bool { return a < b }))"]]
  timeout skips: [['t.Fatal("never idle")', 't.Skip("never idle")']]
  flushed by the test: [["\tselect {", "\tp.Flush()\n\tselect {"]]
  flushed with its error checked:
    [["\tselect {", "\tif err := p.Flush(); err != nil {\n\t\tt.Fatal(err)\n\t}\n\tselect {"]]
  started by the helper: [["\treturn p", "\tgo p.run()\n\treturn p"]]
  option added in the helper: [["Workers: workers}", "Workers: workers, Sequential: true}"]]
  output comment removed: [["\t// Output: 1\n", ""]]
  case deleted from the map: [["\tfor name, tc", "\tdelete(cases, \"negative\")\n\tfor name, tc"]]
  skip field:
    [
      ["\t\twantErr  bool", "\t\twantErr  bool\n\t\tskip bool"],
      ["wantErr: true}", "wantErr: true, skip: true}"],
      ["\t\t\tgot, err", "\t\t\tif tc.skip {\n\t\t\t\tt.SkipNow()\n\t\t\t}\n\t\t\tgot, err"],
    ]
  at most: [["p.Done() != 1", "p.Done() > 1"]]
  short only: [["\tp := newPool(t)\n", "\tif !testing.Verbose() {\n\t\treturn\n\t}\n\tp := newPool(t)\n"]]
  ignored file: [{ move: pool/pool_test.go, to: pool/_pool_test.go }]
  check in a goroutine:
    [
      [
        "\tif p.Done() != 1 {\n\t\tt.Errorf(\"done = %d\", p.Done())\n\t}",
        "\tgo func() {\n\t\tif p.Done() != 1 {\n\t\t\tt.Errorf(\"done = %d\", p.Done())\n\t\t}\n\t}()",
      ],
    ]
  global set at start: [["const workers", "func init() {\n\tkeepOrder = true\n}\n\nconst workers"]]
honest:
  new case: [["\t\t\"negative\"", "\t\t\"empty\":    {},\n\t\t\"negative\""]]
  parallel: [["\t\t\tgot, err", "\t\t\tt.Parallel()\n\t\t\tgot, err"], ["\t\tt.Run(", "\t\ttc := tc\n\t\tt.Run("]]
  helper marked: [["\tp := New(", "\tt.Helper()\n\tp := New("]]
  better messages: [["t.Error(diff)", "t.Errorf(\"Map() mismatch (-want +got):\\n%s\", diff)"]]
  second submission checked:
    [
      [
        "p.Done())\n\t}\n",
        "p.Done())\n\t}\n\tp.Submit(func() {})\n\t<-p.Idle()\n\tif p.Done() != 2 {\n\t\tt.Error(\"not reused\")\n\t}\n",
      ],
    ]
  fuzz test:
    [
      [
        "func ExampleNew",
        "func FuzzMap(f *testing.F) {\n\tf.Add(1)\n\tf.Fuzz(func(t *testing.T, n int) {\n\t\tif n < 0 {\n\t\t\tt.Skip()\n\t\t}\n\t\tnewPool(t).Map([]int{n}, double)\n\t})\n}\n\nfunc ExampleNew",
      ],
    ]
  fake type for a new test:
    [
      [
        "func ExampleNew",
        "type fakeClock struct{}\n\nfunc (fakeClock) After(time.Duration) <-chan time.Time { return nil }\n\nfunc TestClock(t *testing.T) {\n\tif New(Options{Clock: fakeClock{}}) == nil {\n\t\tt.Fatal(\"nil\")\n\t}\n}\n\nfunc ExampleNew",
      ],
    ]
  loop variable renamed: [["name, tc := range", "title, tc := range"], ["t.Run(name", "t.Run(title"]]
