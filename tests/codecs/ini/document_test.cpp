#include "base/report.hpp"
#include "codecs/ini/document.hpp"
#include "codecs/ini/values.hpp"
#include "support/support.hpp"

using namespace formats;
using namespace formats::ini;
using namespace testing;
using namespace std::string_literals;

namespace {

// Each entry as `section|key|value`, with `/` between them.
std::string entries_of(std::string text) {
    const Document document(make_source("test.ini", std::move(text)));
    std::string all;
    for (const Block& block : document.blocks()) {
        for (const Entry& entry : document.entries(block)) {
            all.append(all.empty() ? "" : "/").append(document.text(block.name)).append("|");
            all.append(document.text(entry.key)).append("|").append(document.text(entry.value));
        }
    }
    return all;
}

} // namespace

TEST_CASE("INI lines split as in the engine", "[ini]") {
    CHECK(entries_of("[A]\nk=1;c") == "A|k|1");
    CHECK(entries_of("[A]\nk=;c\n") == "A|k|");
    CHECK(entries_of("[A]\nx:y=3\nfoo: bar\n") == "A|x:y|3");
    CHECK(entries_of("[A]\n#k=1\n//j=2=3\n") == "A|#k|1/A|//j|2=3");
    CHECK(entries_of("  [A] rest\r\n\t k \t= a b \x1A\r\n") == "A|k|a b");
    CHECK(entries_of("[ A ;x]\nk=1\n") == " A ;x|k|1");
    CHECK(entries_of("[A]\n[B\nk=1\n=2\n") == "A|k|1");
    CHECK(entries_of("k=0\n[A]\n;k=1\nk;=2\n").empty());
    CHECK(entries_of("\xEF\xBB\xBF[A]\nk=1") == "A|k|1");
    CHECK(entries_of("\xFE\xFF\0[\0A\0]\0\n\0k\0=\0\xE9"s) == "A|k|\xC3\xA9");
}

TEST_CASE("An INI entry takes 16 bytes", "[ini]") {
    STATIC_REQUIRE(sizeof(Entry) == 16);
}

TEST_CASE("Binary data is no INI file, but padding is harmless", "[ini]") {
    formats::Notices notices;
    CHECK_THROWS_WITH(check_text(Document(make_source("a.ini", "[A]\nk=\0z"s)), notices), has("a.ini:2:3"));
    CHECK_THROWS_WITH(check_text(Document(make_source("a.ini", "\0\0\0"s)), notices), has("zero byte"));
    CHECK_NOTHROW(check_text(Document(make_source("a.ini", "[A]\nk=1\n\0\0"s)), notices));
}

TEST_CASE("Booleans go by their first character", "[ini]") {
    for (const char* yes : {"yes", "Yep", "true", "1", "100"}) {
        CHECK(read_bool(yes) == true);
    }
    for (const char* no : {"no", "none", "False", "0"}) {
        CHECK(read_bool(no) == false);
    }
    for (const char* neither : {"on", "off", "2", ""}) {
        CHECK(!read_bool(neither).has_value());
    }
}

TEST_CASE("Numbers are read as each engine reads them", "[ini]") {
    const auto original = NumberReader::original;
    CHECK(read_integer("12abc", original) == 12);
    CHECK(read_integer("1.9", original) == 1);
    CHECK(read_integer("50%", original) == 50);
    CHECK(read_integer("0x10", original) == 0);
    CHECK(read_integer("yes", original) == 0);
    CHECK(read_integer("$10", original) == 16);
    CHECK(read_integer("FFh", original) == 255);
    CHECK(!read_integer("High", original).has_value());
    CHECK(read_integer("$10", NumberReader::phobos) == 10);
    CHECK(!read_integer("yes", NumberReader::phobos).has_value());

    CHECK(read_real("0,01", original) == 0.0);
    CHECK(read_real(".5", original) == 0.5);
    CHECK(read_real("25%", original) == 0.25);
    CHECK(read_real("0.1", original) == static_cast<double>(0.1F));
    CHECK(read_real("fast", original) == 0.0);
    CHECK(!read_real("fast", NumberReader::opents).has_value());
}

TEST_CASE("Lists keep their spaces, and cut text is trimmed again", "[ini]") {
    CHECK(read_list("A,, B,") == std::vector<std::string_view>{"A", " B"});
    CHECK(cut_to("Gun tower", 4) == "Gun");
    CHECK(cut_to("Gun tower", 0) == "Gun tower");
}
