#include "base/arguments.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"

#include <formats/finding.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats {
namespace {

[[noreturn]] void fail(std::string_view name, std::string_view expected, std::string_view found) {
    throw Error(fmt::format("--{}: expected {}, found {}", name, expected, in_quotes(found)));
}

} // namespace

void add_parameters(std::vector<Parameter>& parameters, const std::vector<Parameter>& more) {
    for (const Parameter& parameter : more) {
        if (std::ranges::find(parameters, parameter.name, &Parameter::name) == parameters.end()) {
            parameters.push_back(parameter);
        }
    }
}

bool Arguments::has(std::string_view name) const {
    return text(name).has_value();
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> Arguments::all(std::string_view name) const {
    std::vector<std::string> values;
    for (const Argument& argument : given) {
        if (argument.name == name) {
            values.push_back(argument.value);
        }
    }
    return values;
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t min,
                                               std::int64_t max) const {
    const auto value = text(name);
    const auto number = value ? parse_integer(*value) : std::nullopt;
    if (value && (!number || *number < min || *number > max)) {
        fail(name, fmt::format("a whole number from {} to {}", min, max), *value);
    }
    return number;
}

std::optional<double> Arguments::real(std::string_view name) const {
    const auto value = text(name);
    return value ? std::optional(parse_numbers({std::string(name), *value}, "a number").front())
                 : std::nullopt;
}

std::vector<double> parse_numbers(const Argument& argument, std::string_view shape) {
    std::vector<double> numbers;
    for (const std::string_view part : split(argument.value, ',')) {
        const auto number = parse_real(trim(part));
        if (!number || !std::isfinite(*number)) {
            fail(argument.name, shape, argument.value);
        }
        numbers.push_back(*number);
    }
    if (numbers.size() != split(shape, ',').size()) {
        fail(argument.name, shape, argument.value);
    }
    return numbers;
}

} // namespace formats
