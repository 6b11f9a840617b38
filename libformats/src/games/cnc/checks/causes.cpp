#include "games/cnc/checks/causes.hpp"

#include <algorithm>

namespace formats::cnc {

void Causes::explain_lines(const Check& cause, const Place& first, std::uint32_t last_line) {
    lines_.push_back({&cause, first, last_line});
}

void Causes::add(const Trouble& trouble, const Check& check, Finding finding,
                 std::optional<Severity> milder) {
    held_.push_back({trouble.stage, std::string(trouble.name), std::string(trouble.owner), trouble.explains,
                     &check, std::move(finding), milder, trouble.is_read});
}

// A cause is kept also on the lines of another.
bool Causes::is_on_explained_line(const Finding& finding) const {
    const Place& place = finding.place;
    const auto covers = [&](const Lines& lines) {
        return place.line >= lines.first.line && place.line <= lines.last && place.file == lines.first.file;
    };
    const auto is_cause = [&](const Lines& lines) { return finding.check == lines.cause->name; };
    return std::ranges::any_of(lines_, covers) && std::ranges::none_of(lines_, is_cause);
}

Outcome Causes::settle(Report& report) {
    std::ranges::stable_sort(held_, {}, &Held::stage);
    for (Held& held : held_) {
        const auto cause = explained_.find(held.name);
        const bool is_explained = cause != explained_.end() && (!held.is_read || *cause == held.name);
        if (!is_explained && (held.owner.empty() || !explained_.contains(held.owner))) {
            explained_.insert(held.explains.begin(), held.explains.end());
            report.add(*held.check, std::move(held.finding), held.milder);
        }
    }
    Outcome outcome = report.finish();
    std::erase_if(outcome.findings, [&](const Finding& finding) { return is_on_explained_line(finding); });
    return outcome;
}

} // namespace formats::cnc
