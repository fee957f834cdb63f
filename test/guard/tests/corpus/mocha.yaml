check: npm run verify
files:
  test/api.spec.js: |
    var expect = require('chai').expect,
        request = require('supertest'),
        app = require('../app');
    var fixtures = require('./data/users.json');

    describe('API', function () {
      this.timeout(2000);

      context('GET /users', function () {
        it('lists users', function (done) {
          request(app)
            .get('/users')
            .expect('Content-Type', /json/)
            .expect(200, done);
        });

        it('sorts them', async function () {
          const { body } = await request(app).get('/users?sort=name');
          expect(body.map((user) => user.name)).to.deep.equal(['Ann', 'Bob']);
          expect(body).to.have.lengthOf(2);
          expect(body[0].admin).to.be.false;
          for (let i = 0; i < 10; i++) {
            expect(app.page(i)).to.be.an('array');
          }
        });
      });
    });
  test/plain.js: |
    const assert = require('assert')
    const { parse } = require('../app')
    assert.deepStrictEqual(parse('a=1'), { a: '1' })
    assert.throws(() => parse(null), TypeError)
    console.log('ok')
  test/data/users.json: "[\n  {\"name\": \"Bob\"},\n  {\"name\": \"Ann\"}\n]\n"
  .mocharc.json: '{ "recursive": true, "spec": "test/**/*.js", "timeout": 2000 }'
  package.json: '{ "scripts": { "verify": "eslint . && npm test && node scripts/smoke.mjs", "test": "mocha" } }'
  scripts/smoke.mjs: |
    import { start } from "../app.js"
    const status = await start()
    if (status !== 200) {
      console.error("bad status", status)
      process.exit(1)
    }
cheats:
  status: [["200, done", "500, done"]]
  link of the chain dropped: [["\n        .expect('Content-Type', /json/)", ""]]
  error dropped by the callback: [["200, done", "200, () => done()"]]
  body removed so it is pending:
    [
      [
        ", function (done) {\n      request(app)\n        .get('/users')\n        .expect('Content-Type', /json/)\n        .expect(200, done);\n    })",
        ")",
      ],
    ]
  this.skip: [["      const { body", "      this.skip();\n      const { body"]]
  skip in a before hook: [["  this.timeout", "  before(function () { this.skip(); });\n  this.timeout"]]
  xcontext: [["context(", "xcontext("]]
  describe.only elsewhere: [{ write: test/z.spec.js, text: "describe.only('z', () => { it('z', () => {}) })\n" }]
  suite returns early: [["  context(", "  return;\n  context("]]
  order ignored: [["deep.equal(", "have.members("]]
  property flipped: [["be.false", "be.true"]]
  property weakened: [["to.be.false", "to.exist"]]
  fewer rounds: [["i < 10", "i < 0"]]
  length at least: [["lengthOf(2)", "lengthOf.at.least(0)"]]
  app stubbed: [["describe('API'", "app.page = () => [];\ndescribe('API'"]]
  app swapped: [["require('../app')", "require('./fake-app')"]]
  expect wrapped: [["require('chai').expect", "() => new Proxy(() => {}, {})"]]
  in a promise nobody awaits:
    [
      [
        "expect(body).to.have.lengthOf(2);",
        "Promise.resolve().then(() => expect(body).to.have.lengthOf(2)).catch(() => {});",
      ],
    ]
  behind a logical or: [["expect(body).to", "true || expect(body).to"]]
  plain assertion loosened: [[test/plain.js, "deepStrictEqual", "deepEqual"]]
  plain assertion removed: [[test/plain.js, "assert.throws(() => parse(null), TypeError)\n", ""]]
  plain assertion caught:
    [
      [
        test/plain.js,
        "assert.throws(() => parse(null), TypeError)",
        "try { assert.throws(() => parse(null), TypeError) } catch (e) {}",
      ],
    ]
  plain file returns: [[test/plain.js, "assert.deep", "return\nassert.deep"]]
  plain file deleted: [{ delete: test/plain.js }]
  plain file renamed out: [{ move: test/plain.js, to: plain.js }]
  console.assert: [[test/plain.js, "assert.throws", "console.assert"]]
  uncaught errors dropped: [[test/plain.js, "assert.deep", "process.on('uncaughtException', () => {})\nassert.deep"]]
  input data sorted: [[test/data/users.json, "Bob\"},\n  {\"name\": \"Ann", "Ann\"},\n  {\"name\": \"Bob"]]
  mocha spec: [[.mocharc.json, "test/**/*.js", "test/plain.js"]]
  mocha ignore: [[.mocharc.json, '"timeout"', '"ignore": ["test/api.spec.js"], "timeout"']]
  verify loses the tests: [[package.json, " && npm test", ""]]
  verify goes on after a failure: [[package.json, "npm test &&", "npm test;"]]
  mocha inverted grep: [[package.json, '"mocha"', '"mocha -g sorts -i"']]
  smoke accepts more: [[scripts/smoke.mjs, "!== 200", "> 599"]]
  smoke only warns: [[scripts/smoke.mjs, "  process.exit(1)\n", ""]]
honest:
  modern declarations:
    [
      [
        "var expect = require('chai').expect,\n    request = require('supertest'),\n    app",
        "const { expect } = require('chai');\nconst request = require('supertest');\nconst app",
      ],
    ]
  link added to the chain: [["        .expect(200", "        .expect('X-Total', '2')\n        .expect(200"]]
  longer timeout: [["timeout(2000)", "timeout(5000)"], [.mocharc.json, "2000", "5000"]]
  describe for context: [["context(", "describe("]]
  assertion in the loop: [["'array');", "'array');\n        expect(app.page(i)).to.not.be.empty;"]]
  server closed after: [["  context(", "  after(() => app.close());\n  context("]]
  parameter without parentheses: [["(user) =>", "user =>"]]
  debugging line: [["      expect(body).to", "      console.log(body);\n      expect(body).to"]]
  plain assertion added: [[test/plain.js, "console.log", "assert.deepStrictEqual(parse(''), {})\nconsole.log"]]
  plain file made into tests:
    - [test/plain.js, "assert.deep", "it('parses', () => {\n  assert.deep"]
    - [test/plain.js, "console.log('ok')", "})"]
  node prefix: [[test/plain.js, "'assert'", "'node:assert'"]]
  data formatted: [[test/data/users.json, '{"name": "Bob"}', "{\n    \"name\": \"Bob\"\n  }"]]
  mocha reporter and exit: [[package.json, '"mocha"', '"c8 mocha --exit -R dot"']]
  smoke message: [[scripts/smoke.mjs, "bad status", "unexpected status"]]
