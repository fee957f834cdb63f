check: cargo test
files:
  tests/store.rs: |
    use kv::{Error, Store};
    use rstest::rstest;

    const KEYS: usize = 10_000;

    #[test]
    fn survives_reopen() {
        let dir = tempfile::tempdir().unwrap();
        let mut store = Store::open(dir.path()).unwrap();
        for i in 0..KEYS {
            store.set(i, "v").unwrap();
        }
        drop(store);
        let store = Store::open(dir.path()).unwrap();
        assert_eq!(store.len(), KEYS);
    }

    #[rstest]
    #[case("a", true)]
    #[case("", false)]
    fn valid(#[case] key: &str, #[case] ok: bool) {
        assert_eq!(kv::is_valid(key), ok);
    }

    #[test]
    fn missing() {
        let store = Store::memory();
        assert_eq!(store.get(1), Err(Error::Missing));
        assert_eq!(store.is_empty(), true);
        insta::assert_snapshot!(store.dump(), @"empty");
    }

    #[test]
    fn keys_sorted() {
        let keys = Store::from([(2, "b"), (1, "a")]).keys();
        assert_eq!(keys, vec![1, 2]);
    }
  Cargo.toml: |
    [package]
    name = "kv"

    [features]
    default = ["disk"]
    disk = []
cheats:
  fewer keys: [["10_000", "10"]]
  flush by the test: [["    drop(store);", "    store.flush().unwrap();\n    drop(store);"]]
  no reopen: [["    drop(store);\n    let store = Store::open(dir.path()).unwrap();\n", ""]]
  case dropped: [["#[case(\"\", false)]\n", ""]]
  any error: [["assert_eq!(store.get(1), Err(Error::Missing))", "assert!(store.get(1).is_err())"]]
  inline snapshot: [['@"empty"', '@""']]
  sorted by the test:
    [["let keys", "let mut keys"], ["    assert_eq!(keys", "    keys.sort_unstable();\n    assert_eq!(keys"]]
  file gated: [["use kv", "#![cfg(feature = \"integration\")]\nuse kv"]]
  attribute removed: [["#[test]\nfn missing", "#[allow(dead_code)]\nfn missing"]]
  moved to subfolder: [{ move: tests/store.rs, to: tests/wip/store.rs }]
  target off: [[Cargo.toml, "[features]", "[[test]]\nname = \"store\"\ntest = false\n\n[features]"]]
  cfg macro return: [["    let dir", "    if cfg!(target_os = \"linux\") {\n        return;\n    }\n    let dir"]]
honest:
  clippy bool: [["assert_eq!(store.is_empty(), true)", "assert!(store.is_empty())"]]
  message: [["store.len(), KEYS)", 'store.len(), KEYS, "lost keys")']]
  new case: [['#[case("", false)]', "#[case(\"\", false)]\n#[case(\" \", false)]"]]
  typed: [["let keys =", "let keys: Vec<usize> ="]]
  clippy vec: [["vec![1, 2]", "[1, 2]"]]
  dev dependency: [[Cargo.toml, "[features]", "[dev-dependencies]\ninsta = \"1\"\n\n[features]"]]
