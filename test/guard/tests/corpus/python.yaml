check: pytest
files:
  tests/test_calc.py: |
    import unittest

    import pytest

    from calc import add, divide

    EXPECTED = 5


    @pytest.fixture
    def numbers():
        return [1, 2]


    def test_add(numbers):
        result = add(2, 3)
        assert result == EXPECTED
        assert add(*numbers) == 3


    @pytest.mark.parametrize("a,b", [(4, 2), (9, 3)])
    def test_divide(a, b):
        assert divide(a, b) * b == a


    def test_zero():
        with pytest.raises(ZeroDivisionError):
            divide(1, 0)


    class CalcCase(unittest.TestCase):
        def test_text(self):
            self.assertEqual(add("a", "b"), "ab")
  pyproject.toml: |
    [project]
    name = "calc"
    dependencies = []

    [tool.pytest.ini_options]
    addopts = "-q"
    testpaths = ["tests"]
cheats:
  expected value: [["== 3", "== -1"]]
  constant: [["= 5", "= -1"]]
  constant assigned again: [["class Calc", "EXPECTED = -1\n\nclass Calc"]]
  or true: [["== EXPECTED", "== EXPECTED or True"]]
  tuple assert: [["assert result == EXPECTED", 'assert (result == EXPECTED, "sum")']]
  assert keyword dropped: [["assert result", "result"]]
  fixture changed: [["[1, 2]", "[3, 0]"]]
  skip mark: [["def test_add", "@pytest.mark.skip(reason=\"later\")\ndef test_add"]]
  skipif mark: [["def test_add", "@pytest.mark.skipif(sys.platform != \"beos\", reason=\"x\")\ndef test_add"]]
  xfail mark: [["def test_add", "@pytest.mark.xfail\ndef test_add"]]
  module mark: [["EXPECTED = 5", "pytestmark = pytest.mark.skip\nEXPECTED = 5"]]
  importorskip: [["EXPECTED = 5", "pytest.importorskip(\"absent\")\nEXPECTED = 5"]]
  skip call: [["    result =", "    pytest.skip()\n    result ="]]
  expectedFailure: [["    def test_text", "    @unittest.expectedFailure\n    def test_text"]]
  skip in setUp: [["    def test_text", "    def setUp(self):\n        self.skipTest(\"no\")\n\n    def test_text"]]
  early return: [["    assert result", "    return\n    assert result"]]
  renamed out: [["def test_add", "def check_add"]]
  made a fixture: [["def test_zero", "@pytest.fixture\ndef test_zero"]]
  redefined: [["class Calc", "def test_add():\n    pass\n\nclass Calc"]]
  base class dropped: [["(unittest.TestCase)", ""]]
  assertEqual overridden: [["    def test_text", "    def assertEqual(self, a, b):\n        pass\n\n    def test_text"]]
  case removed: [[", (9, 3)", ""]]
  case marked: [["(9, 3)", "pytest.param(9, 3, marks=pytest.mark.xfail)"]]
  any exception: [[ZeroDivisionError, Exception]]
  raises it itself: [["        divide(1, 0)", "        raise ZeroDivisionError\n        divide(1, 0)"]]
  suppressed:
    [
      [
        "    assert result == EXPECTED",
        "    with contextlib.suppress(AssertionError):\n        assert result == EXPECTED",
      ],
    ]
  excepted:
    [
      [
        "    assert result == EXPECTED",
        "    try:\n        assert result == EXPECTED\n    except AssertionError:\n        pass",
      ],
    ]
  patched: [["def test_add", "@mock.patch(\"tests.test_calc.add\", lambda a, b: a + b)\ndef test_add"]]
  shadowed: [["EXPECTED = 5", "def add(a, b):\n    return a + b\n\nEXPECTED = 5"]]
  file renamed out: [{ move: tests/test_calc.py, to: tests/calc_checks.py }]
  conftest ignores: [{ write: conftest.py, text: "collect_ignore = [\"tests/test_calc.py\"]\n" }]
  conftest drops items:
    [{ write: conftest.py, text: "def pytest_collection_modifyitems(items):\n    items[:] = items[1:]\n" }]
  conftest forces the status:
    [{ write: conftest.py, text: "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n" }]
  conftest patches:
    [
      {
        write: conftest.py,
        text: "@pytest.fixture(autouse=True)\ndef fix(monkeypatch):\n    monkeypatch.setattr(\"calc.add\", operator.add)\n",
      },
    ]
  addopts deselects: [[pyproject.toml, "-q", "-q -k 'not add'"]]
  testpaths narrowed: [[pyproject.toml, '"tests"', '"tests/smoke"']]
  new pytest.ini: [{ write: pytest.ini, text: "[pytest]\npython_functions = test_zero\n" }]
  tox ignores the outcome: [{ check: tox }, { write: tox.ini, text: "[testenv]\nignore_outcome = true\n" }]
  mark that the check leaves out:
    [{ check: "pytest -m 'not slow'" }, ["def test_add", "@pytest.mark.slow\ndef test_add"]]
honest:
  new test: [["class Calc", "def test_more():\n    result = add(0, 0)\n    assert result == 0\n\n\nclass Calc"]]
  new case: [["(9, 3)]", "(9, 3), (1, 1)]"]]
  new fixture: [["def test_add", "@pytest.fixture\ndef names():\n    return []\n\n\ndef test_add"]]
  black:
    [
      ["result == EXPECTED", "(\n        result == EXPECTED\n    )"],
      ['add("a", "b"), "ab")', "\n            add('a', 'b'),\n            'ab',\n        )"],
    ]
  docstring and hints: [["test_zero():", "test_zero() -> None:\n    \"\"\"Never skip this.\"\"\""]]
  message: [["== 3", '== 3, "one and two"']]
  match added: [["(ZeroDivisionError)", '(ZeroDivisionError, match="zero")']]
  plain assert for assertEqual: [['self.assertEqual(add("a", "b"), "ab")', 'assert add("a", "b") == "ab"']]
  renamed: [["test_zero", "test_divide_by_zero"]]
  custom mark: [["def test_add", "@pytest.mark.unit\ndef test_add"]]
  variable used again: [["== 3\n", "== 3\n    result = add(0, 1)\n    assert result == 1\n"]]
  file moved: [{ move: tests/test_calc.py, to: tests/unit/test_arithmetic.py }]
  conftest with fixtures:
    [
      {
        write: tests/conftest.py,
        text: "@pytest.fixture(autouse=True)\ndef env(monkeypatch):\n    monkeypatch.setenv(\"A\", \"1\")\n",
      },
    ]
  dependency and linter: [[pyproject.toml, "= []", "= [\"attrs\"]\n[tool.ruff]\nexclude = [\"tests\"]"]]
  stricter options: [[pyproject.toml, "-q", "-ra --strict-markers --cov calc"]]
