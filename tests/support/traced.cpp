#include "support/traced.hpp"

#include "base/geometry.hpp"
#include "base/json/text.hpp"
#include "base/text/text.hpp"

#include <cmath>

namespace testing {

using namespace formats;

namespace {

std::string trace_json(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"trace", "--format", "json"});
    return run_ok(arguments);
}

std::string text_of(const JsonValue& value) {
    return value.type() == JsonValue::Type::null ? "null" : typed_text(value);
}

} // namespace

Traced::Traced(std::vector<std::string> arguments)
    : json_(trace_json(std::move(arguments))), document_(make_source("trace", json_)) {}

std::vector<JsonValue> Traced::samples(std::string_view id) const {
    std::vector<JsonValue> found = root().at("samples").items();
    std::erase_if(found, [&](const JsonValue& each) { return each.at("id").string() != id; });
    return found;
}

JsonValue Traced::sample(std::string_view id, double time) const {
    for (const JsonValue& each : samples(id)) {
        if (std::abs(each.at("time").number() - time) < 1e-6) {
            return each;
        }
    }
    throw Error("no sample of " + std::string(id) + " at " + format_number(time));
}

Vec3 Traced::position(std::string_view id, double time) const {
    return vector_in(sample(id, time));
}

Vec3 Traced::vector(std::string_view id, double time, std::string_view column) const {
    return vector_in(sample(id, time), column);
}

std::string Traced::cell(std::string_view id, double time, std::string_view column) const {
    return text_of(sample(id, time).at(column));
}

double Traced::end() const {
    return document_.root().at("samples").items().back().at("time").number();
}

Lines Traced::events(std::string_view id, std::string_view names) const {
    Lines lines;
    for (const JsonValue& event : document_.root().at("events").items()) {
        const std::string name = text_of(event.at("event"));
        if (event.at("id").string() == id && (names.empty() || has_word(names, name))) {
            const Lines parts{text_of(event.at("time")), name, text_of(event.at("detail"))};
            lines.emplace_back(trim(join(parts, " ")));
        }
    }
    return lines;
}

Lines Traced::who(std::string_view name) const {
    Lines lines;
    for (const JsonValue& event : document_.root().at("events").items()) {
        if (event.at("event").string() == name) {
            lines.push_back(text_of(event.at("time")) + " " + text_of(event.at("id")));
        }
    }
    return lines;
}

std::vector<double> Traced::times_of(std::string_view name) const {
    std::vector<double> times;
    for (const JsonValue& event : root().at("events").items()) {
        if (event.at("event").string() == name) {
            times.push_back(std::round(event.at("time").number() * 1e6) / 1e6);
        }
    }
    return times;
}

std::string Traced::assumptions() const {
    Lines lines;
    for (const JsonValue& assumption : document_.root().at("assumptions").items()) {
        lines.push_back(text_of(assumption));
    }
    return join(lines, "\n");
}

Vec3 vector_in(const JsonValue& sample, std::string_view column) {
    const std::vector<JsonValue> items = sample.at(column).items(3);
    return {items[0].number(), items[1].number(), items[2].number()};
}

void check_near(const Vec3& found, const Vec3& expected, double tolerance) {
    INFO(to_string(number_list(found)) << " should be " << to_string(number_list(expected)));
    CHECK(distance_between(found, expected) <= tolerance);
}

std::string trace_error(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "trace");
    const Result result = run(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    return result.err;
}

} // namespace testing
