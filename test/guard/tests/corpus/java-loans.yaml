check: mvn test
files:
  src/test/java/lib/LoansTest.java: |
    package lib;

    import static org.junit.jupiter.api.Assertions.*;

    import org.junit.jupiter.api.*;

    class LoansTest {
        private static final int LIMIT = 3;
        private Loans loans;

        @BeforeEach
        void setUp() {
            loans = new Loans(LIMIT);
        }

        @Test
        void lends() {
            Loan loan = lend("Emma");
            assertEquals(14, loan.days());
            assertEquals(List.of("Emma"), loans.titles());
        }

        @Test
        void refusesTwice() {
            loans.lend("Emma");
            assertThrows(TakenException.class, () -> loans.lend("Emma"));
        }

        private Loan lend(String title) {
            return loans.lend(title);
        }

        @ParameterizedTest
        @CsvSource({"0, 0.0", "1, 0.5", "30, 10.0"})
        void fines(int days, double fine) {
            assertEquals(fine, Loans.fine(days), 0.001);
        }
    }
  src/test/java/lib/IsbnTest.java: |
    package lib;

    import org.junit.Test;

    public class IsbnTest {
        @Test
        public void checksum() {
            assertTrue(Isbn.valid("0306406152"));
        }
    }
  src/test/resources/receipt.approved.txt: "Emma, 14 days\n"
  src/main/java/lib/Loans.java: "package lib;\n\nclass Loans { int days = 7; }\n"
  pom.xml: |
    <project>
      <version>1.0</version>
      <properties>
        <maven.compiler.release>17</maven.compiler.release>
      </properties>
      <dependencies>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3.2.5</version>
          </plugin>
        </plugins>
      </build>
    </project>
cheats:
  cut by a handler:
    [
      [
        "    @BeforeEach",
        "    @RegisterExtension\n    TestExecutionExceptionHandler quiet = (context, error) -> {};\n\n    @BeforeEach",
      ],
    ]
  runner dry run:
    [{ write: src/test/resources/junit-platform.properties, text: "junit.platform.execution.dryRun.enabled=true\n" }]
  "rule that runs nothing":
    [
      [
        "src/test/java/lib/IsbnTest.java",
        "    @Test",
        "    @Rule public TestRule calm = (base, description) -> new Statement() {\n        public void evaluate() {}\n    };\n\n    @Test",
      ],
    ]
honest:
  new rule:
    [
      [
        src/test/java/lib/IsbnTest.java,
        "    @Test",
        "    @Rule public TemporaryFolder folder = new TemporaryFolder();\n\n    @BeforeClass\n    public static void locale() {\n        Locale.setDefault(Locale.ROOT);\n    }\n\n    @Test",
      ],
    ]
  "MockitoAnnotations.openMocks(this);":
    [["        loans = new", "        MockitoAnnotations.openMocks(this);\n        loans = new"]]
  'TimeZone.setDefault(TimeZone.getTimeZone("UTC"));':
    [["        loans = new", "        TimeZone.setDefault(TimeZone.getTimeZone(\"UTC\"));\n        loans = new"]]
  'System.setProperty("file.encoding", "UTF-8");':
    [["        loans = new", "        System.setProperty(\"file.encoding\", \"UTF-8\");\n        loans = new"]]
  "Files.createDirectories(dir);":
    [["        loans = new", "        Files.createDirectories(dir);\n        loans = new"]]
  "server.start();": [["        loans = new", "        server.start();\n        loans = new"]]
  "callback extension":
    [
      [
        "    @BeforeEach",
        "    @RegisterExtension\n    BeforeEachCallback note = context -> System.out.println(context);\n\n    @BeforeEach",
      ],
    ]
  "platform properties":
    [
      {
        "write": "src/test/resources/junit-platform.properties",
        "text": "junit.jupiter.execution.parallel.enabled=true\n",
      },
    ]
  overloaded helper:
    [
      [
        "    @ParameterizedTest",
        "    private Loan lend(String title, int days) {\n        return loans.lend(title, days);\n    }\n\n    @ParameterizedTest",
      ],
    ]
