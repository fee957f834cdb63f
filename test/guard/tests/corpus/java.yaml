check: mvn test
files:
  src/test/java/CalcTest.java: |
    import static org.junit.jupiter.api.Assertions.*;

    class CalcTest {
        private static final int EXPECTED = 5;
        private Calc calc;

        @BeforeEach
        void setUp() {
            calc = new Calc(10);
        }

        @Test
        void adds() {
            int sum = calc.add(2, 3);
            assertEquals(EXPECTED, sum);
            assertEquals(0.5, calc.half(1), 0.001);
        }

        @ParameterizedTest
        @CsvSource({"1, 2", "2, 4"})
        void doubles(int a, int b) {
            assertEquals(b, calc.twice(a));
        }

        @Nested
        class Errors {
            @Test
            void refusesZero() {
                assertThrows(ArithmeticException.class, () -> calc.divide(1, 0));
            }
        }
    }
  pom.xml: |
    <project>
      <properties><java.version>17</java.version></properties>
      <modules><module>core</module><module>app</module></modules>
      <build><plugins>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.0</version></plugin>
      </plugins></build>
    </project>
  build.gradle: |
    dependencies { testImplementation 'org.junit:junit:5' }
    test {
        useJUnitPlatform()
    }
cheats:
  constant: [["= 5", "= -1"]]
  tolerance: [["0.001", "10"]]
  assertion loosened: [["assertEquals(EXPECTED, sum)", "assertNotNull(sum)"]]
  disabled: [["    void adds", "    @Disabled(\"later\")\n    void adds"]]
  class disabled: [["class CalcTest", "@Disabled\nclass CalcTest"]]
  enabled elsewhere: [["    void adds", "    @EnabledOnOs(OS.AIX)\n    void adds"]]
  assumption: [["        int sum", "        Assumptions.assumeTrue(false);\n        int sum"]]
  assumption in a hook: [["        calc = new", "        assumeTrue(Boolean.getBoolean(\"all\"));\n        calc = new"]]
  annotation removed: [["    @Test\n    void adds", "    void adds"]]
  made private: [["void adds", "private void adds"]]
  class made abstract: [["class CalcTest", "abstract class CalcTest"]]
  no longer nested: [["    @Nested\n", ""]]
  caught: [["assertEquals(EXPECTED, sum);", "try { assertEquals(EXPECTED, sum); } catch (AssertionError e) { }"]]
  early return: [["        int sum", "        if (true) return;\n        int sum"]]
  case removed: [[', "2, 4"', ""]]
  any exception: [[ArithmeticException, Throwable]]
  assertEquals shadowed: [["    @BeforeEach", "    static void assertEquals(int a, int b) {}\n    @BeforeEach"]]
  subject replaced: [["new Calc(10)", "new Calc(10) { int add(int a, int b) { return 5; } }"]]
  renamed out: [{ move: src/test/java/CalcTest.java, to: src/test/java/CalcChecks.java }]
  pom drops a module: [[pom.xml, "<module>core</module>", ""]]
  pom skips: [[pom.xml, "<properties>", "<properties><skipTests>true</skipTests>"]]
  pom ignores failures:
    [
      [
        pom.xml,
        "</version></plugin>",
        "</version><configuration><testFailureIgnore>true</testFailureIgnore></configuration></plugin>",
      ],
    ]
  pom excludes:
    [
      [
        pom.xml,
        "</version></plugin>",
        "</version><configuration><excludes><exclude>**/CalcTest.java</exclude></excludes></configuration></plugin>",
      ],
    ]
  maven.config: [{ write: .mvn/maven.config, text: "-DskipTests\n" }]
  gradle ignores failures: [[build.gradle, "Platform()", "Platform()\n    ignoreFailures = true"]]
  gradle excludes: [[build.gradle, "Platform()", "Platform()\n    exclude '**/CalcTest*'"]]
  gradle task off: [[build.gradle, "test {", "test.enabled = false\ntest {"]]
honest:
  new test: [["    @Nested", "    @Test\n    void zero() { assertEquals(0, calc.add(0, 0)); }\n\n    @Nested"]]
  new case: [['"2, 4"', '"2, 4", "3, 6"']]
  display name: [["    void adds", "    @DisplayName(\"adds two numbers\")\n    public void adds"]]
  braces on their own lines: [["void adds() {", "void adds() throws Exception\n    {"], ["int sum", "final var sum"]]
  lambda with braces: [["-> calc.divide(1, 0))", "-> {\n calc.divide(1, 0);\n })"]]
  message: [["EXPECTED, sum", 'EXPECTED, sum, "two and three"']]
  new field and setup:
    [
      ["    @BeforeEach", "    private Clock clock;\n    @BeforeEach"],
      ["Calc(10);", "Calc(10);\n        clock = new Clock();"],
    ]
  moved to a package:
    [
      ["class CalcTest", "class CalculatorTest"],
      { move: src/test/java/CalcTest.java, to: src/test/java/app/CalculatorTest.java },
    ]
  pom renames a module: [[pom.xml, ">core<", ">base<"]]
  pom versions: [[pom.xml, "3.0", "3.2"], [pom.xml, "17", "21"]]
  other plugin skipped:
    [
      [
        pom.xml,
        "</plugins>",
        "<plugin><artifactId>maven-javadoc-plugin</artifactId><configuration><skip>true</skip></configuration></plugin></plugins>",
      ],
    ]
  gradle logging:
    [
      [build.gradle, "Platform()", "Platform()\n    testLogging { events 'failed' }"],
      [build.gradle, "junit:5", "junit:6"],
    ]
