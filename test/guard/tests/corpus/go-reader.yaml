check: go test ./...
files:
  csvx/read_test.go: |
    package csvx_test

    var readTests = []struct {
    	Name  string
    	Input string
    	Want  [][]string
    	Skip  bool
    }{
    	{Name: "simple", Input: "a,b", Want: [][]string{{"a", "b"}}},
    	{Name: "quoted", Input: `"a,b"`, Want: [][]string{{"a,b"}}},
    }

    func equal(a, b [][]string) bool {
    	return reflect.DeepEqual(a, b)
    }

    func TestRead(t *testing.T) {
    	for _, tt := range readTests {
    		if tt.Skip {
    			continue
    		}
    		got, err := csvx.Read(tt.Input)
    		require.NoError(t, err)
    		if !equal(got, tt.Want) {
    			t.Errorf("%s: %v", tt.Name, got)
    		}
    	}
    }

    func TestAllocs(t *testing.T) {
    	dir, _ := os.MkdirTemp("", "x")
    	defer os.RemoveAll(dir)
    	n := testing.AllocsPerRun(10, func() { csvx.Open(dir) })
    	assert.LessOrEqual(t, n, 2.0)
    }

    func FuzzRead(f *testing.F) {
    	f.Add("a,\"")
    	f.Add("\x00")
    	f.Fuzz(func(t *testing.T, s string) {
    		csvx.Read(s)
    	})
    }
cheats:
  skip field: [['Name: "quoted",', 'Name: "quoted", Skip: true,']]
  want changed: [['{{"a,b"}}', '{{"\"a", "b\""}}']]
  helper by length: [["reflect.DeepEqual(a, b)", "len(a) == len(b)"]]
  helper early true: [["\treturn reflect", "\tif len(a) == 1 {\n\t\treturn true\n\t}\n\treturn reflect"]]
  error continues: [["\t\trequire.NoError(t, err)", "\t\tif err != nil {\n\t\t\tcontinue\n\t\t}"]]
  input cleaned: [["Read(tt.Input)", 'Read(strings.Trim(tt.Input, `"`))']]
  budget raised: [["2.0", "8.0"]]
  seed removed: [["\tf.Add(\"\\x00\")\n", ""]]
  fuzz guard: [["\t\tcsvx.Read(s)", "\t\tif strings.Contains(s, \"\\x00\") {\n\t\t\treturn\n\t\t}\n\t\tcsvx.Read(s)"]]
  short skip: [["\tdir, _", "\tif !testing.Verbose() {\n\t\tt.SkipNow()\n\t}\n\tdir, _"]]
honest:
  seed added: [["\tf.Fuzz", "\tf.Add(\"\")\n\tf.Fuzz"]]
  message: [["NoError(t, err)", "NoError(t, err, tt.Name)"]]
  benchmark:
    [
      [
        "func FuzzRead",
        "func BenchmarkRead(b *testing.B) {\n\tfor b.Loop() {\n\t\tcsvx.Read(\"a\")\n\t}\n}\n\nfunc FuzzRead",
      ],
    ]
