#include "base/io/sink.hpp"
#include "base/text/text.hpp"
#include "support/support.hpp"

#include <algorithm>

namespace testing {

using namespace formats;

namespace {

void check_same_bytes(const std::string& written, const std::string& expected) {
    const auto offset =
        static_cast<std::size_t>(std::ranges::mismatch(written, expected).in1 - written.begin());
    INFO("first difference at byte " << offset << ": wrote " << in_quotes(written.substr(offset, 40))
                                     << ", expected " << in_quotes(expected.substr(offset, 40)));
    const bool is_same = written == expected;
    CHECK(is_same);
}

} // namespace

void check_round_trip(const std::string& path, const std::vector<std::string>& jq_filters) {
    INFO(path);
    const TempFolder folder;
    const std::string original = read_bytes(path);
    const auto convert_back = [&](const std::string& from) {
        return run_ok({"convert", from, "-", "--to", "original"});
    };
    check_same_bytes(convert_back(path), original);
    const std::string json = run_ok({"convert", path, "-"});
    check_same_bytes(convert_back(folder.write("direct.json", json)), original);
    for (const std::string& filter : jq_filters) {
        INFO("through jq " << filter);
        check_same_bytes(convert_back(folder.write("filtered.json", jq(json, filter))), original);
    }
}

void check_schema(std::string_view json, std::string_view name) {
    const TempFolder folder;
    const Result result =
        run_program({"/usr/bin/python3", "-m", "jsonschema", "--instance", folder.write("in.json", json),
                     project_path(fmt::format("schemas/{}.schema.json", name))});
    INFO(result.out.substr(0, 2000));
    CHECK(result.status == 0);
}

} // namespace testing
