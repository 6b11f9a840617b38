#include "games/arma/haunt_format.hpp"

#include "base/text/code_page.hpp"
#include "base/text/text.hpp"
#include "games/arma/checks.hpp"
#include "games/arma/dump.hpp"
#include "games/arma/sqf.hpp"
#include "games/arma/trace.hpp"

namespace formats::arma {
namespace {

/// By the words alone, so that a haunt with a syntax fault is still known, and reported. Our own
/// reports about a haunt name its format too, and beside that its `file`.
Match recognise(const Probe& probe) {
    if (probe.extension != "json" && !trim(probe.head).starts_with('{')) {
        return Match::no;
    }
    std::string text(as_utf8({"", probe.head}).bytes);
    std::erase_if(text, is_blank);
    const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    const bool is_haunt =
        has(R"("format":"haunt")") ? !has(R"("file":)") : has(R"("skulls":[)") && has(R"("patrol_radius":)");
    return is_haunt ? Match::by_content : Match::no;
}

void validate(const Job& job, std::span<const Input> inputs, Report& report) {
    validate_each(job, inputs, report, check_haunt);
}

} // namespace

const Format& haunt_format() {
    static const Format format{
        .name = "haunt",
        .title = "haunt file",
        .extensions = "json",
        .options = {FormatOption::seed, FormatOption::view},
        .recognise = recognise,
        .conversions = {{"sqf", {}, convert_to_sqf}},
        .dump_text = dump_text,
        .dump_json = dump_json,
        .checks = haunt_checks(),
        .validate = validate,
        .trace = trace_haunt,
    };
    return format;
}

} // namespace formats::arma
