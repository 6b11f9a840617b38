#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "games/cnc/mix/mix_names.hpp"
#include "verbs/registry.hpp"
#include "workspace/workspace.hpp"

#include "support/support.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

using namespace formats;
using namespace testing;

namespace {

/// The cells of a row of expected-mix.tsv, from the header to the checksum.
std::vector<std::string> describe(const cnc::MixArchive& mix) {
    const archive::MixIndex& index = mix.index();
    std::uint64_t total = 0;
    for (const Member& member : mix.members()) {
        total += member.size;
    }
    std::string checksum = "-";
    if (index.has(archive::mix_has_checksum)) {
        checksum = mix_checksum_matches(mix.file(), index) ? "ok" : "bad";
    }
    return {index.flags ? fmt::format("flags=0x{:04x}", *index.flags) : "old",
            std::to_string(mix.members().size()),
            std::to_string(index.body_offset),
            std::to_string(index.body_size),
            std::to_string(total),
            checksum};
}

std::string content(const Container& container, std::size_t index) {
    const RandomAccessPtr member = container.open(index, "member");
    return member->read(0, member->size(), "content");
}

void check_repacking(const std::string& path) {
    const TempFolder folder;
    const std::string copy = folder.path(file_name(path));
    run_ok({"archive", "extract", path, "--out-dir", folder.path("members")});
    run_ok({"archive", "pack", copy, folder.path("members")});

    Workspace workspace(all_formats());
    const auto before = workspace.container(path);
    const auto after = workspace.container(copy);
    for (std::size_t index = 0; index < before->members().size(); ++index) {
        const std::string& name = before->members()[index].name;
        INFO(name);
        const auto found = after->find(name);
        REQUIRE(found);
        CHECK((content(*after, *found) == content(*before, index)));
    }
}

} // namespace

TEST_CASE("the corpus's MIX archives agree with its table", "[corpus][archive]") {
    const auto root = corpus("voxel");
    if (!root) {
        return;
    }
    Workspace workspace(all_formats());
    TableReader row(read_file(*root + "/expected-mix.tsv"));
    REQUIRE(row.next_row());
    while (row.next_row()) {
        std::string path = join_path(*root, row.cell(0));
        std::ranges::replace(path, '!', '/');
        INFO(path);
        const cnc::MixArchive mix(workspace, workspace.open(path));
        const std::vector<std::string> cells = describe(mix);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            CHECK(cells[column] == row.cell(column + 1));
        }
        const std::vector<std::string> names = cnc::database_names(mix);
        CHECK(std::to_string(names.size()) == (row.cell(7) == "-" ? "0" : row.cell(7)));
        const auto is_member = [&](const std::string& name) { return mix.find(name).has_value(); };
        CHECK(std::to_string(std::ranges::count_if(names, is_member)) == row.cell(8));

        check_repacking(path);
    }
}

TEST_CASE("the corpus's VDF volumes agree with its listings", "[corpus][archive]") {
    const auto root = corpus("zengin");
    if (!root) {
        return;
    }
    const JsonDocument expected(read_file(*root + "/expected.json"));
    const auto sizes = [](const JsonValue& files, std::string_view name_key) {
        std::map<std::string, std::int64_t> by_name;
        for (const JsonValue& file : files.items()) {
            by_name.emplace(file.at(name_key).string(), file.at("size").integer<std::int64_t>());
        }
        return by_name;
    };
    int volumes = 0;
    for (const auto& [name, facts] : expected.root().at("files").members()) {
        if (const auto encoding = facts.find("encoding"); !encoding || encoding->string() != "VDF") {
            continue;
        }
        const std::string path = join_path(*root, name);
        INFO(path);
        const JsonDocument listing = run({"archive", "list", path, "--format", "json"}).json();
        CHECK(sizes(listing.root().at("entries"), "name") == sizes(facts.at("files"), "path"));
        CHECK(listing.root().at("compressed").boolean() == facts.at("compressed").boolean());
        check_repacking(path);
        ++volumes;
    }
    CHECK(volumes > 0);
}

TEST_CASE("a volume that Union compressed holds the same bytes as its plain twin", "[corpus][archive]") {
    const auto root = corpus("zengin/zenkit");
    if (!root) {
        return;
    }
    Workspace workspace(all_formats());
    const auto plain = workspace.container(*root + "/basic.vdf");
    const auto zipped = workspace.container(*root + "/basic_zipped.vdf");
    REQUIRE(plain->members().size() == 5);
    for (std::size_t index = 0; index < plain->members().size(); ++index) {
        CHECK(
            (content(*zipped, zipped->find(plain->members()[index].name).value()) == content(*plain, index)));
    }
}
