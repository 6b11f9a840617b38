#include "base/text/csv.hpp"
#include "games/gothic/trace/stage_builder.hpp"

using namespace testing;

namespace {

/// Its GATE rises 250 cm at 0.125 cm/ms, so in 2 s, and stays open for 5 s.
std::string sample_world() {
    return project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
}

std::string trace_gate(std::vector<std::string> options) {
    options.insert(options.begin(), {"trace", sample_world(), "--id", "GATE"});
    return run_ok(options);
}

} // namespace

TEST_CASE("the JSON of a trace fits its schema, and is the same every time", "[trace]") {
    const Traced traced({project_path("samples/gothic-gate/clean"), "--id", "GATE_LEVER"});
    check_schema(traced.json(), "trace");
    CHECK(traced.events("GATE", "open closed") == Lines{"2 open", "9 closed"});
    CHECK(traced.json() == Traced({sample_world(), "--id", "gate_lever"}).json());
}

TEST_CASE("duration and step set the sampling", "[trace]") {
    const std::string json = trace_gate({"--format", "json", "--duration", "0.35", "--step", "0.1"});
    CHECK(jq(json, "[.samples[].time] == [0, 0.1, 0.2, 0.3]") == "true\n");
    CHECK_THAT(json, !has("\"open\""));
    CHECK_THAT(trace_error({sample_world(), "--id", "GATE", "--duration", "1000", "--step", "0.00001"}),
               has("10 million"));
}

TEST_CASE("text leaves out samples that repeat, and names the assumptions", "[trace]") {
    const std::string text = trace_gate({"--step", "1"});
    CHECK_THAT(text,
               has("   1.000  0  275  0  opening") && has("   2.000  0  400  0  open") && !has("3.000"));
    CHECK_THAT(text, has("Assumptions\n  - No events were given"));
}

TEST_CASE("CSV has samples, events and assumptions in one table", "[trace]") {
    const auto rows =
        formats::read_csv(formats::make_source("csv", trace_gate({"--format", "csv", "--step", "1"})));
    const auto start = [&](std::size_t row, std::ptrdiff_t count) {
        return Lines(rows.at(row).cells.begin(), rows.at(row).cells.begin() + count);
    };
    CHECK(start(0, 9) == Lines{"time", "id", "row", "x", "y", "z", "event", "detail", "state"});
    CHECK(start(1, 9) == Lines{"0", "GATE", "sample", "0", "150", "0", "", "", "closed"});
    CHECK(start(2, 8) == Lines{"0", "GATE", "event", "", "", "", "trigger", "from player"});
    CHECK(rows.back().cells[2] == "assumption");
    for (const auto& row : rows) {
        CHECK(row.cells.size() == rows.front().cells.size());
    }
}

TEST_CASE("the plot has a path, curves, a timeline and the assumptions", "[trace]") {
    const TempFolder folder;
    CHECK(trace_gate({"-o", folder.path("gate.SVG")}).empty());
    const std::string svg = folder.read("gate.SVG");
    CHECK(svg.starts_with("<svg "));
    CHECK_THAT(svg, has("Path from the side") && has("Height above the start (cm)") &&
                        has("open: 2 s to 7 s") && has("No events were given") && !has("nan"));
}

TEST_CASE("a crowded lane keeps the labels of its rare events", "[trace]") {
    const std::string svg = run_ok({"trace", project_path("samples/haunt/clean"), "--format", "svg"});
    CHECK_THAT(svg, has(">scare scout</text>") && has(">hit 1 of 3</text>") && has(">target</text>") &&
                        !has(">target scout"));
}

TEST_CASE("events past the duration are owned up to", "[trace]") {
    CHECK_THAT(trace_gate({"--duration", "2", "--event", "2:trigger", "--event", "5:trigger"}),
               has("The duration ends before 1 of the 2 events."));
}

TEST_CASE("names from a file stay text in every output", "[trace]") {
    StageBuilder world;
    const std::string path = world.mover("=<b>&\x1b").write();
    const auto output = [&](const char* format) {
        return run_ok({"trace", path, "--id", "*", "--format", format});
    };
    CHECK_THAT(output("svg"), has("=&#60;b&#62;&#38;") && !has("<b>") && !has("\x1b"));
    CHECK_THAT(output("text"), !has("\x1b"));
    CHECK_THAT(output("csv"), has(",\"'=<b>") && !has("\"=<b>"));
}

TEST_CASE("options go over a scenario file, and their events join its own", "[trace]") {
    const TempFolder folder;
    const std::string scenario = R"({"version": 1, "ids": ["GATE"], "duration": 20, "step": 2,
        "events": [{"time": 3, "event": "trigger", "by": "GATE_LEVER"},
                   {"time": 1, "event": "goto-key", "value": 1, "target": "LIFT"}]})";
    check_schema(scenario, "scenario");
    const std::string file = folder.write("night.json", "\xEF\xBB\xBF" + scenario);
    const Traced traced({sample_world(), "--scenario", file, "--duration", "8", "--event", "0:enable"});
    CHECK(traced.events("GATE", "enable trigger") ==
          Lines{"0 enable from player", "3 trigger from GATE_LEVER"});
    // 300 cm at 0.0625 cm/ms.
    CHECK(traced.events("LIFT", "arrived") == Lines{"5.8 arrived at keyframe 1"});
    CHECK(traced.end() == 8);
}

TEST_CASE("a faulty request is refused, and nothing is written", "[trace]") {
    const TempFolder folder;
    const auto error = [](const std::string& option, const std::string& value) {
        return trace_error({sample_world(), "--id", "GATE", option, value});
    };
    const auto scenario_error = [&](std::string_view json) {
        return error("--scenario", folder.write("s.json", json));
    };
    CHECK_THAT(error("--event", "trigger"), has("TIME:NAME"));
    CHECK_THAT(error("--event", "1,5:trigger"), has("expected seconds") && has("'1,5'"));
    CHECK_THAT(error("--step", "0"), has("--step: expected seconds"));
    CHECK_THAT(error("--duration", "nan"), has("--duration: expected seconds"));
    CHECK_THAT(scenario_error(R"({"version": 1, "evnts": []})"), has("s.json") && has("evnts"));
    CHECK_THAT(scenario_error(R"({"version": 1, "events": [{"time": -1, "event": "use"}]})"),
               has(".events[0].time"));
    CHECK_THAT(scenario_error(R"({"version": 1, "events": [{"time": 1, "event": "use", "bye": "npc"}]})"),
               has("'bye'"));

    CHECK_THAT(error("-o", folder.path("gate.png")), has("expected .svg for a plot"));

    const std::string world = folder.write("world.zen", read_bytes(sample_world()));
    CHECK_THAT(trace_error({world, "--id", "GATE", "-o", world}), has("found an input of this command"));
    CHECK(folder.read("world.zen") == read_bytes(sample_world()));
    CHECK_THAT(trace_error({world, sample_world(), "--id", "GATE"}), has("expected one world"));
}
