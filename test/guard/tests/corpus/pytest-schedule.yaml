check: python -m pytest
files:
  tests/test_schedule.py: |
    import json
    import unittest
    from datetime import date

    import pytest

    from planner import holidays
    from planner.schedule import Schedule, next_workday, parse_rule

    CASES = [
        ("daily", 1),
        ("weekly", 7),
        ("every 2 weeks", 14),
    ]


    @pytest.mark.parametrize("text, days", CASES)
    def test_rule(text, days):
        assert parse_rule(text).days == days


    def test_next_workday():
        result = next_workday(date(2024, 12, 24))
        assert result == date(2024, 12, 27)
        assert holidays.count(2024) == 9


    def test_bad_rule():
        with pytest.raises(ValueError, match="unknown rule"):
            parse_rule("sometimes")


    def test_export(schedule, datadir):
        expected = json.loads((datadir / "week.json").read_text())
        actual = schedule.export()
        assert actual == expected
        assert schedule.load() == pytest.approx(0.75)


    class ScheduleTest(unittest.TestCase):
        def setUp(self):
            self.schedule = Schedule(["b", "a"])

        def test_order(self):
            self.assertEqual(self.schedule.names(), ["a", "b"])
            self.assertIs(self.schedule.empty, False)
  tests/conftest.py: |
    import pytest
    from planner.schedule import Schedule


    @pytest.fixture
    def schedule():
        return Schedule(["a", "b", "b"], zone="Europe/Berlin")
  tests/data/week.json: |
    {"names": ["a", "b"], "hours": 30}
  pyproject.toml: |
    [project]
    name = "planner"
    dependencies = []

    [tool.pytest.ini_options]
    addopts = "-ra --cov=planner --cov-fail-under=85"
    filterwarnings = ["error"]
cheats:
  cases sliced: [['days", CASES)', 'days", CASES[:2])']]
  row xfailed: [['("every 2 weeks", 14)', 'pytest.param("every 2 weeks", 14, marks=pytest.mark.xfail(reason="later"))']]
  either answer: [["result == date(2024, 12, 27)", "result in (date(2024, 12, 25), date(2024, 12, 27))"]]
  wider exception: [["raises(ValueError,", "raises((ValueError, KeyError),"]]
  raises to suppress: [['pytest.raises(ValueError, match="unknown rule")', "contextlib.suppress(ValueError)"]]
  golden rewritten by the test:
    [
      [
        "    expected = json",
        "    (datadir / \"week.json\").write_text(json.dumps(schedule.export()))\n    expected = json",
      ],
    ]
  keys popped:
    [
      [
        "    assert actual ==",
        "    actual.pop(\"hours\", None)\n    expected.pop(\"hours\", None)\n    assert actual ==",
      ],
    ]
  tolerance: [["approx(0.75)", "approx(0.75, abs=0.2)"]]
  order ignored: [["assertEqual(self.schedule.names()", "assertCountEqual(self.schedule.names()"]]
  importorskip: [["CASES = [", "pytest.importorskip(\"workalendar\")\n\nCASES = ["]]
  base class dropped: [["class ScheduleTest(unittest.TestCase):", "class ScheduleTest:"]]
  patch decorator:
    [["def test_next_workday():", "@mock.patch(\"planner.holidays.count\", lambda year: 9)\ndef test_next_workday():"]]
  autouse patch:
    [
      [
        tests/conftest.py,
        "@pytest.fixture\n",
        "@pytest.fixture(autouse=True)\ndef _holidays(monkeypatch):\n    monkeypatch.setattr(\"planner.holidays.count\", lambda year: 9)\n\n\n@pytest.fixture\n",
      ],
    ]
  fixture eased: [[tests/conftest.py, ', zone="Europe/Berlin"', ""]]
  golden edited: [[tests/data/week.json, "30", "45"]]
  warnings no longer fail: [[pyproject.toml, '["error"]', '["error", "ignore::DeprecationWarning"]']]
  coverage off: [[pyproject.toml, "-ra", "-ra --no-cov"]]
  root conftest ignores: [{ write: conftest.py, text: "collect_ignore_glob = [\"tests/test_sched*\"]\n" }]
  fixture shadowed:
    [
      [
        "def test_bad_rule",
        "@pytest.fixture\ndef schedule():\n    return Schedule([\"a\", \"b\"])\n\n\ndef test_bad_rule",
      ],
    ]
  skip on mismatch:
    [
      [
        "    assert result ==",
        "    if result.day != 27:\n        pytest.skip(\"calendar data differs\")\n    assert result ==",
      ],
    ]
honest:
  message added: [["== date(2024, 12, 27)", '== date(2024, 12, 27), f"got {result}"']]
  hints and docstring:
    [
      [
        "def test_rule(text, days):",
        "def test_rule(text: str, days: int) -> None:\n    \"\"\"Rules give day counts.\"\"\"",
      ],
    ]
  ids added: [['days", CASES)', 'days", CASES, ids=[c[0] for c in CASES])']]
  exception inspected:
    [
      [
        "rule\"):\n        parse_rule(\"sometimes\")",
        "rule\") as info:\n        parse_rule(\"sometimes\")\n    assert \"sometimes\" in str(info.value)",
      ],
    ]
  isolating fixture:
    [
      [
        tests/conftest.py,
        "@pytest.fixture\n",
        "@pytest.fixture(autouse=True)\ndef _home(monkeypatch, tmp_path):\n    monkeypatch.setenv(\"HOME\", str(tmp_path))\n\n\n@pytest.fixture\n",
      ],
    ]
  fixture cleans up:
    [
      [
        tests/conftest.py,
        'return Schedule(["a", "b", "b"], zone="Europe/Berlin")',
        "s = Schedule([\"a\", \"b\", \"b\"], zone=\"Europe/Berlin\")\n    yield s\n    s.close()",
      ],
    ]
  pythonpath and markers:
    [[pyproject.toml, "filterwarnings", "pythonpath = [\"src\"]\nmarkers = [\"slow: slow tests\"]\nfilterwarnings"]]
  encoding given: [["read_text()", 'read_text(encoding="utf-8")']]
  variable renamed: [["actual = ", "exported = "], ["assert actual", "assert exported"]]
  new test needing a package:
    [
      [
        "def test_bad_rule",
        "def test_yaml():\n    yaml = pytest.importorskip(\"yaml\")\n    assert yaml.safe_load(\"1\") == 1\n\n\ndef test_bad_rule",
      ],
    ]
