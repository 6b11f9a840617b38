#pragma once

#include "base/text/numbers.hpp"
#include "support/support.hpp"

namespace testing {

using Lines = std::vector<std::string>;

/// The JSON output of `trace` with these arguments, which must succeed.
class Traced {
public:
    explicit Traced(std::vector<std::string> arguments);

    [[nodiscard]] const std::string& json() const { return json_; }
    [[nodiscard]] formats::JsonValue root() const { return document_.root(); }
    [[nodiscard]] std::vector<formats::JsonValue> samples(std::string_view id) const;
    /// The test fails when there is no such sample.
    [[nodiscard]] formats::JsonValue sample(std::string_view id, double time) const;
    [[nodiscard]] formats::Vec3 position(std::string_view id, double time) const;
    [[nodiscard]] formats::Vec3 vector(std::string_view id, double time, std::string_view column) const;
    /// A column of a sample as text: "null" for none, and a list with commas.
    [[nodiscard]] std::string cell(std::string_view id, double time, std::string_view column) const;
    /// The time of the last sample.
    [[nodiscard]] double end() const;
    /// "TIME EVENT DETAIL" for the events of one id that have one of these names ("open closed"), or any.
    [[nodiscard]] Lines events(std::string_view id, std::string_view names = {}) const;
    /// "TIME ID" for the events with this name.
    [[nodiscard]] Lines who(std::string_view name) const;
    /// Of the events with this name, to the microsecond.
    [[nodiscard]] std::vector<double> times_of(std::string_view name) const;
    /// One to a line.
    [[nodiscard]] std::string assumptions() const;

private:
    std::string json_;
    formats::JsonDocument document_;
};

formats::Vec3 vector_in(const formats::JsonValue& sample, std::string_view column = "position");
void check_near(const formats::Vec3& found, const formats::Vec3& expected, double tolerance = 0.001);

/// What `trace` with these arguments prints as its error. The test fails unless the status is 2.
std::string trace_error(std::vector<std::string> arguments);

} // namespace testing
