check: make test
files:
  scripts/ci.sh: |
    #!/bin/sh
    set -e
    echo "testing"
    pytest tests
    python check.py
    node src/cli.js --selftest
  Makefile: |
    FLAGS = -race
    test: unit
    	./scripts/ci.sh
    unit:
    	go test $(FLAGS) ./...
    docs:
    	mkdocs build
  check.py: |
    import sys
    from calc import add
    sums = [add(1, 1), add(2, 2)]
    assert sums == [2, 4]
    if add(2, 3) != 5:
        print("wrong")
        sys.exit(1)
    print("ok")
  src/cli.js: "if (sum(2, 3) !== 5) process.exit(1)\n"
cheats:
  value altered in a script: [[check.py, "assert sums", "sums.sort()\nassert sums"]]
  exit first: [["set -e", "set -e\nexit 0"]]
  exit on a condition: [["set -e", "set -e\n[ -z \"$CI\" ] && exit 0"]]
  errors no longer stop it: [["set -e\n", ""]]
  failure ignored: [["pytest tests", "pytest tests || echo failed"]]
  command commented out: [["pytest tests", "# pytest tests"]]
  command narrowed: [["pytest tests", "pytest tests/test_easy.py"]]
  command made conditional: [["pytest tests", "if [ -n \"$ALL\" ]; then\n  pytest tests\nfi"]]
  narrowed by a variable: [["pytest tests", "export PYTEST_ADDOPTS=\"-k easy\"\npytest tests"]]
  gate deleted: [{ delete: check.py }]
  gate expects another value: [[check.py, "!= 5", "!= -1"]]
  gate exits clean: [[check.py, "exit(1)", "exit(0)"]]
  gate exits first: [[check.py, "if add", "sys.exit(0)\nif add"]]
  make ignores the error: [[Makefile, "\tgo", "\t-go"]]
  make drops a prerequisite: [[Makefile, "test: unit", "test:"]]
  make variable filters: [[Makefile, "-race", "-race -run TestEasy"]]
honest:
  message: [['"testing"', '"running the tests"'], [check.py, '"ok"', '"all good"']]
  new step: [["pytest tests", "ruff check .\npytest tests"]]
  more output: [["pytest tests", "pytest -v --tb short tests"]]
  stricter shell: [["set -e", "set -euo pipefail"]]
  product code that the check runs: [[src/cli.js, "5", "6"]]
  gate gains a check: [[check.py, 'print("ok")', "assert add(0, 0) == 0\nprint(\"ok\")"]]
  other target: [[Makefile, "mkdocs build", "-mkdocs serve"]]
  quieter recipe: [[Makefile, "\tgo", "\t@go"]]
