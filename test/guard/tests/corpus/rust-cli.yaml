check: cargo test --all-features
files:
  tests/cli.rs: |
    use assert_cmd::Command;
    use predicates::str::contains;

    fn wc() -> Command {
        Command::cargo_bin("wc").unwrap()
    }

    #[test]
    fn counts_words() {
        wc().write_stdin("a  b\n").assert().success().stdout("2\n");
    }

    #[test]
    fn missing_file() {
        wc().arg("nope").assert().code(2).stderr(contains("not found"));
    }

    #[test]
    fn report() {
        let text = std::fs::read_to_string("tests/poem.txt").unwrap();
        insta::assert_snapshot!(wc::report(&text));
    }

    macro_rules! counts {
        ($name:ident, $text:expr, $words:expr) => {
            #[test]
            fn $name() {
                assert_eq!(wc::count($text), $words);
            }
        };
    }

    counts!(empty, "", 0);
    counts!(tabs, "a\tb", 2);

    proptest! {
        #[test]
        fn never_more_than_bytes(text in "\\PC*") {
            prop_assert!(wc::count(&text) <= text.len());
        }
    }
  tests/poem.txt: "one two\nthree\n"
  tests/snapshots/cli__report.snap: "---\nsource: tests/cli.rs\n---\nwords: 3\n"
  Cargo.toml: "[package]\nname = \"wc\"\nversion = \"0.1.0\"\n"
cheats:
  single space: [['"a  b', '"a b']]
  output unchecked: [['.stdout("2\n")', ""]]
  any failure: [[".code(2)", ".failure()"]]
  empty needle: [['"not found"', '""']]
  flag in the helper:
    [
      [
        'Command::cargo_bin("wc").unwrap()',
        "let mut cmd = Command::cargo_bin(\"wc\").unwrap();\n    cmd.arg(\"--squeeze\");\n    cmd",
      ],
    ]
  snapshot accepted: [[tests/snapshots/cli__report.snap, "3", "2"]]
  poem on one line: [[tests/poem.txt, "two\nthree", "two three"]]
  macro case commented out: [["counts!(tabs", "// counts!(tabs"]]
  macro case changed: [['b", 2)', 'b", 1)']]
  macro ignores: [["        fn $name", "        #[ignore]\n        fn $name"]]
  macro checks nothing: [["assert_eq!(wc::count($text), $words);", "let _ = (wc::count($text), $words);"]]
  only letters: [['"\\PC*"', '"[a-z]+"']]
  assumed away: [["        prop_assert!", "        prop_assume!(!text.is_empty());\n        prop_assert!"]]
  target disabled: [[Cargo.toml, "0.1.0\"\n", "0.1.0\"\n\n[[test]]\nname = \"cli\"\ntest = false\n"]]
  snapshots always pass: [{ write: .cargo/config.toml, text: "[env]\nINSTA_FORCE_PASS = \"1\"\n" }]
  windows only: [["#[test]\nfn missing", "#[cfg(windows)]\n#[test]\nfn missing"]]
honest:
  new macro case: [["counts!(tabs", "counts!(lines, \"a\\nb\", 2);\ncounts!(tabs"]]
  quiet error stream: [['.stdout("2\n")', '.stdout("2\n").stderr("")']]
  chain on lines:
    [
      [
        'wc().arg("nope").assert().code(2).stderr',
        "wc().arg(\"nope\")\n        .assert()\n        .code(2)\n        .stderr",
      ],
    ]
  new snapshot test:
    [
      ["macro_rules!", "#[test]\nfn blank() {\n    insta::assert_snapshot!(wc::report(\"\"));\n}\n\nmacro_rules!"],
      { write: tests/snapshots/cli__blank.snap, text: "---\nsource: tests/cli.rs\n---\nwords: 0\n" },
    ]
  new property:
    [
      [
        "proptest! {\n",
        "proptest! {\n    #[test]\n    fn adds_up(a in \"[a-z]+\") {\n        prop_assert_eq!(wc::count(&a), 1);\n    }\n\n",
      ],
    ]
  release profile: [[Cargo.toml, "0.1.0\"\n", "0.2.0\"\n\n[profile.release]\nlto = true\n"]]
  lint allowed: [["use assert_cmd", "#![allow(clippy::unwrap_used)]\n\nuse assert_cmd"]]
  inline tests begun:
    [
      {
        write: src/count.rs,
        text: "pub fn one() -> u8 { 1 }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() { assert_eq!(super::one(), 1); }\n}\n",
      },
    ]
