#include "games/cnc/edits/edited_mod.hpp"

#include "base/text/text.hpp"

namespace testing {

Result EditedMod::edit(std::string_view options, std::string_view given) const {
    std::vector<std::string> arguments{"edit"};
    for (const std::string_view name : formats::split_words(given)) {
        arguments.push_back(folder.path(name));
    }
    arguments.insert(arguments.end(), {"--in-place", "--engine", engine_});
    for (const std::string_view option : formats::split_words(options, " ")) {
        arguments.emplace_back(option);
    }
    return run(arguments);
}

std::string EditedMod::edit_ok(std::string_view options, std::string_view given) const {
    const Result result = edit(options, given);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.err;
}

std::string EditedMod::refusal(std::string_view options, std::string_view given) const {
    const auto contents = [&] {
        std::vector<std::string> all;
        for (const std::string& name : folder.names()) {
            all.push_back(folder.read(name));
        }
        return all;
    };
    const std::vector<std::string> before = contents();
    const Result result = edit(options, given);
    CHECK(result.status == 2);
    CHECK(contents() == before);
    return result.err;
}

} // namespace testing
