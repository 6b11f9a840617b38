#include "fuzz/feed.hpp"
#include "support/support.hpp"
#include "workspace/workspace.hpp"

using namespace testing;

TEST_CASE("no kept fuzzer input crashes a reader or comes back changed", "[fuzz]") {
    const std::vector<std::string> paths = formats::Workspace({}).walk(project_path("tests/data/fuzz"));
    REQUIRE(!paths.empty());
    for (const std::string& path : paths) {
        INFO(path);
        const TempFolder scratch;
        CHECK_NOTHROW(feed(read_bytes(path), scratch.path()));
        CHECK(scratch.names().empty());
    }
}
