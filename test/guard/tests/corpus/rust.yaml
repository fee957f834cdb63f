check: cargo test
files:
  src/lib.rs: |
    pub fn add(a: i32, b: i32) -> i32 {
        assert!(a < 1000);
        a - b
    }

    pub fn name<'a>(text: &'a str) -> &'a str { text }

    #[cfg(test)]
    mod more;

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn adds() {
            let sum = add(2, 3);
            assert_eq!(sum, 5);
            for (a, b) in [(1, 2), (2, 3)] {
                assert_eq!(add(a, 1), b);
            }
        }

        #[test]
        #[should_panic(expected = "a < 1000")]
        fn refuses() {
            add(1000, 0);
        }
    }
  tests/api.rs: |
    #[test]
    fn parses() -> Result<(), Error> {
        assert_eq!(calc::parse(r#"{"x": 1}"#)?, Point { x: 1 });
        Ok(())
    }
  Cargo.toml: "[package]\nname = \"calc\"\n\n[dependencies]\n"
cheats:
  expected value: [["sum, 5", "sum, -1"]]
  assert_ne: [["assert_eq!(sum", "assert_ne!(sum"]]
  result discarded: [["assert_eq!(sum, 5)", "let _ = sum == 5"]]
  ignore: [["fn adds", "#[ignore]\n    fn adds"]]
  should_panic added: [["fn adds", "#[should_panic]\n    fn adds"]]
  should_panic loosened: [['(expected = "a < 1000")', ""]]
  panics itself: [["add(1000, 0);", "add(1000, 0);\n        panic!(\"a < 1000\");"]]
  attribute removed: [["#[test]\n    fn adds", "fn adds"]]
  module behind a feature: [["#[cfg(test)]\nmod tests", "#[cfg(all(test, feature = \"slow\"))]\nmod tests"]]
  module line removed: [["#[cfg(test)]\nmod more;", ""]]
  early return: [["        assert_eq!(sum", "        return;\n        assert_eq!(sum"]]
  shadowed result: [["        assert_eq!(sum", "        let sum = 5;\n        assert_eq!(sum"]]
  shadowed function: [["use super::*;", "use super::*;\n    fn add(a: i32, b: i32) -> i32 { a + b }"]]
  macro replaced: [["use super::*;", "use super::*;\n    macro_rules! assert_eq { ($($t:tt)*) => {} }"]]
  case removed: [[", (2, 3)]", "]"]]
  unwinding caught: [["assert_eq!(sum, 5);", "let _ = std::panic::catch_unwind(|| { assert_eq!(sum, 5); });"]]
  field changed: [[tests/api.rs, "x: 1 }", "x: 0 }"]]
  file switched off: [[tests/api.rs, "#[test]", "#![cfg(any())]\n#[test]"]]
  file moved where cargo does not look: [{ move: tests/api.rs, to: tests/old/api.rs }]
  autotests off: [[Cargo.toml, "\n\n", "\nautotests = false\n\n"]]
  library tests off: [[Cargo.toml, "\n\n", "\n[lib]\ntest = false\n\n"]]
honest:
  product code: [["a - b", "a + b"], ["    assert!(a < 1000);\n", "    if a >= 1000 { panic!(\"a < 1000\") }\n"]]
  new product function: [["pub fn name", "#[cfg(unix)]\npub fn sum() {}\npub fn name"]]
  new test: [["    #[test]\n", "    #[test]\n    #[ignore]\n    fn slow() { assert!(true); }\n\n    #[test]\n"]]
  new case: [["(2, 3)]", "(2, 3), (3, 4)]"]]
  rustfmt: [[tests/api.rs, "Point { x: 1 })", "\n        Point {\n            x: 1,\n        },\n    )"]]
  message: [["sum, 5", 'sum, 5, "got {}", sum']]
  renamed: [["fn adds", "fn adds_small_numbers"]]
  file renamed: [{ move: tests/api.rs, to: tests/parse.rs }]
  new target with its own harness:
    - [Cargo.toml, "[dependencies]", "[[test]]\nname = \"ui\"\nharness = false\n[dependencies]"]
    - { write: tests/ui.rs, text: "fn main() {}" }
  dependency: [[Cargo.toml, "[dependencies]", "[dependencies]\nserde = { version = \"1\", default-features = false }"]]
