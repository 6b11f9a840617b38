#include "base/io/bytes.hpp"
#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "support/support.hpp"

#include <random>

using namespace formats;
using namespace std::string_literals;
using testing::has;

namespace {

JsonDocument parse(std::string text) {
    return JsonDocument(make_source("a.json", std::move(text)));
}

} // namespace

TEST_CASE("the bits of a float survive JSON and jq", "[base]") {
    // -0, a NaN with a payload, infinity, the smallest and largest, and the one that rounds twice.
    std::vector<std::uint32_t> bits{0x80000000, 0x7FC00123, 0xFF800000, 1, 0x7F7FFFFF, 0x15AE43FD};
    std::mt19937 random(2);
    while (bits.size() < 20'000) {
        bits.push_back(static_cast<std::uint32_t>(random()));
    }
    Sink out;
    JsonWriter json(out);
    json.begin_array(JsonWriter::Layout::line);
    for (const std::uint32_t each : bits) {
        json.exact(std::bit_cast<float>(each));
    }
    json.end_array();
    const std::string text = out.take();
    CHECK(text.starts_with(R"(["-0", "nan:7fc00123", "-inf", 1e-45, )"));

    const JsonDocument document = parse(testing::jq(text, "."));
    std::vector<std::uint32_t> back;
    for (const JsonValue& item : document.root().items()) {
        back.push_back(std::bit_cast<std::uint32_t>(item.exact()));
    }
    CHECK((back == bits));
}

TEST_CASE("JSON output is indented, escaped and valid UTF-8", "[base]") {
    Sink out;
    JsonWriter json(out);
    json.begin_document().key("a\"").string("x\n\x1B\xFF ż").key("b").numbers(std::vector{0.1F, -0.0F});
    json.key("c").begin_array().end_array().key("d").base64("foob").end_object();
    CHECK(out.take() == R"({
  "version": 1,
  "a\"": "x\n\u001b\ufffd ż",
  "b": [0.1, 0],
  "c": [],
  "d": "Zm9vYg=="
}
)");
}

TEST_CASE("malformed JSON is reported with its line and column", "[base]") {
    CHECK_THROWS_WITH(parse("{\n  \"a\": [1, 2,]\n}"),
                      "a.json:2:14: malformed JSON: expected a value, found ']'");
    CHECK_THROWS_WITH(parse("{\"a\": 1 \"b\": 2}"), has("1:9: malformed JSON: expected ',' or '}'"));
    CHECK_THROWS_WITH(parse(R"({"a": "C:\Games"})"), has("1:10: malformed JSON: expected an escape"));
    CHECK_THROWS_WITH(parse("{\"a\": \"H\xF6hle\"}"), has("expected text saved as UTF-8"));
    CHECK_THROWS_WITH(parse(""), has("found the end of the file"));
    CHECK_THROWS_WITH(parse(std::string(100'000, '[')), has("levels of nesting"));
}

TEST_CASE("a wrongly typed value is reported with its path", "[base]") {
    const JsonDocument document = parse("{\"sections\": [{},\n {\"my key\": \"12\", \"size\": 300}]}");
    const JsonValue section = document.root().at("sections").items().at(1);
    CHECK_THROWS_WITH(section.at("my key").number(),
                      "a.json:2:13: .sections[1].\"my key\": expected a number, found the string '12'");
    CHECK_THROWS_WITH(section.at("size").integer<std::uint8_t>(), has("from 0 to 255, found 300"));
    CHECK_THROWS_WITH(section.at("sise"), has("expected the key 'sise', found 'size'"));
}

TEST_CASE("JSON saved by PowerShell or Notepad is read", "[base]") {
    CHECK(parse("\xFF\xFE[\0"
                "7\0]\0"s)
              .root()
              .items()
              .at(0)
              .number() == 7);
    CHECK(parse("\xEF\xBB\xBF[7]\r\n").root().items().at(0).number() == 7);
}

TEST_CASE("a count is checked against the bytes left", "[base]") {
    const Source source = make_source("tank.hva", "\x28\x23\0\0abcdefgh"s);
    ByteReader in(source);
    CHECK_THROWS_WITH(in.count("frame count", 8),
                      "tank.hva:0x0: frame count is 9000, but the file has room for 1");
    CHECK_THROWS_WITH(in.take(9, "a name"), has("0x4: expected 9 bytes for a name, found only 8"));
    CHECK(from_base64("Zm9vYmE=") == "fooba");
    CHECK(!from_base64("Zm9v!mE="));
}
