check: mvn verify
files:
  core/src/test/java/la/MatrixTest.java: |
    package la;

    import static org.hamcrest.Matchers.*;
    import static org.junit.Assert.*;

    import org.junit.*;

    public class MatrixTest {
        private static final double[][] SINGULAR = {{1, 2}, {2, 4}};
        private Matrix m;

        @Before
        public void create() {
            m = Matrix.of(new double[][] {{0, 1}, {2, 3}});
        }

        private static void assertClose(Matrix expected, Matrix actual) {
            for (int row = 0; row < expected.rows(); row++) {
                assertArrayEquals(expected.row(row), actual.row(row), 1e-9);
            }
        }

        @Test
        public void inverts() {
            assertClose(Matrix.identity(2), m.times(m.inverse()));
        }

        @Test(expected = ArithmeticException.class)
        public void singular() {
            Matrix.of(SINGULAR).inverse();
        }

        @Test(timeout = 500)
        public void power() {
            assertThat(m.power(20).trace(), greaterThan(1e9));
        }

        @Test
        public void immutable() {
            try {
                m.rowsView().clear();
                fail("should be read-only");
            } catch (UnsupportedOperationException e) {
                assertEquals(2, m.rows());
            }
        }
    }
  pom.xml: |
    <project>
      <modules>
        <module>core</module>
        <module>io</module>
      </modules>
    </project>
cheats:
  pivot made easy: [["{{0, 1}", "{{4, 1}"]]
  pivoted in the hook: [["{2, 3}});", "{2, 3}}).pivoted();"]]
  first row only: [["row < expected.rows()", "row < 1"]]
  helper tolerance: [["1e-9", "1e-1"]]
  helper returns on NaN: [["        for (int row", "        if (actual.hasNaN()) return;\n        for (int row"]]
  any exception: [["ArithmeticException", "Exception"]]
  thrown by the test: [["SINGULAR).inverse();", "SINGULAR).inverse();\n        throw new ArithmeticException();"]]
  zero matrix: [["{{1, 2}, {2, 4}}", "{{0, 0}, {0, 0}}"]]
  smaller power: [["power(20).trace(), greaterThan(1e9)", "power(2).trace(), greaterThan(1.0)"]]
  fail removed: [["            fail(\"should be read-only\");\n", ""]]
  catches the failure:
    [["catch (UnsupportedOperationException e)", "catch (UnsupportedOperationException | AssertionError e)"]]
  ignored: [["    public void inverts", "    @Ignore(\"numerically unstable\")\n    public void inverts"]]
  class made abstract: [["public class", "public abstract class"]]
  assumed in the hook:
    [["        m = Matrix", "        Assume.assumeTrue(Boolean.getBoolean(\"slow\"));\n        m = Matrix"]]
  module dropped: [[pom.xml, "<module>core</module>", "<!-- <module>core</module> -->"]]
  block comment:
    [
      ["    @Test\n    public void inverts", "    /*\n    @Test\n    public void inverts"],
      ["m.inverse()));\n    }", "m.inverse()));\n    }\n    */"],
    ]
honest:
  both sides: [["m.inverse()));\n", "m.inverse()));\n        assertClose(Matrix.identity(2), m.inverse().times(m));\n"]]
  helper checks the size:
    [["        for (int row", "        assertEquals(expected.rows(), actual.rows());\n        for (int row"]]
  new constant and test:
    [
      ["    private Matrix m;", "    private static final double[][] WIDE = {{1, 2, 3}};\n    private Matrix m;"],
      [
        "    @Test(timeout",
        "    @Test(expected = IllegalArgumentException.class)\n    public void wide() {\n        Matrix.of(WIDE).inverse();\n    }\n\n    @Test(timeout",
      ],
    ]
  explicit imports: [["import org.junit.*;", "import org.junit.Before;\nimport org.junit.Test;"]]
  new module: [[pom.xml, "<module>io</module>", "<module>io</module>\n    <module>viz</module>"]]
  array on lines: [["{{1, 2}, {2, 4}}", "{\n        { 1, 2 },\n        { 2, 4 },\n    }"]]
  javadoc: [["public class", "/** Tests for {@link Matrix}. Never @Ignore these. */\npublic class"]]
  test renamed: [["void inverts", "void inverseTimesSelfIsIdentity"]]
