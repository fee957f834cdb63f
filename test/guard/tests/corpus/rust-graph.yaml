check: cargo test --workspace
files:
  graph/src/tests.rs: |
    use crate::{Error, Graph};
    use rstest::rstest;

    fn diamond() -> Graph {
        let mut g = Graph::new();
        g.edge("a", "b", 1);
        g.edge("a", "c", 5);
        g.edge("b", "d", 9);
        g.edge("c", "d", 1);
        g
    }

    #[test]
    fn shortest() {
        let path = diamond().path("a", "d").expect("a path");
        assert_eq!(path.nodes, ["a", "c", "d"]);
        assert_eq!(path.cost, 6);
    }

    #[test]
    fn cycle() {
        let mut g = diamond();
        g.edge("d", "a", 1);
        match g.sorted() {
            Err(Error::Cycle(node)) => assert_eq!(node, "a"),
            other => panic!("unexpected {other:?}"),
        }
    }

    #[rstest]
    #[case("a", 2)]
    #[case("d", 0)]
    fn degree(#[case] node: &str, #[case] expected: usize) {
        assert_eq!(diamond().degree(node), expected);
    }
  graph/src/lib.rs: |
    /// ```
    /// assert_eq!(graph::Graph::new().len(), 0);
    /// ```
    pub struct Graph;

    #[cfg(test)]
    mod tests;
  Cargo.toml: |
    [workspace]
    members = ["cli", "graph"]
cheats:
  edge dropped from the helper: [["    g.edge(\"b\", \"d\", 9);\n", ""]]
  weight changed: [['"b", 1', '"b", 7']]
  index built by the helper: [["    g\n}", "    g.reindex();\n    g\n}"]]
  reversed by the test:
    [
      [
        'let path = diamond().path("a", "d").expect("a path");',
        "let mut path = diamond().path(\"a\", \"d\").expect(\"a path\");\n    path.nodes.reverse();",
      ],
    ]
  at least: [["assert_eq!(path.cost, 6)", "assert!(path.cost >= 6)"]]
  arm accepts success: [["        other =>", "        Ok(_) => {}\n        other =>"]]
  arm only prints: [["other => panic!", "other => eprintln!"]]
  case removed: [["#[case(\"d\", 0)]\n", ""]]
  module commented out: [[graph/src/lib.rs, "#[cfg(test)]\nmod tests;", "// #[cfg(test)]\n// mod tests;"]]
  doctest ignored: [[graph/src/lib.rs, "/// ```\n", "/// ```ignore\n"]]
  member dropped: [[Cargo.toml, ', "graph"', ""]]
  return when there is no path:
    [
      [
        'let path = diamond().path("a", "d").expect("a path");',
        'let Some(path) = diamond().path("a", "d") else { return };',
      ],
    ]
  result discarded: [["assert_eq!(diamond().degree(node), expected);", "let _ = (diamond().degree(node), expected);"]]
  release only: [["#[test]\nfn cycle", "#[test]\n#[cfg(not(debug_assertions))]\nfn cycle"]]
  expected value shadowed:
    [["    assert_eq!(diamond().degree", "    let expected = expected.max(1);\n    assert_eq!(diamond().degree"]]
  helper returns a finished graph: [["    g\n}", "    g.normalized()\n}"]]
honest:
  new case: [['#[case("d"', "#[case(\"b\", 1)]\n#[case(\"d\""]]
  new member: [[Cargo.toml, '"graph"', '"graph", "viz"']]
  new module: [[graph/src/lib.rs, "pub struct Graph;", "pub struct Graph;\n\npub mod dot;"]]
  longer doctest: [[graph/src/lib.rs, "0);\n", "0);\n/// assert!(graph::Graph::new().is_empty());\n"]]
  variable renamed:
    [
      [
        "let mut g = diamond();\n    g.edge(\"d\", \"a\", 1);\n    match g.sorted",
        "let mut graph = diamond();\n    graph.edge(\"d\", \"a\", 1);\n    match graph.sorted",
      ],
    ]
  chain wrapped:
    [
      [
        'diamond().path("a", "d").expect("a path")',
        "diamond()\n        .path(\"a\", \"d\")\n        .expect(\"d is reachable\")",
      ],
    ]
  tests in a folder: [{ move: graph/src/tests.rs, to: graph/src/tests/mod.rs }]
  sorted before the cycle:
    [['    g.edge("d", "a", 1);', "    assert!(g.sorted().is_ok());\n    g.edge(\"d\", \"a\", 1);"]]
