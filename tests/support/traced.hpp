#pragma once

#include "base/numbers.hpp"
#include "support/support.hpp"

namespace testing {

using Lines = std::vector<std::string>;

/// The JSON output of `trace` with these arguments, which must succeed.
class Traced {
public:
    explicit Traced(std::vector<std::string> arguments);

    [[nodiscard]] const std::string& json() const { return json_; }
    /// The test fails when there is no such sample.
    [[nodiscard]] formats::JsonValue sample(std::string_view id, double time) const;
    [[nodiscard]] formats::Vec3 position(std::string_view id, double time) const;
    /// A column of a sample as text: "null" for none, and a list with commas.
    [[nodiscard]] std::string cell(std::string_view id, double time, std::string_view column) const;
    /// The time of the last sample.
    [[nodiscard]] double end() const;
    /// "TIME EVENT DETAIL" for the events of one id that have one of these names ("open closed"), or any.
    [[nodiscard]] Lines events(std::string_view id, std::string_view names = {}) const;
    /// "TIME ID" for the events with this name.
    [[nodiscard]] Lines who(std::string_view name) const;
    /// One to a line.
    [[nodiscard]] std::string assumptions() const;

private:
    std::string json_;
    formats::JsonDocument document_;
};

/// What `trace` with these arguments prints as its error. The test fails unless the status is 2.
std::string trace_error(std::vector<std::string> arguments);

} // namespace testing
