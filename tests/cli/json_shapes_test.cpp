#include "base/text/text.hpp"
#include "support/support.hpp"
#include "verbs/registry.hpp"

#include <fmt/format.h>

using namespace formats;
using namespace testing;

namespace {

std::string json_result(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--format", "json"});
    return run(arguments).out;
}

/// The first value that the filter gives, on one line.
std::string shape_in(const std::string& json, const std::string& filter) {
    return jq(json, fmt::format("[{}][0] | values | tojson", filter));
}

} // namespace

TEST_CASE("the documented rule finds the schema of every format", "[json-shapes]") {
    for (const Format* format : all_formats()) {
        const std::string_view family = split(format->name, '-').front();
        for (const auto& [prefix, is_written] :
             {std::pair("dump-", format->dump_json != nullptr), std::pair("", format->to_json != nullptr)}) {
            if (is_written) {
                const std::string schema =
                    read_bytes(project_path(fmt::format("schemas/{}{}.schema.json", prefix, family)));
                CHECK_THAT(jq(schema, ".properties.format"), has(fmt::format("\"{}\"", format->name)));
            }
        }
    }
}

TEST_CASE("keyframes, matrices and voxel counts have one shape", "[json-shapes]") {
    struct Case {
        std::string file, id, key, in_document, in_dump, change;
    };
    const std::string mover = R"(.. | objects | select(.fields?.vobName == "GATE") | .fields)";
    for (const Case& each : std::vector<Case>{{"gothic-gate/clean/worlds/GATE.ZEN", "GATE", "keyframes",
                                               mover, ".records[]", ".keyframes[1][1] += 8"},
                                              {"ts-outpost/clean/SCOUTTUR.HVA", "*", "frames", ".sections[]",
                                               ".sections[]", ".frames[0][3] += 8"},
                                              {"ts-outpost/clean/SCOUTTUR.VXL", "*", "voxel_count",
                                               ".sections[]", ".sections[]", ".voxels |= .[1:]"}}) {
        INFO(each.file);
        const TempFolder folder;
        const std::string path = project_path("samples/" + each.file);
        const std::string key = " | ." + each.key;
        const std::string document = run_ok({"convert", path, "-"});
        const std::string shape = shape_in(document, each.in_document + key);
        REQUIRE(!shape.empty());
        const std::string queried = json_result({"query", path, "--id", each.id});
        check_schema(queried, "query");
        CHECK(shape_in(queried, ".records[]" + key) == shape);
        CHECK(shape_in(json_result({"dump", path, "--id", each.id}), each.in_dump + key) == shape);

        const std::string changed = folder.path("new" + path.substr(path.size() - 4));
        run_ok({"convert",
                folder.write("new.json",
                             jq(document, fmt::format("({}) |= ({})", each.in_document, each.change))),
                changed});
        const std::string changes = json_result({"diff", path, changed});
        check_schema(changes, "diff");
        CHECK(shape_in(changes, ".changes[]" + key + " | values | .old") == shape);
        CHECK(shape_in(changes, ".changes[]" + key + " | values | .new") ==
              shape_in(run_ok({"convert", changed, "-"}), each.in_document + key));
        if (each.key == "keyframes") {
            CHECK(jq(queried, ".records[0] | .fields.keyframes == (.keyframes | flatten)") == "true\n");
            CHECK(shape_in(queried, ".records[].fields.trafoOSToWSRot") ==
                  shape_in(document, mover + ".trafoOSToWSRot"));
        }
    }
}

TEST_CASE("an unknown field is answered with those that contain it", "[json-shapes]") {
    const std::string world = project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
    CHECK_THAT(run({"edit", world, "--id", "GATE", "--set", "speed=1", "-o", "-"}).err,
               has("unknown field 'speed': did you mean 'moveSpeed'"));
}
