#include "base/text/text.hpp"
#include "support/support.hpp"

#include <formats/ini.hpp>
#include <formats/rules.hpp>

#include <algorithm>

using namespace formats;
using namespace testing;

namespace {

/// The bytes with the marked part of one line replaced, found without the reader under test.
std::string with_text_at(std::string bytes, const Place& place, std::string_view text) {
    std::size_t start = 0;
    for (std::uint32_t line = 1; line < place.line; ++line) {
        start = bytes.find('\n', start) + 1;
    }
    return bytes.replace(start + place.column - 1, place.length, text);
}

} // namespace

TEST_CASE("every real INI document is saved as it was, and one change alters only its own bytes",
          "[corpus][ini-api]") {
    const auto root = corpus("westwood-ini");
    if (!root) {
        return;
    }
    const TempFolder folder;
    std::size_t changed = 0;
    for (const std::string& path : files_below(*root, "ini map")) {
        INFO(path);
        const std::string before = read_bytes(path);
        auto ini = IniDocument::open(path);
        ini.save(folder.path("saved.ini"));
        CHECK((folder.read("saved.ini") == before));

        const std::vector<std::string> sections = ini.sections();
        const auto section =
            std::ranges::find_if(sections, [&](const std::string& name) { return !ini.keys(name).empty(); });
        if (section == sections.end() || is_binary(before)) {
            continue;
        }
        const std::string key = ini.keys(*section).back();
        const std::string expected = with_text_at(before, ini.where(*section, key).value(), "changed");
        ini.set(*section, key, "changed");
        CHECK((ini.bytes() == expected));
        ++changed;
    }
    CHECK(changed > 0);
}

TEST_CASE("one change of stock rules through the library alters only its own bytes", "[corpus][rules-api]") {
    const auto stock = corpus("westwood-ini/yr-stock");
    if (!stock) {
        return;
    }
    const TempFolder folder;
    folder.copy_from(*stock);
    std::string expected = folder.read("rulesmd.ini");
    auto rules = cnc::Rules::open(folder.path("rulesmd.ini"));
    auto plant = rules.building("GAPOWR").value();
    CHECK(plant.get<int>("Strength") == 750);
    plant.set("Strength", 1234);
    CHECK(rules.changed_files() == std::vector{folder.path("rulesmd.ini")});
    rules.save();
    expected.replace(expected.find("Strength=750", expected.find("\n[GAPOWR]")), 12, "Strength=1234");
    CHECK((folder.read("rulesmd.ini") == expected));
}
