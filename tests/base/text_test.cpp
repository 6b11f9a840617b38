#include "base/io/paths.hpp"
#include "base/text/code_page.hpp"
#include "base/text/csv.hpp"
#include "base/text/markup.hpp"
#include "base/text/near_names.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "support/catch.hpp"

#include <random>

using namespace formats;
using namespace std::string_literals;
using testing::has;

TEST_CASE("any bytes come back from every code page", "[base]") {
    std::mt19937 random(1);
    for (const CodePage page :
         {CodePage::utf8, CodePage::cp1250, CodePage::cp1251, CodePage::cp1252, CodePage::gbk}) {
        // It starts with real UTF-8 for one of the characters that stand for stray bytes.
        std::string bytes = "\xEF\x9E\x80";
        for (int i = 0; i < 200'000; ++i) {
            bytes += static_cast<char>(random());
        }
        const std::string text = decode(bytes, page);
        CHECK(is_utf8(text));
        CHECK((encode(text, page).bytes == bytes));
    }
}

TEST_CASE("text is told apart by its letters", "[base]") {
    // The bytes are iconv's.
    const auto [bytes, page, text] = GENERATE(table<std::string, CodePage, std::string>({
        {"Gr\xFC\xDF"
         "e aus der H\xF6hle",
         CodePage::cp1252, "Grüße aus der Höhle"},
        {"\xBF"
         "D\xF3nde est\xE1 el ni\xF1o? Oye, \xBFqu\xE9 m\xE1s?",
         CodePage::cp1252, "¿Dónde está el niño? Oye, ¿qué más?"},
        {"Mo\xBF"
         "esz ju\xBF wej\x9C\xE6, brama si\xEA otworzy\xB3"
         "a",
         CodePage::cp1250, "Możesz już wejść, brama się otworzyła"},
        // uchardet names ISO-8859-3, which is none of ours.
        {"Name=B\374ffel", CodePage::cp1252, "Name=Büffel"},
        {"Name=\xD2\xE0\xED\xEA", CodePage::cp1251, "Name=Танк"},
        {"; \xD5\xE2\xCA\xC7\xCE\xD2\xC3\xC7\xB5\xC4\xCC\xB9\xBF\xCB", CodePage::gbk, "; 这是我们的坦克"},
        {"Name=坦克", CodePage::utf8, "Name=坦克"},
        {"plain", CodePage::cp1252, "plain"},
    }));
    CHECK(detect_code_page(bytes) == page);
    CHECK(decode(bytes, page) == text);
}

TEST_CASE("a character that the code page lacks is named", "[base]") {
    CHECK(encode("ż", CodePage::cp1252).problem == "code page 1252 has no 'ż' (U+017C)");
    CHECK(parse_code_page("Windows-1250") == CodePage::cp1250);
    CHECK(!parse_code_page("1253"));
}

TEST_CASE("a combining accent joins its letter", "[base]") {
    CHECK(encode("nin\u0303o\u0301", CodePage::cp1252).bytes == "ni\xF1\xF3");
    CHECK(encode("и\u0306", CodePage::cp1251).bytes == "\xE9");
    CHECK(encode("n\u0303", CodePage::utf8).bytes == "n\u0303");
    CHECK_THAT(encode("z\u0307", CodePage::cp1252).problem, has("no 'ż'"));
    CHECK_THAT(encode("q\u0307", CodePage::cp1250).problem, has("U+0307"));
}

TEST_CASE("a user's file is read as UTF-8 however it was saved", "[base]") {
    CHECK(as_utf8(make_source("a", "\xFF\xFEH\0\xF6\0\x3D\xD8\x80\xDC"s)).bytes == "Hö💀");
    CHECK(as_utf8(make_source("a", "\xEF\xBB\xBFHö")).bytes == "Hö");
    CHECK(as_utf8(make_source("a", "H\xF6")).bytes == "Hö");
}

TEST_CASE("leading numbers are read as C reads them", "[base]") {
    CHECK(leading_integer(" -12abc").value == -12);
    CHECK(leading_integer(" -12abc").length == 4);
    CHECK(leading_integer("0x10").value == 0);
    CHECK(leading_integer("yes").length == 0);
    CHECK(leading_real("+.5%").value == 0.5);
    CHECK(leading_real("0,01").length == 1);
    CHECK(leading_real("infantry").length == 0);
}

TEST_CASE("globs, near names and quoting", "[base]") {
    CHECK(glob_match("ga*w?", "GAPOWR"));
    CHECK(!glob_match("ga*w", "GAPOWR"));
    CHECK(edit_distance("Strenght", "strength", 2) == 1);
    CHECK(edit_distance("kitten", "sitting", 3) == 3);
    const std::vector<std::string> names{"Strength", "Sight", "E1"};
    CHECK(NearNames(names).nearest("Strenght") == "Strength");
    CHECK(!NearNames(names).nearest("E2"));
    CHECK(unknown_name("key", "Cost", names) == "unknown key 'Cost': expected Strength, Sight or E1");
    CHECK(printable("a\x1B[2J\n\xFF") == "a\\x1b[2J\\x0a\\xff");
    CHECK(escape_markup("<a b=\"&\">") == "&#60;a b=&#34;&#38;&#34;&#62;");
}

TEST_CASE("names from archives cannot leave their folder", "[base]") {
    CHECK(is_safe_relative_path("WORLDS/My World.zen"));
    for (const char* name :
         {"../x", "a/../../x", "/etc/x", "C:x", "a\\..\\x", "NUL.txt", "a/com1", "x.", "a//b", ""}) {
        INFO(name);
        CHECK(!is_safe_relative_path(name));
    }
}

TEST_CASE("CSV cells stay text and come back whole", "[base]") {
    const Row cells{"=1+1", "-5", "'=x", "a,\"b\"\nc", "", "-dash"};
    Sink out;
    write_csv_row(out, cells);
    const std::string csv = out.take();
    CHECK(csv == "'=1+1,-5,''=x,\"a,\"\"b\"\"\nc\",,'-dash\n");
    CHECK(read_csv(make_source("a.csv", csv)).at(0).cells == cells);

    const auto rows = read_csv(make_source("a.csv", "a;b\r\n;\r\n1,5;2"));
    REQUIRE(rows.size() == 2);
    CHECK(rows[1].cells == Row{"1,5", "2"});
    CHECK(rows[1].number == 3);
    CHECK_THROWS_WITH(read_csv(make_source("a.csv", "a,b\n1,\"x")), has("a.csv:2:3"));
}
