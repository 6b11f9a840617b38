#include "options/selection.hpp"
#include "base/text/text.hpp"
#include <array>
#include <fmt/format.h>
#include <utility>

namespace modfile {

using namespace formats;

namespace {

/// Each comes before those that it starts with.
constexpr std::array<std::pair<std::string_view, Comparison>, 8> comparison_signs{
    {{"!=", Comparison::not_equal},
     {"<=", Comparison::at_most},
     {">=", Comparison::at_least},
     {"==", Comparison::equal},
     {"=", Comparison::equal},
     {"<", Comparison::less},
     {">", Comparison::greater},
     {"~", Comparison::glob}}};

Condition read_condition(std::string_view text) {
    const std::size_t start = text.find_first_of("=!<>~");
    const std::string_view field = trim(text.substr(0, start));
    for (const auto& [sign, comparison] : comparison_signs) {
        if (field.empty() || start == std::string_view::npos || !text.substr(start).starts_with(sign)) {
            continue;
        }
        const std::string_view value = trim(text.substr(start + sign.size()));
        return {std::string(field), comparison, std::string(value)};
    }
    throw Error("--where: expected FIELD=VALUE (or !=, <, <=, >, >=, ~), found " + in_quotes(text));
}

} // namespace

std::vector<Parameter> selection_parameters() {
    return {
        {.name = "id",
         .value_name = "GLOB",
         .help = "Select by name, or by the key that findings and diffs print",
         .repeats = true},
        {.name = "kind",
         .value_name = "NAME",
         .help = "Select by type or class, with those derived from it",
         .repeats = true},
        {.name = "where",
         .value_name = "FIELD=VALUE",
         .help = "Select by a field; also !=, <, <=, >, >=, and ~ for a glob",
         .repeats = true},
        {"near", "X,Y,Z,R", "Select what lies within R of a point"},
    };
}

Selection read_selection(const Arguments& arguments) {
    Selection selection{arguments.all("id"), arguments.all("kind")};
    for (const std::string& text : arguments.all("where")) {
        selection.conditions.push_back(read_condition(text));
    }
    if (const auto near = arguments.text("near")) {
        const std::vector<double> numbers = parse_numbers({"near", *near}, "X,Y,Z,R");
        selection.within = {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
    }
    return selection;
}

} // namespace modfile
