#include "codecs/zengin/archives.hpp"

using namespace testing;
using namespace testing::zen;

TEST_CASE("dump shows the largest branches of a large VOB tree, at any depth", "[zengin]") {
    const std::string world = through_jq(gate_world(), R"(
        def vob(name; children): {class: "zCVob", fields: {vobName: name}, children: children};
        def props(count): [range(count) | vob("PROP"; [])];
        .objects[0].objects.VobTree.children =
            [vob("LEVEL"; [vob("HUT"; props(10)), vob("CASTLE"; [vob("TOWER"; props(30))])])])")
                                  .out;
    const TempFolder folder;
    const std::string path = folder.write("world.zen", world);
    CHECK_THAT(run_ok({"dump", path}), Catch::Matchers::Matches(R"([^]*
  zCVob +LEVEL +0,0,0 +43 VOBs below it
    zCVob +CASTLE +0,0,0 +31 VOBs below it
      zCVob +TOWER +0,0,0 +30 VOBs below it
    zCVob +HUT +0,0,0 +10 VOBs below it
[^]*--tree shows every VOB[^]*)"));
    CHECK_THAT(run_ok({"dump", path, "--tree"}), has("        zCVob") && !has("below it"));
}
