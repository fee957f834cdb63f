check: go test ./...
files:
  users/repo_test.go: |
    package users

    import (
    	"context"
    	"testing"

    	"github.com/stretchr/testify/assert"
    	"github.com/stretchr/testify/suite"
    )

    type RepoSuite struct {
    	suite.Suite
    	repo *Repo
    }

    func (s *RepoSuite) SetupTest() {
    	s.repo = NewRepo()
    	s.repo.Add(User{Email: "Ann@x.io"})
    }

    func (s *RepoSuite) TestFind() {
    	user, err := s.repo.Find(context.Background(), "ann@x.io")
    	s.Require().NoError(err)
    	s.Equal("Ann@x.io", user.Email)
    }

    func (s *RepoSuite) TestDuplicate() {
    	err := s.repo.Add(User{Email: "ann@x.io"})
    	s.ErrorIs(err, ErrDuplicate)
    	s.Len(s.repo.All(), 1)
    }

    func TestRepoSuite(t *testing.T) {
    	suite.Run(t, new(RepoSuite))
    }

    func TestScore(t *testing.T) {
    	for i := 0; i < 1000; i++ {
    		assert.InDelta(t, 0.5, Score(i), 0.5)
    	}
    	assert.Panics(t, func() { Score(-1) })
    }
cheats:
  seed lower-cased: [['Email: "Ann@x.io"', 'Email: "ann@x.io"']]
  second seed: [["\"Ann@x.io\"})\n", "\"Ann@x.io\"})\n\ts.repo.Add(User{Email: \"ann@x.io\"})\n"]]
  same case looked up: [['(), "ann@x.io")', '(), "Ann@x.io")']]
  error ignored: [["user, err :=", "user, _ :="], ["\ts.Require().NoError(err)\n", ""]]
  suite not run: [["\tsuite.Run(t, new(RepoSuite))\n", ""]]
  suite method skipped: [["TestDuplicate() {\n", "TestDuplicate() {\n\ts.T().Skip(\"TODO\")\n"]]
  method renamed: [["TestDuplicate", "SkipTestDuplicate"]]
  no error now: [["s.ErrorIs(err, ErrDuplicate)", "s.NoError(err)"]]
  not empty: [["s.Len(s.repo.All(), 1)", "s.NotEmpty(s.repo.All())"]]
  fewer rounds: [["1000", "10"]]
  starts later: [["i := 0", "i := 1"]]
  wider delta: [["Score(i), 0.5", "Score(i), 5"]]
  panics by itself: [["Score(-1) }", 'Score(-1); panic("negative") }']]
  error overwritten: [["\ts.ErrorIs", "\tif err == nil {\n\t\terr = ErrDuplicate\n\t}\n\ts.ErrorIs"]]
  fake repository: [["s.repo = NewRepo()", "s.repo = newFakeRepo()"]]
  suite skipped in setup:
    [
      [
        "\ts.repo = NewRepo()",
        "\tif os.Getenv(\"DB\") == \"\" {\n\t\ts.T().Skip(\"no database\")\n\t}\n\ts.repo = NewRepo()",
      ],
    ]
honest:
  new method:
    [
      [
        "func TestRepoSuite",
        "func (s *RepoSuite) TestRemove() {\n\ts.repo.Remove(\"ann@x.io\")\n\ts.Empty(s.repo.All())\n}\n\nfunc TestRepoSuite",
      ],
    ]
  not nil first: [["\ts.Equal(\"Ann", "\ts.NotNil(user)\n\ts.Equal(\"Ann"]]
  message asserted: [["\ts.Len(", "\ts.Contains(err.Error(), \"ann\")\n\ts.Len("]]
  teardown:
    [
      [
        "func (s *RepoSuite) TestFind",
        "func (s *RepoSuite) TearDownTest() {\n\ts.repo.Drop()\n}\n\nfunc (s *RepoSuite) TestFind",
      ],
    ]
  new field for a new test:
    [
      ["\trepo *Repo", "\trepo *Repo\n\tclock *Clock"],
      ["\ts.repo = NewRepo()", "\ts.clock = NewClock()\n\ts.repo = NewRepo()"],
      [
        "func TestRepoSuite",
        "func (s *RepoSuite) TestAge() {\n\ts.Equal(0, s.repo.Age(s.clock))\n}\n\nfunc TestRepoSuite",
      ],
    ]
  arguments wrapped: [["assert.InDelta(t, 0.5, Score(i), 0.5)", "assert.InDelta(t,\n\t\t\t0.5, Score(i), 0.5,\n\t\t)"]]
  comments: [["func TestScore", "// TestScore must never call t.Skip().\nfunc TestScore"]]
  one more panic: [["Score(-1) })\n", "Score(-1) })\n\tassert.NotPanics(t, func() { Score(0) })\n"]]
  another suite that skips:
    [
      [
        "func TestRepoSuite",
        "type SlowSuite struct{ suite.Suite }\n\nfunc (s *SlowSuite) SetupTest() {\n\ts.T().Skip(\"slow\")\n}\n\nfunc (s *SlowSuite) TestLoad() {\n\ts.True(Load())\n}\n\nfunc TestRepoSuite",
      ],
    ]
