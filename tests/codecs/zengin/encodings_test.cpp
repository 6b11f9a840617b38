#include "codecs/zengin/archives.hpp"

#include <fmt/format.h>

using namespace testing;
using namespace testing::zen;
using namespace std::string_literals;

namespace {

const std::string talent =
    ascii_archive(1, "[% oCNpcTalent 0 0]\n\ttalent=int:1\n\tvalue=int:-1\n\tskill=int:258\n[]\n");

const std::string bell_table = "class\tfield\ttype\tdefault\toptions\n"
                               "oCBell\t\tclass\t\tbase=zCVob versions=7,7\n"
                               "oCBell\tpitch\tenum\t1\tnames=LOW,HIGH\n"
                               "oCBell\tstrokes\tbyte\t3\n";

/// The sample with its start point made a class of the mod's own.
std::string bell_world() {
    return replaced(replaced(gate_world(), "zCVobStartpoint:zCVob", "oCBell:zCVob"), "\t\t[]\n\t\tchilds1",
                    "\t\t\tpitch=enum:1\n\t\t\tstrokes=int:12\n\t\t[]\n\t\tchilds1");
}

} // namespace

TEST_CASE("BINARY is laid out as the format has it", "[zengin]") {
    // 10 bytes of numbers, 2 of name, 12 of class and 12 of content make 36.
    CHECK(reencoded(talent, "binary").out ==
          "ZenGin Archive\nver 1\nzCArchiverGeneric\nBINARY\nsaveGame 0\nEND\n"
          "objects 1        \nEND\n\n"
          "\x24\0\0\0\0\0\0\0\0\0%\0oCNpcTalent\0"
          "\x01\0\0\0\xFF\xFF\xFF\xFF\x02\x01\0\0"s);
}

TEST_CASE("BIN_SAFE is laid out as the format has it", "[zengin]") {
    // The header has 63 bytes and 12 of numbers, and the entries 10 and 8: the table is at 93.
    // "a" hashes to 97 % 97 = 0, and "ab" to (97 * 33 + 98) % 97 = 1.
    CHECK(reencoded(ascii_archive(0, "ab=color:1 2 3 4\na=string:\n"), "binsafe").out ==
          "ZenGin Archive\nver 1\nzCArchiverBinSafe\nBIN_SAFE\nsaveGame 0\nEND\n"
          "\x02\0\0\0\0\0\0\0\x5D\0\0\0"
          "\x12\0\0\0\0\x08\x03\x02\x01\x04"
          "\x12\x01\0\0\0\x01\0\0"
          "\x02\0\0\0"
          "\x01\0\x01\0\0\0\0\0a"
          "\x02\0\0\0\x01\0\0\0ab"s);
}

TEST_CASE("a packed VOB has its flags where the engine has them", "[zengin]") {
    std::string world = replaced(gate_world(), "visualAniMode=enum:0", "visualAniMode=enum:2");
    world = replaced(replaced(world, "zbias=int:1", "zbias=int:17"), "visualCamAlign=enum:0",
                     "visualCamAlign=enum:1");
    // Byte 72: showVisual 1 + yaw 2. Byte 73: a name, 2. Byte 74: wind 2 + 17 * 4. Then 0.0 and 1.0.
    CHECK_THAT(reencoded(world, "binsafe").out, has("\x03\x02\x46\0\0\0\0\0\0\x80\x3F"s));
}

TEST_CASE("a world goes through every encoding and comes back the same", "[zengin]") {
    for (const std::string& first : encodings) {
        for (const std::string& second : encodings) {
            const Result result = reencoded(gate_world(first), second);
            CHECK(result.err.empty());
            CHECK(result.out == gate_world(second));
        }
    }
}

TEST_CASE("a BINARY archive is read for the right game even when its names are long", "[zengin]") {
    for (const std::string game : {"gothic1", "gothic2"}) {
        const Result made =
            from_json(R"({"version": 1, "format": "zengin", "encoding": "BINARY", "game": ")" + game +
                      R"(", "objects": [{"class": "zCVob", "fields": {"vobName": "A_RATHER_LONG_NAME"}}]})");
        CHECK(ask(made.out, "[.game, .objects[0].fields.vobName]") ==
              fmt::format(R"(["{}","A_RATHER_LONG_NAME"])", game));
    }
}

TEST_CASE("a save keeps its VOBs packed, and its own fields", "[zengin]") {
    const std::string save = through_jq(gate_world(), ".save_game = true").out;
    CHECK_THAT(save, has("dataRaw=raw:") && has("moverState=enum:2") && has("npcCount=int:0"));
    for (const std::string& encoding : encodings) {
        CHECK(reencoded(reencoded(save, encoding).out, "ascii").out == save);
    }
    const TempFolder folder;
    check_round_trip(folder.write("a.sav", save));
    check_round_trip(folder.write("b.sav", replaced(save, "0000803f\n", "0000803F\n")));
    CHECK(ask_dump(save, ".movers[0].fields | [.trafoOSToWSPos, .moverState]") == R"([[0,150,0],"CLOSED"])");
}

TEST_CASE("re-encoding says what it loses", "[zengin]") {
    std::string world = replaced(gate_world(), "posLerpType=enum:0", "posLerpType=enum:60663520\nstray");
    world = replaced(world, "visualCamAlign=enum:0", "visualCamAlign=enum:-2");
    const Result result = reencoded(world, "binary");
    CHECK_THAT(result.err, has("'posLerpType' is outside 0 to 255") &&
                               has("'visualCamAlign' is outside 0 to 3") && has("stray line"));
    CHECK(changes(world, result.out) ==
          std::vector<std::string>{"change START visualCamAlign", "change GATE posLerpType"});
    CHECK(ask_dump(result.out, ".movers[0].fields.posLerpType") == "224");
}

TEST_CASE("what an encoding cannot hold is refused by name", "[zengin]") {
    const auto refusal = [](const std::string& archive, const std::string& encoding) {
        const Result result = reencoded(archive, encoding);
        CHECK(result.status == 2);
        return result.err;
    };
    CHECK_THAT(refusal(bell_world(), "binary"), has("oCBell 'START'"));
    CHECK_THAT(refusal(ascii_archive(0, "day=int:1\n"), "binary"), has("'day'"));
    CHECK_THAT(refusal(ascii_archive(0, "a=string:" + std::string(65536, 'x')), "binsafe"),
               has("at most 65535"));
    CHECK_THAT(refusal(replaced(gate_world("binsafe"), "GATE_THUD", "GATE\nTHUD"), "ascii"),
               has("'sfxCloseEnd' of zCMover 'GATE'"));
    std::string entries;
    for (int key = 0; key <= 65536; ++key) {
        entries += fmt::format("k{}=int:0\n", key);
    }
    CHECK_THAT(refusal(ascii_archive(0, entries), "binsafe"), has("at most 65536 keys"));
}

TEST_CASE("a user's table describes a class, which is otherwise kept as it is", "[zengin]") {
    const TempFolder folder;
    const std::vector<std::string> table{"--table", folder.write("bell.tsv", bell_table)};
    CHECK(ask(bell_world(), ".objects[0].objects.VobTree.children[0] | [.class, .fields.pitch]") ==
          R"(["oCBell",1])");
    CHECK_THAT(to_json(bell_world(), table), has(R"("pitch": "HIGH")") && !has(R"("order")"));

    const std::string binary = reencoded(bell_world(), "binary", table).out;
    CHECK(reencoded(binary, "ascii", table).out == bell_world());

    // Without the table the bell is opaque, and may hide objects.
    check_round_trip(folder.write("bell.zen", binary));
    CHECK_THAT(reencoded(binary, "ascii").err, has("cannot write oCBell as ASCII"));
    CHECK_THAT(through_jq(binary, "del(.objects[0].objects.VobTree.children[2])").err,
               has("cannot remove an object"));
    const std::string added =
        through_jq(binary, R"(.objects[0].objects.VobTree.children |= [{class: "zCVobSpot"}] + .)").out;
    CHECK(ask(added, "[.numbering.stated, .objects[0].objects.VobTree.children[0, 1].index]") == "[30,29,1]");
}

TEST_CASE("a fault in a user's table is reported with its row", "[zengin]") {
    const TempFolder folder;
    const auto fault = [&](std::string_view from, std::string_view to) {
        return run({"dump", folder.write("a.zen", gate_world()), "--table",
                    folder.write("bell.tsv", replaced(bell_table, from, to))})
            .err;
    };
    CHECK_THAT(fault("base=zCVob", "base=zCVop"), has("bell.tsv:2") && has("did you mean 'zCVob'"));
    CHECK_THAT(fault("byte\t3", "raw"), has("bell.tsv:4") && has("size="));
    CHECK_THAT(fault("byte\t3", "byte\tthree"), has("expected a default of type byte"));
    CHECK_THAT(fault("byte\t3", "byte\t3\tcount=bells"), has("'bells'"));
}

TEST_CASE("a carriage return that ASCII cannot end a string with is a reported loss", "[zengin]") {
    const std::string world =
        through_jq(gate_world("binsafe"), R"(.objects[0].objects.VobTree.children[0].fields.vobName = "A\r")")
            .out;
    CHECK_THAT(reencoded(world, "ascii").err, has("'vobName' ends in a carriage return"));
}
