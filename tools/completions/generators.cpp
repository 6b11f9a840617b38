#include "completions/generators.hpp"

#include "base/text/code_page.hpp"
#include "base/text/text.hpp"
#include "verbs/convert.hpp"

namespace modfile {

using namespace formats;

std::vector<std::string> spellings_of(const Parameter& parameter) {
    std::vector<std::string> spellings{fmt::format("--{}", parameter.name)};
    if (parameter.letter != 0) {
        spellings.push_back({'-', parameter.letter});
    }
    return spellings;
}

std::vector<std::string> values_of(const Parameter& parameter) {
    if (parameter.choices.empty() && parameter.name == "codepage") {
        return {code_page_names.begin(), code_page_names.end()};
    }
    if (parameter.choices.empty() && parameter.name == "to") {
        return conversion_targets();
    }
    return parameter.choices;
}

bool takes_path(const Parameter& parameter) {
    return has_word("FILE DIR PATH", parameter.value_name);
}

bool takes_paths(const Command& command) {
    return command.operands.choices.empty() || command.operands.max > 1;
}

std::string escaped(std::string_view text, std::string_view special, std::string_view prefix) {
    std::string result;
    for (const char c : text) {
        result += special.find(c) == std::string_view::npos ? "" : prefix;
        result += c;
    }
    return result;
}

} // namespace modfile
