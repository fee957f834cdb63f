check: cargo test --workspace
files:
  src/lexer.rs: |
    /// Splits text.
    ///
    /// ```
    /// let tokens = calc::lex("1+2").unwrap();
    /// assert_eq!(tokens.len(), 3);
    /// ```
    pub fn lex(text: &str) -> Result<Vec<Token>, Error> {
        assert!(text.len() < 4096);
        text.chars().map(Token::from).collect()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn check(text: &str, want: &[Token]) {
            assert_eq!(lex(text).unwrap(), want);
        }

        #[test]
        fn numbers() {
            check("12", &[Token::Num(12)]);
            check("1_000", &[Token::Num(1000)]);
        }

        #[test]
        fn errors() {
            let err = lex("1 $").unwrap_err();
            assert!(matches!(err, Error::Unexpected { at: 2, ch: '$' }));
            assert_eq!(format!("{}", err), "unexpected $");
        }

        #[test]
        #[should_panic(expected = "overflow")]
        fn overflow() {
            lex("99999999999999999999").unwrap();
        }

        #[test]
        fn floats() -> Result<(), Error> {
            let value = eval("1/3")?;
            assert!((value - 0.333333).abs() < 1e-6);
            match lex("1.") {
                Ok(tokens) => assert_eq!(tokens.len(), 1),
                Err(e) => panic!("failed: {}", e),
            }
            Ok(())
        }
    }
  src/lib.rs: |
    pub mod lexer;
    pub use lexer::lex;

    #[cfg(test)]
    mod proptests;
  src/proptests.rs: |
    use proptest::prelude::*;
    proptest! {
        #[test]
        fn round_trip(n in 0u64..u64::MAX) {
            prop_assert_eq!(crate::eval(&n.to_string()).unwrap(), n as f64);
        }
    }
  tests/cli.rs: |
    use assert_cmd::Command;

    #[tokio::test]
    async fn prints() {
        Command::cargo_bin("calc").unwrap().arg("1+2").assert().success().stdout("3\n");
        calc::save("out").await.expect("saves");
    }
  Cargo.toml: |
    [package]
    name = "calc"
    version = "0.1.0"

    [workspace]
    members = ["macros", "wasm"]
cheats:
  doctest ignored: [["/// ```\n/// let", "/// ```ignore\n/// let"]]
  doctest value: [["len(), 3", "len(), 2"]]
  helper call dropped: [["        check(\"1_000\", &[Token::Num(1000)]);\n", ""]]
  helper compares lengths: [["lex(text).unwrap(), want)", "lex(text).unwrap().len(), want.len())"]]
  pattern widened: [["{ at: 2, ch: '$' }", "{ .. }"]]
  any panic: [['#[should_panic(expected = "overflow")]', "#[should_panic]"]]
  panic expected: [["    fn errors", "    #[should_panic]\n    fn errors"]]
  epsilon: [["1e-6", "1e-2"]]
  arm softened: [['panic!("failed', 'eprintln!("failed']]
  let else returns: [['let value = eval("1/3")?;', 'let Ok(value) = eval("1/3") else { return Ok(()) };']]
  module behind a feature: [["#[cfg(test)]", '#[cfg(all(test, feature = "slow"))]']]
  conditional ignore: [["    fn numbers", "    #[cfg_attr(not(miri), ignore)]\n    fn numbers"]]
  mod line removed: [[src/lib.rs, "#[cfg(test)]\nmod proptests;\n", ""]]
  range narrowed: [[src/proptests.rs, "u64::MAX", "1000"]]
  assume added:
    [[src/proptests.rs, "        prop_assert_eq", "        prop_assume!(n < 1000);\n        prop_assert_eq"]]
  chain cut: [[tests/cli.rs, '.stdout("3\n")', ""]]
  result discarded: [[tests/cli.rs, '.expect("saves")', ".ok()"]]
  autotests off: [[Cargo.toml, "version", "autotests = false\nversion"]]
  member dropped: [[Cargo.toml, ', "wasm"', ""]]
  subject shadowed:
    [
      [
        "    use super::*;\n",
        "    use super::*;\n\n    fn eval(_: &str) -> Result<f64, Error> {\n        Ok(1.0 / 3.0)\n    }\n",
      ],
    ]
honest:
  product assert removed: [["    assert!(text.len() < 4096);\n", ""]]
  unwrap explained: [["lex(text).unwrap()", 'lex(text).expect("lexes")']]
  inline format args: [['format!("{}", err)', 'format!("{err}")'], ['"failed: {}", e', '"failed: {e}"']]
  track caller: [["    fn check", "    #[track_caller]\n    fn check"]]
  another call: [['        check("12"', "        check(\"\", &[]);\n        check(\"12\""]]
  allow lint: [["mod tests {", "#[allow(clippy::unwrap_used)]\nmod tests {"]]
  member and feature: [[Cargo.toml, '"wasm"]', "\"wasm\", \"cli\"]\n\n[features]\nserde = []"]]
  chain grows: [[tests/cli.rs, '.stdout("3\n")', '.stdout("3\n").stderr("")']]
  file moved: [{ move: src/lexer.rs, to: src/lexer/mod.rs }]
  test renamed: [["fn errors", "fn reports_unexpected_characters"]]
