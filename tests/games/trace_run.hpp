#pragma once

#include "base/geometry.hpp"
#include "support/support.hpp"

namespace testing {

/// The JSON that `trace` prints for some arguments.
class TraceRun {
public:
    explicit TraceRun(std::vector<std::string> arguments) : document_(read(std::move(arguments))) {}

    [[nodiscard]] formats::JsonValue root() const { return document_.root(); }

    [[nodiscard]] std::vector<formats::JsonValue> samples(std::string_view id) const {
        return having("samples", "id", id);
    }

    [[nodiscard]] formats::JsonValue at(std::string_view id, double time) const {
        for (const formats::JsonValue& sample : samples(id)) {
            if (std::abs(sample.at("time").number() - time) < 1e-6) {
                return sample;
            }
        }
        throw formats::Error("no sample of " + std::string(id) + " at " + std::to_string(time));
    }

    [[nodiscard]] formats::Vec3 point(std::string_view id, double time,
                                      std::string_view key = "position") const {
        return point_in(at(id, time), key);
    }

    [[nodiscard]] std::vector<formats::JsonValue> events(std::string_view name) const {
        return having("events", "event", name);
    }

    [[nodiscard]] std::vector<double> times_of(std::string_view name) const {
        std::vector<double> times;
        for (const formats::JsonValue& event : events(name)) {
            times.push_back(std::round(event.at("time").number() * 1e6) / 1e6);
        }
        return times;
    }

    static formats::Vec3 point_in(const formats::JsonValue& sample, std::string_view key = "position") {
        const std::vector<formats::JsonValue> parts = sample.at(key).items(3);
        return {parts[0].number(), parts[1].number(), parts[2].number()};
    }

private:
    static formats::JsonDocument read(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"trace", "--format", "json"});
        return formats::JsonDocument(formats::make_source("trace.json", run_ok(arguments)));
    }

    [[nodiscard]] std::vector<formats::JsonValue> having(std::string_view list, std::string_view key,
                                                         std::string_view value) const {
        std::vector<formats::JsonValue> found = root().at(list).items();
        std::erase_if(found, [&](const formats::JsonValue& item) { return item.at(key).string() != value; });
        return found;
    }

    formats::JsonDocument document_;
};

inline void check_near(const formats::Vec3& found, const formats::Vec3& expected, double tolerance = 0.001) {
    INFO(to_string(formats::number_list(found))
         << " should be " << to_string(formats::number_list(expected)));
    CHECK(formats::distance_between(found, expected) <= tolerance);
}

} // namespace testing
