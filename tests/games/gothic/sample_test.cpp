#include "support/support.hpp"

using namespace testing;

TEST_CASE("the clean Gothic sample passes, and the broken one shows each planted fault", "[zengin]") {
    CHECK(run({"validate", project_path("samples/gothic-gate/clean"), "--fail-on", "warning"}).status == 0);

    const std::string broken = project_path("samples/gothic-gate/broken");
    CHECK(run({"validate", broken}).status == 1);
    std::vector<std::string> faults;
    for (const formats::Finding& finding : validate({broken})) {
        if (finding.severity != formats::Severity::note) {
            faults.push_back(finding.check);
        }
    }
    CHECK(faults == std::vector<std::string>{"wrong-child-count", "mover-without-wait", "missing-target",
                                             "undeclared-name", "mover-without-speed", "missing-keyframe",
                                             "lock-without-key", "malformed-contents", "duplicate-waypoint"});
}
