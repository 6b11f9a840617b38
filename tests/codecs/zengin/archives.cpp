#include "codecs/zengin/archives.hpp"

#include "games/gothic/world.hpp"

#include <fmt/format.h>

namespace testing::zen {
namespace {

Result convert(std::string_view name, std::string_view bytes, std::vector<std::string> options) {
    const TempFolder folder;
    options.insert(options.begin(), {"convert", folder.write(name, bytes), "-"});
    return run(options);
}

std::string compact(std::string_view json, std::string_view filter) {
    const formats::JsonDocument text(
        formats::make_source("jq", jq(json, fmt::format("{} | tojson", filter))));
    return std::string(text.root().string());
}

} // namespace

std::string gate_world() {
    return read_bytes(project_path("samples/gothic-gate/clean/worlds/GATE.ZEN"));
}

std::string gate_world(const std::string& encoding) {
    return reencoded(gate_world(), encoding).out;
}

std::string ascii_archive(int objects, std::string_view body) {
    return fmt::format(
        "ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\nobjects {:<9}\nEND\n\n{}", objects,
        body);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t start = text.find(from);
    INFO(from);
    REQUIRE(start != std::string::npos);
    return text.replace(start, from.size(), to);
}

std::string to_json(std::string_view archive, const std::vector<std::string>& options) {
    const Result result = convert("world.zen", archive, options);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

Result from_json(std::string_view json, const std::vector<std::string>& options) {
    return convert("world.json", json, options);
}

Result through_jq(std::string_view archive, std::string_view filter) {
    return from_json(jq(to_json(archive), filter));
}

Result reencoded(std::string_view archive, const std::string& encoding,
                 const std::vector<std::string>& options) {
    std::vector<std::string> all{"--to", "zen", "--encoding", encoding};
    all.insert(all.end(), options.begin(), options.end());
    return convert("world.zen", archive, all);
}

std::string ask(std::string_view archive, std::string_view filter) {
    return compact(to_json(archive), filter);
}

std::string ask_dump(std::string_view archive, std::string_view filter) {
    const TempFolder folder;
    return compact(run_ok({"dump", folder.write("world.zen", archive), "--format", "json"}), filter);
}

std::vector<std::string> changes(std::string_view before, std::string_view after) {
    const TempFolder folder;
    const Result result =
        run({"diff", folder.write("old.zen", before), folder.write("new.zen", after), "--format", "json"});
    INFO(result.err);
    REQUIRE(result.status < 2);
    const auto document = result.json();
    std::vector<std::string> lines;
    for (const auto& change : document.root().at("changes").items()) {
        const auto field = change.find("field");
        lines.push_back(fmt::format("{} {}{}{}", change.at("op").string(), change.at("record").string(),
                                    field ? " " : "", field ? field->string() : ""));
    }
    return lines;
}

void check_consistent(std::string_view archive) {
    const formats::gothic::World world(formats::make_source("world.zen", std::string(archive)));
    const formats::zengin::Document& document = world.archive().document();
    CHECK(document.read_faults.empty());
    CHECK(world.miscounts().empty());
    CHECK(document.stated_count == document.definitions.size());
    std::uint32_t in_place = 0;
    while (in_place < document.definitions.size() &&
           document.objects[document.definitions[in_place]].index == in_place) {
        ++in_place;
    }
    CHECK(in_place == document.definitions.size());
    CHECK(static_cast<std::size_t>(world.waynet().integer("numWays")) == world.ways().size());
}

} // namespace testing::zen
