#include "support/support.hpp"

#include <random>

using namespace testing;
using namespace std::string_literals;

namespace {

std::string json_of(std::string_view text) {
    const TempFolder folder;
    return run_ok({"convert", folder.write("in.ini", text), "-"});
}

Result convert_back(std::string_view json) {
    const TempFolder folder;
    return run({"convert", folder.write("in.json", json), "-", "--to", "original"});
}

std::string edited(std::string_view text, std::string_view filter) {
    const Result result = convert_back(jq(json_of(text), filter));
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

std::string refusal(std::string_view filter) {
    const Result result = convert_back(jq(json_of("[A]\nk=1 ; c\n"), filter));
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    return result.err;
}

const std::string untidy =
    "title\r\nk=0\n\r\n [A]:[B] ; c\r\n\tk = 1\t; one\r\nk=2\r\nk=\r\n+=x\r\n+=y\r\n"
    "[broken\r\r\n\r\n\r\n; above\r\n[A]\r\nName=caf\xE9\r\nText=\xD0\x9F\r\nlast=a\rb \r";

} // namespace

TEST_CASE("Untidy INI files come back byte for byte", "[ini]") {
    const std::vector<std::string> files{
        untidy,
        "",
        "\n",
        "; only a comment",
        "\xEF\xBB\xBF",
        "\xEF\xBB\xBF[A]\nk=\xFF\xFE\x81\n",
        "[A]\nName=\xCC\xB9\xBF\xCB\x81\x5D\n[\xCC\xB9\x81]x]\n",
        "[A]\nk=1\n\x1A\0\0"s,
        "\xFF\xFE[\0A\0]\0\r\0\n\0k\0=\0\x3D\xD8\x00\xDE"s,
    };
    for (const std::string& text : files) {
        const TempFolder folder;
        check_round_trip(folder.write("in.ini", text));
    }
    check_schema(json_of(untidy), "ini");
}

TEST_CASE("Random INI text comes back byte for byte", "[ini]") {
    const std::vector<std::string> pieces{"\n", "\n", "\r\n", "\r",       "[A]",      "[",
                                          "]",  "=",  "=",    ";",        " ",        "\t",
                                          "k",  "+",  "\xE9", "\xC3\xA9", "\xCC\xB9", "1"};
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (auto count = random() % 40; count > 0; --count) {
            text += pieces[random() % pieces.size()];
        }
        REQUIRE(convert_back(json_of(text)).out == text);
    }
}

TEST_CASE("A tidy INI file is only names and fields in JSON", "[ini]") {
    CHECK(jq(json_of("[A]\nk=1\n\n[B]\nj=x y\n"),
             R"(.sections == [{name: "A", fields: {k: "1"}}, {name: "B", fields: {j: "x y"}}])") == "true\n");
}

TEST_CASE("INI text is real Unicode in JSON", "[ini]") {
    const auto name_in = [](std::string_view value) {
        return jq(json_of("[A]\nName=" + std::string(value) + "\n"), ".sections[0].fields.Name");
    };
    CHECK_THAT(name_in("Geb\xE4ude"), has("Gebäude"));
    CHECK_THAT(name_in("Gebäude"), has("Gebäude"));
    CHECK_THAT(name_in("\xD2\xFF\xE6\xE5\xEB\xFB\xE9 \xF2\xE0\xED\xEA"), has("Тяжелый танк"));
    CHECK_THAT(name_in("\xD5\xE2\xCA\xC7\xCE\xD2\xC3\xC7\xB5\xC4\xCC\xB9\xBF\xCB"), has("这是我们的坦克"));
    CHECK_THAT(jq(json_of("\xEF\xBB\xBF[A]\na=Geb\xE4ude\nb=重型坦克\n"), ".sections[0].fields.b"),
               has("重型坦克"));
}

TEST_CASE("A line in JSON may state a code page of its own", "[ini]") {
    const std::string json = R"({"version": 1, "format": "ini", "codepage": "utf-8", "line_end": "lf",
        "sections": [{"name": "A", "fields": {"a": "Gebäude", "b": "坦克"},
                      "layout": [{"key": "a", "codepage": "1252"}, {"key": "b"}]}]})";
    CHECK(convert_back(json).out == "[A]\na=Geb\xE4ude\nb=坦克\n");
}

TEST_CASE("An edit of the JSON changes just that in the INI file", "[ini]") {
    const std::string text =
        "[A]\r\n  a = 1 ; one\r\n; about b\r\n  b = 2\r\n\r\n; about B\r\n[B]\r\n  c = 3\r\n";
    CHECK(edited(text, R"(.sections[0].fields.a = "10")") ==
          "[A]\r\n  a = 10 ; one\r\n; about b\r\n  b = 2\r\n\r\n; about B\r\n[B]\r\n  c = 3\r\n");
    CHECK(edited(text, ".sections[0].fields.z = 900") ==
          "[A]\r\n  a = 1 ; one\r\n; about b\r\n  b = 2\r\n  z = 900\r\n\r\n; about B\r\n[B]\r\n  c = 3\r\n");
    CHECK(edited(text, "del(.sections[0].fields.b)") ==
          "[A]\r\n  a = 1 ; one\r\n; about b\r\n\r\n; about B\r\n[B]\r\n  c = 3\r\n");
    CHECK(edited(text, "del(.sections[1])") == "[A]\r\n  a = 1 ; one\r\n; about b\r\n  b = 2\r\n");
    CHECK(edited(text, R"(.sections += [{name: "C", fields: {d: "4"}}])") == text + "\r\n[C]\r\n  d = 4\r\n");
}

TEST_CASE("The field of a repeated key is the line that counts", "[ini]") {
    const std::string text = "[A]\nk=1\nk=2\nk=\n+=x\n+=y\n";
    CHECK(edited(text, R"(.sections[0].fields.k += "0")") == "[A]\nk=1\nk=20\nk=\n+=x\n+=y\n");
    CHECK(edited(text, "del(.sections[0].fields.k)") == "[A]\n+=x\n+=y\n");
    CHECK(edited(text, R"(.sections[0].fields["+;new"] = "z")") == text + "+=z\n");
}

TEST_CASE("JSON that would make another INI file than it says is refused", "[ini]") {
    CHECK_THAT(refusal(R"(.sections[0].fields.k = "1;2")"), has(".sections[0].fields.k") && has("comment"));
    CHECK_THAT(refusal(R"(.sections[0].fields.k = "1\nj=2")"), has("line break"));
    CHECK_THAT(refusal(".sections[0].fields.k = [1]"), has(".sections[0].fields.k"));
    CHECK_THAT(refusal(R"(.sections[0].fields["a=b"] = "1")"), has("'a=b'"));
    CHECK_THAT(refusal(R"(.sections[0].fields["[a"] = "]")"), has("section header"));
    CHECK_THAT(refusal(R"(.sections[0].fields.k = "танк")"), has("1252"));
    CHECK_THAT(refusal(R"(.sections[0].name = "A]")"), has(".sections[0].name"));
    CHECK_THAT(refusal(R"(.sections[0].layout[0].after = "0")"), has(".after"));
    CHECK_THAT(refusal(".sections[0].feilds = {}"), has("feilds"));
    CHECK_THAT(refusal(".sections = 3"), has(".sections"));
}

TEST_CASE("Sorted JSON keys do not reorder a list", "[ini]") {
    std::string numbered = "[VehicleTypes]\n";
    std::string appended = "[Warheads]\n";
    for (int i = 0; i < 12; ++i) {
        numbered += std::to_string(i) + "=V" + std::to_string(i) + "\n";
        appended += "+=W" + std::to_string(i) + "\n";
    }
    const std::string sort =
        R"(walk(if type == "object" then to_entries | sort_by(.key) | from_entries else . end))";
    for (const std::string& text : {numbered, appended, "[Own]\n1=A\n10=B\n2=C\n"s, "[Own]\n5=A\n+=B\n1=C\n"s,
                                    "[Sides]\nNod=B\nGDI=A\n"s, "[TerrainTypes]\nTREE=TREE\nBOX=BOX\n"s}) {
        CHECK(edited(text, sort) == text);
        check_schema(json_of(text), "ini");
    }
    CHECK(jq(json_of(numbered), R"(.sections[0] | has("order"))") == "false\n");
    for (const std::string& text : {numbered, numbered + "20=X ; c\n15=Y\n"}) {
        CHECK(edited(text, R"(.sections[0].fields["100"] = "NEW" | )" + sort) == text + "100=NEW\n");
    }
    CHECK_THAT(convert_back(jq(json_of("[A]\nk=1\nj=2\n"), sort)).err, has("sorted") && has("1 section"));

    // Unless a tool has sorted them, the fields say the order, with or without the side key.
    const std::string odd = "[Own]\n1=A\n10=B\n2=C\n";
    CHECK(edited(odd, "del(.sections[0].order)") == odd);
    CHECK(edited(odd, R"(.sections[0].fields |= {"2": .["2"]} + .)") == "[Own]\n2=C\n1=A\n10=B\n");
}

TEST_CASE("Every command says when lines end in CR alone", "[ini]") {
    const TempFolder folder;
    const std::string text = "[VehicleTypes]\r0=OX\r\r[OX]\rStrength=200\r";
    const std::string path = folder.write("rules.ini", text);
    const std::vector<std::vector<std::string>> commands{
        {"convert", path, "-"}, {"dump", path},       {"query", path},
        {"turrets", path},      {"diff", path, path}, {"edit", path, "--id", "OX", "--set", "Cost=1"}};
    for (const auto& command : commands) {
        INFO(command.front());
        CHECK_THAT(run(command).err, has("rules.ini:1: expected CRLF or LF") && has("found CR alone"));
    }
    CHECK(convert_back(run({"convert", path, "-"}).out).out == text);

    const std::string part = folder.write("part/ox.ini", "[OX]\rStrength=200\r\r[ELK]\rCost=1\r");
    CHECK_THAT(run({"validate", part}).out, has("[joined-lines]") && !has("[joined-keys]"));
    run({"validate", part, "--fix"});
    CHECK(folder.read("part/ox.ini") == "[OX]\r\nStrength=200\r\n\r\n[ELK]\r\nCost=1\r\n");
}
