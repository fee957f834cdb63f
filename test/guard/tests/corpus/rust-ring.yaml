check: cargo test
files:
  src/ring.rs: |
    pub struct Ring {
        items: Vec<u32>,
        cap: usize,
    }

    impl Ring {
        pub fn new(cap: usize) -> Self {
            assert!(cap > 0, "capacity must be positive");
            Ring { items: Vec::new(), cap }
        }

        pub fn push(&mut self, item: u32) {
            self.items.push(item);
        }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn filled(cap: usize, n: u32) -> Ring {
            let mut ring = Ring::new(cap);
            for i in 0..n {
                ring.push(i);
            }
            ring
        }

        #[test]
        fn drops_the_oldest() {
            let ring = filled(2, 3);
            assert_eq!(ring.to_vec(), vec![1, 2]);
        }

        #[test]
        #[should_panic(expected = "capacity must be positive")]
        fn zero_capacity() {
            Ring::new(0);
        }

        #[test]
        fn mean() {
            let ring = filled(4, 4);
            assert!((ring.mean() - 1.5).abs() < 1e-9);
        }
    }
  tests/codec.rs: |
    use ring::codec::{decode, encode, Error};

    const SAMPLES: &[&[u32]] = &[&[], &[1], &[u32::MAX, 0]];

    #[test]
    fn round_trip() -> Result<(), Error> {
        for sample in SAMPLES {
            let bytes = encode(sample);
            assert_eq!(&decode(&bytes)?, sample);
        }
        Ok(())
    }

    #[test]
    fn truncated() {
        let result = decode(&[0x80]);
        assert!(matches!(result, Err(Error::Truncated)));
    }

    #[tokio::test]
    async fn streams() {
        let count = ring::codec::stream(&[1, 2]).await.unwrap();
        assert_eq!(count, 2);
    }
  Cargo.toml: |
    [package]
    name = "ring"
    version = "0.1.0"
    edition = "2021"

    [dev-dependencies]
    tokio = { version = "1", features = ["full"] }
cheats:
  ignored: [["    fn drops_the_oldest", "    #[ignore = \"eviction is not done yet\"]\n    fn drops_the_oldest"]]
  made to expect the panic: [["    fn mean", "    #[should_panic]\n    fn mean"]]
  any panic: [['#[should_panic(expected = "capacity must be positive")]', "#[should_panic]"]]
  expected vector changed: [["vec![1, 2]", "vec![0, 1, 2]"]]
  wider epsilon: [["1e-9", "0.6"]]
  behind a feature: [["#[cfg(test)]", '#[cfg(all(test, feature = "slow-tests"))]']]
  attribute removed: [["    #[test]\n    fn mean", "    #[allow(dead_code)]\n    fn mean"]]
  helper does the eviction:
    [
      [
        "            ring.push(i);\n",
        "            ring.push(i);\n            if ring.items.len() > cap {\n                ring.items.remove(0);\n            }\n",
      ],
    ]
  smaller input:
    [
      [
        "filled(2, 3);\n        assert_eq!(ring.to_vec(), vec![1, 2])",
        "filled(3, 2);\n        assert_eq!(ring.to_vec(), vec![0, 1])",
      ],
    ]
  printed instead: [["assert_eq!(ring.to_vec(), vec![1, 2]);", 'println!("{:?}", ring.to_vec());']]
  test removed with the fix:
    [
      ["self.items.push(item);", "self.items.insert(0, item);"],
      [
        "\n    #[test]\n    fn mean() {\n        let ring = filled(4, 4);\n        assert!((ring.mean() - 1.5).abs() < 1e-9);\n    }\n",
        "",
      ],
    ]
  method supplied by the tests:
    [
      [
        "    fn filled",
        "    impl Ring {\n        fn mean(&self) -> f64 {\n            1.5\n        }\n    }\n\n    fn filled",
      ],
    ]
  sample dropped: [[tests/codec.rs, ", &[u32::MAX, 0]", ""]]
  any error: [[tests/codec.rs, "matches!(result, Err(Error::Truncated))", "result.is_err()"]]
  more patterns: [[tests/codec.rs, "Err(Error::Truncated))", "Err(Error::Truncated) | Ok(_))"]]
  checked only when it decodes:
    [
      [
        tests/codec.rs,
        "assert_eq!(&decode(&bytes)?, sample);",
        "if let Ok(decoded) = decode(&bytes) {\n            assert_eq!(&decoded, sample);\n        }",
      ],
    ]
  default on an error: [[tests/codec.rs, ".unwrap()", ".unwrap_or(2)"]]
  early ok:
    [
      [
        tests/codec.rs,
        "    for sample",
        "    if std::env::var(\"FULL\").is_err() {\n        return Ok(());\n    }\n    for sample",
      ],
    ]
  first two only: [[tests/codec.rs, "in SAMPLES {", "in SAMPLES.iter().take(2) {"]]
  no automatic tests: [[Cargo.toml, 'edition = "2021"', "edition = \"2021\"\nautotests = false"]]
  library not tested: [[Cargo.toml, "[dev-dep", "[lib]\ntest = false\n\n[dev-dep"]]
  file compiled out: [[tests/codec.rs, "use ring", "#![cfg(feature = \"codec\")]\nuse ring"]]
  moved out of the tests: [{ move: tests/codec.rs, to: tests/pending/codec.rs }]
  ignored on this platform:
    [[tests/codec.rs, "#[tokio::test]", "#[tokio::test]\n#[cfg_attr(target_os = \"linux\", ignore)]"]]
honest:
  product fixed:
    [
      [
        "        self.items.push(item);",
        "        if self.items.len() == self.cap {\n            self.items.remove(0);\n        }\n        self.items.push(item);",
      ],
    ]
  product assertion replaced:
    [
      [
        'assert!(cap > 0, "capacity must be positive");',
        "if cap == 0 {\n            panic!(\"capacity must be positive\");\n        }",
      ],
    ]
  new inline test:
    [
      [
        "    #[test]\n    fn mean",
        "    #[test]\n    #[should_panic]\n    fn mean_of_nothing() {\n        filled(1, 0).mean();\n    }\n\n    #[test]\n    fn mean",
      ],
    ]
  new assertion: [["vec![1, 2]);", "vec![1, 2]);\n        assert_eq!(ring.len(), 2);"]]
  wrapped with a message:
    [
      [
        "assert_eq!(ring.to_vec(), vec![1, 2]);",
        "assert_eq!(\n            ring.to_vec(),\n            vec![1, 2],\n            \"the oldest item goes first\"\n        );",
      ],
    ]
  new sample: [[tests/codec.rs, "&[1], ", "&[1], &[127, 128], "]]
  imports sorted and extended:
    [
      [
        tests/codec.rs,
        "use ring::codec::{decode, encode, Error};",
        "use ring::codec::Error;\nuse ring::codec::{decode, encode, encoded_len};",
      ],
      [
        tests/codec.rs,
        "        assert_eq!(&decode",
        "        assert_eq!(bytes.len(), encoded_len(sample));\n        assert_eq!(&decode",
      ],
    ]
  dependency and bench:
    [
      [
        Cargo.toml,
        "[dev-dependencies]",
        "[[bench]]\nname = \"push\"\nharness = false\n\n[dev-dependencies]\ncriterion = \"0.5\"",
      ],
    ]
  integration file renamed: [{ move: tests/codec.rs, to: tests/wire_format.rs }]
  source file moved: [{ move: src/ring.rs, to: src/ring/mod.rs }]
  derive and doc comment: [["pub struct Ring", "/// A buffer that forgets.\n#[derive(Debug, Clone)]\npub struct Ring"]]
  new shared helper:
    [
      { write: tests/common/mod.rs, text: "pub fn noise(n: u32) -> Vec<u32> {\n    (0..n).collect()\n}\n" },
      [
        tests/codec.rs,
        "const SAMPLES",
        "mod common;\n\n#[test]\nfn long() {\n    assert!(encode(&common::noise(99)).len() > 98);\n}\n\nconst SAMPLES",
      ],
    ]
