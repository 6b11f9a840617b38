#include "codecs/zengin/archives.hpp"

using namespace testing;
using namespace testing::zen;

namespace {

const std::string table = "\xEF\xBB\xBFid,text,sound,archive\n"
                          "GUARD_01,\"Halt, \"\"Fremder\"\"; die Tür ist zu.\",GUARD_01.WAV,codepage 1252 | "
                          "date 1.2.2003 4:5:6 | user gate\n"
                          "GUARD_02,'- Warum?,GUARD_02.WAV,\n";

/// The output's bytes are in `out`.
Result convert(const std::string& from, std::string_view bytes, const std::string& to,
               std::vector<std::string> options = {}) {
    const TempFolder folder;
    options.insert(options.begin(), {"convert", folder.write(from, bytes), folder.path(to)});
    Result result = run(options);
    result.out = result.status == 0 ? folder.read(to) : "";
    CHECK(folder.names().size() == (result.status == 0 ? 2U : 1U));
    return result;
}

} // namespace

TEST_CASE("subtitles go to CSV and back", "[zengin]") {
    const std::string text = convert("ou.csv", table, "OU.CSL").out;
    check_consistent(text);
    CHECK_THAT(text, has("user gate\n") && has("NumOfItems=int:2") && has("text=string:- Warum?\n") &&
                         has("text=string:Halt, \"Fremder\"; die T\xFCr ist zu.\n"));
    const std::string binary = convert("ou.csv", table, "OU.BIN").out;
    CHECK_THAT(binary, has("BIN_SAFE"));
    CHECK(convert("OU.CSL", text, "OU.BIN").out == binary);
    CHECK(convert("OU.BIN", binary, "OU.CSL").out == text);
    CHECK(convert("OU.BIN", binary, "ou.csv").out == table);

    const TempFolder folder;
    CHECK(run_ok({"convert", folder.write("ou.csv", table), "-", "--to", "csl"}) == text);
    CHECK(run_ok({"convert", folder.write("OU.CSL", text), "-", "--to", "bin"}) == binary);
}

TEST_CASE("a table may be saved as a spreadsheet saves it", "[zengin]") {
    const std::string saved =
        "Text;ID;Notes;Sound;Archive\r\n"
        "\"Halt, \"\"Fremder\"\"; die T\xFCr ist zu.\";GUARD_01;loud;GUARD_01.WAV; \r\n"
        "'- Warum?;GUARD_02;;GUARD_02.WAV;codepage 1252 | date 1.2.2003 4:5:6 | user gate\r\n;;;;\r\n";
    CHECK(convert("ou.csv", saved, "OU.BIN").out == convert("ou.csv", table, "OU.BIN").out);
    CHECK(convert("ou.csv", "Gate mod;;;;\r\n;;;;\r\n" + saved, "OU.BIN").out ==
          convert("ou.csv", table, "OU.BIN").out);
}

TEST_CASE("a table that a spreadsheet has opened as one column is refused", "[zengin]") {
    const std::string saved = "id,text,sound,archive\r\nA,Halt!,A.WAV,\r\n"
                              "\"B,\"\"Ja, nein\"\",B.WAV,\"\r\n";
    CHECK_THAT(convert("ou.csv", saved, "OU.BIN").err,
               has("row 3: expected 4 cells, found 1") && has("import"));
}

TEST_CASE("a block with neither id nor text is kept", "[zengin]") {
    const std::string csv = table + ",,.WAV,\n";
    CHECK(convert("OU.BIN", convert("ou.csv", csv, "OU.BIN").out, "ou.csv").out == csv);
}

TEST_CASE("one error names all the rows at fault", "[zengin]") {
    std::string csv = table;
    for (int row = 4; row <= 26; ++row) {
        csv += "GUARD,Dokąd?,GUARD.WAV,\n";
    }
    CHECK_THAT(convert("ou.csv", csv, "OU.BIN").err,
               has("row 4: the text") && has("at fault: rows 5, 6, ") && has(", 24 and 2 more\n"));
}

TEST_CASE("a row that the archive cannot hold is an error with its number", "[zengin]") {
    const std::string polish = replaced(table, "Warum?", "Dokąd?");
    CHECK_THAT(convert("ou.csv", polish, "OU.BIN").err,
               has("ou.csv:3") && has("row 3") && has("ą") && has("1252"));
    CHECK_THAT(convert("ou.csv", polish, "OU.CSL", {"--codepage", "1250"}).out, has("Dok\xB9"
                                                                                    "d?"));
    CHECK_THAT(convert("ou.csv", replaced(table, "'- Warum?", "\"a\nb\""), "OU.CSL").err,
               has("row 3") && has("line break"));
    CHECK_THAT(convert("ou.csv", replaced(table, "'- Warum?", "Ja, nein"), "OU.BIN").err,
               has("row 3") && has("needs quotes"));
    CHECK_THAT(convert("ou.csv", replaced(table, "GUARD_02,", ","), "OU.BIN").err,
               has("row 3: expected an id"));
    CHECK_THAT(convert("ou.csv", replaced(table, ",text,", ",Polish,"), "OU.BIN").err,
               has("expected a column 'text'"));
    CHECK_THAT(convert("ou.csv", replaced(table, "archive", "archive,Text"), "OU.BIN").err,
               has("expected a column 'text', found 2"));
    CHECK_THAT(convert("world.zen", gate_world(), "world.csv").err, has("only subtitles"));
}

TEST_CASE("subtitles in UTF-8 or GBK are real text", "[zengin]") {
    const std::string chinese = replaced(replaced(table, "Tür", "Pforte"), "Warum?", "你为什么在这里");
    for (const std::string page : {"utf-8", "gbk"}) {
        const std::string csv = replaced(chinese, "1252", page);
        CHECK(convert("OU.BIN", convert("ou.csv", csv, "OU.BIN").out, "ou.csv").out == csv);
    }
}

TEST_CASE("subtitles that an editor has saved as UTF-8 are a warning, unless that is stated", "[zengin]") {
    const TempFolder folder;
    const std::string path =
        folder.write("OU.CSL", replaced(convert("ou.csv", table, "OU.CSL").out, "\xFC", "ü"));
    const auto found = validate({path});
    REQUIRE(found.size() == 1);
    CHECK(found[0].check == "saved-as-unicode");
    CHECK(found[0].severity == formats::Severity::warning);
    CHECK(validate({path, "--codepage", "utf-8"}).empty());
}

TEST_CASE("subtitles are records", "[zengin]") {
    const TempFolder folder;
    const std::string before = convert("ou.csv", table, "OU.BIN").out;
    const std::string path = folder.write("OU.BIN", before);
    run_ok({"edit", path, "--id", "GUARD_02", "--set", "text=Öffne!", "--in-place"});
    run_ok({"edit", path, "--kind", "subtitle", "--id", "GUARD_01", "--copy", "GUARD_03", "--in-place"});
    run_ok({"edit", path, "--id", "GUARD_01", "--delete", "--in-place"});
    check_consistent(folder.read("OU.BIN"));
    CHECK_THAT(changes(before, folder.read("OU.BIN")),
               Catch::Matchers::UnorderedEquals(
                   std::vector<std::string>{"remove GUARD_01", "change GUARD_02 text", "add GUARD_03"}));
}

TEST_CASE("Spanish subtitles are read as 1252", "[zengin]") {
    const std::string csv = "\xEF\xBB\xBFid,text,sound,archive\n"
                            "DIA_A,¿Dónde está el niño?,DIA_A.WAV,codepage 1252\n"
                            "DIA_B,¡Mañana vendrá aquí!,DIA_B.WAV,\n"
                            "DIA_C,\"Oye, ¿qué más?\",DIA_C.WAV,\n";
    const std::string binary = convert("ou.csv", csv, "OU.BIN").out;
    CHECK(convert("OU.BIN", binary, "ou.csv").out == csv);
    CHECK_THAT(convert("OU.BIN", binary, "ou.csv", {"--codepage", "1250"}).out, has("żDónde"));
}

TEST_CASE("a table may be typed by hand", "[zengin]") {
    const std::string plain = "id,text,sound\nA,\"Ja, nein\",A.WAV\nB,Tür,B.WAV\n";
    const std::string typed =
        GENERATE_COPY(as<std::string>{}, "id, text, sound\nA, \"Ja, nein\" , A.WAV\nB , Tür, B.WAV\n",
                      "Gate mod, second draft\nid; text; sound\nA; Ja, nein; A.WAV\nB;Tür;B.WAV",
                      "\xEF\xBB\xBF" + replaced(plain, "ü", "u\u0308"),
                      "id,text,sound\rA,\"Ja, nein\",A.WAV\rB,Tür,B.WAV\r");
    const Result result = convert("ou.csv", typed, "OU.CSL");
    CHECK(result.out == convert("ou.csv", plain, "OU.CSL").out);
    CHECK_THAT(result.err, !has("row"));
    CHECK_THAT(convert("ou.csv", "id,text,sound\nA, Ja ,A.WAV\n", "OU.CSL").out, has("text=string: Ja \n"));
}

TEST_CASE("a table that is not Unicode is in the code page that it states", "[zengin]") {
    const std::string csv =
        "id;text;sound;archive\r\nA;Za\xBF\xF3\xB3\xE6 g\xEA\x9Cl\xB9;A.WAV;codepage 1250\r\n";
    CHECK_THAT(convert("ou.csv", csv, "OU.CSL").out, has("Za\xBF\xF3\xB3\xE6 g\xEA\x9Cl\xB9"));
}

TEST_CASE("a slip in a table is named", "[zengin]") {
    const auto [csv, status, message] = GENERATE(Catch::Generators::table<std::string, int, std::string>({
        {"id,text\nA,Ja\n", 2, "row 1: expected a column 'sound', found 0"},
        {"A,Ja,A.WAV\n", 2, "found a file that starts with 'A,Ja"},
        {"id,text,sound\rA,Ja,A.WAV\rB,Nein\r", 2,
         ":3: error: row 3: expected 3 cells, found 2. The row ends before the column 'sound'"},
        {"id,text,sound\nA,\"Ja\" sagt er,A.WAV\n", 2, "found ' sagt er' after it"},
        {"id,text,sound\nA,Ja,A.WAV\na,Nein,A.WAV\nA,Nie,A.WAV\n", 0,
         "row 3: the id 'a' is also in row 2, with another text"},
        {"id,text,sound\nA,Ja,A.WAV\nA,Ja,A.WAV\n", 0, "row 2, with the same text"},
        {"id,text,sound\nA,Ja, A.WAV\n", 0, "row 2: ' A.WAV' starts or ends with a space"},
        {"id,text,sound,archive\nA,A.WAV,\n", 0, "a cell seems to be missing"},
    }));
    const Result result = convert("ou.csv", csv, "OU.BIN");
    CHECK(result.status == status);
    CHECK_THAT(result.err, has(message));
}

TEST_CASE("another program's table in a mod is no error", "[zengin]") {
    const TempFolder folder;
    folder.write("notes.csv", "id,text\n1,Write the intro\n");
    CHECK(validate({folder.write("ou.csv", table), folder.path("notes.csv")}).empty());
}
