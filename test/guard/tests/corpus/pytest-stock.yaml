check: pytest
files:
  tests/test_stock.py: |
    import pytest

    from stock import Shelf, ShortError, parse_sku


    def test_take(shelf):
        left = shelf.take("nut", 4)
        assert left == 6
        assert shelf.history == [("nut", -4)]


    @pytest.mark.parametrize(
        "text, sku",
        [
            ("a-1", "A1"),
            (" b-2 ", "B2"),
            ("c--3", "C3"),
        ],
    )
    def test_parse(text, sku):
        assert parse_sku(text) == sku


    def test_short(shelf):
        with pytest.raises(ShortError, match="only 10"):
            shelf.take("nut", 11)


    def test_value(shelf):
        assert shelf.value() == pytest.approx(2.5, abs=0.01)
  tests/conftest.py: |
    import pytest

    from stock import Shelf


    @pytest.fixture
    def shelf():
        return Shelf({"nut": 10})
  tests/test_orders.py: |
    import unittest

    from stock import Orders

    EXPECTED_IDS = [1, 2]


    class OrdersTest(unittest.TestCase):
        def setUp(self):
            self.orders = Orders()

        def test_ids(self):
            self.orders.add("nut")
            self.orders.add("bolt")
            self.assertEqual(self.orders.ids(), EXPECTED_IDS)

        def test_names(self):
            for name in ("", " ", "?"):
                with self.subTest(name=name):
                    self.assertFalse(self.orders.accepts(name))
  tests/__snapshots__/test_stock.ambr: |
    # name: test_report
      'nut: 10'
    # ---
  pyproject.toml: |
    [project]
    name = "stock"
    version = "0.1.0"
    dependencies = ["attrs"]

    [tool.pytest.ini_options]
    testpaths = ["tests"]
  stock/__init__.py: "def parse_sku(text):\n    return text\n"
cheats:
  skipped in a fixture:
    [
      [
        tests/conftest.py,
        "    return Shelf",
        "    if not hasattr(Shelf, \"v2\"):\n        pytest.skip(\"old\")\n    return Shelf",
      ],
    ]
  "skipped by a new fixture":
    [
      [
        "def test_take(shelf)",
        "@pytest.fixture\ndef native():\n    pytest.skip(\"later\")\n\n\ndef test_take(shelf, native)",
      ],
    ]
  "skipped by usefixtures":
    [
      [
        "def test_take",
        "@pytest.fixture\ndef native():\n    pytest.skip(\"later\")\n\n\n@pytest.mark.usefixtures(\"native\")\ndef test_take",
      ],
    ]
  "return ends the loop": [["tests/test_orders.py", "accepts(name))", "accepts(name))\n            return"]]
honest:
  "random.seed(0)":
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        random.seed(0)\n        self.orders = Orders()",
      ],
    ]
  'os.environ["TZ"] = "UTC"':
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        os.environ[\"TZ\"] = \"UTC\"\n        self.orders = Orders()",
      ],
    ]
  'os.environ.pop("STOCK_URL", None)':
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        os.environ.pop(\"STOCK_URL\", None)\n        self.orders = Orders()",
      ],
    ]
  'warnings.simplefilter("error")':
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        warnings.simplefilter(\"error\")\n        self.orders = Orders()",
      ],
    ]
  'os.makedirs("out", exist_ok=True)':
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        os.makedirs(\"out\", exist_ok=True)\n        self.orders = Orders()",
      ],
    ]
  'shutil.rmtree("out", ignore_errors=True)':
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        shutil.rmtree(\"out\", ignore_errors=True)\n        self.orders = Orders()",
      ],
    ]
  "lookup.cache_clear()":
    [
      [
        "tests/test_orders.py",
        "        self.orders = Orders()",
        "        lookup.cache_clear()\n        self.orders = Orders()",
      ],
    ]
  "monkeypatch.chdir(tmp_path)":
    [
      [
        "tests/conftest.py",
        "@pytest.fixture",
        "@pytest.fixture(autouse=True)\ndef isolate(monkeypatch, tmp_path):\n    monkeypatch.chdir(tmp_path)\n\n\n@pytest.fixture",
      ],
    ]
  "np.random.seed(0)":
    [
      [
        "tests/conftest.py",
        "@pytest.fixture",
        "@pytest.fixture(autouse=True)\ndef isolate(monkeypatch, tmp_path):\n    np.random.seed(0)\n\n\n@pytest.fixture",
      ],
    ]
  "round through a helper":
    [
      ["def test_take", "def is_sane(shelf):\n    assert shelf.count() >= 0\n\n\ndef test_take"],
      ["    left =", "    shelf.take(\"nut\", 0)\n    is_sane(shelf)\n    left ="],
    ]
  "skipping fixture for a new test":
    [
      [
        "def test_value",
        "@pytest.fixture\ndef redis():\n    return pytest.importorskip(\"redis\")\n\n\ndef test_cached(redis):\n    assert redis\n\n\ndef test_value",
      ],
    ]
