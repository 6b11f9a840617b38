#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// One option of a command. Help, completions and the parser are made from it.
struct Parameter {
    std::string_view name;       ///< Without the dashes.
    std::string_view value_name; ///< `FILE`, `DIR`, `N`...; empty for a flag.
    std::string_view help;
    std::vector<std::string> choices; ///< When not empty, nothing else is accepted.
    bool repeats = false;
    char letter = 0;
};

/// Adds the parameters whose names are not there yet.
void add_parameters(std::vector<Parameter>& parameters, const std::vector<Parameter>& more);

struct Argument {
    std::string name;
    std::string value;
};

/// The options that were given, in order. A value of the wrong kind throws an Error.
struct Arguments {
    std::vector<Argument> given;

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t min,
                                                      std::int64_t max) const;
    /// A finite number.
    [[nodiscard]] std::optional<double> real(std::string_view name) const;
};

/// Exactly as many finite numbers as `shape` ("X,Y,Z") has parts.
std::vector<double> parse_numbers(const Argument& argument, std::string_view shape);

} // namespace formats
