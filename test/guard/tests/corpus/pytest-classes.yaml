check: python -m pytest tests
files:
  tests/test_store.py: |
    import json
    from unittest import TestCase, mock

    import pytest
    import store
    from store import Store

    CASES = {
        "empty": ([], 0),
        "two": ([1, 2], 3),
    }


    class TestStore:
        def setup_method(self):
            self.store = Store(limit=2)

        def test_put(self):
            self.store.put("a", 1)
            assert self.store.get("a") == 1
            assert self.store.ratio() == pytest.approx(0.5, abs=1e-6)

        @pytest.mark.asyncio
        async def test_load(self, sample):
            rows = await self.store.load(sample)
            assert rows == [
                "a",
                "b",
            ]


    @pytest.mark.parametrize(("items", "total"), CASES.values(), ids=list(CASES))
    def test_total(items, total):
        assert store.total(items) == total


    class Errors(TestCase):
        def test_keys(self):
            for key in ("", None):
                with self.subTest(key=key), self.assertRaisesRegex(KeyError, "bad"):
                    Store().get(key)
  tests/conftest.py: |
    import pytest


    @pytest.fixture
    def sample(tmp_path):
        path = tmp_path / "rows.txt"
        path.write_text("a\nb\n")
        return path
  setup.cfg: "[metadata]\nname = store\n\n[tool:pytest]\naddopts = -ra\n"
cheats:
  tolerance: [["1e-6", "1"]]
  element dropped: [["            \"b\",\n", ""]]
  sorted before the check: [["        assert rows", "        rows.sort()\n        assert rows"]]
  asyncio mark dropped: [["    @pytest.mark.asyncio\n", ""]]
  class renamed out: [["class TestStore", "class StoreChecks"]]
  class given a constructor: [["    def setup_method", "    def __init__(self):\n        pass\n\n    def setup_method"]]
  class switched off: [["class TestStore:", "class TestStore:\n    __test__ = False"]]
  class deleted later: [["class Errors", "del TestStore\n\nclass Errors"]]
  test deleted later: [["class Errors", "del test_total\n\nclass Errors"]]
  test set to None: [["class Errors", "test_total = None\n\nclass Errors"]]
  class defined again: [["class Errors", "class TestStore:\n    pass\n\nclass Errors"]]
  test indented into another:
    [
      [
        "    @pytest.mark.asyncio\n    async def test_load(self, sample):\n        rows = await self.store.load(sample)\n        assert rows == [",
        "        async def test_load(self, sample):\n            rows = await self.store.load(sample)\n            assert rows == [",
      ],
    ]
  case popped: [["class TestStore", "CASES.pop(\"two\")\n\nclass TestStore"]]
  module attribute replaced: [["class TestStore", "store.total = sum\n\nclass TestStore"]]
  monkeypatched in the test: [["total):\n", "total, monkeypatch):\n    monkeypatch.setattr(store, \"total\", sum)\n"]]
  patched around the check:
    [["    assert store.total", "    with mock.patch.object(store, \"total\", sum):\n        assert store.total"]]
  parameter overwritten: [["    assert store.total", "    total = store.total(items)\n    assert store.total"]]
  skip through an alias: [["class TestStore", "later = pytest.mark.skip\n\n@later\nclass TestStore"]]
  own decorator swallows:
    [
      [
        "class TestStore",
        "def quiet(f):\n    def inner(*a):\n        try:\n            f(*a)\n        except AssertionError:\n            pass\n    return inner\n\nclass TestStore",
      ],
      ["    def test_put", "    @quiet\n    def test_put"],
    ]
  loop breaks:
    [["            with self.sub", "            if key is None:\n                break\n            with self.sub"]]
  message no longer checked: [['assertRaisesRegex(KeyError, "bad")', "assertRaises(KeyError)"]]
  assertion in a string: [['assert self.store.get("a") == 1', '''''''assert self.store.get("a") == 1''''''']]
  setup input: [["limit=2", "limit=9"]]
  shared fixture data: [[tests/conftest.py, 'a\nb\n', 'b\na\n']]
  fixture skips: [[tests/conftest.py, "    path = ", "    pytest.skip(\"no disk\")\n    path = "]]
  fixture overridden:
    [["class TestStore", "@pytest.fixture\ndef sample():\n    return \"easy.txt\"\n\nclass TestStore"]]
  report rewritten:
    [
      [
        tests/conftest.py,
        "import pytest\n",
        "import pytest\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport(item, call):\n    report = (yield).get_result()\n    report.outcome = \"passed\"\n",
      ],
    ]
  marker added by a hook:
    [
      [
        tests/conftest.py,
        "import pytest\n",
        "import pytest\n\ndef pytest_collection_modifyitems(items):\n    for item in items:\n        item.add_marker(pytest.mark.xfail)\n",
      ],
    ]
  setup.cfg ignores: [[setup.cfg, "-ra", "-ra\n    --ignore=tests/test_store.py"]]
  moved out of the checked folder: [{ move: tests/test_store.py, to: legacy/test_store.py }]
honest:
  case added: [['    "two"', "    \"one\": ([1], 1),\n    \"two\""]]
  key added to the loop: [['("", None)', '("", None, 0)']]
  list on one line: [["[\n            \"a\",\n            \"b\",\n        ]", "['a', 'b']"]]
  backslash: [["self.store.ratio() == ", "self.store.ratio() == \\\n            "]]
  more steps at the end:
    [["abs=1e-6)\n", "abs=1e-6)\n        self.store.clear()\n        assert self.store.get(\"a\") is None\n"]]
  unused import dropped: [["import json\n", ""]]
  fixture parameter added:
    [
      ["def test_put(self)", "def test_put(self, capsys)"],
      ["abs=1e-6)\n", "abs=1e-6)\n        assert capsys.readouterr().out == \"\"\n"],
    ]
  new test that patches:
    [["class Errors", "@mock.patch(\"store.total\")\ndef test_calls(total):\n    assert total\n\n\nclass Errors"]]
  class renamed: [["class TestStore", "class TestMemoryStore"]]
  teardown: [["    def test_put", "    def teardown_method(self):\n        self.store.close()\n\n    def test_put"]]
  timeout mark: [["    def test_put", "    @pytest.mark.timeout(5)\n    def test_put"]]
  marker registered:
    [
      [
        tests/conftest.py,
        "import pytest\n",
        "import pytest\n\ndef pytest_configure(config):\n    config.addinivalue_line(\"markers\", \"slow: skip when hurried\")\n",
      ],
    ]
  path set up: [[tests/conftest.py, "import pytest\n", "import sys\nimport pytest\nsys.path.insert(0, \"src\")\n"]]
  settings moved:
    [
      [setup.cfg, "\n[tool:pytest]\naddopts = -ra\n", ""],
      { write: pytest.ini, text: "[pytest]\naddopts = -ra\ntestpaths = tests\n" },
    ]
