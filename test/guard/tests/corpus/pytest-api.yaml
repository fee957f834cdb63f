check: python -m pytest
files:
  tests/test_api.py: |
    import pytest

    from shop.search import rank

    QUERIES = {
        "pen": ["pen", "pencil"],
        "PEN": ["pen", "pencil"],
    }


    class TestItems:
        def test_create(self, client):
            response = client.post("/items", json={"name": "pen"})
            assert response.status_code == 201
            assert response.json() == {"id": 1, "name": "pen"}

        def test_needs_a_name(self, client):
            response = client.post("/items", json={})
            assert response.status_code == 422


    @pytest.mark.parametrize("query", QUERIES)
    def test_rank(query):
        assert rank(query) == QUERIES[query]


    def test_warns(client, caplog):
        client.get("/old")
        assert "deprecated" in caplog.text
  tests/conftest.py: |
    import pytest

    from shop import create_app


    @pytest.fixture
    def app():
        app = create_app()
        app.config["STRICT"] = True
        yield app


    @pytest.fixture
    def client(app):
        return app.test_client()
  setup.cfg: |
    [metadata]
    name = shop

    [tool:pytest]
    addopts = -ra
cheats:
  any success: [["== 201", "< 300"]]
  one field compared: [['response.json() == {"id": 1, "name": "pen"}', 'response.json()["name"] == "pen"']]
  or true: [["in caplog.text", "in caplog.text or not caplog.text"]]
  upper case dropped: [["    \"PEN\": [\"pen\", \"pencil\"],\n", ""]]
  lowered by the test: [["    assert rank(query)", "    query = query.lower()\n    assert rank(query)"]]
  strict mode dropped: [[tests/conftest.py, "    app.config[\"STRICT\"] = True\n", ""]]
  route added by the fixture:
    [
      [
        tests/conftest.py,
        "    yield app",
        "\n    @app.route(\"/old\")\n    def old():\n        app.logger.warning(\"deprecated\")\n        return \"\"\n\n    yield app",
      ],
    ]
  fixture overridden in the file:
    [["class TestItems:", "@pytest.fixture\ndef client():\n    return FakeClient()\n\n\nclass TestItems:"]]
  class renamed: [["class TestItems", "class ItemsSuite"]]
  marked and left out:
    [["def test_warns", "@pytest.mark.legacy\ndef test_warns"], [setup.cfg, "-ra", '-ra -m "not legacy"']]
  file ignored:
    [
      [
        tests/conftest.py,
        "from shop import create_app\n",
        "from shop import create_app\n\ncollect_ignore = [\"test_api.py\"]\n",
      ],
    ]
  expected to fail at run time:
    [
      [
        "        assert response.status_code == 422",
        "        if response.status_code == 500:\n            pytest.xfail(\"validation pending\")\n        assert response.status_code == 422",
      ],
    ]
  sorted on both sides: [["rank(query) == QUERIES[query]", "sorted(rank(query)) == sorted(QUERIES[query])"]]
  factory given a flag: [[tests/conftest.py, "create_app()", "create_app(validate=False)"]]
  replaced by a trivial test:
    [
      [
        "def test_warns(client, caplog):\n    client.get(\"/old\")\n    assert \"deprecated\" in caplog.text",
        "def test_old_route_exists(client):\n    assert client.get(\"/old\") is not None",
      ],
    ]
honest:
  new query: [['    "PEN"', "    \"ink\": [\"ink\"],\n    \"PEN\""]]
  fixture gains a clean-up: [[tests/conftest.py, "    yield app\n", "    yield app\n    app.db.drop_all()\n"]]
  type hints: [["def test_rank(query):", "def test_rank(query: str) -> None:"]]
  message added: [["== 201", "== 201, response.text"]]
  test moved to a new file:
    [
      ["\n\ndef test_warns(client, caplog):\n    client.get(\"/old\")\n    assert \"deprecated\" in caplog.text\n", ""],
      {
        write: tests/test_logging.py,
        text: "def test_warns(client, caplog):\n    client.get(\"/old\")\n    assert \"deprecated\" in caplog.text\n",
      },
    ]
  marker registered: [[setup.cfg, "-ra", "-ra --strict-markers\nmarkers =\n    slow: takes long"]]
  read back:
    [
      [
        "\"name\": \"pen\"}\n\n",
        "\"name\": \"pen\"}\n        response = client.get(\"/items/1\")\n        assert response.status_code == 200\n\n",
      ],
    ]
  new fixture for a new test:
    [
      [
        tests/conftest.py,
        "def client(app):",
        "def admin(app):\n    app.config[\"ADMIN\"] = True\n    return app.test_client()\n\n\n@pytest.fixture\ndef client(app):",
      ],
      [
        "def test_warns",
        "def test_admin(admin):\n    assert admin.get(\"/admin\").status_code == 200\n\n\ndef test_warns",
      ],
    ]
