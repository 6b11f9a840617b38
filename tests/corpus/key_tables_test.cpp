#include "base/text/text.hpp"

#include "support/support.hpp"

#include <set>

using namespace formats;
using namespace testing;
using Keys = std::set<std::string>;

TEST_CASE("the key tables know every key of the stock files but their slips", "[corpus][key-table]") {
    const Keys in_both{"AddOccupy",       "DebrisAnim", "Height",       "IsImmuneToRadiation", "JumpJetAccel",
                       "JumpJetTurnRate", "Maxdebris",  "PParatrooper", "damageFireOffset1"};
    const auto with = [&](Keys more) {
        more.insert(in_both.begin(), in_both.end());
        return more;
    };
    const std::vector<std::pair<std::string, Keys>> games{
        {"ts-stock-2.03", {"crewed"}},
        {"ra2-stock", with({"//DigSound", "RefnSmokeOffsetOne", "RefnSmokeOffsetTwo"})},
        {"yr-stock", with({"RemoveOccupy"})},
    };
    for (const auto& [game, slips] : games) {
        const auto folder = corpus("westwood-ini/" + game);
        if (!folder) {
            return;
        }
        Keys unknown;
        for (const Finding& finding : validate({*folder})) {
            if (has_word("unknown-key misspelt-key key-case key-in-wrong-file", finding.check)) {
                unknown.insert(finding.field);
            }
        }
        CHECK(unknown == slips);
    }
}
