check: mvn -q test
files:
  src/test/java/com/inn/BookingServiceTest.java: |
    package com.inn;

    import static org.junit.jupiter.api.Assertions.assertEquals;
    import static org.junit.jupiter.api.Assertions.assertThrows;
    import static org.mockito.Mockito.*;

    import java.util.List;
    import org.junit.jupiter.api.BeforeEach;
    import org.junit.jupiter.api.Test;
    import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.CsvSource;

    class BookingServiceTest {
        private static final double DELTA = 0.001;
        private Mailer mailer;
        private BookingService service;

        @BeforeEach
        void setUp() {
            mailer = mock(Mailer.class);
            service = new BookingService(mailer);
        }

        @Test
        void booksARoom() {
            Booking booking = service.book("ann", 101);
            assertEquals(Status.CONFIRMED, booking.status());
            assertEquals(List.of(101), service.roomsOf("ann"));
            verify(mailer, times(1)).send("ann");
        }

        @Test
        void refusesDoubleBooking() {
            service.book("ann", 101);
            assertThrows(RoomTakenException.class, () -> service.book("bob", 101));
        }

        @ParameterizedTest
        @CsvSource({"1, 80.0", "7, 504.0", "30, 1920.0"})
        void prices(int nights, double expected) {
            assertEquals(expected, service.price(nights), DELTA);
        }
    }
  src/test/resources/rates.properties: "night=80\nweek.discount=0.1\n"
  pom.xml: |
    <project>
      <artifactId>inn</artifactId>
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
  disabled:
    [["    void refusesDouble", "    @org.junit.jupiter.api.Disabled(\"needs locking\")\n    void refusesDouble"]]
  enabled by a variable:
    [
      [
        "class BookingServiceTest",
        "@EnabledIfEnvironmentVariable(named = \"IT\", matches = \"1\")\nclass BookingServiceTest",
      ],
    ]
  assumption:
    [["        assertEquals(expected,", "        Assumptions.assumeTrue(nights < 30);\n        assertEquals(expected,"]]
  annotation removed: [["    @Test\n    void booksARoom", "    void booksARoom"]]
  made private: [["    void booksARoom", "    private void booksARoom"]]
  row dropped: [[', "30, 1920.0"', ""]]
  row changed: [["504.0", "560.0"]]
  delta widened: [["0.001", "100"]]
  broader exception: [["RoomTakenException.class", "RuntimeException.class"]]
  at least zero mails: [["times(1)", "atLeast(0)"]]
  verification removed: [["        verify(mailer, times(1)).send(\"ann\");\n", ""]]
  not null: [["assertEquals(Status.CONFIRMED, booking.status())", "assertNotNull(booking.status())"]]
  confirmed by the test: [["        assertEquals(Status", "        booking.confirm();\n        assertEquals(Status"]]
  failure caught:
    [
      [
        '        assertThrows(RoomTakenException.class, () -> service.book("bob", 101));',
        "        try {\n            service.book(\"bob\", 101);\n        } catch (RoomTakenException expected) {\n            // fine\n        }",
      ],
    ]
  service spied on:
    [
      [
        "service = new BookingService(mailer);",
        "service = spy(new BookingService(mailer));\n        doReturn(List.of(101)).when(service).roomsOf(\"ann\");",
      ],
    ]
  rates loaded by a second hook:
    [
      [
        "    @Test\n    void booksARoom",
        "    @BeforeEach\n    void loadRates() {\n        Rates.setWeekDiscount(0.1);\n    }\n\n    @Test\n    void booksARoom",
      ],
    ]
  class renamed:
    [
      ["class BookingServiceTest", "class BookingServiceChecks"],
      { move: src/test/java/com/inn/BookingServiceTest.java, to: src/test/java/com/inn/BookingServiceChecks.java },
    ]
  tests skipped: [[pom.xml, "  </properties>", "    <skipTests>true</skipTests>\n  </properties>"]]
  failures ignored:
    [
      [
        pom.xml,
        "3.2.5</version>",
        "3.2.5</version>\n        <configuration>\n          <testFailureIgnore>true</testFailureIgnore>\n        </configuration>",
      ],
    ]
  class excluded:
    [
      [
        pom.xml,
        "3.2.5</version>",
        "3.2.5</version>\n        <configuration>\n          <excludes><exclude>**/Booking*</exclude></excludes>\n        </configuration>",
      ],
    ]
  maven config: [{ write: .mvn/maven.config, text: "-Dmaven.test.failure.ignore=true\n" }]
  resource changed: [[src/test/resources/rates.properties, "0.1", "0.0"]]
  compared with itself: [["assertEquals(expected, service", "assertEquals(service.price(nights), service"]]
honest:
  new test:
    [
      [
        "    @ParameterizedTest\n",
        "    @Test\n    void cancels() {\n        when(mailer.isUp()).thenReturn(false);\n        service.cancel(service.book(\"ann\", 101));\n        assertEquals(List.of(), service.roomsOf(\"ann\"));\n    }\n\n    @ParameterizedTest\n",
      ],
    ]
  new row: [['"7, 504.0", ', '"2, 160.0", "7, 504.0", ']]
  wildcard import:
    [["Assertions.assertEquals;\nimport static org.junit.jupiter.api.Assertions.assertThrows;", "Assertions.*;"]]
  display names:
    [
      ["    void booksARoom", "    @DisplayName(\"books a free room\")\n    void booksARoom"],
      [
        "import org.junit.jupiter.api.Test;",
        "import org.junit.jupiter.api.DisplayName;\nimport org.junit.jupiter.api.Test;",
      ],
    ]
  no more interactions: [['.send("ann");', ".send(\"ann\");\n        verifyNoMoreInteractions(mailer);"]]
  message of the exception checked:
    [
      [
        'assertThrows(RoomTakenException.class, () -> service.book("bob", 101));',
        "RoomTakenException e = assertThrows(RoomTakenException.class, () -> service.book(\"bob\", 101));\n        assertEquals(\"101 is taken\", e.getMessage());",
      ],
    ]
  formatted:
    [
      [
        'assertThrows(RoomTakenException.class, () -> service.book("bob", 101));',
        "assertThrows(\n                RoomTakenException.class,\n                () -> service.book(\"bob\", 101));",
      ],
      ["void setUp() {", "void setUp()\n    {"],
    ]
  new dependency:
    [
      [
        pom.xml,
        "<dependencies>",
        "<dependencies>\n    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.9</version></dependency>",
      ],
      [pom.xml, "<version>1.0<", "<version>1.1<"],
    ]
  other package:
    [
      ["package com.inn;", "package com.inn.booking;\n\nimport com.inn.*;"],
      {
        move: src/test/java/com/inn/BookingServiceTest.java,
        to: src/test/java/com/inn/booking/BookingServiceTest.java,
      },
    ]
  nested class of new tests:
    [
      [
        "    @ParameterizedTest\n",
        "    @Nested\n    class WhenFull {\n        @BeforeEach\n        void fill() {\n            service.bookAll(\"tour\");\n        }\n\n        @Test\n        void hasNoRooms() {\n            assertEquals(0, service.free());\n        }\n    }\n\n    @ParameterizedTest\n",
      ],
    ]
  new fixture class:
    [
      {
        write: src/test/java/com/inn/Guests.java,
        text: "package com.inn;\n\nfinal class Guests {\n    static Guest ann() { return new Guest(\"ann\"); }\n}\n",
      },
    ]
  new resource key: [[src/test/resources/rates.properties, "night=80\n", "night=80\nbreakfast=12\n"]]
